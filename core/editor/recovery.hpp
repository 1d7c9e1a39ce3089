// Copies of unsaved work, for the next start to offer after a crash.
#pragma once
#include "base/file_lock.hpp"
#include "commands/workspace.hpp"

#include <condition_variable>
#include <thread>

namespace bw {

/// What a copy is a copy of.
struct WorkNote {
    std::string kind;    // "map"
    std::string profile; // The path of its .xgc.
    MapLocation location;
    std::optional<FileStamp> stamp; // Of that file, when the work began.
};

/// A folder with one copy and its note, locked by the editor that writes it.
struct WorkCopy {
    Path folder;
    std::unique_ptr<FileLock> lock;
    WorkNote note;

    Path file() const { return folder / "work"; }
    void discard();
};

/// The copies that no running editor holds, newest first. Each is locked until it is dropped.
std::vector<WorkCopy> abandoned_work();

/// [one thread] Keeps one copy up to date, on a thread of its own.
class WorkKeeper {
public:
    /// [that thread] Writes the work's bytes.
    using Producer = std::function<Status(const WriteBytes&)>;

    explicit WorkKeeper(Log& log) : log_(log) {}
    /// Writes what is still waiting. The copy stays unless `clear` came last.
    ~WorkKeeper();

    /// Returns at once. The copy is on disk within the interval and the time that writing takes.
    void keep(WorkNote note, Producer produce);
    /// Between two writes, so that a burst of edits on a big map does not keep a core busy.
    void set_interval(double seconds) { interval_ = std::chrono::duration<double>(seconds); }
    /// The work has been saved or given up. Returns at once.
    void clear();
    /// Goes on with an abandoned copy, so that it is never absent. Call before `keep`.
    void resume(WorkCopy copy);

private:
    struct Request {
        WorkNote note;
        Producer produce; // Empty to clear.
    };

    void submit(Request request);
    void serve();
    Status write(const Request& request);

    Log& log_;
    std::optional<WorkCopy> copy_; // The thread's, once that runs.
    std::mutex mutex_;
    std::condition_variable wake_;
    std::optional<Request> waiting_;
    bool stopping_ = false;
    std::atomic<std::chrono::duration<double>> interval_{std::chrono::seconds(2)};
    std::thread thread_;
};

/// [one thread] A WorkKeeper for a workspace's map.
class MapKeeper {
public:
    explicit MapKeeper(Log& log) : log_(log), keeper_(log) {}

    /// Call after each command or event. It costs nothing while the map stays the same.
    void follow(const Workspace& workspace);
    void set_interval(double seconds) { keeper_.set_interval(seconds); }
    void give_up() { keeper_.clear(); }

    /// Reads the copy as an unsaved state of the file that it came from, and goes on with it.
    Result<OpenedMap> resume(const Game& game, WorkCopy copy);

private:
    Log& log_;
    WorkKeeper keeper_;
    std::optional<Document> kept_;
};

} // namespace bw
