// Copying objects, within a map or between two.
#pragma once
#include "document/edit.hpp"

#include <unordered_map>

namespace bw {

/// The one bookkeeping pair that describes its entity and not its place, and so is copied with it: the keys,
/// with semicolons between them, that linked copies do not share.
inline constexpr std::string_view protected_keys_key = "_tb_protected_properties";

/// Where copies go whose group or layer is not copied with them.
struct Destination {
    ObjectId group = no_object;
    ObjectId layer = no_object; // The group's, if there is one.
    /// Layers of the original that have a counterpart.
    std::unordered_map<ObjectId, ObjectId> layers;
};

/// `bodies`, their brush entities, and the groups that they fill, except `open_group` and those round it.
ObjectSet with_holders(const Document& document, const ObjectSet& bodies, ObjectId open_group = no_object);

/// The record for a copy: the same one, unless it has bookkeeping pairs to drop.
Ref<Record> record_for_copy(const Object& object);

/// Adds copies of `objects`, which `with_holders` gave, and returns them. Without a destination, `from` is
/// the edited map and each copy goes beside its original. Link names stay: see `rename_links`.
ObjectSet copy_objects(Edit& edit, const Document& from, const ObjectSet& objects,
                       const std::optional<Destination>& destination = std::nullopt);

} // namespace bw
