#pragma once
#include "assets/file_system.hpp"

namespace bw {

/// What a catalogue of assets reads from. All of it outlives the catalogue.
struct AssetSource {
    const Profile& profile;
    const ActiveModules& modules;
    const FileSystem& files;
    Log& log;
};

} // namespace bw
