#include "render/soup.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>

namespace bw::render {
namespace {

/// This many translucent faces, the nearest, are drawn in their exact order.
constexpr std::ptrdiff_t exactly_sorted = 512;
/// Behind them, faces are grouped by look this many at a time, since each change of look is a draw call.
constexpr std::ptrdiff_t loosely_sorted = 512;

using Batches = std::vector<Batch>::iterator;

void gather_looks(Batches begin, Batches end) {
    boost::unordered_flat_map<const Look*, std::size_t> ranks;
    std::vector<std::vector<Batch>> groups;
    for (auto batch = begin; batch != end; ++batch) {
        const auto [rank, is_new] = ranks.try_emplace(batch->look, groups.size());
        (is_new ? groups.emplace_back() : groups[rank->second]).push_back(*batch);
    }
    std::stable_partition(groups.begin(), groups.end(),
                          [](const auto& group) { return !group[0].look->texture->cube; });
    for (const std::vector<Batch>& group : groups)
        begin = std::copy(group.begin(), group.end(), begin);
}

/// Puts the indices in the order of the batches, and joins neighbours that have the same look.
void merge_batches(Soup& soup) {
    std::vector<std::uint32_t> indices;
    indices.reserve(soup.indices.size());
    std::vector<Batch> merged;
    for (const Batch& batch : soup.batches) {
        if (merged.empty() || merged.back().look != batch.look)
            merged.push_back({batch.look, static_cast<std::uint32_t>(indices.size()), 0});
        merged.back().count += batch.count;
        const auto first = soup.indices.begin() + batch.first;
        indices.insert(indices.end(), first, first + batch.count);
    }
    soup.indices = std::move(indices);
    soup.batches = std::move(merged);
}

} // namespace

void Soup::close_batch(const Look& look, float depth) {
    const std::uint32_t first = batches.empty() ? 0 : batches.back().first + batches.back().count;
    if (indices.size() > first)
        batches.push_back({&look, first, static_cast<std::uint32_t>(indices.size()) - first, depth});
}

void Soup::group_by_look() {
    gather_looks(batches.begin(), batches.end());
    merge_batches(*this);
}

void Soup::sort_far_to_near() {
    std::stable_sort(batches.begin(), batches.end(),
                     [](const Batch& a, const Batch& b) { return a.depth > b.depth; });
    for (std::ptrdiff_t end = std::ssize(batches) - exactly_sorted; end > 0; end -= loosely_sorted)
        gather_looks(batches.begin() + std::max<std::ptrdiff_t>(end - loosely_sorted, 0),
                     batches.begin() + end);
    merge_batches(*this);
}

void Soup::clear() {
    vertices.clear();
    indices.clear();
    batches.clear();
}

} // namespace bw::render
