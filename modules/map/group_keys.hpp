// Layers and groups as TrenchBroom stores them: func_group entities with _tb_ keys.
#pragma once
#include "keys.hpp"

namespace bw::textmap {

bool is_bookkeeping(std::string_view key);

/// BW_KIND_ENTITY, _LAYER or _GROUP.
std::uint32_t kind_from_keys(Pairs pairs);
/// Fills in the name, link, transform, colour and layer flags.
void describe_from_keys(bw_node& node, std::uint32_t kind);

/// Sets the group and layer of every node as its keys say. A missing parent is none, and a cycle is cut.
void place_from_keys(std::span<bw_map_object> objects, std::span<const bw_node> nodes);

/// For each node, the keys that say what the outline says. Layers that are not `stored_as_entity`, which is
/// indexed by object, get none.
std::vector<KeyList> keys_from_outline(const bw_map_outline& outline,
                                       const std::vector<bool>& stored_as_entity,
                                       std::deque<std::string>& storage);

/// Whether the keys that the nodes already have would put each of them where the outline has it.
bool keys_agree_with(const bw_map_outline& outline, const std::vector<bool>& stored_as_entity);

} // namespace bw::textmap
