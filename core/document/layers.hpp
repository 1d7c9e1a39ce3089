// Moving objects between layers and groups.
#pragma once
#include "document/edit.hpp"
#include "document/hierarchy.hpp"

namespace bw {

/// The layer's own name, or "Default" for no_object.
std::string_view layer_name(const Document& document, ObjectId layer);

/// Puts a group, an entity or a loose primitive, with all that it holds, into `group` (or none) and `layer`.
/// `hierarchy` knows its members.
void move_into(Edit& edit, const Hierarchy& hierarchy, ObjectId id, ObjectId group, ObjectId layer);

/// Removes a layer. What it held goes to the default one.
void dissolve_layer(Edit& edit, ObjectId layer);

/// Removes the layers that are left out of builds, with all that they hold. The world entity stays.
void remove_omitted_layers(Edit& edit);

} // namespace bw
