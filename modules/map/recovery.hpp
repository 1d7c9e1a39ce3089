// Looking ahead in a map whose brackets cannot be trusted. A cursor passed by value stays where it is.
#pragma once
#include "cursor.hpp"

namespace bw::textmap {

bool at_pair(Cursor cursor);
/// Whether keys come next, with "classname" among them.
bool at_classname_keys(Cursor cursor);
/// "{" and a key.
bool at_entity(Cursor cursor);
/// "{" and a face, or a keyword such as brushDef.
bool at_primitive(Cursor cursor);
/// The keyword of a well-formed primitive that this module does not read, or nothing.
std::string_view unknown_primitive(Cursor cursor);

/// Steps over what could not be read inside an entity: a primitive, a stray brace, or the rest of a line.
void skip_damage(Cursor& cursor);
/// Steps over what could not be read between entities.
void skip_to_entity(Cursor& cursor);

} // namespace bw::textmap
