#pragma once
#include <bw/build.hpp>

#include <atomic>

namespace bw {

/// [any thread] Passes on what tools say, and remembers whether any of it ends the build.
class Reporter {
public:
    explicit Reporter(BuildJob build_job) : job(build_job) {}

    void entry(const BuildEntry& what) {
        if (what.severity == BW_ERROR)
            failed_ = true;
        job.entry(what);
    }
    void leak(const BuildEntry& what) {
        leaked_ = true;
        job.leak(what);
    }

    bool failed() const { return failed_; }
    bool leaked() const { return leaked_; }

    const BuildJob job;

private:
    std::atomic<bool> failed_ = false;
    std::atomic<bool> leaked_ = false;
};

} // namespace bw
