#include "commands/selecting.hpp"

#include "document/copy_objects.hpp"

namespace bw {
namespace {

ObjectSet open_groups(const Document& document, ObjectId open_group) {
    ObjectSet open;
    for (ObjectId id = open_group; id != no_object; id = document.at(id).placement.group)
        open.insert(id);
    return open;
}

/// Each of `ids`, or in its stead the closed group round it. No group is climbed twice.
ObjectSet closed_units(const Workspace& workspace, const ObjectSet& ids) {
    const Document& document = workspace.document();
    const ObjectSet open = open_groups(document, workspace.options.open_group);
    ObjectSet units, climbed;
    ids.for_each([&](ObjectId id) {
        for (ObjectId group;
             (group = document.at(id).placement.group) != no_object && !open.contains(group);) {
            if (climbed.contains(group))
                return;
            climbed.insert(id = group);
        }
        units.insert(id);
    });
    return units;
}

void add_bodies_in(const Scene& scene, ObjectId holder, ObjectSet& bodies) {
    for (const ObjectId id : scene.hierarchy().descendants(holder)) {
        if (scene.document().is_body(id, scene.document().at(id)))
            bodies.insert(id);
    }
}

} // namespace

ObjectId closed_group_of(const Document& document, const Object& object, ObjectId open_group) {
    const ObjectSet open = open_groups(document, open_group);
    ObjectId closed = no_object;
    for (ObjectId id = object.placement.group; id != no_object && !open.contains(id);
         id = document.at(id).placement.group)
        closed = id;
    return closed;
}

ObjectSet bodies_for(const Workspace& workspace, const ObjectSet& ids) {
    const Document& document = workspace.document();
    ObjectSet bodies, spread; // The world's brushes, and a layer's, need not be its descendants.
    closed_units(workspace, ids).for_each([&](ObjectId id) {
        const Object& object = document.at(id);
        if (document.is_body(id, object))
            bodies.insert(id);
        else if (id == document.world() || object.kind() == Kind::layer)
            spread.insert(id);
        else
            add_bodies_in(workspace.scene(), id, bodies);
    });
    if (spread.empty())
        return bodies;
    document.for_each([&](ObjectId id, const Object& object) {
        if ((spread.contains(object.placement.entity) || spread.contains(object.placement.layer)) &&
            document.is_body(id, object))
            bodies.insert(id);
    });
    return bodies;
}

ObjectSet selected_units(const Workspace& workspace) {
    const Document& document = workspace.document();
    ObjectSet units;
    closed_units(workspace, workspace.selection().objects).for_each([&](ObjectId id) {
        const ObjectId entity = document.at(id).placement.entity;
        units.insert(entity == no_object || entity == document.world() ? id : entity);
    });
    return units;
}

std::vector<ObjectId> selected_groups(const Workspace& workspace) {
    std::vector<ObjectId> groups;
    closed_units(workspace, workspace.selection().objects).for_each([&](ObjectId id) {
        if (workspace.document().at(id).kind() == Kind::group)
            groups.push_back(id);
    });
    return groups;
}

ObjectSet selected_bodies(const Workspace& workspace) {
    ObjectSet bodies = workspace.selection().objects;
    for (const ObjectId group : selected_groups(workspace))
        add_bodies_in(workspace.scene(), group, bodies);
    return bodies;
}

ObjectSet selected_with_holders(const Workspace& workspace) {
    return with_holders(workspace.document(), selected_bodies(workspace), workspace.options.open_group);
}

void select(Edit& edit, const Workspace& workspace, const ObjectSet& bodies, SelectMode mode) {
    const Scene& scene = workspace.scene();
    const ObjectSet& before = workspace.selection().objects;
    if (mode == SelectMode::toggle) {
        mode = SelectMode::remove;
        bodies.for_each([&](ObjectId id) {
            if (scene.selectable(id) && !before.contains(id))
                mode = SelectMode::add;
        });
    }
    Selection after;
    if (mode != SelectMode::replace)
        after.objects = before;
    bodies.for_each([&](ObjectId id) {
        if (mode == SelectMode::remove || scene.selectable(id))
            after.objects.set(id, mode != SelectMode::remove);
    });
    edit.selection() = std::move(after);
}

void select(Edit& edit, const Workspace& workspace, const std::vector<FaceId>& faces, SelectMode mode) {
    const std::vector<FaceId>& before = workspace.selection().faces;
    const bool all_selected = std::includes(before.begin(), before.end(), faces.begin(), faces.end());
    Selection after;
    const auto out = std::back_inserter(after.faces);
    if (mode == SelectMode::replace)
        after.faces = faces;
    else if (mode == SelectMode::remove || (mode == SelectMode::toggle && all_selected))
        std::set_difference(before.begin(), before.end(), faces.begin(), faces.end(), out);
    else
        std::set_union(before.begin(), before.end(), faces.begin(), faces.end(), out);
    edit.selection() = std::move(after);
}

} // namespace bw
