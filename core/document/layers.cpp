#include "document/layers.hpp"

namespace bw {
namespace {

void remove_layers(Edit& edit, const ObjectSet& layers) {
    const Document before = edit.document();
    before.for_each([&](ObjectId id, const Object& object) {
        if (layers.contains(object.placement.layer))
            edit.place(id, {object.placement.entity, object.placement.group, no_object});
    });
    layers.for_each([&](ObjectId id) { edit.remove(id); });
}

} // namespace

std::string_view layer_name(const Document& document, ObjectId layer) {
    return layer == no_object ? std::string_view("Default") : document.node(layer)->name;
}

void move_into(Edit& edit, const Hierarchy& hierarchy, ObjectId id, ObjectId group, ObjectId layer) {
    const Document& document = edit.document();
    const Kind kind = document.at(id).kind();
    edit.place(id, {document.at(id).placement.entity, group, layer});
    if (kind < Kind::entity)
        return;
    for (const ObjectId member : hierarchy.descendants(id)) {
        const Placement old = document.at(member).placement;
        edit.place(member, {old.entity, kind == Kind::entity ? group : old.group, layer});
    }
}

void dissolve_layer(Edit& edit, ObjectId layer) {
    ObjectSet layers;
    layers.insert(layer);
    remove_layers(edit, layers);
}

void remove_omitted_layers(Edit& edit) {
    const Document before = edit.document();
    ObjectSet layers;
    before.for_each([&](ObjectId id, const Object& object) {
        if (object.kind() == Kind::layer)
            layers.set(id, object.node()->omitted);
        else if (const Node* layer = layer_of(before, object);
                 layer && layer->omitted && object.members == 0 && id != before.world())
            edit.remove(id);
    });
    edit.drop_emptied();
    if (!layers.empty())
        remove_layers(edit, layers);
}

} // namespace bw
