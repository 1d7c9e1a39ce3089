#include "document/hierarchy.hpp"

#include <algorithm>

namespace bw {

ObjectId parent_of(const Document& document, const Object& object) {
    const auto& [entity, group, layer] = object.placement;
    if (entity != no_object && entity != document.world())
        return entity;
    return group != no_object ? group : layer;
}

bool lies_in_group(const Document& document, const Object& object, ObjectId group) {
    for (ObjectId id = object.placement.group; id != no_object; id = document.at(id).placement.group) {
        if (id == group)
            return true;
    }
    return false;
}

const Node* layer_node(const Document& document, ObjectId layer) {
    return document.node(layer == no_object ? document.world() : layer);
}

const Node* layer_of(const Document& document, const Object& object) {
    return layer_node(document, object.placement.layer);
}

Hierarchy::Hierarchy(const Document& document) {
    document.for_each([&](ObjectId id, const Object&) {
        for (std::vector<ObjectId>* list : lists_for(document, id)) {
            if (list)
                list->push_back(id);
        }
    });
}

std::array<std::vector<ObjectId>*, 2> Hierarchy::lists_for(const Document& document, ObjectId id) {
    const Object* object = document.find(id);
    if (!object || id == document.world())
        return {};
    if (object->kind() == Kind::layer)
        return {&layers_};
    Children& siblings = children_[parent_of(document, *object)];
    const Node* node = object->node();
    return {node ? &siblings.nodes : &siblings.primitives,
            node && !node->link.empty() ? &copies_[node->link] : nullptr};
}

void Hierarchy::follow(ObjectId id, const Document& before, const Document& after) {
    const auto old_lists = lists_for(before, id), new_lists = lists_for(after, id);
    for (std::size_t i = 0; i < old_lists.size(); ++i) {
        std::vector<ObjectId>*from = old_lists[i], *to = new_lists[i];
        if (from && from != to)
            from->erase(std::lower_bound(from->begin(), from->end(), id));
        if (to && from != to)
            to->insert(std::lower_bound(to->begin(), to->end(), id), id);
    }
}

const Hierarchy::Children& Hierarchy::children(ObjectId parent) const {
    static const Children none;
    const auto found = children_.find(parent);
    return found == children_.end() ? none : found->second;
}

std::vector<ObjectId> Hierarchy::descendants(ObjectId parent) const {
    std::vector<ObjectId> found;
    for (std::vector pending{parent}; !pending.empty();) {
        const Children& next = children(pending.back());
        pending.pop_back();
        found.insert(found.end(), next.nodes.begin(), next.nodes.end());
        found.insert(found.end(), next.primitives.begin(), next.primitives.end());
        pending.insert(pending.end(), next.nodes.rbegin(), next.nodes.rend());
    }
    return found;
}

std::span<const ObjectId> Hierarchy::copies(std::string_view link) const {
    const auto found = copies_.find(link);
    return found == copies_.end() ? std::span<const ObjectId>{} : found->second;
}

} // namespace bw
