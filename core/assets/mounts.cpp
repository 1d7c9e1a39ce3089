#include "assets/mounts.hpp"

#include "assets/module_host.hpp"

#include <fmt/core.h>

#include <bw/abi.hpp>
#include <bw/kit/path.hpp>

#include <unordered_map>

namespace bw {
namespace {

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
    const std::string path = to_utf8(std::filesystem::absolute(resolved, ignored));
    BW_TRY(place, finder.find(path));
    if (!place) {
        // An engine makes its folder under ~ when it first runs, so that one is often absent.
        if (written.starts_with('~'))
            return {};
        return Error{fmt::format(
            "The game folder {} does not exist. Correct the path, or remove it from the profile.", path)};
    }
    BW_TRY(folder, finder.enter(*place));
    return seen.insert(folder.location()).second ? mount_game_folder(folder, profile, finder, mounts)
                                                 : Status{};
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

Mount mount_of(const Place& folder, Log& log) {
    if (!folder.archive)
        return {folder, std::make_shared<FileIndex>(index_folder(to_path(folder.path), log))};
    if (!folder.path.empty())
        return {folder, std::make_shared<FileIndex>(folder.archive->index().under(folder.path))};
    return {folder, {folder.archive, &folder.archive->index()}};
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
