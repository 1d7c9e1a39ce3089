// Finding an object by what a compiler or a text editor says of the map's file.
#pragma once
#include "io/map_file.hpp"

namespace bw {

/// The object that starts on `line` of the file that `read` came from, or else last before it.
Result<ObjectId> object_at_line(const Document& read, std::uint32_t line);

/// Entities count from 0 in file order, with the layers and groups that the file stores as entities. Brushes
/// and patches count from 0 in each. Without `brush`, the entity itself.
Result<ObjectId> object_by_number(const Document& read, std::uint32_t entity,
                                  std::optional<std::uint32_t> brush);

/// The object of `written` that became `id` when that map was saved and read back as `read`. no_object for
/// one that the format added.
ObjectId counterpart(const Document& read, ObjectId id, const Document& written);

} // namespace bw
