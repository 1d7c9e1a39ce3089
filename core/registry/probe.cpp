#include "registry/probe.hpp"

// Boost.Asio 1.81 uses std::exchange without including this.
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/process/args.hpp>
#include <boost/process/async_pipe.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <fmt/core.h>

#include <deque>
#include <span>

namespace bw {
namespace {

namespace process = boost::process;

constexpr std::chrono::seconds time_limit{3};
constexpr std::size_t probes_at_once = 8;
constexpr std::size_t max_answer_size = std::size_t{4} << 20;

/// One child process. Destruction kills it.
class Probe {
public:
    Probe(boost::asio::io_context& events, const Path& file) {
        const Path program = executable_folder() / BW_PROBE_NAME;
        try {
            pipe_.emplace(events);
            child_ = process::child(
                process::exe = program.string(), process::args = std::vector{file.string()},
                process::std_in = process::null, process::std_out = *pipe_, process::std_err = process::null);
        } catch (const std::system_error& failure) {
            answer_ = {ProbeOutcome::not_loaded,
                       {fmt::format("It was not checked, because {} cannot be started: {}.", to_utf8(program),
                                    failure.code().message())}};
            return;
        }
        boost::asio::async_read_until(
            *pipe_, boost::asio::dynamic_buffer(output_, max_answer_size), '\0',
            [this](const boost::system::error_code& failure, std::size_t) { finish(!failure); });
    }

    const ProbeAnswer& answer() const { return answer_; }

private:
    void finish(bool complete) {
        tinyxml2::XMLDocument document;
        if (complete && document.Parse(output_.c_str()) == tinyxml2::XML_SUCCESS && document.RootElement())
            answer_ = read_answer(*document.RootElement());
        else
            answer_.declaration.failure = "It crashed, or ended the process, when it was probed.";
    }

    std::optional<process::async_pipe> pipe_;
    process::child child_;
    std::string output_;
    ProbeAnswer answer_{
        ProbeOutcome::no_answer,
        {fmt::format("It hung when it was probed: no answer in {} seconds.", time_limit.count())}};
};

void probe_together(std::span<const Path> files, std::vector<ProbeAnswer>& answers) {
    boost::asio::io_context events;
    std::deque<Probe> probes;
    for (const Path& file : files)
        probes.emplace_back(events, file);
    events.run_for(time_limit);
    for (const Probe& probe : probes)
        answers.push_back(probe.answer());
}

} // namespace

Result<LibraryStamp> stamp_of_library(const Path& file) {
    std::error_code cause;
    LibraryStamp stamp{std::filesystem::file_size(file, cause)};
    if (!cause)
        stamp.modified = std::filesystem::last_write_time(file, cause).time_since_epoch().count();
    if (cause)
        return Error{fmt::format("It is not a library that can be read: {}.", cause.message())};
    return stamp;
}

std::vector<ProbeAnswer> probe_libraries(const std::vector<Path>& files) {
    std::vector<ProbeAnswer> answers;
    for (std::size_t first = 0; first < files.size(); first += probes_at_once)
        probe_together(std::span(files).subspan(first, std::min(probes_at_once, files.size() - first)),
                       answers);
    return answers;
}

} // namespace bw
