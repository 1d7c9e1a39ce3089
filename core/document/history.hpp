// Undo, as a list of snapshots.
#pragma once
#include "document/edit.hpp"

#include <deque>

namespace bw {

class History {
public:
    struct Step {
        std::string title;
        MapState before;
        MapState after;
        std::size_t bytes;
    };

    /// The oldest steps are forgotten once all together hold more than `byte_limit`. The newest always stays.
    explicit History(MapState start = {}, std::size_t byte_limit = std::size_t{1} << 30);

    const MapState& state() const { return state_; }
    /// Starts from state(), and numbers new objects past all that this history has seen.
    Edit edit() const { return Edit(state_, first_free_); }
    /// Adds a step, unless only the selection changed.
    void commit(Edit&& edit, std::string title);

    /// Goes on from state() with no steps behind it.
    History branch() const;
    /// All the steps of a branch as one edit, for the history that it came from.
    Edit merged() const { return Edit(state_, first_free_, bytes_); }

    /// Each is false if there is no step to take.
    bool undo();
    bool redo();

    /// Oldest first. The first done() of them are in effect.
    const std::deque<Step>& steps() const { return steps_; }
    std::size_t done() const { return done_; }

private:
    MapState state_;
    std::deque<Step> steps_;
    std::size_t done_ = 0;
    std::size_t bytes_ = 0;
    std::size_t byte_limit_;
    ObjectId first_free_ = 0;
};

} // namespace bw
