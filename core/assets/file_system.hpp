// The game's files, merged in the order in which its engine looks for them.
#pragma once
#include "registry/active_modules.hpp"

namespace bw {

/// Where the copies of one game file come from: each an archive or a folder.
struct FileSources {
    std::string source;
    std::vector<std::string> shadowed;
};

/// [any thread] Paths ignore case and take either slash.
class FileSystem {
public:
    /// Mounts the profile's mod and data paths. Its arguments outlive it.
    FileSystem(const Profile& profile, const ActiveModules& modules, Log& log);
    ~FileSystem();

    bool exists(std::string_view path) const;
    /// An absolute path reads the disk, and may lead into archives: /games/data.pk3/maps/a.map.
    Result<std::string> read(std::string_view path) const;
    /// Each file whose path starts with `prefix`, once. Those of winning mounts come first.
    std::vector<std::string> list(std::string_view prefix = {}) const;
    std::optional<FileSources> which(std::string_view path) const;

    /// Mounts the archives that a map names, in place of the last map's. `names` is the value of its `wad`
    /// key; `map_folder` is absolute. Returns whether that changed the mounts.
    bool mount_for_map(std::string_view names, std::string_view map_folder);

    /// Looks at the disk again. Returns the game files that appeared, changed or vanished since last time.
    std::vector<std::string> refresh();

private:
    struct Mounts;
    std::unique_ptr<Mounts> mounts_;
};

} // namespace bw
