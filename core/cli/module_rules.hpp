// What `modules --verify` asks of a library's rows, interface by interface.
#pragma once
#include "cli/console.hpp"

#include <span>

namespace bw::cli {

/// One row of the library, loaded into this process.
struct Candidate {
    const ActiveModule& module;
    Console& console;

    /// The console's profile with this module first, and with no plugin running.
    Result<std::shared_ptr<Game>> game(Log& log) const;
};

struct ModuleRule {
    std::string_view interface_name; // Empty for every interface.
    const char* title;               // Completes "It ...".
    Status (*check)(const Candidate&);
};

/// A row's later rules are skipped once one fails, so each may rely on those before it.
std::span<const ModuleRule> module_rules();

/// With `in_process`, a crash of the library is this process's: that suits a debugger.
Status verify_library(Console& console, const std::string& file, bool in_process);

} // namespace bw::cli
