// The corners of round shapes that fill a box. Each inner list is one convex brush.
#pragma once
#include <bw/kit/math.hpp>

#include <vector>

namespace bw {

using ShapeCorners = std::vector<std::vector<Vec3>>;

struct RoundShape {
    Bounds box;
    int axis = 2;         // That runs through the circles.
    int sides = 8;        // Of a whole circle.
    bool on_grid = false; // 12, 24, 48 or 96 sides, whose corners are simple fractions of the radius.
};

bool can_be_on_grid(int sides);

ShapeCorners prism_corners(const RoundShape& shape);
ShapeCorners cone_corners(const RoundShape& shape);
ShapeCorners sphere_corners(const RoundShape& shape);
/// The upper half of a ring, open along the axis. Empty if `thickness` leaves no opening.
ShapeCorners arch_corners(const RoundShape& shape, double thickness);

} // namespace bw
