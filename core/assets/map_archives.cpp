#include "assets/map_archives.hpp"

#include <fmt/core.h>

#include <bw/kit/path.hpp>

namespace bw {
namespace {

/// Parts of a stale path further from its end than this are never tried.
constexpr std::size_t max_tail_parts = 16;
constexpr std::size_t max_map_archives = 512;

/// Looks for one archive that a map names, often by a path on its author's machine.
class MapArchiveSearch {
public:
    MapArchiveSearch(const MountList& game, std::string_view map_folder, PathFinder& finder)
        : game_(game), finder_(finder) {
        for (Path folder = to_path(map_folder).lexically_normal(); folder.is_absolute();
             folder = folder.parent_path()) {
            if (folder.has_filename() || !folder.has_relative_path())
                folders_.push_back(folder);
            if (!folder.has_relative_path())
                break;
        }
    }

    std::optional<Place> find(std::string_view written) {
        const std::string path = with_forward_slashes(written);
        // Two slashes would make Windows contact the machine that the map names.
        if (is_absolute_path(path) && !path.starts_with("//")) {
            if (auto file = file_of(finder_.find(path)))
                return file;
        }
        const std::vector<std::string_view> parts = split(path, "/");
        for (std::size_t i = parts.size() - std::min(parts.size(), max_tail_parts); i < parts.size(); ++i) {
            if (auto file =
                    find_relative(std::string_view(path).substr(std::size_t(parts[i].data() - path.data()))))
                return file;
        }
        return find_by_name(file_name(path));
    }

    /// In the map's folder, or else in the nearest above it.
    std::optional<Place> find_near(std::string_view path) {
        for (const Path& folder : folders_) {
            const Path joined = folder / to_path(path), normal = joined.lexically_normal();
            std::optional<Place> file = file_of(finder_.find(to_utf8(normal)));
            if (!file && joined != normal) // Behind a link, ".." leads somewhere else.
                file = file_of(finder_.find(to_utf8(joined)));
            if (file)
                return file;
        }
        return std::nullopt;
    }

private:
    static std::optional<Place> file_of(const Found& found) {
        return found && *found && !(*found)->is_folder ? *found : std::nullopt;
    }

    std::optional<Place> find_relative(std::string_view path) {
        const std::optional<Place> file = find_near(path);
        return file ? file : file_of(find_game_file(game_, path, finder_));
    }

    std::optional<Place> find_by_name(std::string_view name) const {
        const std::string ending = '/' + lower(name);
        for (const Mount& mount : game_) {
            for (const IndexEntry& entry : mount.index->starting_with()) {
                if (entry.key.ends_with(ending))
                    return mount.place_of(entry);
            }
        }
        return std::nullopt;
    }

    const MountList& game_;
    PathFinder& finder_;
    std::vector<Path> folders_; // The map's, then those above it.
};

/// The names in a map's key, the winner first.
std::vector<std::string_view> ranked_names(std::string_view key, const Profile& profile, Log& log) {
    std::vector<std::string_view> names = split(key, ";\"");
    if (names.size() > max_map_archives) {
        log.warn({fmt::format("The map names more than the limit of {} archives; the rest are left out.",
                              max_map_archives)});
        names.resize(max_map_archives);
    }
    const std::string_view order = profile.rules.get("archive-order", "last-wins");
    if (order == "first-wins")
        return names;
    if (order != "last-wins")
        log.warn(
            {fmt::format("The rule \"archive-order\" is \"{}\", but must be first-wins or last-wins.", order),
             to_utf8(profile.file)});
    std::reverse(names.begin(), names.end());
    return names;
}

/// Mounts, each by itself, the files that the map's archives need and that lie near the map but not in the
/// game.
void add_companions(MountList& game, MapArchiveSearch& search, const Profile& profile) {
    for (const std::string_view written : split(profile.rules.get("archive-companions", "gfx/palette.lmp"))) {
        const std::string path = clean_path(written).value_or("");
        const std::optional<Place> file = find_mounted(game, path) ? std::nullopt : search.find_near(path);
        if (!file || !iends_with(file->path, path))
            continue;
        const std::size_t start = file->path.size() - path.size();
        const Place folder{file->archive, file->path.substr(0, start > 1 ? start - 1 : start), true};
        const IndexEntry entry{file->path.substr(start), file->stamp, file->id};
        game.push_back({folder, std::make_shared<FileIndex>(std::vector{entry}, CaseRule::ignore)});
    }
}

} // namespace

MountList with_map_archives(MountList game, const MapArchives& map, const Profile& profile,
                            PathFinder& finder) {
    MapArchiveSearch search(game, map.folder, finder);
    MountList named;
    std::set<const Archive*> archives;
    std::set<const ActiveModule*> kinds;
    for (const std::string_view name : ranked_names(map.names, profile, finder.log())) {
        const std::optional<Place> file = search.find(name);
        const Result<Place> root =
            file ? finder.enter(*file)
                 : Error{fmt::format("Cannot find \"{}\", which the map names, near the map or in the game.",
                                     name)};
        if (!root) {
            finder.log().warn(root.error());
        } else if (archives.insert(root->archive.get()).second) {
            named.push_back(mount_of(*root, finder.log()));
            kinds.insert(&root->archive->module());
        }
    }
    if (!named.empty())
        add_companions(game, search, profile);
    // They beat the game's own archives of their kind, but a palette in one must not replace the game's.
    std::erase_if(game, [&](const Mount& mount) {
        return mount.root.path.empty() && archives.contains(mount.root.archive.get());
    });
    const auto same_kind = std::find_if(game.begin(), game.end(), [&](const Mount& mount) {
        return mount.root.archive && kinds.contains(&mount.root.archive->module());
    });
    game.insert(same_kind, named.begin(), named.end());
    return game;
}

} // namespace bw
