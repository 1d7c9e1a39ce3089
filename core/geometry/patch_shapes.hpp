// New patches: in a box, on a polygon, and to close or thicken another. They come without texture
// coordinates, and those not made from a patch come without a surface.
#pragma once
#include "geometry/patch.hpp"

#include <bw/result.hpp>

#include <span>

namespace bw {

enum class PatchShape { cylinder, cone, sphere, bevel, end_cap };

/// Fills `box` and faces outward. The flat view along `axis` sees its curve, a cone's tip, a bevel bulging to
/// the top right and an end cap to the top.
Patch patch_in_box(PatchShape shape, const Bounds& box, int axis);
/// Through the middle of `box`, facing the flat view along `axis`.
Patch plane_in_box(const Bounds& box, int axis, std::uint32_t columns, std::uint32_t rows);

/// Flat patches that cover a convex, clockwise polygon: one for up to four corners, and one more for each two
/// further.
std::vector<Patch> patches_on_polygon(std::span<const Vec3> polygon);

/// A bevel or an end cap fills the inside of the curve; an inverted one fills the corners outside it.
enum class CapKind { automatic, bevel, end_cap, inverted_bevel, inverted_end_cap, cylinder };

/// The patches that close both curved ends. `automatic` closes whatever lies behind the visible side.
Result<std::vector<Patch>> caps_for(const Patch& patch, CapKind kind);

/// A back, `thickness` behind the patch and facing the other way, with the patch's texture coordinates; then
/// a seam for each open border.
Result<std::vector<Patch>> shell_for(const Patch& patch, double thickness);

} // namespace bw
