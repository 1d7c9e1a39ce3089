#pragma once
#include "commands/workspace.hpp"

namespace bw {

/// Selects the objects, showing those that are hidden, and frames them in every view.
Status go_to(Workspace& workspace, const std::vector<ObjectId>& ids);

} // namespace bw
