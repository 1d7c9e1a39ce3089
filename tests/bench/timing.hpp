// Timing jobs, and printing them as rows of the table.
#pragma once
#include "base/log.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <vector>

namespace bw::bench {

template <class T>
T must(Result<T> result) {
    if (!result)
        throw std::runtime_error(describe(result.error()));
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

inline double milliseconds(const std::function<void()>& job) {
    const auto start = std::chrono::steady_clock::now();
    job();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> times) {
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

inline double median_of(int runs, const std::function<void()>& job) {
    std::vector<double> times(runs);
    for (double& time : times)
        time = milliseconds(job);
    return median(times);
}

inline void row(const std::string& job, double time, const std::string& target) {
    fmt::print("| {} | {:.{}f} ms | {} |\n", job, time, time < 1 ? 3 : time < 10 ? 1 : 0, target);
    std::fflush(stdout);
}

} // namespace bw::bench
