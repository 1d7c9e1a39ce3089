#include "assets/mounts.hpp"

#include "assets/module_host.hpp"

#include <fmt/core.h>

#include <bw/abi.hpp>
#include <bw/kit/path.hpp>

#include <unordered_map>

namespace bw {
namespace {

/// Parts of a stale path further from its end than this are never tried.
constexpr std::size_t max_tail_parts = 16;
constexpr std::size_t max_map_archives = 512;

Mount mount_of(const Place& folder, Log& log) {
    if (!folder.archive)
        return {folder, std::make_shared<FileIndex>(index_folder(to_path(folder.path), log))};
    if (!folder.path.empty())
        return {folder, std::make_shared<FileIndex>(folder.archive->index().under(folder.path))};
    return {folder, {folder.archive, &folder.archive->index()}};
}

Result<std::vector<std::string>> chosen_by(const ActiveModule& module, const std::vector<FolderItem>& items,
                                           const Profile& profile, Log& log) {
    std::vector<std::string> names;
    const auto choose = module.api<bw_filesystem_api>().choose;
    if (!choose)
        return names;
    std::vector<bw_folder_item> records;
    for (const FolderItem& item : items)
        records.push_back({to_c(item.name), item.is_folder});
    const ModuleHost host(module, nullptr, log, to_utf8(profile.file));
    const bw_string_sink sink = append_to(names);
    BW_CHECK(checked(
        [&](bw_error* error) { return choose(host.get(), records.data(), records.size(), &sink, error); }));
    return names;
}

Result<Place> open_chosen(const ActiveModule& module, const Place& folder, std::string_view name,
                          PathFinder& finder) {
    BW_TRY(item, finder.find_in(folder, name));
    if (!item)
        return Error{"The file has vanished.", folder.child(name).location()};
    return item->is_folder ? *item : finder.archives().open(module, *item, finder.log());
}

/// Damaged archives are reported and skipped.
Status mount_game_folder(const Place& folder, const Profile& profile, PathFinder& finder, MountList& mounts) {
    const std::size_t first = mounts.size();
    std::set<std::string, std::less<>> mounted;
    for (const ActiveModule* module : finder.archives().modules()) {
        BW_TRY(names,
               in_file(chosen_by(*module, finder.items(folder), profile, finder.log()), folder.location()));
        for (const std::string& name : names) {
            if (const Result<Place> root = open_chosen(*module, folder, name, finder))
                mounts.push_back(mount_of(*root, finder.log()));
            else
                finder.log().warn(root.error());
            mounted.insert(name);
        }
    }
    for (Mount& mount : std::span(mounts).subspan(first)) {
        if (mount.root == folder)
            mount.unlisted = mounted;
    }
    return {};
}

Status mount_profile_path(const std::string& written, const Profile& profile, PathFinder& finder,
                          std::set<std::string>& seen, MountList& mounts) {
    BW_TRY(resolved, profile.resolve(written));
    std::error_code ignored;
    std::string path = to_utf8(std::filesystem::absolute(resolved, ignored));
    while (path.size() > 1 && (path.ends_with('/') || path.ends_with("/.")))
        path.pop_back();
    BW_TRY(place, finder.find(path));
    if (!place) {
        // An engine makes its folder under ~ when it first runs, so that one is often absent.
        if (written.starts_with('~'))
            return {};
        return Error{fmt::format("The game folder {} does not exist.", path)};
    }
    BW_TRY(folder, finder.enter(*place));
    return seen.insert(folder.location()).second ? mount_game_folder(folder, profile, finder, mounts)
                                                 : Status{};
}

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

private:
    static std::optional<Place> file_of(const Found& found) {
        return found && *found && !(*found)->is_folder ? *found : std::nullopt;
    }

    std::optional<Place> find_relative(std::string_view path) {
        for (const Path& folder : folders_) {
            if (auto file = file_of(finder_.find(to_utf8((folder / to_path(path)).lexically_normal()))))
                return file;
        }
        return file_of(find_game_file(game_, path, finder_));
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

struct Winner {
    const Mount* mount;
    std::string_view path;
    std::uint64_t stamps = 0; // Summed over names that differ only in case.
};

std::unordered_map<std::string_view, Winner> winners_of(const MountList& mounts) {
    std::unordered_map<std::string_view, Winner> winners;
    for (const Mount& mount : mounts) {
        for (const IndexEntry& entry : mount.index->starting_with()) {
            if (!mount.lists(entry))
                continue;
            Winner& winner = winners.try_emplace(entry.key, Winner{&mount, entry.path}).first->second;
            if (winner.mount == &mount)
                winner.stamps += entry.stamp;
        }
    }
    return winners;
}

} // namespace

Place Mount::place_of(const IndexEntry& entry) const {
    Place place = root.child(entry.path);
    place.stamp = entry.stamp;
    place.id = entry.id;
    return place;
}

bool Mount::lists(const IndexEntry& entry) const {
    return !unlisted.contains(std::string_view(entry.path).substr(0, entry.path.find('/')));
}

bool Mount::operator==(const Mount& other) const {
    return root == other.root && (index == other.index || *index == *other.index);
}

MountList mount_game(const Profile& profile, PathFinder& finder) {
    MountList mounts;
    std::set<std::string> seen;
    for (const std::vector<std::string>* paths : {&profile.mod_paths, &profile.data_paths}) {
        for (const std::string& path : *paths) {
            const Status status =
                in_file(mount_profile_path(path, profile, finder, seen, mounts), to_utf8(profile.file));
            if (!status)
                finder.log().warn(status.error());
        }
    }
    return mounts;
}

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

std::optional<Place> find_mounted(const MountList& mounts, std::string_view path) {
    const std::string key = lower(path);
    for (const Mount& mount : mounts) {
        if (const IndexEntry* entry = mount.index->find(path, key))
            return mount.place_of(*entry);
    }
    return std::nullopt;
}

Found find_game_file(const MountList& mounts, std::string_view path, PathFinder& finder) {
    const std::optional<std::string> clean = clean_path(path);
    if (!clean)
        return std::nullopt;
    if (std::optional<Place> file = find_mounted(mounts, *clean))
        return file;
    // Only a part with an extension can be an archive.
    const std::string_view whole = *clean;
    for (std::size_t slash = whole.find('/', whole.find('.')); slash != std::string_view::npos;
         slash = whole.find('/', whole.find('.', slash))) {
        if (std::optional<Place> archive = find_mounted(mounts, whole.substr(0, slash)))
            return finder.find_in(*archive, whole.substr(slash + 1));
    }
    return std::nullopt;
}

std::vector<std::string> changed_files(const MountList& before, const MountList& after) {
    std::vector<std::string> changed;
    if (before == after)
        return changed;
    auto old = winners_of(before);
    for (const auto& [key, now] : winners_of(after)) {
        const auto was = old.extract(key);
        if (!was || was.mapped().stamps != now.stamps ||
            was.mapped().mount->root.location() != now.mount->root.location())
            changed.emplace_back(now.path);
    }
    for (const auto& [key, vanished] : old)
        changed.emplace_back(vanished.path);
    std::sort(changed.begin(), changed.end());
    return changed;
}

} // namespace bw
