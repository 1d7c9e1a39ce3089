#include "geometry/contact.hpp"

#include <algorithm>

namespace bw {

ConvexVolume::ConvexVolume(const Brush& brush) : brush_(brush) {
    for (std::size_t face = 0; face < brush.faces().size(); ++face) {
        if (const Plane plane = brush.faces()[face].plane(); !brush.loop(face).empty())
            planes_.push_back({plane.normal, plane.distance + weld_epsilon});
    }
}

bool ConvexVolume::contains(const Vec3& point) const {
    return std::all_of(planes_.begin(), planes_.end(),
                       [&](const Plane& plane) { return plane.height_of(point) <= 0; });
}

bool ConvexVolume::touches_polygon(std::vector<Vec3> polygon) const {
    std::vector<Vec3> kept;
    for (const Plane& plane : planes_) {
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Vec3 &from = polygon[i], &to = polygon[(i + 1) % polygon.size()];
            const double start = plane.height_of(from), end = plane.height_of(to);
            if (start <= 0)
                kept.push_back(from);
            if ((start <= 0) != (end <= 0))
                kept.push_back(mix(from, to, start / (start - end)));
        }
        polygon.swap(kept);
        kept.clear();
    }
    return !polygon.empty();
}

bool ConvexVolume::touches(const Brush& other) const {
    if (!other.valid())
        return false;
    for (std::size_t face = 0; face < other.faces().size(); ++face) {
        if (touches_polygon(other.polygon(face)))
            return true;
    }
    // Clear of the other's surface, this brush is wholly outside it or wholly inside.
    return ConvexVolume(other).contains(brush_.corners().front());
}

bool ConvexVolume::touches(const Patch& patch) const {
    const PatchMesh mesh = tessellate(patch);
    const std::vector<std::uint32_t> triangles = mesh.triangles();
    const auto corner = [&](std::size_t i) { return mesh.points[triangles[i]].position; };
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        if (touches_polygon({corner(i), corner(i + 1), corner(i + 2)}))
            return true;
    }
    return false;
}

bool ConvexVolume::touches(const Bounds& box) const {
    return contains(box.center()) || touches(*box_brush(box));
}

} // namespace bw
