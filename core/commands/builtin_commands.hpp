#pragma once
#include "commands/command.hpp"

namespace bw {

/// Every command that needs neither a tool nor a window.
void add_builtin_commands(CommandTable& table);

} // namespace bw
