// The archives that a map names in its world entity.
#pragma once
#include "assets/mounts.hpp"

namespace bw {

/// What a map asks for.
struct MapArchives {
    std::string names;
    std::string folder;

    bool operator==(const MapArchives&) const = default;
};

/// `game`, with the map's archives among its mounts.
MountList with_map_archives(MountList game, const MapArchives& map, const Profile& profile,
                            PathFinder& finder);

} // namespace bw
