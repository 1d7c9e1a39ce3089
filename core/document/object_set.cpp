#include "document/object_set.hpp"

#include <algorithm>

namespace bw {

std::size_t ObjectSet::size() const {
    std::size_t count = 0;
    for (const std::uint64_t word : words_)
        count += std::popcount(word);
    return count;
}

std::vector<ObjectId> ObjectSet::ids() const {
    std::vector<ObjectId> list;
    list.reserve(size());
    for_each([&](ObjectId id) { list.push_back(id); });
    return list;
}

void ObjectSet::insert(ObjectId id) {
    const std::size_t word = id / 64;
    if (words_.empty())
        first_word_ = word;
    if (word < first_word_) {
        words_.insert(words_.begin(), first_word_ - word, 0);
        first_word_ = word;
    }
    if (word - first_word_ >= words_.size())
        words_.resize(word - first_word_ + 1);
    words_[word - first_word_] |= std::uint64_t{1} << (id % 64);
}

void ObjectSet::erase(ObjectId id) {
    if (!contains(id))
        return;
    words_[id / 64 - first_word_] &= ~(std::uint64_t{1} << (id % 64));
    while (!words_.empty() && words_.back() == 0)
        words_.pop_back();
    const auto first =
        std::find_if(words_.begin(), words_.end(), [](std::uint64_t word) { return word != 0; });
    first_word_ = words_.empty() ? 0 : first_word_ + static_cast<std::size_t>(first - words_.begin());
    words_.erase(words_.begin(), first);
}

ObjectSet changed_members(const ObjectSet& before, const ObjectSet& after) {
    ObjectSet changed;
    if (before == after)
        return changed;
    before.for_each([&](ObjectId id) { changed.set(id, !after.contains(id)); });
    after.for_each([&](ObjectId id) { changed.set(id, !before.contains(id)); });
    return changed;
}

} // namespace bw
