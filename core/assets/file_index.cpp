#include "assets/file_index.hpp"

#include <bw/kit/text.hpp>

namespace bw {

std::optional<std::string> clean_path(std::string_view path) {
    std::string out;
    out.reserve(path.size());
    while (!path.empty()) {
        const auto end = std::find_if(path.begin(), path.end(), [](char c) { return c == '/' || c == '\\'; });
        const std::string_view part(path.begin(), end);
        path.remove_prefix(std::min(part.size() + 1, path.size()));
        if (part == "..") {
            if (out.empty())
                return std::nullopt;
            const std::size_t slash = out.rfind('/');
            out.resize(slash == std::string::npos ? 0 : slash);
        } else if (!part.empty() && part != ".") {
            out.append(out.empty() ? "" : "/").append(part);
        }
    }
    return out;
}

FileIndex::FileIndex(std::vector<IndexEntry> entries, CaseRule rule)
    : entries_(std::move(entries)), rule_(rule) {
    for (IndexEntry& entry : entries_)
        entry.key = lower(entry.path);
    std::stable_sort(entries_.begin(), entries_.end(),
                     [](const auto& a, const auto& b) { return a.key < b.key; });
}

static auto first_from(const std::vector<IndexEntry>& entries, std::string_view key) {
    return std::partition_point(entries.begin(), entries.end(),
                                [&](const auto& entry) { return entry.key < key; });
}

const IndexEntry* FileIndex::find(std::string_view path, std::string_view key) const {
    const auto first = first_from(entries_, key);
    auto entry = first;
    for (; entry != entries_.end() && entry->key == key; ++entry) {
        if (rule_ == CaseRule::ignore || entry->path == path)
            return &*entry;
    }
    return entry != first && rule_ == CaseRule::prefer_exact ? &*first : nullptr;
}

std::span<const IndexEntry> FileIndex::starting_with(std::string_view prefix) const {
    const auto first = first_from(entries_, prefix);
    return {first, std::partition_point(first, entries_.end(),
                                        [&](const auto& entry) { return entry.key.starts_with(prefix); })};
}

FileIndex FileIndex::under(std::string_view folder) const {
    const std::string prefix = lower(folder) + '/';
    std::vector<IndexEntry> inside;
    for (const IndexEntry& entry : starting_with(prefix))
        inside.push_back({entry.path.substr(prefix.size()), entry.stamp, entry.id});
    return {std::move(inside), rule_};
}

} // namespace bw
