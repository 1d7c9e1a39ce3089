#pragma once
#include <atomic>

namespace bw {

/// [any thread] Shared by a long job and whoever watches it.
struct Progress {
    std::atomic<float> fraction = 0;
    std::atomic<bool> cancelled = false;
};

} // namespace bw
