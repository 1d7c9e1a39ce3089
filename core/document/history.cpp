#include "document/history.hpp"

namespace bw {

History::History(MapState start, std::size_t byte_limit)
    : state_(std::move(start)), byte_limit_(byte_limit) {}

void History::commit(Edit&& edit, std::string title) {
    const std::size_t changed_bytes = edit.changed_bytes();
    MapState after = std::move(edit).finish();
    if (after.document != state_.document || after.hidden != state_.hidden) {
        for (; steps_.size() > done_; steps_.pop_back())
            bytes_ -= steps_.back().bytes;
        // The two states' bitsets can each span the whole map.
        const std::size_t bytes = changed_bytes + after.document.id_limit() / 4;
        steps_.push_back({std::move(title), std::move(state_), after, bytes});
        for (bytes_ += bytes; bytes_ > byte_limit_ && steps_.size() > 1; steps_.pop_front())
            bytes_ -= steps_.front().bytes;
        done_ = steps_.size();
        first_free_ = std::max(first_free_, after.document.id_limit());
    }
    state_ = std::move(after);
}

History History::branch() const {
    History other(state_, byte_limit_);
    other.first_free_ = first_free_;
    return other;
}

bool History::undo() {
    if (done_ == 0)
        return false;
    state_ = steps_[--done_].before;
    return true;
}

bool History::redo() {
    if (done_ == steps_.size())
        return false;
    state_ = steps_[done_++].after;
    return true;
}

} // namespace bw
