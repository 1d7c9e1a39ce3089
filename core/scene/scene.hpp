// A map as the mapper meets it: what is shown, what can be selected, and what lies where.
#pragma once
#include "assets/game.hpp"
#include "document/edit.hpp"
#include "scene/spatial_index.hpp"
#include "scene/view.hpp"

namespace bw {

/// A point entity's is its class's box. Empty for an invalid brush or patch.
Bounds body_bounds(const Object& object, const EntityClasses& classes);

struct Hit : RayHit {
    ObjectId id = no_object;
    Vec3 point{0};
};

struct SelectionSummary {
    std::size_t brushes = 0;
    std::size_t patches = 0;
    std::size_t point_entities = 0;
    std::size_t entity_primitives = 0; // Those of the brushes and patches that belong to a brush entity.
    std::size_t faces = 0;
    Bounds bounds;
};

/// [one thread] Follows a MapState by its differences, and builds its index on first use.
class Scene {
public:
    explicit Scene(const Game& game) : game_(game) {}

    void update(const MapState& state);

    const MapState& state() const { return state_; }
    const Document& document() const { return state_.document; }
    const EntityClasses& classes() const { return *classes_; }

    /// Bodies that are not drawn, for any reason.
    const ObjectSet& invisible() const { return invisible_; }
    /// A body that is drawn and not locked.
    bool selectable(ObjectId id) const;

    Bounds bounds_of(ObjectId id) const { return body_bounds(document().at(id), *classes_); }
    /// Of all visible bodies. Walks the whole map.
    Bounds bounds() const;
    const SelectionSummary& selection() const;

    /// The nearest selectable body on the ray that `accept` takes; all are taken without it.
    std::optional<Hit> pick(const Ray& ray, const std::function<bool(ObjectId)>& accept = {}) const;
    /// Every selectable body on the ray, nearest first.
    std::vector<Hit> pick_all(const Ray& ray) const;
    /// Every body whose bounds touch `box`, visible or not, in the order of ids.
    std::vector<ObjectId> touching(const Bounds& box) const;

private:
    const SpatialIndex& index() const;
    bool is_invisible(ObjectId id, const Object& object) const;
    std::vector<Hit> hits_between(const Ray& ray, double near, double far) const;

    const Game& game_;
    MapState state_;
    std::shared_ptr<const EntityClasses> classes_;
    ObjectSet invisible_;
    mutable std::unique_ptr<SpatialIndex> index_;
    mutable std::optional<SelectionSummary> selection_;
};

/// The node that holds the state of the object's layer: the world entity for the default layer. May be null.
const Node* layer_of(const Document& document, const Object& object);

} // namespace bw
