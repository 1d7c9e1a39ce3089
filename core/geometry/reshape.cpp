#include "geometry/reshape.hpp"

#include "geometry/hull.hpp"
#include "geometry/projection.hpp"

#include <map>

namespace bw {
namespace {

using CornerPair = std::pair<std::uint16_t, std::uint16_t>;

/// The face that each directed edge belongs to.
std::multimap<CornerPair, std::size_t> faces_by_edge(const Brush& brush) {
    std::multimap<CornerPair, std::size_t> faces;
    for (std::size_t face = 0; face < brush.faces().size(); ++face) {
        const std::span<const std::uint16_t> loop = brush.loop(face);
        for (std::size_t i = 0; i < loop.size(); ++i)
            faces.emplace(CornerPair{loop[i], loop[(i + 1) % loop.size()]}, face);
    }
    return faces;
}

bool has_corner(std::span<const Vec3> corners, const Vec3& point) {
    return std::any_of(corners.begin(), corners.end(),
                       [&](const Vec3& corner) { return same_corner(corner, point); });
}

SurfaceRef unsmeared(const SurfaceRef& surface, const Plane& plane) {
    constexpr double least_facing = 0.3; // The cosine between the face and the direction of projection.
    const Vec3 through = cross(surface->u, surface->v);
    if (surface->projection != Projection::axes ||
        std::abs(dot(through, plane.normal)) > least_facing * length(through))
        return surface;
    Surface upright = *surface;
    upright.projection = Projection::standard;
    return with_projection(upright, Projection::axes, plane, Vec2(1), Vec3(0));
}

const Face* face_holding(const Brush& brush, std::span<const Vec3> polygon, const Vec3& normal) {
    for (std::size_t i = 0; i < brush.faces().size(); ++i) {
        const Plane plane = brush.loop(i).empty() ? Plane{} : brush.faces()[i].plane();
        if (dot(plane.normal, normal) > 0.5 &&
            std::all_of(polygon.begin(), polygon.end(), [&](const Vec3& point) {
                return std::abs(plane.height_of(point)) <= on_plane_epsilon;
            }))
            return &brush.faces()[i];
    }
    return nullptr;
}

} // namespace

Ref<Brush> trimmed_brush(std::vector<Face> faces) {
    Ref<Brush> brush = Brush::make(faces);
    if (!brush->valid())
        return nullptr;
    faces.clear();
    for (std::size_t i = 0; i < brush->faces().size(); ++i) {
        if (!brush->loop(i).empty())
            faces.push_back(brush->faces()[i]);
    }
    if (faces.size() != brush->faces().size())
        brush = Brush::make(faces);
    return brush->valid() ? brush : nullptr;
}

bool is_closed(const Brush& brush) {
    const auto faces = faces_by_edge(brush);
    return brush.valid() && std::all_of(faces.begin(), faces.end(), [&](const auto& entry) {
               return faces.count({entry.first.second, entry.first.first}) == 1;
           });
}

std::vector<Edge> edges_of(const Brush& brush) {
    std::vector<Edge> edges;
    for (std::size_t face = 0; face < brush.faces().size(); ++face) {
        const std::span<const std::uint16_t> loop = brush.loop(face);
        for (std::size_t i = 0; i < loop.size(); ++i) {
            if (const std::uint16_t next = loop[(i + 1) % loop.size()]; loop[i] < next)
                edges.push_back({brush.corners()[loop[i]], brush.corners()[next]});
        }
    }
    return edges;
}

double volume_of(const Brush& brush) {
    double sixfold = 0;
    for (std::size_t face = 0; face < brush.faces().size(); ++face) {
        const std::vector<Vec3> polygon = brush.polygon(face);
        for (std::size_t i = 2; i < polygon.size(); ++i)
            sixfold +=
                dot(outward_cross({polygon[0], polygon[i - 1], polygon[i]}), polygon[0] - brush.corners()[0]);
    }
    return sixfold / 6;
}

bool lies_on(const Brush& brush, std::size_t face, const Plane& plane) {
    const std::span<const std::uint16_t> loop = brush.loop(face);
    return !loop.empty() && std::all_of(loop.begin(), loop.end(), [&](std::uint16_t corner) {
        return std::abs(plane.height_of(brush.corners()[corner])) <= weld_epsilon;
    });
}

SurfaceRef surface_like(std::span<const Brush* const> sources, const Plane& plane) {
    const Face* best = nullptr;
    double best_facing = -2;
    for (const Brush* brush : sources) {
        for (const Face& face : brush->faces()) {
            if (const double facing = dot(face.plane().normal, plane.normal);
                facing > best_facing + direction_epsilon) {
                best = &face;
                best_facing = facing;
            }
        }
    }
    return unsmeared(best->surface, plane);
}

Ref<Brush> brush_round(std::span<const Vec3> points,
                       const std::function<Face(const PlanePoints&, std::span<const Vec3>)>& face_for) {
    const std::vector<std::vector<Vec3>> polygons = convex_hull(points);
    std::vector<Face> faces;
    faces.reserve(polygons.size());
    for (const std::vector<Vec3>& polygon : polygons)
        faces.push_back(face_for(spanning_points(polygon), polygon));
    const Ref<Brush> brush = trimmed_brush(std::move(faces));
    const auto wanted = [&](const Vec3& corner) { return has_corner(points, corner); };
    return brush && is_closed(*brush) && std::all_of(brush->corners().begin(), brush->corners().end(), wanted)
               ? brush
               : nullptr;
}

Ref<Brush> brush_round(std::span<const Vec3> points, std::span<const Brush* const> sources) {
    return brush_round(points, [&](const PlanePoints& spanning, std::span<const Vec3> polygon) {
        const Plane plane = plane_through(spanning).value_or(Plane{});
        for (const Brush* source : sources) {
            if (const Face* kept = face_holding(*source, polygon, plane.normal))
                return *kept;
        }
        return Face{spanning, surface_like(sources, plane)};
    });
}

Ref<Brush> with_corners(const Brush& brush, std::span<const Vec3> corners) {
    const Ref<Brush> result =
        brush_round(corners, [&](const PlanePoints& spanning, std::span<const Vec3> polygon) {
            const Plane plane = plane_through(spanning).value_or(Plane{});
            if (const Face* kept = face_holding(brush, polygon, plane.normal))
                return *kept;
            // A bent face keeps its surface: the old face that shares most corners, then the most parallel
            // one.
            std::pair<double, std::size_t> best{-2, 0};
            for (std::size_t face = 0; face < brush.faces().size(); ++face) {
                const auto shared =
                    std::count_if(brush.loop(face).begin(), brush.loop(face).end(),
                                  [&](std::uint16_t corner) { return has_corner(polygon, corners[corner]); });
                best = std::max(best, {static_cast<double>(shared) +
                                           dot(brush.faces()[face].plane().normal, plane.normal) / 2,
                                       face});
            }
            return Face{spanning, unsmeared(brush.faces()[best.second].surface, plane)};
        });
    for (std::size_t i = 0; result && i < corners.size(); ++i) {
        const auto buried = [&](const Face& face) {
            return face.plane().height_of(corners[i]) < -weld_epsilon;
        };
        const bool moved = i >= brush.corners().size() || corners[i] != brush.corners()[i];
        if (moved && std::all_of(result->faces().begin(), result->faces().end(), buried))
            return nullptr;
    }
    return result;
}

Ref<Brush> extruded(const Brush& brush, std::size_t face, const Vec3& by) {
    if (brush.loop(face).empty() || dot(brush.faces()[face].plane().normal, by) <= weld_epsilon)
        return nullptr;
    std::vector<Vec3> points = brush.polygon(face);
    for (const Vec3& corner : brush.polygon(face))
        points.push_back(tidy(corner + by));
    return brush_round(points, std::array{&brush});
}

Ref<Brush> chamfered(const Brush& brush, std::span<const Edge> edges, double width, int segments) {
    std::vector<Face> faces(brush.faces().begin(), brush.faces().end());
    const auto owners = faces_by_edge(brush);
    for (const auto& [pair, left] : owners) {
        const Vec3 &from = brush.corners()[pair.first], &to = brush.corners()[pair.second];
        const auto right = owners.find({pair.second, pair.first});
        if (pair.first > pair.second || right == owners.end() ||
            std::none_of(edges.begin(), edges.end(),
                         [&](const Edge& edge) { return has_corner(edge, from) && has_corner(edge, to); }))
            continue;
        const Vec3 along = normalize(to - from);
        const Vec3 into_left = cross(along, brush.faces()[left].plane().normal) * width;
        const Vec3 into_right = cross(brush.faces()[right->second].plane().normal, along) * width;
        // A quarter of an ellipse that is tangent to both faces.
        const auto offset = [&](int step) {
            const Vec2 turn = cos_sin(90.0 * step / segments);
            return into_left * (1 - turn.y) + into_right * (1 - turn.x);
        };
        for (int step = 0; step < segments; ++step) {
            const PlanePoints points{tidy(to + offset(step)), tidy(from + offset(step)),
                                     tidy(from + offset(step + 1))};
            faces.push_back(
                {points, surface_like(std::array{&brush}, plane_through(points).value_or(Plane{}))});
        }
    }
    return faces.size() == brush.faces().size() ? &brush : trimmed_brush(std::move(faces));
}

} // namespace bw
