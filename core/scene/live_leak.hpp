#pragma once
#include "scene/leak_check.hpp"

#include <atomic>
#include <future>

namespace bw {

/// [one thread] Looks for a leak on a thread of its own. That takes in the whole map, so an edit cancels it.
class LiveLeak {
public:
    /// `game` outlives it.
    explicit LiveLeak(const Game& game) : game_(game) {}
    ~LiveLeak() { cancelled_ = true; }

    /// What the last finished search of this map found, at once. Starts one if that was not of `document`.
    const std::optional<Leak>& poll(const Document& document);
    /// After a `poll`: whether a later one may bring news.
    bool busy() const { return running_.valid(); }

private:
    const Game& game_;
    Document searched_; // Or being searched.
    std::uint64_t asset_revision_ = 0;
    std::optional<Leak> leak_;
    std::atomic<bool> cancelled_ = false;
    std::future<std::optional<Leak>> running_; // Last: it waits for the thread.
};

} // namespace bw
