// Finding a game, and its mods, on this machine. Where to look comes from the profile's rules.
#pragma once
#include "registry/profile.hpp"

namespace bw {

struct Install {
    Path folder; // A base path.
    bool from_steam = false;
    std::vector<std::string> mods; // Folder names, sorted. Also those in the engine's home folders.
};

/// The folders that hold a `steamapps`: Steam's own, and those that its libraryfolders.vdf names.
std::vector<Path> steam_libraries();

/// The folders that hold the profile's game, and its mod if it has one. Its own base path comes first.
std::vector<Install> find_installs(const Profile& profile);

/// The profile, for the game in this folder.
Profile with_install(Profile profile, const Install& install);

/// The profile, with this mod, or none, in place of any other. Maps and prefabs are kept in the mod's folder.
Profile with_mod(Profile profile, const std::string& mod);

} // namespace bw
