// New brushes from old ones, by their corners and faces. Faces that do not move are kept word for word.
#pragma once
#include "geometry/brush.hpp"

#include <functional>

namespace bw {

using Edge = std::array<Vec3, 2>;

/// Without the faces that do not touch it. Null if it is invalid.
Ref<Brush> trimmed_brush(std::vector<Face> faces);

/// Whether every edge is shared by exactly two polygons.
bool is_closed(const Brush& brush);

/// Each edge once.
std::vector<Edge> edges_of(const Brush& brush);

double volume_of(const Brush& brush);

/// Whether the face has a polygon, all of it on `plane`, whichever way it looks.
bool lies_on(const Brush& brush, std::size_t face, const Plane& plane);

/// The surface of the face that looks most the way of `plane`, with axes that do not smear on it.
SurfaceRef surface_like(std::span<const Brush* const> sources, const Plane& plane);

/// The hull of `points`. `face_for` gives the face for each of its polygons and their plane. Null if the hull
/// has no volume, or if reloading it would not give the same corners.
Ref<Brush> brush_round(std::span<const Vec3> points,
                       const std::function<Face(const PlanePoints&, std::span<const Vec3>)>& face_for);

/// The hull of `points`, with the faces of `sources` wherever they fit, and their surfaces elsewhere.
Ref<Brush> brush_round(std::span<const Vec3> points, std::span<const Brush* const> sources);

/// `corners` are the brush's own, some of them moved. Null if the result is invalid or would swallow a moved
/// one.
Ref<Brush> with_corners(const Brush& brush, std::span<const Vec3> corners);

/// The brush that the face sweeps through when it moves outward by `by`. Null if it does not move outward.
Ref<Brush> extruded(const Brush& brush, std::size_t face, const Vec3& by);

/// Cuts `width` off both faces at each of `edges` that the brush has. More than one segment rounds the edge.
Ref<Brush> chamfered(const Brush& brush, std::span<const Edge> edges, double width, int segments);

/// Whether two points are the same corner.
inline bool same_corner(const Vec3& a, const Vec3& b) {
    return dot(a - b, a - b) < weld_epsilon * weld_epsilon;
}

} // namespace bw
