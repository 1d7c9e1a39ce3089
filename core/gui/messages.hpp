#pragma once
#include "base/log.hpp"
#include "gui/bell.hpp"

#include <deque>

namespace bw::gui {

/// [any thread] The program's log, and its newest messages for the console.
class Messages {
public:
    static constexpr std::size_t capacity = 10'000;

    Log& log() { return log_; }

    /// Those that were reported since the last call, up to `capacity` of the newest.
    std::deque<Diagnostic> take();

    /// Rings for the first message after each `take`.
    Bell arrived;

private:
    void add(const Diagnostic& diagnostic);

    std::mutex mutex_;
    std::deque<Diagnostic> waiting_;
    Log log_{[this](const Diagnostic& diagnostic) { add(diagnostic); }};
};

} // namespace bw::gui
