#pragma once
#include <bw/kit/math.hpp>

#include <span>
#include <vector>

namespace bw {

/// The polygons of the points' convex hull, clockwise seen from outside, made of the points themselves.
/// Empty if the points have no volume between them.
std::vector<std::vector<Vec3>> convex_hull(std::span<const Vec3> points);

/// Three well-spread corners of a convex polygon, in its order, whole-numbered ones if that costs little.
PlanePoints spanning_points(std::span<const Vec3> polygon);

} // namespace bw
