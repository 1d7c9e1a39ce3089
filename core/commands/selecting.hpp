// What every command that selects has in common.
#pragma once
#include "commands/declare.hpp"

namespace bw {

enum class SelectMode { replace, add, remove, toggle };

template <class Args>
Field<Args> select_mode(SelectMode Args::* member) {
    return choice(member, "mode", "What happens to the present selection",
                  {"replace", "add", "remove", "toggle"});
}

/// The outermost group round the object that is not open, and so is picked as one. no_object if there is
/// none.
ObjectId closed_group_of(const Document& document, const Object& object, ObjectId open_group);

/// The bodies that `ids` stand for: an entity's, layer's or group's own, and the rest of any closed group.
ObjectSet bodies_for(const Workspace& workspace, const ObjectSet& ids);

/// What the selection is made of, for moving it between groups and layers: closed groups, whole brush
/// entities, and loose bodies.
ObjectSet selected_units(const Workspace& workspace);
/// The closed groups among those, in the order of ids.
std::vector<ObjectId> selected_groups(const Workspace& workspace);
/// The selected objects, and the members of their closed groups that are hidden or filtered: a closed group
/// moves, is copied and is deleted whole.
ObjectSet selected_bodies(const Workspace& workspace);
/// Those bodies, as `copy_objects` takes them.
ObjectSet selected_with_holders(const Workspace& workspace);

/// Changes the selection by the selectable ones of `bodies`. A toggle removes them if all are selected.
void select(Edit& edit, const Workspace& workspace, const ObjectSet& bodies, SelectMode mode);
/// The same for faces, which are sorted and belong to selectable brushes.
void select(Edit& edit, const Workspace& workspace, const std::vector<FaceId>& faces, SelectMode mode);

} // namespace bw
