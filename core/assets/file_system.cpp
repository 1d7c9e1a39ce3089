#include "assets/file_system.hpp"

#include "assets/map_archives.hpp"

#include <bw/kit/path.hpp>

#include <unordered_set>
#include <utility>

namespace bw {
namespace {

/// Passes on only what the previous pass did not say, so that a lasting fault is not reported at every
/// refresh.
class NewsLog : public Log {
public:
    explicit NewsLog(Log& log)
        : Log([this, &log](const Diagnostic& diagnostic) {
              const std::string text = describe(diagnostic);
              if (current_.insert(text).second && !previous_.contains(text))
                  log.report(diagnostic);
          }) {}

    void start_pass() { previous_ = std::exchange(current_, {}); }
    void forget() { current_.clear(); }

private:
    std::set<std::string> previous_, current_;
};

using Stamp = std::optional<std::uint64_t>;

Stamp stamp_of(const Found& found) {
    return found && *found ? Stamp((*found)->stamp) : std::nullopt;
}

} // namespace

struct FileSystem::Mounts {
    Mounts(const Profile& game_profile, const ActiveModules& modules, Log& game_log)
        : profile(game_profile), log(game_log), archives(modules), game_news(game_log), map_news(game_log) {}

    std::shared_ptr<const MountList> snapshot() const {
        const std::scoped_lock lock(state_mutex);
        return current;
    }

    Found find(std::string_view path, Log& to) {
        PathFinder finder(archives, to);
        return is_absolute_path(path) ? finder.find(path) : find_game_file(*snapshot(), path, finder);
    }

    void scan_game() {
        game_news.start_pass();
        PathFinder finder(archives, game_news);
        game = mount_game(profile, finder);
    }

    /// Adds the map's archives to the game's mounts, and shows readers the result. Returns what they had.
    std::shared_ptr<const MountList> publish() {
        map_news.start_pass();
        PathFinder finder(archives, map_news);
        auto mounts = std::make_shared<MountList>(with_map_archives(game, map, profile, finder));
        const std::scoped_lock lock(state_mutex);
        return std::exchange(current, std::move(mounts));
    }

    void add_changed_watches(std::vector<std::string>& changed) {
        std::unique_lock lock(state_mutex);
        const std::map<std::string, Stamp, std::less<>> before = watched;
        lock.unlock();
        Log quiet([](const Diagnostic&) {});
        for (const auto& [path, stamp] : before) {
            if (const Stamp now = stamp_of(find(path, quiet)); now != stamp) {
                changed.push_back(path);
                const std::scoped_lock relock(state_mutex);
                watched[path] = now;
            }
        }
    }

    const Profile& profile;
    Log& log;
    ArchiveCache archives;

    std::mutex update_mutex; // Held for a whole update. Readers never wait for it.
    NewsLog game_news, map_news;
    MountList game;
    MapArchives map;

    mutable std::mutex state_mutex;
    std::shared_ptr<const MountList> current;
    std::map<std::string, Stamp, std::less<>> watched; // Paths that were read, and that no mount lists.
};

FileSystem::FileSystem(const Profile& profile, const ActiveModules& modules, Log& log)
    : mounts_(std::make_unique<Mounts>(profile, modules, log)) {
    mounts_->scan_game();
    mounts_->publish();
}

FileSystem::~FileSystem() = default;

bool FileSystem::exists(std::string_view path) const {
    const Found found = mounts_->find(path, mounts_->log);
    return found && *found && !(*found)->is_folder;
}

Result<std::string> FileSystem::read(std::string_view path) const {
    const bool is_absolute = is_absolute_path(path);
    if (!is_absolute) {
        if (const auto file = find_mounted(*mounts_->snapshot(), clean_path(path).value_or("")))
            return file->read();
    }
    const Found found = mounts_->find(path, mounts_->log);
    if (is_absolute || stamp_of(found)) {
        const std::scoped_lock lock(mounts_->state_mutex);
        mounts_->watched.emplace(path, stamp_of(found));
    }
    BW_TRY(file, found);
    if (file)
        return file->read();
    return Error{is_absolute ? "Cannot read the file: it does not exist." : "The game has no such file.",
                 std::string(path)};
}

std::vector<std::string> FileSystem::list(std::string_view prefix) const {
    const std::shared_ptr<const MountList> mounts = mounts_->snapshot();
    const std::string key = path_key(prefix);
    std::unordered_set<std::string_view> seen;
    std::vector<std::string> paths;
    for (const Mount& mount : *mounts) {
        for (const IndexEntry& entry : mount.index->starting_with(key)) {
            if (mount.lists(entry) && seen.insert(entry.key).second)
                paths.push_back(entry.path);
        }
    }
    return paths;
}

std::optional<FileSources> FileSystem::which(std::string_view path) const {
    const std::shared_ptr<const MountList> mounts = mounts_->snapshot();
    const std::string clean = is_absolute_path(path) ? "" : clean_path(path).value_or("");
    const std::string key = lower(clean);
    std::vector<std::string> sources;
    for (const Mount& mount : *mounts) {
        if (mount.index->find(clean, key))
            sources.push_back(mount.root.location());
    }
    if (!sources.empty())
        return FileSources{sources.front(), {sources.begin() + 1, sources.end()}};

    const Found found = mounts_->find(path, mounts_->log);
    if (!found || !*found || (*found)->is_folder)
        return std::nullopt;
    const Place& file = **found;
    return FileSources{file.archive ? file.archive->origin().location()
                                    : to_utf8(to_path(file.path).parent_path())};
}

bool FileSystem::mount_for_map(std::string_view names, std::string_view map_folder) {
    const std::scoped_lock lock(mounts_->update_mutex);
    const MapArchives map{std::string(names), std::string(map_folder)};
    if (std::exchange(mounts_->map, map) != map)
        mounts_->map_news.forget();
    const std::shared_ptr<const MountList> before = mounts_->publish();
    return *before != *mounts_->snapshot();
}

std::vector<std::string> FileSystem::refresh() {
    const std::scoped_lock lock(mounts_->update_mutex);
    mounts_->scan_game();
    const std::shared_ptr<const MountList> before = mounts_->publish();
    std::vector<std::string> changed = changed_files(*before, *mounts_->snapshot());
    mounts_->add_changed_watches(changed);
    return changed;
}

} // namespace bw
