#pragma once
#include "scene/problems.hpp"

#include <future>

namespace bw {

/// [one thread] Runs a Checker on a thread of its own, so that editing never waits for it.
class LiveCheck {
public:
    struct Report {
        Document document;
        std::uint64_t asset_revision = 0;
        std::shared_ptr<const Problems> problems; // Null until the first check has ended.
    };

    /// `game` outlives it.
    explicit LiveCheck(const Game& game) : game_(game), checker_(game) {}

    /// The newest finished report, at once. Starts a check if that is not of `document` and none is running.
    const Report& poll(const Document& document);
    /// After a `poll`: whether a later one will bring a newer report.
    bool busy() const { return running_.valid(); }
    /// Waits for the problems of `document`.
    const Problems& finish(const Document& document);

private:
    const Game& game_;
    Checker checker_;
    Report report_;
    std::future<Report> running_; // Last: it waits for the thread that uses the checker.
};

} // namespace bw
