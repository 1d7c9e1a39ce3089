// What the commands and panels that work on entities have in common.
#pragma once
#include "commands/workspace.hpp"
#include "scene/entity_index.hpp"

namespace bw {

/// The entities that have a selected body or face, in the order of selecting. Never the world.
std::vector<ObjectId> selected_entities(const Workspace& workspace);

/// `ids`, each once, with a brush or patch standing for its entity. Without ids, the selected entities.
Result<std::vector<ObjectId>> entities_meant(const Workspace& workspace, const std::vector<ObjectId>& ids);

/// Fails if the map's format could not save this key.
Status check_storable(const Workspace& workspace, std::string_view key, std::string_view value);

/// Replaces the entity with what `change(Node&)` makes of it, unless its keys stay the same.
template <class Change>
void change_keys(Edit& edit, ObjectId id, const Change& change) {
    Node entity = *edit.document().node(id);
    change(entity);
    if (entity.pairs != edit.document().node(id)->pairs)
        edit.replace(id, share(std::move(entity)));
}

/// Removes the keys of the links that `doomed` picks.
void remove_links(Edit& edit, ObjectId id, const LinkRules& rules,
                  const std::function<bool(const Link&)>& doomed);

/// After `renamed` were given new names in `edit`: makes the mentions of their old names follow, except those
/// of a name that some entity still bears.
void follow_renaming(Edit& edit, const Workspace& workspace, std::span<const ObjectId> renamed);

/// Adds a point entity to the current layer and group, with its class's default flags.
ObjectId add_point_entity(Edit& edit, const Workspace& workspace, std::string_view classname,
                          const Vec3& origin);
/// An entity with the keys that a new one of its class starts with.
Node new_entity(const Workspace& workspace, std::string_view classname);

/// The bits of a `flags` value. Games read it as a signed or unsigned number, and as 0 if it is neither.
std::uint32_t flag_bits(std::string_view value);

} // namespace bw
