// The drags that draw, move and resize.
#pragma once
#include "tools/tool.hpp"

namespace bw {

/// A flat view takes the depth from the last selection. The camera draws on the surface under the pointer.
Gesture draw_gesture(const ToolContext& context, const PointerEvent& press);

/// `anchor` is the point of the selection that follows the pointer.
Gesture move_gesture(const ToolContext& context, const PointerEvent& press, const Vec3& anchor);

/// Drags the selected brushes' face under or beside the pointer. `command` is "brush.resize" or
/// "brush.extrude". Empty if there is no such face.
Gesture face_gesture(const ToolContext& context, const PointerEvent& press, const std::string& command);

} // namespace bw
