#include "editor/recovery.hpp"

#include "base/system.hpp"
#include "io/convert.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

#include <random>

namespace bw {
namespace {

namespace fs = std::filesystem;

Path recovery_folder() {
    return user_state_folder() / "recovery";
}

/// Fields that end in a NUL, which no path holds. The first is the layout's version.
std::string note_text(const WorkNote& note) {
    const std::string size = note.stamp ? std::to_string(note.stamp->size) : "",
                      time = note.stamp ? std::to_string(note.stamp->time.time_since_epoch().count()) : "";
    return fmt::format("1{0}{1}{0}{2}{0}{3}{0}{4}{0}{5}{0}{6}{0}", '\0', note.kind, note.profile,
                       note.location.path, note.location.on_disk, size, time);
}

std::optional<WorkNote> parse_note(std::string_view text) {
    std::vector<std::string> fields;
    for (std::size_t end = 0; (end = text.find('\0')) != std::string_view::npos; text.remove_prefix(end + 1))
        fields.emplace_back(text.substr(0, end));
    if (fields.size() < 7 || fields[0] != "1")
        return std::nullopt;
    WorkNote note{fields[1], fields[2], {fields[3], fields[4] == "true"}};
    const auto size = parse_number<std::uintmax_t>(fields[5]);
    const auto time = parse_number<fs::file_time_type::rep>(fields[6]);
    if (size && time)
        note.stamp = {*size, fs::file_time_type(fs::file_time_type::duration(*time))};
    return note;
}

fs::file_time_type written_at(const WorkCopy& copy) {
    return FileStamp::of(copy.file()).value_or(FileStamp{}).time;
}

} // namespace

void WorkCopy::discard() {
    std::error_code ignored;
    fs::remove(file(), ignored); // First, so that nobody offers it once the lock is gone.
    lock.reset();
    fs::remove_all(folder, ignored);
}

std::vector<WorkCopy> abandoned_work() {
    std::vector<WorkCopy> copies;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(recovery_folder(), ignored)) {
        WorkCopy copy{entry.path()};
        const Result<std::string> text = read_file(copy.folder / "note");
        const std::optional<WorkNote> note = text ? parse_note(*text) : std::nullopt;
        copy.lock = note ? FileLock::try_take(copy.folder / "lock") : nullptr;
        if (!copy.lock)
            continue;
        copy.note = *note;
        if (fs::exists(copy.file(), ignored))
            copies.push_back(std::move(copy));
        else
            copy.discard();
    }
    std::sort(copies.begin(), copies.end(),
              [](const WorkCopy& a, const WorkCopy& b) { return written_at(a) > written_at(b); });
    return copies;
}

WorkKeeper::~WorkKeeper() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable())
        thread_.join();
}

void WorkKeeper::keep(WorkNote note, Producer produce) {
    submit({std::move(note), std::move(produce)});
}

void WorkKeeper::clear() {
    if (thread_.joinable() || copy_)
        submit({});
}

void WorkKeeper::resume(WorkCopy copy) {
    assert(!thread_.joinable());
    copy_ = std::move(copy);
}

void WorkKeeper::submit(Request request) {
    {
        const std::scoped_lock lock(mutex_);
        waiting_ = std::move(request);
    }
    wake_.notify_one();
    if (!thread_.joinable())
        thread_ = std::thread([this] { serve(); });
}

void WorkKeeper::serve() {
    std::string last_failure;
    for (std::unique_lock lock(mutex_);;) {
        wake_.wait(lock, [this] { return waiting_ || stopping_; });
        if (!waiting_)
            return;
        const auto started = std::chrono::steady_clock::now();
        const Request request = *std::exchange(waiting_, std::nullopt);
        lock.unlock();
        const Status status = write(request);
        const std::string failure = status ? "" : describe(status.error());
        if (std::exchange(last_failure, failure) != failure && !status)
            log_.warn({"Unsaved work would not survive a crash. " + failure});
        lock.lock();
        wake_.wait_until(lock, started + interval_.load(),
                         [this] { return stopping_ || (waiting_ && !waiting_->produce); });
    }
}

Status WorkKeeper::write(const Request& request) {
    if (!request.produce) {
        if (copy_)
            std::exchange(copy_, std::nullopt)->discard();
        return {};
    }
    if (!copy_) {
        const Path folder = recovery_folder() / fmt::format("{:08x}", std::random_device{}());
        std::error_code cause;
        fs::create_directories(folder, cause);
        fs::permissions(folder, fs::perms::owner_all, cause);
        std::unique_ptr<FileLock> lock = FileLock::try_take(folder / "lock");
        if (!lock)
            return Error{"Cannot make the folder.", to_utf8(folder)};
        copy_ = {folder, std::move(lock)};
    }
    if (note_text(copy_->note) != note_text(request.note)) {
        std::error_code ignored;
        fs::remove(copy_->file(), ignored); // It must never be offered as another file's.
        BW_CHECK(replace_file(copy_->folder / "note", note_text(request.note), {.sync = false}));
        copy_->note = request.note;
    }
    return replace_file(copy_->file(), request.produce, {.sync = false});
}

void MapKeeper::follow(const Workspace& workspace) {
    const std::optional<Document> unsaved =
        workspace.modified() ? std::optional(workspace.document()) : std::nullopt;
    if (std::exchange(kept_, unsaved) == unsaved)
        return;
    if (!unsaved)
        return keeper_.clear();
    keeper_.keep({"map", to_utf8(workspace.game().profile().file), workspace.location(), workspace.stamp()},
                 [game = workspace.shared_game(), document = *unsaved](const WriteBytes& write) -> Status {
                     BW_TRY(format, format_for_saving(*game, document.format(), ""));
                     Edit edit({document});
                     convert_map(edit, *game, format);
                     Log quiet([](const Diagnostic&) {});
                     return write_map(*game, std::move(edit).finish().document, write, quiet);
                 });
}

Result<OpenedMap> MapKeeper::resume(const Game& game, WorkCopy copy) {
    BW_TRY(document, read_map(game, MapLocation{to_utf8(copy.file()), true}, log_));
    OpenedMap map{document, copy.note.location, copy.note.stamp, true};
    kept_ = document;
    keeper_.resume(std::move(copy));
    return map;
}

} // namespace bw
