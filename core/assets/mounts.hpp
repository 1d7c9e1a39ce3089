// Which folders and archives make up a game, and in what order.
#pragma once
#include "assets/path_finder.hpp"

#include <set>

namespace bw {

struct Mount {
    Place root;
    std::shared_ptr<const FileIndex> index;
    /// Names in `root` that are mounts of their own. They can be read, but are not game files to list.
    std::set<std::string, std::less<>> unlisted;

    Place place_of(const IndexEntry& entry) const;
    bool lists(const IndexEntry& entry) const;
    bool operator==(const Mount& other) const;
};

/// All the files under a folder, on disk or in an archive.
Mount mount_of(const Place& folder, Log& log);

/// The winner first.
using MountList = std::vector<Mount>;

/// The profile's mod and data paths, as they are on disk now.
MountList mount_game(const Profile& profile, PathFinder& finder);

/// The winning copy of a game file that lies directly in a mount. `path` is clean.
std::optional<Place> find_mounted(const MountList& mounts, std::string_view path);

/// The same, but `path` may lead into archives.
Found find_game_file(const MountList& mounts, std::string_view path, PathFinder& finder);

/// The game files whose winning copies differ.
std::vector<std::string> changed_files(const MountList& before, const MountList& after);

} // namespace bw
