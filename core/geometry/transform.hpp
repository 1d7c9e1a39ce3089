#pragma once
#include "geometry/numbers.hpp"

namespace bw {

/// p' = linear * p + offset
struct Transform {
    Mat3 linear{1};
    Vec3 offset{0};

    static Transform translation(const Vec3& by) { return {Mat3(1), by}; }
    /// `linear`, leaving `center` where it is.
    static Transform about(const Mat3& linear, const Vec3& center) {
        return {linear, center - linear * center};
    }
    /// Anticlockwise, seen from the tip of `axis`.
    static Transform rotation(const Vec3& axis, double degrees, const Vec3& center);
    static Transform scaling(const Vec3& factors, const Vec3& center);
    static Transform from_matrix(const Mat4& matrix) { return {Mat3(matrix), Vec3(matrix[3])}; }

    /// Tidied. A coordinate that does not move keeps its exact value.
    Vec3 operator()(const Vec3& point) const {
        const Vec3 moved = linear * point + offset;
        return mix(tidy(moved), point, equal(moved, point));
    }
    /// `first`, and then this.
    Transform operator*(const Transform& first) const {
        return {linear * first.linear, linear * first.offset + offset};
    }
    Transform inverse() const;
    Mat4 matrix() const;

    bool is_translation() const { return linear == Mat3(1); }
    bool mirrors() const { return determinant(linear) < 0; }

    bool operator==(const Transform&) const = default;
};

} // namespace bw
