#include "document/transform_objects.hpp"

#include "base/parallel.hpp"
#include "document/entity_pose.hpp"

#include <unordered_map>

namespace bw {

Ref<Record> transformed_record(const Object& object, const Transform& transform, bool texture_lock,
                               SurfacePool& pool) {
    if (const Brush* brush = object.brush()) {
        const Ref<Brush> moved = transformed(*brush, transform, texture_lock, pool);
        return moved->valid() || !brush->valid() ? moved : nullptr;
    }
    if (const Patch* patch = object.patch()) {
        const Ref<Patch> moved = share(transformed(*patch, transform));
        return moved->valid() || !patch->valid() ? moved : nullptr;
    }
    const Node& node = *object.node();
    if (node.kind == Kind::entity) {
        Node moved = transformed(node, transform, object.members != 0);
        return moved.pairs == node.pairs ? object.record : share(std::move(moved));
    }
    if (node.link.empty())
        return object.record;
    Node moved = node;
    moved.transform = transform * node.transform;
    return share(std::move(moved));
}

ObjectSet whole_holders(const Document& document, const ObjectSet& bodies) {
    ObjectSet whole;
    std::unordered_map<ObjectId, std::uint32_t> seen;
    for (std::vector<ObjectId> pending = bodies.ids(); !pending.empty();) {
        const Placement& placement = document.at(pending.back()).placement;
        pending.pop_back();
        for (const ObjectId holder : {placement.entity, placement.group}) {
            if (holder != no_object && holder != document.world() &&
                ++seen[holder] == document.at(holder).members) {
                whole.insert(holder);
                pending.push_back(holder);
            }
        }
    }
    return whole;
}

Status transform_objects(Edit& edit, const ObjectSet& bodies, const Transform& transform, bool texture_lock) {
    if (transform == Transform{})
        return {};
    if (!(std::abs(determinant(transform.linear)) > noise_epsilon))
        return Error{"That would flatten the selection."};
    const Document& document = edit.document();
    std::vector<ObjectId> ids = bodies.ids();
    whole_holders(document, bodies).for_each([&](ObjectId id) { ids.push_back(id); });

    std::vector<Ref<Record>> records(ids.size());
    parallel_for(ids.size(), 1024, [&](std::size_t begin, std::size_t end) {
        SurfacePool pool;
        for (std::size_t i = begin; i < end; ++i)
            records[i] = transformed_record(document.at(ids[i]), transform, texture_lock, pool);
    });
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (!records[i])
            return Error{.message =
                             "That would take a brush or patch out of the world, or leave it no volume.",
                         .line = document.line_of(ids[i])};
        edit.replace(ids[i], std::move(records[i]));
    }
    return {};
}

} // namespace bw
