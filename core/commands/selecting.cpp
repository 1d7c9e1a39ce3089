#include "commands/selecting.hpp"

namespace bw {

/// Calls `visit` for the groups round the object, from the inside, while it returns true.
template <class Visit>
static void climb_groups(const Document& document, const Object& object, const Visit& visit) {
    for (ObjectId group = object.placement.group; group != no_object && visit(group);)
        group = document.at(group).placement.group;
}

ObjectId closed_group_of(const Document& document, const Object& object, ObjectId open_group) {
    const auto is_open = [&](ObjectId group) {
        bool open = group == open_group;
        if (!open && open_group != no_object)
            climb_groups(document, document.at(open_group),
                         [&](ObjectId outer) { return !(open = outer == group); });
        return open;
    };
    ObjectId closed = no_object;
    climb_groups(document, object, [&](ObjectId group) {
        if (is_open(group))
            return false;
        closed = group;
        return true;
    });
    return closed;
}

ObjectSet bodies_for(const Workspace& workspace, const ObjectSet& ids) {
    const Document& document = workspace.document();
    ObjectSet bodies, holders;
    ids.for_each([&](ObjectId id) {
        const Object& object = document.at(id);
        const ObjectId group = closed_group_of(document, object, workspace.options.open_group);
        if (group != no_object)
            holders.insert(group);
        else
            (document.is_body(id, object) ? bodies : holders).insert(id);
    });
    if (holders.empty())
        return bodies;
    document.for_each([&](ObjectId id, const Object& object) {
        bool held = holders.contains(object.placement.entity) || holders.contains(object.placement.layer);
        climb_groups(document, object, [&](ObjectId group) { return !(held |= holders.contains(group)); });
        if (held && document.is_body(id, object))
            bodies.insert(id);
    });
    return bodies;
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

} // namespace bw
