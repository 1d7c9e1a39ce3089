#include "scene/scene.hpp"

#include "document/entity_pose.hpp"
#include "scene/filters.hpp"
#include "scene/model_picker.hpp"

namespace bw {
namespace {

/// Past this many changes at once, rebuilding an index is cheaper than following them.
constexpr std::size_t max_index_updates = 2000;

bool layer_is_hidden(const Object* object) {
    return object && object->node() && object->node()->hidden;
}

std::optional<RayHit> intersect(const Ray& ray, const Object& object, const EntityClasses& classes) {
    if (object.brush())
        return intersect(ray, *object.brush());
    return object.patch() ? intersect(ray, *object.patch()) : intersect(ray, body_bounds(object, classes));
}

/// Empty for what is no body.
Bounds indexed_bounds(const Document& document, ObjectId id, const EntityClasses& classes) {
    const Object* object = document.find(id);
    return object && document.is_body(id, *object) ? body_bounds(*object, classes) : Bounds{};
}

const Node* point_entity(const Document& document, ObjectId id) {
    const Object* object = document.find(id);
    return object && document.is_point_entity(id, *object) ? object->node() : nullptr;
}

} // namespace

Bounds body_bounds(const Object& object, const EntityClasses& classes) {
    if (const Brush* brush = object.brush())
        return brush->bounds();
    if (const Patch* patch = object.patch())
        return patch->valid() ? patch->bounds() : Bounds{};
    const Node& entity = *object.node();
    const EntityClass* definition = classes.find(entity.classname());
    const Bounds box = definition ? definition->box : Bounds{Vec3(-8), Vec3(8)};
    const Vec3 origin = clamp(origin_of(entity), -2 * world_limit, 2 * world_limit);
    return {box.min + origin, box.max + origin};
}

Scene::Scene(const Game& game) : game_(game) {}

Scene::~Scene() = default;

bool Scene::is_invisible(ObjectId id) const {
    const Object* object = document().find(id);
    if (!object || !document().is_body(id, *object))
        return false;
    const Node* layer = layer_of(document(), *object);
    return state_.hidden.contains(id) || (layer && layer->hidden) ||
           (focus_.region && !focus_.region->intersects(body_bounds(*object, *classes_))) ||
           (filter_ && filter_->filters(document(), *object));
}

void Scene::follow_in_indices(ObjectId id, const Document& before) {
    if (hierarchy_)
        hierarchy_->follow(id, before, document());
    if (!index_)
        return;
    const Bounds old_box = indexed_bounds(before, id, *classes_),
                 new_box = indexed_bounds(document(), id, *classes_);
    if (old_box != new_box && !old_box.empty())
        index_->erase({id, old_box});
    if (old_box != new_box && !new_box.empty())
        index_->insert({id, new_box});
    models_->follow(id, point_entity(document(), id));
}

void Scene::update(const MapState& state, const Focus& focus) {
    const std::uint64_t revision = game_.asset_revision();
    const bool new_assets = std::exchange(asset_revision_, revision) != revision || !classes_;
    if (new_assets) {
        index_.reset();
        models_.reset();
        selection_.reset();
        classes_ = game_.entity_classes();
    }
    const Focus old_focus = std::exchange(focus_, focus);
    if (new_assets || focus.filters != old_focus.filters)
        filter_ = focus.filters == 0 ? nullptr : std::make_unique<FilterTest>(game_, focus.filters);
    bool reconsider_all =
        new_assets || focus.filters != old_focus.filters || focus.region != old_focus.region;
    if (state == state_ && !reconsider_all)
        return;
    const MapState before = std::exchange(state_, state);
    selection_.reset();

    std::size_t changes = 0;
    std::vector<ObjectId> brush_entities; // Their class may be filtered now.
    diff(before.document, document(), [&](ObjectId id, const Object* old, const Object* now) {
        reconsider_all |= layer_is_hidden(old) != layer_is_hidden(now);
        if (!reconsider_all)
            reconsider(id);
        if (filter_ && old && now && now->kind() == Kind::entity && now->members != 0)
            brush_entities.push_back(id);
        if (++changes == max_index_updates) {
            index_.reset();
            hierarchy_.reset();
        }
        follow_in_indices(id, before.document);
    });

    if (reconsider_all) {
        invisible_.clear();
        document().for_each([&](ObjectId id, const Object&) { reconsider(id); });
        return;
    }
    changed_members(before.hidden, state_.hidden).for_each([&](ObjectId id) { reconsider(id); });
    for (const ObjectId entity : brush_entities) {
        for (const ObjectId id : hierarchy().children(entity).primitives)
            reconsider(id);
    }
}

const Hierarchy& Scene::hierarchy() const {
    return hierarchy_ ? *hierarchy_ : hierarchy_.emplace(document());
}

bool Scene::selectable(ObjectId id) const {
    const Object* object = document().find(id);
    if (!object || !document().is_body(id, *object) || invisible_.contains(id))
        return false;
    const Node* layer = layer_of(document(), *object);
    return (!layer || !layer->locked) &&
           (focus_.open_group == no_object || lies_in_group(document(), *object, focus_.open_group));
}

Bounds Scene::bounds_of(const Document& map, const ObjectSet& bodies) const {
    Bounds box;
    bodies.for_each([&](ObjectId id) { box.add(body_bounds(map.at(id), *classes_)); });
    return box;
}

Bounds Scene::bounds() const {
    Bounds box;
    document().for_each([&](ObjectId id, const Object& object) {
        if (document().is_body(id, object) && !invisible_.contains(id))
            box.add(body_bounds(object, *classes_));
    });
    return box;
}

const SelectionSummary& Scene::selection() const {
    if (selection_)
        return *selection_;
    SelectionSummary& summary = selection_.emplace();
    state_.selection.objects.for_each([&](ObjectId id) {
        const Object& object = document().at(id);
        ++(object.brush() ? summary.brushes : object.patch() ? summary.patches : summary.point_entities);
        summary.entity_primitives += !object.node() && object.placement.entity != document().world();
        summary.bounds.add(body_bounds(object, *classes_));
    });
    summary.faces = state_.selection.faces.size();
    for (const FaceId& face : state_.selection.faces) {
        for (const Vec3& corner : document().brush(face.brush)->polygon(face.face))
            summary.bounds.add(corner);
    }
    return summary;
}

const SpatialIndex& Scene::index() const {
    if (index_)
        return *index_;
    std::vector<SpatialIndex::Entry> entries;
    models_ = std::make_unique<ModelPicker>(game_.models(), *classes_);
    document().for_each([&](ObjectId id, const Object& object) {
        if (const Bounds box = indexed_bounds(document(), id, *classes_); !box.empty())
            entries.push_back({id, box});
        if (document().is_point_entity(id, object))
            models_->follow(id, object.node());
    });
    index_ = std::make_unique<SpatialIndex>(entries);
    return *index_;
}

Bounds Scene::pickable_bounds() const {
    Bounds all = index().bounds();
    models_->catch_up();
    all.add(models_->index().bounds());
    return all;
}

std::vector<Hit> Scene::hits_between(const Ray& ray, double near, double far) const {
    std::vector<ObjectId> ids = index_->crossed_by(ray.at(near), ray.at(far));
    for (const ObjectId id : models_->index().crossed_by(ray.at(near), ray.at(far)))
        ids.push_back(id);
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());

    std::vector<Hit> hits;
    for (const ObjectId id : ids) {
        if (!selectable(id))
            continue;
        const std::optional<RayHit> hit =
            nearer(intersect(ray, document().at(id), *classes_), models_->intersect(ray, id));
        if (hit && hit->distance >= near && hit->distance < far)
            hits.push_back({*hit, id, ray.at(hit->distance)});
    }
    // Where surfaces coincide, the newer object is the one that the mapper means.
    std::sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) {
        return std::tie(a.distance, b.id) < std::tie(b.distance, a.id);
    });
    return hits;
}

std::optional<Hit> Scene::pick(const Ray& ray, const std::function<bool(ObjectId)>& accept) const {
    const Bounds all = pickable_bounds();
    if (all.empty())
        return std::nullopt;
    // In growing stretches, so that the cost does not depend on what lies behind the answer.
    const double start = std::max(0.0, distance(ray.origin, clamp(ray.origin, all.min, all.max)) - 1);
    const double end = distance(ray.origin, all.center()) + length(all.size());
    for (double near = start, stretch = 512; near < end; near += stretch, stretch *= 2) {
        for (const Hit& hit : hits_between(ray, near, near + stretch)) {
            if (!accept || accept(hit.id))
                return hit;
        }
    }
    return std::nullopt;
}

std::vector<Hit> Scene::pick_all(const Ray& ray) const {
    if (pickable_bounds().empty())
        return {};
    return hits_between(ray, 0, length(ray.origin) + 4 * world_limit);
}

std::vector<ObjectId> Scene::touching(const Bounds& box) const {
    std::vector<ObjectId> ids = index().touching(box);
    std::sort(ids.begin(), ids.end());
    return ids;
}

} // namespace bw
