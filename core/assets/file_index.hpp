// The names of the files in one archive or folder tree.
#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bw {

/// With forward slashes and no empty, "." or ".." part. Nothing if ".." leads above the start.
std::optional<std::string> clean_path(std::string_view path);

struct IndexEntry {
    std::string path;        // Clean.
    std::uint64_t stamp = 0; // Changes with the file's bytes.
    std::uint64_t id = 0;    // The archive's module finds it by this.
    std::string key;         // `path` in lower case, filled in by the index.

    bool operator==(const IndexEntry&) const = default;
};

enum class CaseRule { ignore, prefer_exact, exact };

class FileIndex {
public:
    FileIndex() = default;
    /// Of two entries that a name matches equally well, the earlier wins.
    FileIndex(std::vector<IndexEntry> entries, CaseRule rule);

    /// `path` is clean, and `key` is its lower case. Null if there is no such file.
    const IndexEntry* find(std::string_view path, std::string_view key) const;
    /// The entries whose keys start with `prefix`, sorted by key.
    std::span<const IndexEntry> starting_with(std::string_view prefix = {}) const;
    /// What lies under `folder`, with paths that start there.
    FileIndex under(std::string_view folder) const;

    bool operator==(const FileIndex&) const = default;

private:
    std::vector<IndexEntry> entries_;
    CaseRule rule_ = CaseRule::ignore;
};

} // namespace bw
