#pragma once
#include "cli/console.hpp"

namespace bw::cli {

/// `markdown` asks for the page that the manual holds.
Status list_commands(Console& console, bool markdown);

} // namespace bw::cli
