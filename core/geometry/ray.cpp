#include "geometry/ray.hpp"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

namespace bw {
namespace {

/// `side(i)` is a plane of a convex solid, or has a zero normal.
template <class Side>
std::optional<RayHit> enter(const Ray& ray, std::size_t sides, const Side& side) {
    RayHit entry{-std::numeric_limits<double>::infinity()};
    double exit = std::numeric_limits<double>::infinity();
    for (std::uint32_t i = 0; i < sides; ++i) {
        const Plane plane = side(i);
        const std::optional<double> distance = intersect(ray, plane);
        if (!distance) {
            if (plane.height_of(ray.origin) > on_plane_epsilon)
                return std::nullopt;
        } else if (dot(plane.normal, ray.direction) > 0) {
            exit = std::min(exit, *distance);
        } else if (*distance > entry.distance) {
            entry = {*distance, plane.normal, i};
        }
    }
    return entry.distance >= 0 && entry.distance <= exit + on_plane_epsilon ? std::optional(entry)
                                                                            : std::nullopt;
}

} // namespace

std::optional<double> intersect(const Ray& ray, const Plane& plane) {
    const double approach = dot(plane.normal, ray.direction);
    if (std::abs(approach) < noise_epsilon)
        return std::nullopt;
    return -plane.height_of(ray.origin) / approach;
}

std::optional<RayHit> intersect(const Ray& ray, const Bounds& box) {
    return enter(ray, 6, [&](std::uint32_t side) {
        const int axis = static_cast<int>(side / 2);
        return side % 2 ? Plane{axis_vector(axis), box.max[axis]} : Plane{-axis_vector(axis), -box.min[axis]};
    });
}

std::optional<RayHit> intersect(const Ray& ray, const Brush& brush) {
    return enter(ray, brush.faces().size(), [&](std::uint32_t face) {
        return brush.loop(face).empty() ? Plane{} : brush.faces()[face].plane();
    });
}

std::optional<RayHit> intersect(const Ray& ray, const Vec3& a, const Vec3& b, const Vec3& c) {
    Vec2 weights;
    double distance = 0;
    const std::optional<Plane> plane = plane_through({a, b, c});
    if (!plane || !glm::intersectRayTriangle(ray.origin, ray.direction, a, b, c, weights, distance) ||
        distance < 0)
        return std::nullopt;
    return RayHit{distance, faceforward(plane->normal, ray.direction, plane->normal)};
}

std::optional<RayHit> intersect(const Ray& ray, const Patch& patch) {
    const PatchMesh mesh = tessellate(patch);
    const std::vector<std::uint32_t> triangles = mesh.triangles();
    const auto corner = [&](std::size_t i) { return mesh.points[triangles[i]].position; };
    std::optional<RayHit> nearest;
    for (std::size_t i = 0; i < triangles.size(); i += 3)
        nearest = nearer(nearest, intersect(ray, corner(i), corner(i + 1), corner(i + 2)));
    return nearest;
}

} // namespace bw
