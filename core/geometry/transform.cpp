#include "geometry/transform.hpp"

namespace bw {

Transform Transform::rotation(const Vec3& axis, double degrees, const Vec3& center) {
    // Rodrigues' formula, because glm::rotate is not exact for quarter turns.
    const Vec3 unit = normalize(axis);
    const Vec2 turn = cos_sin(degrees);
    Mat3 linear;
    for (int i = 0; i < 3; ++i) {
        const Vec3 along = unit * unit[i];
        linear[i] = along + (axis_vector(i) - along) * turn.x + cross(unit, axis_vector(i)) * turn.y;
    }
    return about(linear, center);
}

Transform Transform::scaling(const Vec3& factors, const Vec3& center) {
    return about({factors.x, 0, 0, 0, factors.y, 0, 0, 0, factors.z}, center);
}

Transform Transform::inverse() const {
    const Mat3 back = glm::inverse(linear);
    return {back, -(back * offset)};
}

Mat4 Transform::matrix() const {
    Mat4 result(linear);
    result[3] = Vec4(offset, 1);
    return result;
}

} // namespace bw
