#include "render/bodies.hpp"

#include "base/parallel.hpp"
#include "document/entity_pose.hpp"
#include "scene/scene.hpp"

#include <numeric>

namespace bw::render {
namespace {

constexpr std::size_t bodies_per_job = 2048;

bool fills_its_bounds(const Brush& brush) {
    const Bounds& box = brush.bounds();
    const auto on_box = [&](const Vec3& corner) {
        return (corner.x == box.min.x || corner.x == box.max.x) &&
               (corner.y == box.min.y || corner.y == box.max.y) &&
               (corner.z == box.min.z || corner.z == box.max.z);
    };
    return brush.corners().size() == 8 && std::all_of(brush.corners().begin(), brush.corners().end(), on_box);
}

Color class_color(const Node& entity, const EntityClasses& classes) {
    const EntityClass* definition = classes.find(entity.classname());
    const glm::vec3 color = definition ? definition->color : glm::vec3(0.45F, 0.62F, 0.5F);
    return {clamp(color, 0.0F, 1.0F) * 255.0F, 255};
}

} // namespace

Vec3 Marker::arrow() const {
    const Vec3 half = box.size() / 2.0;
    return *facing * (dot(half, abs(*facing)) + 14);
}

Bounds transformed_bounds(const Bounds& box, const Transform& transform) {
    const Mat3& linear = transform.linear;
    const Vec3 center = linear * box.center() + transform.offset;
    const Vec3 half = Mat3(abs(linear[0]), abs(linear[1]), abs(linear[2])) * box.size() / 2.0;
    return {center - half, center + half};
}

/// What one job found that its bodies use. Only the owner's thread may ask the asset cache.
struct Bodies::Needs {
    std::vector<LookKey> looks;
    std::vector<std::pair<ObjectId, ModelChoice>> models;
    std::array<std::optional<LookKey>, 256> recent;

    void add(const Surface& surface) {
        const LookKey key(surface);
        const std::size_t slot = (key.texture.index() * 2 + (key.contents != 0)) % recent.size();
        if (std::exchange(recent[slot], key) != key)
            looks.push_back(key);
    }
};

void Bodies::fit_marker(ObjectId id) {
    const Marker& entity = marker(id);
    Bounds box = entity.box;
    if (entity.facing) {
        const Vec3 tip = entity.box.center() + entity.arrow();
        box.add(Bounds{tip, tip}.expanded(6));
    }
    if (entity.has_model()) {
        Bounds model = entity.figure->bounds;
        if (entity.figure->billboard)
            model = Bounds{Vec3(0), Vec3(0)}.expanded(length(max(abs(model.min), abs(model.max))));
        box.add(transformed_bounds(model, entity.placement));
    }
    bodies_[id].min = clamp(box.min, -4 * world_limit, 4 * world_limit);
    bodies_[id].max = clamp(box.max, -4 * world_limit, 4 * world_limit);
}

void Bodies::describe_marker(ObjectId id, const Node& entity, Needs& needs) {
    Marker marker{.box = body_bounds(document_.at(id), *classes_), .name = entity.classname()};
    if (const std::optional<Mat3> orientation = orientation_of(entity))
        marker.facing = (*orientation)[0];
    const KeyLookup value_of = [&](std::string_view key) { return entity.value(key); };
    if (std::optional<ModelChoice> model = model_of(classes_->find(marker.name), value_of)) {
        marker.placement = model_transform(entity) * Transform::scaling(model->scale, Vec3(0));
        needs.models.emplace_back(id, std::move(*model));
    }
    details_[id] = std::make_unique<Detail>(Detail{.marker = marker});
    bodies_[id] = {.color = class_color(entity, *classes_), .shape = Shape::marker};
    fit_marker(id);
}

void Bodies::describe(ObjectId id, Needs& needs) {
    Body& body = bodies_[id] = {};
    details_[id].reset();
    const Object* object = document_.find(id);
    if (!object || !document_.is_body(id, *object))
        return;
    if (const Node* entity = object->node())
        return describe_marker(id, *entity, needs);
    const Bounds box = body_bounds(*object, *classes_);
    if (box.empty())
        return;
    body.min = box.min;
    body.max = box.max;
    if (const Brush* brush = object->brush()) {
        body.shape = fills_its_bounds(*brush) ? Shape::box : Shape::brush;
        for (const Face& face : brush->faces())
            needs.add(*face.surface);
    } else {
        body.shape = Shape::patch;
        details_[id] = std::make_unique<Detail>(Detail{.mesh = Mesh(tessellate(*object->patch()))});
        needs.add(*object->patch()->surface);
    }
    if (const Node* owner = document_.node(object->placement.entity);
        owner && object->placement.entity != document_.world())
        body.color = class_color(*owner, *classes_);
}

std::vector<ObjectId> Bodies::changed_in(const Document& document) const {
    ObjectSet changed, reclassed;
    diff(document_, document, [&](ObjectId id, const Object* old, const Object* now) {
        changed.insert(id);
        if (old && now && old->node() && now->node() && now->members != 0 &&
            old->node()->classname() != now->node()->classname())
            reclassed.insert(id);
    });
    if (!reclassed.empty()) { // Their primitives change colour.
        document.for_each([&](ObjectId id, const Object& object) {
            if (reclassed.contains(object.placement.entity))
                changed.insert(id);
        });
    }
    return changed.ids();
}

void Bodies::follow(const Document& document) {
    const bool reloaded = std::exchange(asset_revision_, game_.asset_revision()) != game_.asset_revision();
    const bool afresh = reloaded || !classes_ || document.source() != document_.source() ||
                        document.world() != document_.world();
    if (!afresh && document == document_)
        return;
    if (reloaded)
        assets_.reload();
    std::vector<ObjectId> changed;
    if (afresh) {
        classes_ = game_.entity_classes();
        assets_.mark_all_unused();
        bodies_ = std::vector<Body>();
        details_ = std::vector<std::unique_ptr<Detail>>();
        changed.resize(document.id_limit());
        std::iota(changed.begin(), changed.end(), 0);
    } else {
        changed = changed_in(document);
    }
    document_ = document;
    bodies_.resize(std::max<std::size_t>(bodies_.size(), document.id_limit()));
    details_.resize(bodies_.size());

    std::vector<Needs> needs((changed.size() + bodies_per_job - 1) / bodies_per_job);
    parallel_for(changed.size(), bodies_per_job, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            describe(changed[i], needs[begin / bodies_per_job]);
    });
    for (const Needs& found : needs) {
        for (const LookKey& key : found.looks)
            assets_.look(key);
    }
    for (const Needs& found : needs) {
        for (const auto& [id, model] : found.models) {
            details_[id]->marker->figure = &assets_.figure(model);
            fit_marker(id);
        }
    }
    if (afresh)
        assets_.drop_unused();
    ++revision_;
}

void Bodies::fit_figures() {
    for (ObjectId id = 0; id < bodies_.size(); ++id) {
        if (bodies_[id].shape == Shape::marker && marker(id).figure)
            fit_marker(id);
    }
    ++revision_;
}

} // namespace bw::render
