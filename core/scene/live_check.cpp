#include "scene/live_check.hpp"

namespace bw {

const LiveCheck::Report& LiveCheck::poll(const Document& document) {
    if (busy() && running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        report_ = running_.get();
    const std::uint64_t revision = game_.asset_revision();
    if (!busy() && (report_.document != document || report_.asset_revision != revision))
        running_ = std::async(std::launch::async, [this, document, revision] {
            return Report{document, revision, checker_.check(document)};
        });
    return report_;
}

const Problems& LiveCheck::finish(const Document& document) {
    for (poll(document); busy(); poll(document))
        running_.wait();
    return *report_.problems;
}

} // namespace bw
