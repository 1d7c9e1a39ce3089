// Looking up and changing the keys of an entity.
#pragma once
#include <bw/kit/text.hpp>
#include <bw/map.hpp>

#include <deque>

namespace bw::textmap {

using Pairs = std::span<const bw_pair>;

inline Pairs pairs_of(const bw_node& node) {
    return {node.pairs, node.pair_count};
}

/// Of the first pair with this key, as in TrenchBroom.
inline std::string_view value_of(Pairs pairs, std::string_view key) {
    const auto found =
        std::find_if(pairs.begin(), pairs.end(), [&](const bw_pair& pair) { return view(pair.key) == key; });
    return found == pairs.end() ? std::string_view() : view(found->value);
}

/// The last one, as in the games.
inline std::string_view classname_of(Pairs pairs) {
    const auto found = std::find_if(pairs.rbegin(), pairs.rend(),
                                    [](const bw_pair& pair) { return iequals(view(pair.key), "classname"); });
    return found == pairs.rend() ? std::string_view() : view(found->value);
}

/// A node's pairs as they will be written. Copies them on the first change.
class KeyList {
public:
    /// `storage` keeps new values alive.
    KeyList(Pairs pairs, std::deque<std::string>& storage) : original_(pairs), storage_(&storage) {}

    Pairs pairs() const { return changed_ ? Pairs(copy_) : original_; }
    bool changed() const { return changed_; }
    std::string_view operator[](std::string_view key) const { return value_of(pairs(), key); }

    /// `key` outlives the list. An empty value removes it.
    void set(std::string_view key, std::string_view value) {
        if ((*this)[key] == value)
            return;
        const auto has_key = [&](const bw_pair& pair) { return view(pair.key) == key; };
        if (value.empty())
            return remove_if(has_key);
        detach();
        const bw_str kept = to_c(storage_->emplace_back(value));
        if (const auto found = std::find_if(copy_.begin(), copy_.end(), has_key); found != copy_.end())
            found->value = kept;
        else
            copy_.push_back({to_c(key), kept, false});
    }

    template <class Predicate>
    void remove_if(Predicate unwanted) {
        if (std::none_of(pairs().begin(), pairs().end(), unwanted))
            return;
        detach();
        std::erase_if(copy_, unwanted);
    }

private:
    void detach() {
        if (!std::exchange(changed_, true))
            copy_.assign(original_.begin(), original_.end());
    }

    Pairs original_;
    std::deque<std::string>* storage_;
    std::vector<bw_pair> copy_;
    bool changed_ = false;
};

} // namespace bw::textmap
