#include "scene/live_leak.hpp"

namespace bw {

const std::optional<Leak>& LiveLeak::poll(const Document& document) {
    if (searched_ != document || asset_revision_ != game_.asset_revision())
        cancelled_ = true;
    if (searched_.source() != document.source())
        leak_.reset();
    if (busy() && running_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        std::optional<Leak> found = running_.get();
        if (!cancelled_)
            leak_ = std::move(found);
    }
    if (!busy() && cancelled_.exchange(false)) {
        searched_ = document;
        asset_revision_ = game_.asset_revision();
        running_ = std::async(std::launch::async, [this, document] {
            return find_leak(game_, document, [this] { return cancelled_.load(); });
        });
    }
    return leak_;
}

} // namespace bw
