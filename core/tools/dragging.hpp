// From the pointer's two dimensions to the world's three.
#pragma once
#include "scene/view.hpp"
#include "tools/input.hpp"

namespace bw {

/// Follows the pointer from `anchor`: across a flat view; in the camera over a plane, or with Alt along its
/// normal.
class PointDrag {
public:
    /// Without `axis`, the camera's plane is level, unless the view meets that at too low an angle to aim.
    PointDrag(const View& view, const PointerEvent& press, const Vec3& anchor, std::optional<int> axis = {});

    /// The whole offset so far, not snapped.
    Vec3 offset(const PointerEvent& event);

private:
    std::optional<Vec3> point_under(const Vec2& pixel) const;

    View view_;
    Vec3 anchor_;
    int axis_;
    bool lifting_;
    Vec2 last_pixel_;
    Vec3 offset_{0};
    Vec3 leg_start_; // Where the dragged point was when Alt last changed.
};

/// How far along the line through `origin` it passes nearest to the ray. Nothing if they are nearly parallel.
std::optional<double> along_line(const Ray& ray, const Vec3& origin, const Vec3& direction);

/// The offset that brings `point` onto the grid along each axis on which it has moved half a step or more.
Vec3 snapped_offset(const Vec3& point, const Vec3& offset, double grid);

/// On the grid along the two axes that the plane runs most along, and still on the plane.
Vec3 snapped_on_plane(const Vec3& point, const Vec3& normal, double grid);

} // namespace bw
