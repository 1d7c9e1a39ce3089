// The problems that a brush shows by itself.
#pragma once
#include "scene/problems.hpp"

namespace bw {

/// Adds them to `found`.
void check_brush(ObjectId id, const Brush& brush, Problems& found);

/// Equal for valid brushes of one entity and layer that have the same corners, textures and flags, however
/// their faces are ordered and spelt. It differs from run to run.
std::size_t brush_fingerprint(const Object& object);

} // namespace bw
