// What the commands that change brushes have in common.
#pragma once
#include "commands/declare.hpp"

namespace bw {

/// The valid ones, in the order of ids.
std::vector<ObjectId> selected_brushes(const Workspace& workspace);

/// Puts `pieces` where the brush was, in its entity, group and layer, and selected if it was. The first takes
/// over its id; with none, the brush is removed.
void replace_with(Edit& edit, ObjectId id, const std::vector<Ref<Brush>>& pieces);

/// A failure that points to the object's line.
Error refusal(const Workspace& workspace, ObjectId id, std::string message);

} // namespace bw
