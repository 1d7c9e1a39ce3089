// The maps in the profile's prefab folder.
#pragma once
#include "assets/game.hpp"

namespace bw {

/// Fails if the profile names none. The folder need not exist.
Result<Path> prefab_folder(const Profile& profile);

/// The files there and below that a map module might read: relative, with forward slashes, sorted.
std::vector<std::string> list_prefabs(const Game& game);

} // namespace bw
