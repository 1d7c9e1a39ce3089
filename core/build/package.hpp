// A map's release: the compiled map and all that it needs beyond the stock game.
#pragma once
#include "io/map_file.hpp"

namespace bw {

struct PackageFile {
    enum class State { included, stock, missing };

    std::string path; // In the archive.
    std::string reason;
    State state = State::included;
    Path on_disk; // Empty for the game file at `path`.
};

/// [any thread] Sorted by path. `compiled` is empty for the map's last build.
std::vector<PackageFile> plan_package(const Game& game, const Document& document, const MapLocation& location,
                                      const Path& compiled, Log& log);

/// The usual extension of the archives that the game's modules can write. Empty if there is none.
std::string package_extension(const Game& game);

/// Reports each missing file, and fails if there is one.
Status report_missing(const std::vector<PackageFile>& files, Log& log);

/// [any thread] In the format that the extension names. Writes nothing if `report_missing` fails.
Status write_package(const Game& game, const std::vector<PackageFile>& files, const Path& archive, Log& log);

} // namespace bw
