// Files on disk.
#pragma once
#include <bw/result.hpp>

#include <filesystem>
#include <functional>
#include <string_view>

namespace bw {

using Path = std::filesystem::path;

/// No file is read whole if it is larger.
inline constexpr std::uint64_t max_file_size = std::uint64_t{2} << 30;

Path to_path(std::string_view utf8);
std::string to_utf8(const Path& path);

Result<std::string> read_file(const Path& path);

/// Takes the next bytes of a file. False once a write has failed.
using WriteBytes = std::function<bool(std::string_view)>;

struct ReplaceOptions {
    bool backup = false; // Keep the old file as NAME.bak.
    bool sync = true;    // Wait for the disk, so that a power cut leaves the old file or the new one.
};

/// Writes a temporary file and renames it, so `path` is always the old file or the new one, whole.
/// Follows a symbolic link, and keeps the old file's permissions.
Status replace_file(const Path& path, const std::function<Status(const WriteBytes&)>& produce,
                    ReplaceOptions options = {});
Status replace_file(const Path& path, std::string_view bytes, ReplaceOptions options = {});

} // namespace bw
