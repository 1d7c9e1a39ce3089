#pragma once
#include <functional>
#include <mutex>

namespace bw::gui {

/// [any thread] Lets workers call on a window that may not exist yet, or any longer.
class Bell {
public:
    /// `answer` runs on the ringing thread. Once this returns, the one before it is no longer running.
    void answer_with(std::function<void()> answer) {
        const std::scoped_lock lock(mutex_);
        answer_ = std::move(answer);
    }

    void ring() {
        const std::scoped_lock lock(mutex_);
        if (answer_)
            answer_();
    }

private:
    std::mutex mutex_;
    std::function<void()> answer_;
};

} // namespace bw::gui
