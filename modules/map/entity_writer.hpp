// The text of an entity around its primitives: its source, changed only where the keys differ.
#pragma once
#include "keys.hpp"
#include "sources.hpp"
#include "splicer.hpp"

namespace bw::textmap {

/// Takes the layout of entities from the head of this one.
void learn_entity_manner(std::string_view head, Manner& manner);

/// The text of an entity with no keys, the `number`th of its file. `storage` keeps the text alive.
NodeText blank_entity(std::size_t number, const Manner& manner, std::deque<std::string>& storage);

/// Gives `text` the opening brace that it lacks.
void open_entity(NodeText& text, const Manner& manner, std::deque<std::string>& storage);

/// Makes the keys in `text` these `pairs`. A failure gives the cause alone.
Status set_keys(NodeText& text, Pairs pairs, const Manner& manner, std::deque<std::string>& storage);

} // namespace bw::textmap
