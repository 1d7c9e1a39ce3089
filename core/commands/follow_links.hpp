#pragma once
#include "commands/workspace.hpp"

namespace bw {

/// Carries what `edit` changed inside linked groups over to their other copies. If it changed several copies
/// of one group, the open one leads, or else the first.
Status follow_linked_groups(Edit& edit, const Workspace& workspace);

/// Whether the open group, or one round it, is linked: moving the selection then moves other objects too.
bool inside_linked_group(const Workspace& workspace);

} // namespace bw
