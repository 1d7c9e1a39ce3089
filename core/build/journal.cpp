#include "build/journal.hpp"

#include <fmt/core.h>

namespace bw {
namespace {

constexpr std::size_t max_findings = 2000;
constexpr std::size_t max_stages = 1000;
constexpr std::size_t max_line_size = 1000;
constexpr std::size_t max_log_file_size = std::size_t{64} << 20;

} // namespace

void Journal::begin(std::string name, Path output_folder, Path log_file) {
    const std::scoped_lock lock(mutex_);
    log_file_.open(log_file, std::ios::binary);
    report_.name = std::move(name);
    report_.output_folder = std::move(output_folder);
    report_.log_file = std::move(log_file);
}

void Journal::update_times(BuildReport& report) const {
    const auto since = [](Clock::time_point then) {
        return std::chrono::duration<double>(Clock::now() - then).count();
    };
    if (report.state != BuildState::running)
        return;
    report.seconds = since(start_);
    if (!report.stages.empty())
        report.stages.back().seconds = since(stage_start_);
}

void Journal::start_stage(std::string name, bool skipped) {
    const BuildStage stage{std::move(name), skipped};
    if (listener_.stage_started)
        listener_.stage_started(stage);
    const std::scoped_lock lock(mutex_);
    update_times(report_);
    if (!report_.stages.empty())
        report_.stages.back().fraction = 1;
    if (report_.stages.size() == max_stages)
        report_.stages.pop_back();
    report_.stages.push_back(stage);
    stage_start_ = Clock::now();
}

void Journal::progress(double fraction) {
    const std::scoped_lock lock(mutex_);
    if (!report_.stages.empty())
        report_.stages.back().fraction = fraction;
}

void Journal::log(std::string_view line) {
    if (listener_.logged)
        listener_.logged(line);
    const std::scoped_lock lock(mutex_);
    if (log_size_ < max_log_file_size) {
        log_size_ += line.size() + 1;
        log_file_ << line << (log_size_ < max_log_file_size ? "\n" : "\nThe rest of the log is left out.\n");
    }
    if (lines_.size() == remembered_log_lines)
        lines_.pop_front();
    lines_.emplace_back(line.substr(0, max_line_size));
    ++line_count_;
}

void Journal::add(BuildFinding finding) {
    finding.text.resize(std::min(finding.text.size(), max_line_size));
    {
        const std::scoped_lock lock(mutex_);
        const bool is_first_error = finding.severity == Severity::error && !first_error_;
        if (is_first_error)
            first_error_ = finding.text;
        if (report_.findings.size() >= max_findings && !is_first_error) {
            ++unlisted_;
            return;
        }
        report_.findings.push_back(finding);
    }
    if (listener_.found)
        listener_.found(finding);
}

void Journal::finish(BuildReport ending) {
    log(ending.summary);
    const std::scoped_lock lock(mutex_);
    update_times(report_);
    if (unlisted_ != 0)
        report_.findings.push_back({Severity::note, fmt::format("{} more are only in the log.", unlisted_)});
    if (ending.state == BuildState::succeeded && !report_.stages.empty())
        report_.stages.back().fraction = 1;
    report_.state = ending.state;
    report_.summary = std::move(ending.summary);
    report_.leak = std::move(ending.leak);
    report_.outputs = std::move(ending.outputs);
    report_.aids = std::move(ending.aids);
    log_file_.close();
    ended_.notify_all();
}

std::optional<std::string> Journal::first_error() const {
    const std::scoped_lock lock(mutex_);
    return first_error_;
}

BuildReport Journal::report() const {
    const std::scoped_lock lock(mutex_);
    BuildReport report = report_;
    update_times(report);
    return report;
}

std::vector<std::string> Journal::log_lines(std::size_t& next) const {
    const std::scoped_lock lock(mutex_);
    const std::size_t count = std::min(line_count_ - std::min(next, line_count_), lines_.size());
    next = line_count_;
    return {lines_.end() - static_cast<std::ptrdiff_t>(count), lines_.end()};
}

bool Journal::wait_for(std::chrono::milliseconds time) const {
    std::unique_lock lock(mutex_);
    return ended_.wait_for(lock, time, [this] { return report_.state != BuildState::running; });
}

} // namespace bw
