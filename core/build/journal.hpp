// What has been said in a build so far, kept within bounds however much a tool prints.
#pragma once
#include "build/build.hpp"

#include <condition_variable>
#include <deque>
#include <fstream>

namespace bw {

/// [any thread]
class Journal {
public:
    explicit Journal(BuildListener listener) : listener_(std::move(listener)) {}

    void begin(std::string name, Path output_folder, Path log_file);
    void start_stage(std::string name, bool skipped);
    void progress(double fraction);
    void log(std::string_view line);
    void add(BuildFinding finding);
    /// Takes the state, summary, leak, outputs and aids of `ending`.
    void finish(BuildReport ending);

    /// The first error that was added.
    std::optional<std::string> first_error() const;
    BuildReport report() const;
    std::vector<std::string> log_lines(std::size_t& next) const;
    bool wait_for(std::chrono::milliseconds time) const;

private:
    using Clock = std::chrono::steady_clock;

    void update_times(BuildReport& report) const;

    BuildListener listener_;
    mutable std::mutex mutex_;
    mutable std::condition_variable ended_;
    BuildReport report_;
    Clock::time_point start_ = Clock::now(), stage_start_;
    std::deque<std::string> lines_;
    std::size_t line_count_ = 0;
    std::ofstream log_file_;
    std::size_t log_size_ = 0;
    std::size_t unlisted_ = 0;
    std::optional<std::string> first_error_;
};

} // namespace bw
