// Finds the entities whose models lie on a ray. It never reads a model: one that no view has had read yet is
// not drawn either.
#pragma once
#include "assets/game.hpp"
#include "document/document.hpp"
#include "geometry/ray.hpp"
#include "scene/spatial_index.hpp"

#include <map>
#include <unordered_map>

namespace bw {

/// [one thread] Its arguments outlive it.
class ModelPicker {
public:
    ModelPicker(const Models& models, const EntityClasses& classes) : models_(models), classes_(classes) {}

    /// `entity` is null unless the object is a point entity now.
    void follow(ObjectId id, const Node* entity);
    /// Takes in the models that have been read since the last call.
    void catch_up();

    /// Round the models that were taken in.
    const SpatialIndex& index() const { return index_; }
    /// Nothing if the object shows no model.
    std::optional<RayHit> intersect(const Ray& ray, ObjectId id) const;

private:
    using Key = std::tuple<std::string, int, int>; // Path, skin and frame.
    struct Shown {
        Key key;
        Transform placement;
        std::shared_ptr<const Model> model; // Null unless it is in the index.
        Bounds box;
    };

    const Models& models_;
    const EntityClasses& classes_;
    std::unordered_map<ObjectId, Shown> shown_;
    std::map<Key, ObjectSet> waiting_;
    SpatialIndex index_{std::vector<SpatialIndex::Entry>{}};
};

} // namespace bw
