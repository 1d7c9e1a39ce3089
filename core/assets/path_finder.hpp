// Following a path through folders and archives.
#pragma once
#include "assets/archive.hpp"
#include "assets/disk.hpp"

#include <deque>
#include <map>

namespace bw {

bool is_absolute_path(std::string_view path);

/// [any thread] Opens each archive once, for as long as it is unchanged and in use or recently used.
class ArchiveCache {
public:
    explicit ArchiveCache(const ActiveModules& modules) : modules_(modules.of(BW_FILESYSTEM_INTERFACE)) {}

    /// The filesystem modules, in the profile's order.
    const std::vector<const ActiveModule*>& modules() const { return modules_; }

    /// The root folder of the archive at `origin`.
    Result<Place> open(const ActiveModule& module, const Place& origin, Log& log);

private:
    std::vector<const ActiveModule*> modules_;
    std::mutex mutex_;
    std::map<std::string, std::weak_ptr<const Archive>> by_location_;
    std::deque<std::shared_ptr<const Archive>> recent_;
};

/// Nothing if there is no such place; an error if an archive on the way cannot be opened.
using Found = Result<std::optional<Place>>;

/// For one job on one thread: it remembers the folders that it has listed.
class PathFinder {
public:
    PathFinder(ArchiveCache& archives, Log& log) : archives_(archives), log_(log) {}

    ArchiveCache& archives() const { return archives_; }
    Log& log() const { return log_; }

    Found find(std::string_view absolute_path);
    /// `path` is clean, and starts in the folder or archive `place`.
    Found find_in(Place place, std::string_view path);
    /// A folder as it is, or the root of an archive.
    Result<Place> enter(const Place& place);
    /// What lies directly in a folder. Empty if that cannot be read.
    const std::vector<FolderItem>& items(const Place& folder);

private:
    Found step(const Place& folder, std::string_view name);
    Found step_on_disk(const Place& folder, std::string_view name);
    const ActiveModule* module_for(std::string_view name, bool is_file) const;

    ArchiveCache& archives_;
    Log& log_;
    std::map<std::string, std::vector<FolderItem>> listings_;
};

} // namespace bw
