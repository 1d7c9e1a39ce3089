#include "scene/scene.hpp"

#include "document/entity_pose.hpp"

namespace bw {
namespace {

/// Past this many changes at once, rebuilding the index is cheaper than following them.
constexpr std::size_t max_index_updates = 2000;

bool layer_is_hidden(const Object* object) {
    return object && object->node() && object->node()->hidden;
}

std::optional<RayHit> intersect(const Ray& ray, const Object& object, const EntityClasses& classes) {
    if (object.brush())
        return intersect(ray, *object.brush());
    return object.patch() ? intersect(ray, *object.patch()) : intersect(ray, body_bounds(object, classes));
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

const Node* layer_of(const Document& document, const Object& object) {
    return document.node(object.placement.layer == no_object ? document.world() : object.placement.layer);
}

bool Scene::is_invisible(ObjectId id, const Object& object) const {
    const Node* layer = layer_of(document(), object);
    return document().is_body(id, object) && (state_.hidden.contains(id) || (layer && layer->hidden));
}

void Scene::update(const MapState& state) {
    if (std::shared_ptr<const EntityClasses> classes = game_.entity_classes(); classes != classes_) {
        classes_ = std::move(classes);
        index_.reset();
        selection_.reset();
    }
    if (state == state_)
        return;
    const MapState before = std::exchange(state_, state);
    selection_.reset();

    bool layers_changed = false;
    std::size_t changes = 0;
    diff(before.document, document(), [&](ObjectId id, const Object* old, const Object* now) {
        layers_changed |= layer_is_hidden(old) != layer_is_hidden(now);
        invisible_.set(id, now && is_invisible(id, *now));
        if (++changes > max_index_updates)
            index_.reset();
        if (!index_)
            return;
        const auto box_in = [&](const Document& map, const Object* object) {
            return object && map.is_body(id, *object) ? body_bounds(*object, *classes_) : Bounds{};
        };
        const Bounds old_box = box_in(before.document, old), new_box = box_in(document(), now);
        if (old_box != new_box && !old_box.empty())
            index_->erase({id, old_box});
        if (old_box != new_box && !new_box.empty())
            index_->insert({id, new_box});
    });

    const auto reconsider = [&](ObjectId id) {
        invisible_.set(id, document().find(id) && is_invisible(id, document().at(id)));
    };
    changed_members(before.hidden, state_.hidden).for_each(reconsider);
    if (layers_changed) {
        invisible_.clear();
        document().for_each([&](ObjectId id, const Object&) { reconsider(id); });
    }
}

bool Scene::selectable(ObjectId id) const {
    const Object* object = document().find(id);
    if (!object || !document().is_body(id, *object) || invisible_.contains(id))
        return false;
    const Node* layer = layer_of(document(), *object);
    return !layer || !layer->locked;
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
    document().for_each([&](ObjectId id, const Object& object) {
        if (const Bounds box = document().is_body(id, object) ? body_bounds(object, *classes_) : Bounds{};
            !box.empty())
            entries.push_back({id, box});
    });
    index_ = std::make_unique<SpatialIndex>(entries);
    return *index_;
}

std::vector<Hit> Scene::hits_between(const Ray& ray, double near, double far) const {
    std::vector<Hit> hits;
    for (const ObjectId id : index().crossed_by(ray.at(near), ray.at(far))) {
        const std::optional<RayHit> hit =
            selectable(id) ? intersect(ray, document().at(id), *classes_) : std::nullopt;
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
    const Bounds all = index().bounds();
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
    return hits_between(ray, 0, length(ray.origin) + 4 * world_limit);
}

std::vector<ObjectId> Scene::touching(const Bounds& box) const {
    std::vector<ObjectId> ids = index().touching(box);
    std::sort(ids.begin(), ids.end());
    return ids;
}

} // namespace bw
