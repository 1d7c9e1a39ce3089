// Points, boxes and planes. Z is up, and units are the map's.
#pragma once
#include <bw/kit/tolerances.hpp>

#include <glm/glm.hpp>

#include <array>
#include <limits>
#include <optional>

namespace bw {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec4 = glm::dvec4;
using Mat3 = glm::dmat3;
using Mat4 = glm::dmat4;

/// Empty until something is added.
struct Bounds {
    Vec3 min{std::numeric_limits<double>::infinity()};
    Vec3 max{-std::numeric_limits<double>::infinity()};

    bool empty() const { return min.x > max.x; }
    Vec3 size() const { return max - min; }
    Vec3 center() const { return (min + max) * 0.5; }
    /// Bits 0, 1 and 2 of `index` choose `max` for x, y and z.
    Vec3 corner(int index) const {
        return {index & 1 ? max.x : min.x, index & 2 ? max.y : min.y, index & 4 ? max.z : min.z};
    }
    Bounds expanded(double margin) const { return {min - margin, max + margin}; }

    void add(const Vec3& point) { add(Bounds{point, point}); }
    void add(const Bounds& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    bool contains(const Vec3& point) const { return intersects({point, point}); }
    bool contains(const Bounds& other) const { return contains(other.min) && contains(other.max); }
    /// Touching counts.
    bool intersects(const Bounds& other) const {
        return min.x <= other.max.x && min.y <= other.max.y && min.z <= other.max.z && other.min.x <= max.x &&
               other.min.y <= max.y && other.min.z <= max.z;
    }

    bool operator==(const Bounds&) const = default;
};

/// The points p with dot(normal, p) = distance. `normal` has length 1 and points out of the brush.
struct Plane {
    Vec3 normal{0};
    double distance = 0;

    /// Positive in front.
    double height_of(const Vec3& point) const { return dot(normal, point) - distance; }
    Plane flipped() const { return {-normal, -distance}; }
};

/// Three points of a face, clockwise seen from outside.
using PlanePoints = std::array<Vec3, 3>;

/// Not normalised, and so exact for points on the grid.
inline Vec3 outward_cross(const PlanePoints& points) {
    return cross(points[0] - points[1], points[2] - points[1]);
}

/// Nothing if the points lie on a line.
inline std::optional<Plane> plane_through(const PlanePoints& points) {
    const Vec3 outward = outward_cross(points);
    const double size = length(outward);
    if (!(size > noise_epsilon && size < std::numeric_limits<double>::infinity()))
        return std::nullopt;
    const Vec3 normal = outward / size;
    return Plane{normal, dot(normal, points[1])};
}

/// The axis that `direction` runs most along. Ties go to Z, then X, then Y, as in the compilers.
inline int dominant_axis(const Vec3& direction) {
    const Vec3 size = abs(direction);
    const int best = size.x > size.z + direction_epsilon ? 0 : 2;
    return size.y > size[best] + direction_epsilon ? 1 : best;
}

inline Vec3 axis_vector(int axis) {
    Vec3 vector{0};
    vector[axis] = 1;
    return vector;
}

inline Vec3 to_vec3(const double (&numbers)[3]) {
    return {numbers[0], numbers[1], numbers[2]};
}

} // namespace bw
