#include "document/copy_objects.hpp"

#include "document/transform_objects.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

/// Pasted text can hold several world entities.
bool is_world(const Document& document, ObjectId entity) {
    return entity == document.world() || iequals(document.node(entity)->classname(), "worldspawn");
}

} // namespace

ObjectSet with_holders(const Document& document, const ObjectSet& bodies, ObjectId open_group) {
    ObjectSet objects = bodies;
    whole_holders(document, bodies).for_each([&](ObjectId id) { objects.insert(id); });
    for (ObjectId id = open_group; id != no_object; id = document.at(id).placement.group)
        objects.erase(id);
    bodies.for_each([&](ObjectId id) {
        const Object& object = document.at(id);
        const ObjectId entity = object.node() ? id : object.placement.entity;
        objects.set(entity, !is_world(document, entity));
    });
    return objects;
}

Ref<Record> record_for_copy(const Object& object) {
    const auto is_dropped = [](const Pair& pair) {
        return pair.bookkeeping && pair.key != protected_keys_key;
    };
    const Node* node = object.node();
    if (!node || std::none_of(node->pairs.begin(), node->pairs.end(), is_dropped))
        return object.record;
    Node copy = *node;
    std::erase_if(copy.pairs, is_dropped);
    return share(std::move(copy));
}

ObjectSet copy_objects(Edit& edit, const Document& from, const ObjectSet& objects,
                       const std::optional<Destination>& destination) {
    // Nodes first, since a member may come before its holder.
    ObjectSet copies;
    std::unordered_map<ObjectId, ObjectId> copied_nodes;
    objects.for_each([&](ObjectId id) {
        if (const Object& object = from.at(id); object.node())
            copies.insert(copied_nodes[id] = edit.add(record_for_copy(object)));
    });

    const auto counterpart = [](const auto& table, ObjectId id, ObjectId otherwise) {
        const auto found = table.find(id);
        return found == table.end() ? otherwise : found->second;
    };
    objects.for_each([&](ObjectId id) {
        const Object& object = from.at(id);
        const auto& [entity, group, layer] = object.placement;
        Placement placement{
            .group = counterpart(copied_nodes, group, destination ? destination->group : group),
            .layer = destination ? counterpart(destination->layers, layer, destination->layer) : layer};
        if (object.node())
            return edit.place(copied_nodes[id], placement);
        placement.entity = counterpart(copied_nodes, entity, edit.world());
        copies.insert(edit.add(object.record, placement));
    });
    return copies;
}

} // namespace bw
