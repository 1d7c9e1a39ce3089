// Gift wrapping, a whole polygon at a time, so that coplanar points never become separate triangles.
#include "geometry/hull.hpp"

#include "geometry/projection.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace bw {
namespace {

using Loop = std::vector<std::size_t>;

/// Turns `plane` about the line through `from` along `along` until it meets a point.
std::optional<Plane> pivot(std::span<const Vec3> points, const Plane& plane, const Vec3& from,
                           const Vec3& along) {
    const Vec3 beyond = cross(plane.normal, along);
    std::optional<Vec2> best;
    for (const Vec3& point : points) {
        const Vec2 offset(dot(point - from, beyond), std::max(0.0, -dot(point - from, plane.normal)));
        if (length(offset) > weld_epsilon &&
            (!best || std::atan2(offset.y, offset.x) < std::atan2(best->y, best->x)))
            best = offset;
    }
    if (!best)
        return std::nullopt;
    const Vec3 normal = normalize(plane.normal * best->x + beyond * best->y);
    return Plane{normal, dot(normal, from)};
}

/// The outline of the points that lie on `plane`, by Andrew's monotone chain.
Loop outline(std::span<const Vec3> points, const Plane& plane) {
    Loop flat;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (std::abs(plane.height_of(points[i])) <= on_plane_epsilon)
            flat.push_back(i);
    }
    // Along a direction that no edge of a real map is square to, so that rounding cannot reorder a row.
    const std::array<Vec3, 2> axes = matrix_axes(plane.normal);
    const Vec3 sweep = axes[0] + axes[1] * 0.3713906763541037;
    std::sort(flat.begin(), flat.end(),
              [&](std::size_t a, std::size_t b) { return dot(points[a], sweep) < dot(points[b], sweep); });

    Loop loop;
    for (int side = 0; side < 2 && !flat.empty(); ++side) {
        const std::size_t start = loop.size();
        for (const std::size_t next : flat) {
            while (loop.size() >= start + 2) {
                const Vec3 &before = points[loop[loop.size() - 2]], &corner = points[loop.back()];
                const double bulge = dot(outward_cross({before, corner, points[next]}), plane.normal);
                if (bulge > on_plane_epsilon * distance(before, points[next]))
                    break;
                loop.pop_back();
            }
            loop.push_back(next);
        }
        loop.pop_back();
        std::reverse(flat.begin(), flat.end());
    }
    return loop;
}

std::optional<Plane> first_plane(std::span<const Vec3> points) {
    const Vec3 lowest = *std::min_element(points.begin(), points.end(), [](const Vec3& a, const Vec3& b) {
        return std::tie(a.z, a.y, a.x) < std::tie(b.z, b.y, b.x);
    });
    std::optional<Plane> plane = Plane{{0, 0, -1}, -lowest.z};
    // It touches a point; turning it makes that an edge, and then a polygon.
    for (int turn = 0; plane && turn < 3; ++turn) {
        const Loop loop = outline(points, *plane);
        if (loop.size() >= 3)
            return plane;
        plane = loop.size() == 2
                    ? pivot(points, *plane, points[loop[0]], normalize(points[loop[1]] - points[loop[0]]))
                    : pivot(points, *plane, lowest, {1, 0, 0});
    }
    return std::nullopt;
}

} // namespace

std::vector<std::vector<Vec3>> convex_hull(std::span<const Vec3> all_points) {
    std::vector<Vec3> points;
    for (const Vec3& point : all_points) {
        if (std::none_of(points.begin(), points.end(),
                         [&](const Vec3& known) { return distance(known, point) < weld_epsilon; }))
            points.push_back(point);
    }
    std::optional<Plane> plane = points.size() < 4 ? std::nullopt : first_plane(points);

    struct OpenEdge {
        std::size_t from, to;
        Plane plane;
    };
    std::vector<std::vector<Vec3>> polygons;
    std::vector<OpenEdge> open;
    std::set<std::pair<std::size_t, std::size_t>> edges;
    while (plane) {
        const Loop loop = outline(points, *plane);
        if (loop.size() < 3)
            return {};
        std::vector<Vec3>& polygon = polygons.emplace_back();
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const OpenEdge edge{loop[i], loop[(i + 1) % loop.size()], *plane};
            if (!edges.emplace(edge.from, edge.to).second)
                return {}; // Faces too nearly coplanar to tell apart.
            open.push_back(edge);
            polygon.push_back(points[edge.from]);
        }
        while (!open.empty() && edges.contains({open.back().to, open.back().from}))
            open.pop_back();
        if (open.empty())
            return polygons.size() >= 4 ? polygons : decltype(polygons){};
        const OpenEdge& edge = open.back();
        plane = pivot(points, edge.plane, points[edge.from], normalize(points[edge.to] - points[edge.from]));
    }
    return {};
}

PlanePoints spanning_points(std::span<const Vec3> polygon) {
    const std::size_t count = polygon.size();
    const auto merit = [](const PlanePoints& points) {
        const auto whole =
            std::count_if(points.begin(), points.end(), [](const Vec3& p) { return p == floor(p); });
        return length(outward_cross(points)) * static_cast<double>(1 + 2 * whole);
    };
    PlanePoints best{polygon[0], polygon[count / 3], polygon[2 * count / 3]};
    for (std::size_t a = 0; count <= 16 && a < count; ++a) {
        for (std::size_t b = a + 1; b < count; ++b) {
            for (std::size_t c = b + 1; c < count; ++c) {
                if (const PlanePoints points{polygon[a], polygon[b], polygon[c]}; merit(points) > merit(best))
                    best = points;
            }
        }
    }
    return best;
}

} // namespace bw
