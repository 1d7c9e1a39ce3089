// A map as the mapper meets it: what is shown, what can be selected, and what lies where.
#pragma once
#include "assets/game.hpp"
#include "document/edit.hpp"
#include "document/hierarchy.hpp"
#include "scene/spatial_index.hpp"
#include "scene/view.hpp"

namespace bw {

class FilterTest;
class ModelPicker;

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

/// What the mapper has narrowed the map to.
struct Focus {
    std::uint64_t filters = 0;       // A FilterMask of those that hide their objects.
    std::optional<Bounds> region;    // What does not reach into it is invisible.
    ObjectId open_group = no_object; // What is not in it cannot be selected.

    bool operator==(const Focus&) const = default;
};

/// [one thread] Follows a MapState by its differences, and builds its indices on first use.
class Scene {
public:
    explicit Scene(const Game& game);
    ~Scene();

    void update(const MapState& state, const Focus& focus = {});

    const MapState& state() const { return state_; }
    const Document& document() const { return state_.document; }
    const EntityClasses& classes() const { return *classes_; }
    /// Valid until the next update.
    const Hierarchy& hierarchy() const;

    /// Bodies that are not drawn, for any reason.
    const ObjectSet& invisible() const { return invisible_; }
    /// A body that is drawn, is not locked, and lies in the open group if there is one.
    bool selectable(ObjectId id) const;

    Bounds bounds_of(ObjectId id) const { return body_bounds(document().at(id), *classes_); }
    /// Round some bodies of any map.
    Bounds bounds_of(const Document& map, const ObjectSet& bodies) const;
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
    void follow_in_indices(ObjectId id, const Document& before);
    bool is_invisible(ObjectId id) const;
    void reconsider(ObjectId id) { invisible_.set(id, is_invisible(id)); }
    /// Also readies the indices for `hits_between`.
    Bounds pickable_bounds() const;
    std::vector<Hit> hits_between(const Ray& ray, double near, double far) const;

    const Game& game_;
    MapState state_;
    Focus focus_;
    std::uint64_t asset_revision_ = 0;
    std::shared_ptr<const EntityClasses> classes_;
    std::unique_ptr<FilterTest> filter_; // Null while no filter is on.
    ObjectSet invisible_;
    mutable std::unique_ptr<SpatialIndex> index_;
    mutable std::unique_ptr<ModelPicker> models_; // Made with index_.
    mutable std::optional<Hierarchy> hierarchy_;
    mutable std::optional<SelectionSummary> selection_;
};

} // namespace bw
