#pragma once
#include "geometry/brush.hpp"
#include "geometry/patch.hpp"

namespace bw {

struct Ray {
    Vec3 origin{0};
    Vec3 direction{0}; // Of length 1.

    Vec3 at(double distance) const { return origin + direction * distance; }
};

struct RayHit {
    double distance = 0;
    Vec3 normal{0};         // Towards the ray's origin.
    std::uint32_t face = 0; // Of a brush.
};

/// The first, if they are equally near.
inline std::optional<RayHit> nearer(const std::optional<RayHit>& a, const std::optional<RayHit>& b) {
    return b && (!a || b->distance < a->distance) ? b : a;
}

/// The distance along the ray's line, which is negative behind its origin. Nothing if they are parallel.
std::optional<double> intersect(const Ray& ray, const Plane& plane);

/// Where the ray enters. Nothing if it starts inside.
std::optional<RayHit> intersect(const Ray& ray, const Bounds& box);
std::optional<RayHit> intersect(const Ray& ray, const Brush& brush);

/// From either side.
std::optional<RayHit> intersect(const Ray& ray, const Vec3& a, const Vec3& b, const Vec3& c);
std::optional<RayHit> intersect(const Ray& ray, const Patch& patch);

} // namespace bw
