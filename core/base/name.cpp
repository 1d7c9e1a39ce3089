#include "base/name.hpp"

#include <deque>
#include <mutex>
#include <unordered_map>

namespace bw {

Name::Name(std::string_view text) {
    static const Entry empty{"", 0};
    static std::mutex mutex;
    static std::deque<Entry> entries;
    static std::unordered_map<std::string_view, const Entry*> by_text;

    entry_ = &empty;
    if (text.empty())
        return;
    const std::scoped_lock lock(mutex);
    if (const auto known = by_text.find(text); known != by_text.end()) {
        entry_ = known->second;
        return;
    }
    entry_ = &entries.emplace_back(Entry{std::string(text), static_cast<std::uint32_t>(entries.size() + 1)});
    by_text.emplace(entry_->text, entry_);
}

} // namespace bw
