#include "base/process.hpp"

#include "base/system.hpp"

#include <bw/kit/text.hpp>

// Boost.Asio 1.81 uses std::exchange without including this.
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/process/args.hpp>
#include <boost/process/async_pipe.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/group.hpp>
#include <boost/process/io.hpp>
#include <boost/process/start_dir.hpp>
#include <fmt/core.h>

#include <csignal>
#include <fstream>
#include <map>
#include <mutex>
#include <thread>

#ifdef _WIN32
#include <share.h>
#else
#include <sys/file.h>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace bw {
namespace {

namespace fs = std::filesystem;
namespace process = boost::process;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

#ifdef _WIN32
constexpr const char* null_device = "NUL";
constexpr const char* path_separator = ";";
#else
constexpr const char* null_device = "/dev/null";
constexpr const char* path_separator = ":";
#endif

/// Runs in the child, between fork and exec.
struct ChildSetup : process::extend::handler {
    bool dies_with_parent = false;

    template <class Executor>
    void on_exec_setup(Executor&) const {
#ifdef __linux__
        close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
        if (dies_with_parent)
            prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    }
};

template <class... Options>
Result<process::child> spawn(const ProcessCommand& command, bool dies_with_parent, Options&&... options) {
    if (command.arguments.empty())
        return Error{"The command names no program."};
    const auto refusal = [&](const std::string& cause) {
        return Error{fmt::format("{} cannot be started: {}.", command.arguments.front(), cause)};
    };
    const Path folder = command.folder.empty() ? "." : command.folder;
    if (std::error_code ignored; !fs::is_directory(folder, ignored))
        return refusal(fmt::format("there is no folder {} to work in", to_utf8(command.folder)));
    process::environment environment = boost::this_process::environment();
    for (const std::string& entry : command.environment) {
        if (const std::size_t equals = entry.find('='); equals != std::string::npos)
            environment[entry.substr(0, equals)] = entry.substr(equals + 1);
    }
    static std::mutex one_at_a_time; // Else one child can inherit the pipe that tells of another's start.
    const std::scoped_lock lock(one_at_a_time);
    try {
        return process::child(
            process::exe = command.arguments.front(),
            process::args = std::vector(command.arguments.begin() + 1, command.arguments.end()),
            process::start_dir = folder.string(), environment,
            process::std_in = command.input_file.empty() ? Path(null_device) : command.input_file,
            ChildSetup{{}, dies_with_parent}, std::forward<Options>(options)...);
    } catch (const std::system_error& failure) {
        return refusal(failure.code().message());
    }
}

/// Those that left the process group, which is ended apart.
void end_descendants([[maybe_unused]] process::pid_t root) {
#ifdef __linux__
    std::multimap<pid_t, pid_t> children;
    std::error_code cause;
    for (fs::directory_iterator entry("/proc", cause), end; !cause && entry != end; entry.increment(cause)) {
        const std::optional<pid_t> id = parse_number<pid_t>(entry->path().filename().string());
        std::string status; // "id (name) state parent ..."
        if (id && std::getline(std::ifstream(entry->path() / "stat"), status, '\0')) {
            const auto fields = split(std::string_view(status).substr(status.rfind(')') + 1));
            children.emplace(parse_number<pid_t>(fields.size() > 1 ? fields[1] : "").value_or(0), *id);
        }
    }
    for (std::vector<pid_t> waiting{root}; !waiting.empty();) {
        const auto [first, last] = children.equal_range(waiting.back());
        waiting.pop_back();
        for (auto child = first; child != last; ++child) {
            kill(child->second, SIGKILL);
            waiting.push_back(child->second);
        }
        children.erase(first, last);
    }
#endif
}

Status judge_exit(const process::child& child, const std::string& program) {
#ifndef _WIN32
    if (const int status = child.native_exit_code(); WIFSIGNALED(status))
        return Error{fmt::format("{} crashed: {}.", program, strsignal(WTERMSIG(status)))};
#endif
    if (child.exit_code() != 0)
        return Error{fmt::format("{} failed with exit status {}.", program, child.exit_code())};
    return {};
}

class PipeReader {
public:
    explicit PipeReader(const std::function<void(std::string_view)>& printed) : printed_(printed) {}

    process::async_pipe& pipe() { return pipe_; }

    void start() {
        pipe_.async_read_some(boost::asio::buffer(buffer_),
                              [this](const boost::system::error_code& failure, std::size_t size) {
                                  printed_({buffer_.data(), size});
                                  if (!failure)
                                      start();
                              });
    }

    /// Returns early at the end of the output.
    void read_for(Clock::duration time) {
        if (events_.stopped())
            std::this_thread::sleep_for(2ms);
        else
            events_.run_for(time);
    }

private:
    const std::function<void(std::string_view)>& printed_;
    boost::asio::io_context events_;
    process::async_pipe pipe_{events_};
    std::vector<char> buffer_ = std::vector<char>(64 << 10);
};

std::atomic<bool> interrupted = false;

} // namespace

Status run_process(const ProcessCommand& command, const std::function<void(std::string_view)>& printed,
                   const std::atomic<bool>& cancelled) {
    PipeReader reader(printed);
    process::group group;
    BW_TRY(child, command.output_file.empty()
                      ? spawn(command, true, group, (process::std_out & process::std_err) > reader.pipe())
                      : spawn(command, true, group, process::std_out = command.output_file,
                              process::std_err = reader.pipe()));
    const std::string program =
        !command.title.empty() ? command.title : to_utf8(to_path(command.arguments.front()).filename());
    const Clock::time_point start = Clock::now();
    reader.start();

    Status outcome;
    std::error_code ignored;
    while (outcome && child.running(ignored)) {
        reader.read_for(50ms);
        if (cancelled)
            outcome = Error{fmt::format("{} was cancelled.", program)};
        else if (command.time_limit > 0 &&
                 std::chrono::duration<double>(Clock::now() - start).count() > command.time_limit)
            outcome = Error{
                fmt::format("{} passed its time limit of {} s, and was ended.", program, command.time_limit)};
    }
    if (!outcome)
        end_descendants(child.id());
    group.terminate(ignored);
    if (!outcome)
        child.wait(ignored);
    reader.read_for(2s); // What is still in the pipe.
    return outcome ? judge_exit(child, program) : outcome;
}

Status start_process(const ProcessCommand& command) {
    process::group group; // Ctrl+C in the editor's terminal is not meant for it.
    BW_TRY(child, spawn(command, false, group, (process::std_out & process::std_err) > command.output_file));
    group.detach();
    std::thread([waited = std::move(child)]() mutable {
        std::error_code ignored;
        waited.wait(ignored);
    }).detach();
    return {};
}

std::vector<Path> program_folders() {
    const char* listed = std::getenv("PATH");
    std::vector<Path> folders;
    for (const std::string_view folder : split(listed ? listed : "", path_separator)) {
        if (to_path(folder).is_absolute())
            folders.push_back(to_path(folder));
    }
    return folders;
}

std::optional<Path> as_program(Path path) {
    std::error_code ignored;
#ifdef _WIN32
    if (!path.has_extension())
        path += ".exe";
#else
    if (access(path.c_str(), X_OK) != 0)
        return std::nullopt;
#endif
    return fs::is_regular_file(path, ignored) ? std::optional(std::move(path)) : std::nullopt;
}

const std::atomic<bool>& catch_interrupts() {
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, [](int) { interrupted = true; });
    return interrupted;
}

std::shared_ptr<void> try_lock_file(const Path& file) {
#ifdef _WIN32
    std::FILE* opened = _wfsopen(file.c_str(), L"w", _SH_DENYRW);
#else
    std::FILE* opened = open_file(file, "we");
#endif
    if (!opened)
        return nullptr;
    std::shared_ptr<void> held(opened, [](std::FILE* open) { std::fclose(open); });
#ifndef _WIN32
    if (flock(fileno(opened), LOCK_EX | LOCK_NB) != 0)
        held.reset();
#endif
    return held;
}

} // namespace bw
