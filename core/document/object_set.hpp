#pragma once
#include <bit>
#include <cstdint>
#include <vector>

namespace bw {

/// Objects are numbered in file order, then in the order they are made. A number is never used twice while
/// its map is open, so a stale id finds nothing.
using ObjectId = std::uint32_t;
inline constexpr ObjectId no_object = UINT32_MAX;

/// A bitset that stores only the span between its first and last member, so a small set is cheap in a big
/// map.
class ObjectSet {
public:
    bool contains(ObjectId id) const {
        const std::size_t word = id / 64 - first_word_; // Wraps round below the span.
        return word < words_.size() && (words_[word] >> (id % 64) & 1) != 0;
    }
    bool empty() const { return words_.empty(); }
    std::size_t size() const;
    /// In order.
    std::vector<ObjectId> ids() const;

    void insert(ObjectId id);
    void erase(ObjectId id);
    void set(ObjectId id, bool member) { member ? insert(id) : erase(id); }
    void clear() { *this = {}; }

    /// In order. `visit` must not change the set.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (std::size_t word = 0; word < words_.size(); ++word) {
            for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
                visit(static_cast<ObjectId>((first_word_ + word) * 64 + std::countr_zero(bits)));
        }
    }

    bool operator==(const ObjectSet&) const = default;

private:
    std::size_t first_word_ = 0;
    std::vector<std::uint64_t> words_; // The first and the last are not zero.
};

/// The ids that are in one of the sets but not in both.
ObjectSet changed_members(const ObjectSet& before, const ObjectSet& after);

} // namespace bw
