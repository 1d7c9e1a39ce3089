#include "assets/path_finder.hpp"

#include <bw/abi.hpp>
#include <bw/kit/path.hpp>

namespace bw {
namespace {

constexpr std::size_t recent_archives = 4;

std::optional<Place> on_disk(std::string path) {
    std::error_code ignored;
    if (const auto stamp = file_stamp(to_path(path)))
        return Place{.path = std::move(path), .stamp = *stamp};
    if (std::filesystem::is_directory(to_path(path), ignored))
        return Place{.path = std::move(path), .is_folder = true};
    return std::nullopt;
}

std::optional<Place> in_archive(Place place) {
    const FileIndex& index = place.archive->index();
    const std::string key = lower(place.path);
    if (const IndexEntry* entry = index.find(place.path, key))
        return Place{place.archive, entry->path, false, entry->stamp, entry->id};
    place.is_folder = true;
    return index.starting_with(key + '/').empty() ? std::nullopt : std::optional(place);
}

std::vector<FolderItem> list_in_archive(const Place& folder) {
    const std::string prefix = folder.path.empty() ? "" : lower(folder.path) + '/';
    std::vector<FolderItem> items;
    for (const IndexEntry& entry : folder.archive->index().starting_with(prefix)) {
        const std::size_t slash = entry.path.find('/', prefix.size());
        FolderItem item{entry.path.substr(prefix.size(), slash - prefix.size()), slash != std::string::npos};
        if (items.empty() || !iequals(items.back().name, item.name))
            items.push_back(std::move(item));
    }
    return items;
}

} // namespace

bool is_absolute_path(std::string_view path) {
    const bool has_drive = path.size() > 2 && path[1] == ':';
    return path.starts_with('/') || (has_drive && to_path(path).is_absolute());
}

Result<Place> ArchiveCache::open(const ActiveModule& module, const Place& origin, Log& log) {
    // Held while opening, so that threads that want the same archive wait for one copy.
    const std::scoped_lock lock(mutex_);
    std::weak_ptr<const Archive>& known = by_location_[origin.location()];
    std::shared_ptr<const Archive> archive = known.lock();
    if (!archive || archive->origin() != origin || &archive->module() != &module) {
        BW_TRY(opened, Archive::open(module, origin, log));
        known = archive = opened;
        recent_.push_front(archive);
        recent_.resize(std::min(recent_.size(), recent_archives));
    }
    return Place{.archive = std::move(archive), .is_folder = true};
}

Found PathFinder::find(std::string_view absolute_path) {
    if (std::optional<Place> place = on_disk(std::string(absolute_path)))
        return place;
    const Path path = to_path(with_forward_slashes(absolute_path)).lexically_normal();
    const std::optional<std::string> rest = clean_path(to_utf8(path.relative_path()));
    if (!rest)
        return std::nullopt;
    return find_in({.path = to_utf8(path.root_path()), .is_folder = true}, *rest);
}

Found PathFinder::find_in(Place place, std::string_view path) {
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        BW_TRY(folder, enter(place));
        BW_TRY(next, step(folder, name));
        if (!next)
            return std::nullopt;
        place = std::move(*next);
    }
    return place;
}

Result<Place> PathFinder::enter(const Place& place) {
    if (place.is_folder)
        return place;
    if (const ActiveModule* module = module_for(file_name(place.path), true))
        return archives_.open(*module, place, log_);
    return Error{"This is not a folder, and none of the profile's filesystem modules opens it as an archive.",
                 place.location()};
}

const std::vector<FolderItem>& PathFinder::items(const Place& folder) {
    const auto [listing, is_new] = listings_.try_emplace(folder.location());
    if (is_new && folder.archive) {
        listing->second = list_in_archive(folder);
    } else if (is_new) {
        if (auto listed = list_folder(to_path(folder.path)))
            listing->second = std::move(*listed);
    }
    return listing->second;
}

Found PathFinder::step(const Place& folder, std::string_view name) {
    return folder.archive ? in_archive(folder.child(name)) : step_on_disk(folder, name);
}

Found PathFinder::step_on_disk(const Place& folder, std::string_view name) {
    Place wanted = folder.child(name);
    if (std::optional<Place> exact = on_disk(wanted.path))
        return exact;
    for (const FolderItem& item : items(folder)) {
        if (iequals(item.name, name))
            return on_disk(folder.child(item.name).path);
    }
    const ActiveModule* module = module_for(name, false);
    if (!module)
        return std::nullopt;
    const auto stamp = [&](bw_error* error) {
        return module->api<bw_filesystem_api>().stamp(to_c(wanted.path), &wanted.stamp, error);
    };
    BW_CHECK(in_file(checked(stamp), wanted.path));
    BW_TRY(root, archives_.open(*module, wanted, log_));
    return root;
}

const ActiveModule* PathFinder::module_for(std::string_view name, bool is_file) const {
    for (const ActiveModule* module : archives_.modules()) {
        const auto& api = module->api<bw_filesystem_api>();
        if (api.recognizes && (api.stamp == nullptr) == is_file && api.recognizes(to_c(name)))
            return module;
    }
    return nullptr;
}

} // namespace bw
