#pragma once
#include "registry/project_file.hpp"

namespace bw {

/// Steps that do what an old project's command line did. Fails, saying why, on one that needs a shell.
Result<BuildPreset> to_preset(const BuildCommand& command);

} // namespace bw
