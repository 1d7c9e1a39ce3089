#include "assets/disk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace bw {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_loose_items = 250'000;
constexpr std::size_t max_folder_depth = 64;

class FolderWalk {
public:
    explicit FolderWalk(Log& log) : log_(log) {}

    /// `real` is `folder` without links, and `prefix` its game path. False once a limit is reached.
    bool visit(const Path& folder, const Path& real, const std::string& prefix) {
        const auto items = list_folder(folder);
        if (!items) {
            log_.warn(items.error());
            return true;
        }
        seen_ += items->size();
        if (seen_ > max_loose_items || trail_.size() > max_folder_depth)
            return false;
        trail_.push_back(real);
        for (const FolderItem& item : *items) {
            const Path path = folder / to_path(item.name);
            if (!item.is_folder) {
                if (const auto stamp = file_stamp(path))
                    files.push_back({prefix + item.name, *stamp});
            } else if (!item.name.starts_with('.')) {
                std::error_code cause;
                const Path target = item.is_link ? fs::canonical(path, cause) : real / path.filename();
                if (!cause && !leads_back(target) && !visit(path, target, prefix + item.name + '/'))
                    return false;
            }
        }
        trail_.pop_back();
        return true;
    }

    std::vector<IndexEntry> files;

private:
    bool leads_back(const Path& target) const {
        return std::any_of(trail_.begin(), trail_.end(), [&](const Path& above) {
            return std::mismatch(target.begin(), target.end(), above.begin(), above.end()).first ==
                   target.end();
        });
    }

    Log& log_;
    std::vector<Path> trail_;
    std::size_t seen_ = 0;
};

} // namespace

Result<std::vector<FolderItem>> list_folder(const Path& folder) {
    std::vector<FolderItem> items;
    std::error_code cause;
    for (fs::directory_iterator item(folder, cause), end; !cause && item != end; item.increment(cause)) {
        std::error_code broken_link;
        const bool is_folder = item->is_directory(broken_link);
        if (is_folder || item->is_regular_file(broken_link))
            items.push_back({to_utf8(item->path().filename()), is_folder, item->is_symlink(broken_link)});
    }
    if (cause)
        return Error{fmt::format("Cannot read the folder: {}.", cause.message()), to_utf8(folder)};
    std::sort(items.begin(), items.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
    return items;
}

std::optional<std::uint64_t> file_stamp(const Path& file) {
    std::error_code cause;
    const std::uint64_t size = fs::file_size(file, cause);
    if (cause)
        return std::nullopt;
    const auto time = static_cast<std::uint64_t>(fs::last_write_time(file, cause).time_since_epoch().count());
    constexpr std::uint64_t spread =
        0x9E3779B97F4A7C15; // Keeps a change of size from cancelling one of time.
    return time + size * spread;
}

FileIndex index_folder(const Path& root, Log& log) {
    FolderWalk walk(log);
    std::error_code ignored;
    if (!walk.visit(root, fs::canonical(root, ignored), ""))
        log.warn(
            {fmt::format("Some files are left out: the limits for a game folder are {} files and {} levels.",
                         max_loose_items, max_folder_depth),
             to_utf8(root)});
    return {std::move(walk.files), CaseRule::prefer_exact};
}

Status read_part(const Path& file, std::uint64_t stamp, std::uint64_t offset, std::span<std::uint8_t> out) {
    errno = 0;
    std::ifstream stream(file, std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(offset));
    stream.read(reinterpret_cast<char*>(out.data()), static_cast<std::streamsize>(out.size()));
    const std::error_code cause(errno, std::generic_category());
    if (file_stamp(file) != stamp)
        return Error{"The archive has changed on disk since it was opened."};
    if (!stream)
        return Error{.message = fmt::format("Cannot read the archive: {}.", cause.message()),
                     .offset = offset};
    return {};
}

} // namespace bw
