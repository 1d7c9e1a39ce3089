// What the installed libraries provide. Scanning runs none of their code in this process.
#pragma once
#include "base/files.hpp"
#include "registry/module_about.hpp"

#include <vector>

namespace bw {

/// A library whose stamp is unchanged is taken to be the same library.
struct LibraryStamp {
    std::uint64_t size = 0;
    std::int64_t modified = 0; // In the file clock's ticks.

    bool operator==(const LibraryStamp&) const = default;
};

struct ModuleRow {
    Path file;
    std::string guid;
    std::string interface_name;
    std::string version;
    std::uint32_t revision = 0;
    LibraryStamp stamp; // When it was probed.
    ModuleAbout about;
};

struct RejectedFile {
    Path file;
    std::string reason;
};

struct ModuleTable {
    std::vector<ModuleRow> rows;
    std::vector<RejectedFile> rejected;

    /// Ignores case. Null if it is not installed.
    const ModuleRow* find(std::string_view interface_name, std::string_view version) const;
};

/// Where this copy of Brushwork looks, in order.
struct Installation {
    Path program_folder;
    std::vector<Path> module_folders; // modules/ and plugins/
    std::vector<Path> config_folders; // configs/

    Path shipped_profiles() const { return program_folder / "configs"; }
};

/// Modules: beside the running executable, then in the user's folders, then `extra_module_folders`.
/// Profiles: the user's first, so that an edited copy stands in for the shipped one.
/// Of the usual module folders, only those that exist are listed.
Installation find_installation(const std::vector<Path>& extra_module_folders = {});

/// Probes each new or changed library in a child process, and remembers the answers in the user's cache.
/// A library is taken whole or rejected whole. Of two that provide one thing, the earlier is taken.
ModuleTable scan_modules(const Installation& installation);

} // namespace bw
