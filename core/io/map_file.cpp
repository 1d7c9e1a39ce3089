#include "io/map_file.hpp"

#include "document/edit.hpp"

#include <bw/kit/path.hpp>

namespace bw {

namespace fs = std::filesystem;

Result<MapLocation> locate_map(const Game& game, std::string_view name) {
    std::error_code ignored;
    Path path = fs::absolute(to_path(name), ignored);
    if (!fs::exists(path, ignored)) {
        if (const std::optional<FileSources> sources = game.files().which(name))
            path = to_path(sources->source) / to_path(with_forward_slashes(name));
    }
    if (fs::exists(path, ignored))
        return MapLocation{to_utf8(path), true};
    if (game.files().exists(to_utf8(path)))
        return MapLocation{to_utf8(path), false};
    return Error{"There is no such file, on disk or among the game's files.", std::string(name)};
}

Result<Document> read_map(const Game& game, const MapLocation& location, Log& log, Progress* progress) {
    BW_TRY(bytes, location.on_disk ? read_file(to_path(location.path)) : game.files().read(location.path));
    return read_map(game, bytes, location.path, log, progress);
}

Document new_map(const Game& game) {
    Edit edit;
    for (const MapFormat& format : map_formats(game)) {
        if (format.writable() && edit.document().format().empty())
            edit.set_format(format.name());
    }
    edit.world();
    return std::move(edit).finish().document;
}

void mount_map_archives(Game& game, const Document& document, const MapLocation& location) {
    const Node* world = document.node(document.world());
    game.mount_for_map([&](std::string_view key) { return world ? world->value(key) : std::string_view{}; },
                       to_utf8(to_path(location.path).parent_path()));
}

Result<std::string> map_bytes(const Game& game, const Document& document, Log& log, WriteOptions options) {
    std::string bytes;
    const auto append = [&](std::string_view piece) {
        bytes += piece;
        return true;
    };
    BW_CHECK(write_map(game, document, append, log, options));
    return bytes;
}

Status save_map(const Game& game, const Document& document, const Path& file, Log& log, WriteOptions options,
                ReplaceOptions replace) {
    return replace_file(
        file, [&](const WriteBytes& write) { return write_map(game, document, write, log, options); },
        replace);
}

} // namespace bw
