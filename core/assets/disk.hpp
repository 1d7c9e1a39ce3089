// What the file system needs of the disk. Symbolic links are followed.
#pragma once
#include "assets/file_index.hpp"
#include "base/files.hpp"
#include "base/log.hpp"

namespace bw {

struct FolderItem {
    std::string name;
    bool is_folder = false;
    bool is_link = false;
};

/// The files and folders that lie directly in `folder`, by name.
Result<std::vector<FolderItem>> list_folder(const Path& folder);

/// Changes when the file is written. Nothing for what is not a regular file.
std::optional<std::uint64_t> file_stamp(const Path& file);

/// Every file under `root`, except in hidden folders and behind links that lead back up.
FileIndex index_folder(const Path& root, Log& log);

/// Fails if the file's stamp is no longer `stamp`. No file stays open between reads: a game may have more
/// archives than a process may have open files, and other programs must be free to replace them.
Status read_part(const Path& file, std::uint64_t stamp, std::uint64_t offset, std::span<std::uint8_t> out);

} // namespace bw
