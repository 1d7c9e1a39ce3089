// A module library, loaded into this process, and what it says of itself.
#pragma once
#include "base/files.hpp"
#include "registry/module_about.hpp"

#include <memory>
#include <vector>

namespace bw {

/// A bw_row, before anyone has judged it.
struct DeclaredRow {
    std::string guid;
    std::string interface_name;
    std::string version;
    std::uint32_t revision = 0;
    std::uint32_t table_size = 0; // 0 for no table.
    const void* table = nullptr;  // Only in the process that loaded the library.
    ModuleAbout about;
};

struct Declaration {
    std::string failure; // Why the rows could not be read, as a sentence. Empty if they could.
    std::vector<DeclaredRow> rows;
};

struct Library {
    std::shared_ptr<void> handle; // Keeps it loaded. Null if the system refused it.
    Declaration declaration;
};

/// Runs the library's static constructors, so only the probe may call it on a file that was never probed.
Library load_library(const Path& file);

/// Where the running executable lies.
Path executable_folder();

} // namespace bw
