// A biquadratic Bézier surface, in 3x3 pieces that share their edges.
#pragma once
#include "geometry/surface.hpp"
#include "geometry/transform.hpp"

namespace bw {

/// Control points along one side of a patch. The games stop at 31 or so.
inline constexpr std::uint32_t max_patch_side = 255;

struct ControlPoint {
    Vec3 position{0};
    Vec2 uv{0}; // In repeats.

    bool operator==(const ControlPoint&) const = default;
};

struct Patch final : Record {
    Patch() : Record(Kind::patch) {}

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<ControlPoint> points; // `width` columns of `height` points.
    SurfaceRef surface;               // Only its texture and flags count.

    ControlPoint& at(std::size_t column, std::size_t row) { return points[column * height + row]; }
    const ControlPoint& at(std::size_t column, std::size_t row) const {
        return points[column * height + row];
    }

    /// Both sides are odd, from 3 to max_patch_side, and it lies inside the world.
    bool valid() const;
    /// Of the control points, and so round the surface.
    Bounds bounds() const;
    std::size_t bytes() const override { return sizeof *this + points.size() * sizeof(ControlPoint); }
};

/// Points of the surface, in `width` columns of `height`.
struct PatchMesh {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<ControlPoint> points;

    /// Indices into `points`, clockwise seen from the visible side, like a brush's faces.
    std::vector<std::uint32_t> triangles() const;
};

/// Stays within `tolerance` units of the surface, up to 8 steps a piece. Empty for an invalid patch.
PatchMesh tessellate(const Patch& patch, double tolerance = 1);

/// A mirrored patch keeps facing outward. Its texture always moves with it.
Patch transformed(Patch patch, const Transform& transform);

} // namespace bw
