// What the installed libraries provide. Scanning runs none of their code in this process.
#pragma once
#include "base/files.hpp"

#include <vector>

namespace bw {

struct ModuleRow {
    Path file;
    std::string guid;
    std::string interface_name;
    std::string version;
    std::uint32_t revision = 0;
};

struct RejectedFile {
    Path file;
    std::string reason;
};

struct ModuleTable {
    std::vector<ModuleRow> rows;
    std::vector<RejectedFile> rejected;
};

/// Where this copy of Brushwork looks, in order.
struct Installation {
    Path program_folder;
    std::vector<Path> module_folders; // modules/ and plugins/
    std::vector<Path> config_folders; // configs/
};

/// Beside the running executable, then in the user's folders, then `extra_module_folders`.
Installation find_installation(const std::vector<Path>& extra_module_folders = {});

/// Probes each new or changed library in a child process, and remembers the answers in the user's cache.
ModuleTable scan_modules(const Installation& installation);

} // namespace bw
