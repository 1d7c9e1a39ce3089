#include "gui/messages.hpp"

namespace bw::gui {

std::deque<Diagnostic> Messages::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(waiting_, {});
}

void Messages::add(const Diagnostic& diagnostic) {
    const std::scoped_lock lock(mutex_);
    if (waiting_.empty())
        arrived.ring();
    waiting_.push_back(diagnostic);
    if (waiting_.size() > capacity)
        waiting_.pop_front();
}

} // namespace bw::gui
