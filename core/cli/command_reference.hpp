#pragma once
#include "cli/console.hpp"

namespace bw::cli {

/// `markdown` asks for the page that the manual holds.
Status list_commands(Console& console, bool markdown);
/// For the Lua language server.
Status annotate_commands(Console& console);

} // namespace bw::cli
