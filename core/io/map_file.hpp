// Reading and writing documents through the map modules. All of it may run on any thread.
#pragma once
#include "base/progress.hpp"
#include "document/document.hpp"
#include "io/map_format.hpp"

namespace bw {

/// Where a map is.
struct MapLocation {
    std::string path;     // Absolute; it may lead into an archive. Empty for a map that was never saved.
    bool on_disk = false; // A file of its own, which a save may replace.
};

/// `name` is a file on disk or, failing that, one of the game's.
Result<MapLocation> locate_map(const Game& game, std::string_view name);

/// Detects the format. What can be read past is reported to `log` under `name`, and kept.
Result<Document> read_map(const Game& game, std::string_view bytes, const std::string& name, Log& log,
                          Progress* progress = nullptr);
Result<Document> read_map(const Game& game, const MapLocation& location, Log& log,
                          Progress* progress = nullptr);

/// A map in the profile's default format, holding only its world entity.
Document new_map(const Game& game);

/// Mounts the archives that the map names, so that its textures can be found.
void mount_map_archives(Game& game, const Document& document, const MapLocation& location);

struct WriteOptions {
    bool rewrite = false; // Spell every object afresh, instead of keeping its text.
};

/// In the document's own format: see convert.hpp for any other.
Status write_map(const Game& game, const Document& document, const WriteBytes& write, Log& log,
                 WriteOptions options = {});
/// Offers the document to `use` in the records of the map interface.
Status lend_map(const Document& document, const std::function<Status(const bw_map_source&)>& use);
Result<std::string> map_bytes(const Game& game, const Document& document, Log& log,
                              WriteOptions options = {});
Status save_map(const Game& game, const Document& document, const Path& file, Log& log,
                WriteOptions options = {}, ReplaceOptions replace = {.backup = true});

} // namespace bw
