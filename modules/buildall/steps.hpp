// Running a preset's steps.
#pragma once
#include "tool_output.hpp"

namespace bw {

/// Runs one tool of the build phase on this machine.
using ToolRunner = Status (*)(ToolCommand command, ToolOutput& output, Reporter& reporter);

Status run_plainly(ToolCommand command, ToolOutput& output, Reporter& reporter);

Status run_steps(Host host, BuildJob job, ToolRunner run_compiler);

} // namespace bw
