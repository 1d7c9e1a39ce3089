// The files of a build.
#pragma once
#include <bw/result.hpp>

#include <filesystem>
#include <vector>

namespace bw {

namespace fs = std::filesystem;

fs::path path_of(std::string_view utf8);
std::string text_of(const fs::path& path);

/// Empty if it cannot be read.
std::string contents_of(const fs::path& file);

/// Sorted, from `folder`.
std::vector<fs::path> files_under(const fs::path& folder);

/// Replaces `to` in one step, making its folder.
Status copy_whole(const fs::path& from, const fs::path& to);

/// What stages left in the scratch folder, each kept under a key for all that went into it.
class StageCache {
public:
    StageCache(fs::path scratch, const fs::path& cache)
        : scratch_(std::move(scratch)), kept_(cache / "stages") {}

    /// Of the names and bytes of all that is in the scratch folder now.
    std::size_t scratch_hash() const;

    /// False if nothing is kept under `key`.
    bool restore(std::size_t key);
    void keep(std::size_t key);
    /// Drops what this build has neither restored nor kept.
    void prune() const;

private:
    fs::path scratch_, kept_;
    std::vector<fs::path> used_;
};

} // namespace bw
