#pragma once
#include "tool_output.hpp"

namespace bw {

/// Runs q3map2 with -connect, listening for it on a free port of the loopback address while it runs.
Status run_with_monitor(ToolCommand command, ToolOutput& output, Reporter& reporter);

} // namespace bw
