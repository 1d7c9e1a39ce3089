#include "scene/model_picker.hpp"

#include "document/entity_pose.hpp"

namespace bw {

void ModelPicker::follow(ObjectId id, const Node* entity) {
    if (const auto old = shown_.extract(id)) {
        if (old.mapped().model)
            index_.erase({id, old.mapped().box});
        else if (const auto waiting = waiting_.find(old.mapped().key); waiting != waiting_.end())
            waiting->second.erase(id);
    }
    if (!entity)
        return;
    const KeyLookup value_of = [&](std::string_view key) { return entity->value(key); };
    if (const std::optional<ModelChoice> choice = model_of(classes_.find(entity->classname()), value_of)) {
        const Key key{choice->path, choice->skin, choice->frame};
        shown_[id] = {key, model_transform(*entity) * Transform::scaling(choice->scale, Vec3(0))};
        waiting_[key].insert(id);
    }
}

void ModelPicker::catch_up() {
    const Bounds world{Vec3(-2 * world_limit), Vec3(2 * world_limit)};
    for (auto row = waiting_.begin(); row != waiting_.end();) {
        const auto& [path, skin, frame] = row->first;
        const std::shared_ptr<const Model> model = models_.if_read({path, skin, frame});
        if (model && !model->billboard && !model->bounds.empty()) {
            row->second.for_each([&](ObjectId id) {
                Shown& shown = shown_.at(id);
                for (int corner = 0; corner < 8; ++corner)
                    shown.box.add(shown.placement(model->bounds.corner(corner)));
                if (world.contains(shown.box)) {
                    shown.model = model;
                    index_.insert({id, shown.box});
                }
            });
        }
        row = model ? waiting_.erase(row) : std::next(row);
    }
}

std::optional<RayHit> ModelPicker::intersect(const Ray& ray, ObjectId id) const {
    const auto found = shown_.find(id);
    if (found == shown_.end() || !found->second.model)
        return std::nullopt;
    const Transform& placement = found->second.placement;
    std::optional<RayHit> nearest;
    for (const ModelMesh& mesh : found->second.model->meshes) {
        const auto corner = [&](std::size_t i) {
            return placement.linear * Vec3(mesh.vertices[mesh.triangles[i]].position) + placement.offset;
        };
        for (std::size_t i = 0; i < mesh.triangles.size(); i += 3)
            nearest = nearer(nearest, bw::intersect(ray, corner(i), corner(i + 1), corner(i + 2)));
    }
    return nearest;
}

} // namespace bw
