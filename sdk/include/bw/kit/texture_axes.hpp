// The directions along which the map formats lay a texture on a plane.
#pragma once
#include <bw/kit/math.hpp>

namespace bw::texture_axes {

/// The world axes of s and t in BW_PROJECTION_STANDARD. `turn` is the cosine and the sine of the rotation.
inline std::array<Vec3, 2> standard(const Vec3& normal, const Vec2& turn) {
    const int axis = dominant_axis(normal);
    const Vec3 u = axis == 0 ? Vec3(0, 1, 0) : Vec3(1, 0, 0), v = axis == 2 ? Vec3(0, -1, 0) : Vec3(0, 0, -1);
    return {u * turn.x - v * turn.y, u * turn.y + v * turn.x};
}

/// The axes in the plane that BW_PROJECTION_MATRIX measures along.
inline std::array<Vec3, 2> matrix(const Vec3& normal) {
    const bool level = std::abs(normal.x) < direction_epsilon && std::abs(normal.y) < direction_epsilon;
    const Vec3 x = level ? Vec3(0, 1, 0) : normalize(Vec3(-normal.y, normal.x, 0));
    return {x, cross(x, normal)};
}

} // namespace bw::texture_axes
