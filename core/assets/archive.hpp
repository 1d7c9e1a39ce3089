// An archive that a filesystem module has opened, and the places that files can be in.
#pragma once
#include "assets/file_index.hpp"
#include "registry/active_modules.hpp"

#include <bw/filesystem.h>

namespace bw {

class Archive;

/// A file or a folder, on disk or in an archive.
struct Place {
    std::shared_ptr<const Archive> archive; // Null on disk.
    std::string path;                       // Absolute on disk; clean in an archive, whose root is "".
    bool is_folder = false;
    std::uint64_t stamp = 0; // Of a file.
    std::uint64_t id = 0;    // Of a file in an archive.

    /// The absolute path that leads here.
    std::string location() const;
    /// The file or folder `name` in this folder, with no stamp or id yet.
    Place child(std::string_view name, bool child_is_folder = false) const;
    Result<std::string> read() const;

    bool operator==(const Place&) const = default;
};

/// [any thread]
class Archive {
public:
    static Result<std::shared_ptr<const Archive>> open(const ActiveModule& module, const Place& origin,
                                                       Log& log);

    Archive(const ActiveModule& module, Place origin);
    ~Archive();
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;

    const ActiveModule& module() const { return module_; }
    const Place& origin() const { return origin_; }
    const FileIndex& index() const { return index_; }
    Result<std::string> read(std::uint64_t id) const;

private:
    const bw_filesystem_api& api() const { return module_.api<bw_filesystem_api>(); }
    Status find_bytes();
    Status read_bytes(std::uint64_t offset, std::span<std::uint8_t> out) const;
    Status read_index(Log& log);

    const ActiveModule& module_;
    Place origin_;
    int depth_; // 1 on disk.
    // The archive's own bytes are on disk, at `start_` in the outer archive's, or unpacked from that one.
    std::uint64_t start_ = 0;
    std::optional<std::string> unpacked_;
    bw_file file_{};
    std::optional<void*> handle_;
    FileIndex index_;
};

} // namespace bw
