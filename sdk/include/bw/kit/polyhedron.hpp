// The corners and polygons of a brush, from its faces' points.
#pragma once
#include <bw/kit/math.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace bw {

enum class BrushFault : std::uint8_t { none, open, empty, too_many_faces };

struct Polyhedron {
    std::vector<Vec3> corners;
    /// Indices into `corners`, face after face, each clockwise seen from outside.
    std::vector<std::uint16_t> loops;
    /// Face i owns loops[starts[i]] up to loops[starts[i + 1]]: nothing if it does not touch the brush.
    std::vector<std::uint16_t> starts;
    /// With a fault, there are no corners.
    BrushFault fault = BrushFault::none;

    std::span<const std::uint16_t> loop(std::size_t face) const {
        return {loops.data() + starts[face], loops.data() + starts[face + 1]};
    }
};

/// The points of a box's six faces, in the order -X, +X, -Y, +Y, -Z, +Z. All are corners of the box.
inline std::array<PlanePoints, 6> box_points(const Bounds& box) {
    const auto face = [&](int a, int b, int c) {
        return PlanePoints{box.corner(a), box.corner(b), box.corner(c)};
    };
    return {face(0, 2, 6), face(1, 5, 7), face(0, 4, 5), face(2, 3, 7), face(0, 1, 3), face(4, 6, 7)};
}

/// Keeps its buffers between brushes: use one for each thread.
class PolyhedronBuilder {
public:
    /// The result lasts until the next call.
    const Polyhedron& build(std::span<const PlanePoints> faces) {
        result_.corners.clear();
        result_.loops.clear();
        result_.starts.assign(1, 0);
        result_.fault = faces.size() > max_brush_faces ? BrushFault::too_many_faces
                        : build_box(faces)             ? BrushFault::none
                                                       : build_by_clipping(faces);
        if (result_.fault != BrushFault::none) {
            result_.corners.clear();
            result_.loops.clear();
            result_.starts.assign(faces.size() + 1, 0);
        }
        return result_;
    }

private:
    struct Side {
        Plane plane;
        Vec3 outward; // Not normalised.
        Vec3 point;
        bool usable;
    };
    /// A polygon's point, and the side that made the edge leaving it.
    struct Point {
        Vec3 position;
        int edge;
    };
    static constexpr int unbounded = -1;

    /// Most brushes are boxes, whose corners need no arithmetic.
    bool build_box(std::span<const PlanePoints> faces) {
        if (faces.size() != 6)
            return false;
        Bounds box;
        int slots[6];
        unsigned seen = 0;
        for (std::size_t i = 0; i < 6; ++i) {
            const Vec3 outward = outward_cross(faces[i]);
            if ((outward.x != 0) + (outward.y != 0) + (outward.z != 0) != 1)
                return false;
            const int axis = outward.x != 0 ? 0 : outward.y != 0 ? 1 : 2;
            (outward[axis] > 0 ? box.max : box.min)[axis] = faces[i][1][axis] + 0.0;
            slots[i] = axis * 2 + (outward[axis] > 0);
            seen |= 1U << slots[i];
        }
        if (seen != 63 || !all(greaterThan(box.size(), Vec3(weld_epsilon))) ||
            !Bounds{Vec3(-world_limit), Vec3(world_limit)}.contains(box))
            return false;

        static constexpr std::uint16_t box_loops[6][4] = {{0, 2, 6, 4}, {1, 5, 7, 3}, {0, 4, 5, 1},
                                                          {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}};
        for (int i = 0; i < 8; ++i)
            result_.corners.push_back(box.corner(i));
        result_.loops.resize(24);
        for (std::size_t i = 0; i < 6; ++i) {
            std::copy_n(box_loops[slots[i]], 4, &result_.loops[i * 4]);
            result_.starts.push_back(static_cast<std::uint16_t>(i * 4 + 4));
        }
        return true;
    }

    BrushFault build_by_clipping(std::span<const PlanePoints> faces) {
        sides_.clear();
        for (const PlanePoints& points : faces) {
            const std::optional<Plane> plane = plane_through(points);
            sides_.push_back({plane.value_or(Plane{}), outward_cross(points), points[1], plane.has_value()});
        }
        int polygons = 0;
        for (std::size_t face = 0; face < sides_.size(); ++face) {
            if (sides_[face].usable && clip_face(face)) {
                if (!add_loop(face))
                    return BrushFault::open;
                polygons += result_.loops.size() > result_.starts.back();
            }
            if (result_.loops.size() > UINT16_MAX)
                return BrushFault::too_many_faces;
            result_.starts.push_back(static_cast<std::uint16_t>(result_.loops.size()));
        }
        return polygons >= 4 ? BrushFault::none : BrushFault::empty;
    }

    /// Leaves in `polygon_` what the other sides keep of this one. False if that is nothing.
    bool clip_face(std::size_t face) {
        const Plane& plane = sides_[face].plane;
        const Vec3 across = cross(axis_vector(dominant_axis(plane.normal) == 2 ? 0 : 2), plane.normal);
        const Vec3 right = across * (4 * world_limit);
        const Vec3 up = cross(plane.normal, right);
        const Vec3 center = plane.normal * plane.distance;
        polygon_.assign({{center - right + up, unbounded},
                         {center + right + up, unbounded},
                         {center + right - up, unbounded},
                         {center - right - up, unbounded}});
        for (std::size_t other = 0; other < sides_.size(); ++other) {
            if (other != face && sides_[other].usable && !clip(face, other))
                return false;
        }
        return true;
    }

    bool clip(std::size_t face, std::size_t other) {
        const Plane& plane = sides_[other].plane;
        const std::size_t count = polygon_.size();
        if (heights_.size() < count)
            heights_.resize(count * 2);
        bool any_in_front = false, any_behind = false;
        for (std::size_t i = 0; i < count; ++i) {
            heights_[i] = plane.height_of(polygon_[i].position);
            any_in_front |= heights_[i] > on_plane_epsilon;
            any_behind |= heights_[i] < -on_plane_epsilon;
        }
        if (!any_in_front && !any_behind) // Of two faces on one plane, the first is kept.
            return face < other && dot(plane.normal, sides_[face].plane.normal) > 0;
        if (!any_in_front || !any_behind)
            return any_behind;

        clipped_.clear();
        const int edge = static_cast<int>(other);
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t next = i + 1 == count ? 0 : i + 1;
            const Point& from = polygon_[i];
            const double here = heights_[i], there = heights_[next];
            const bool leaves = there > on_plane_epsilon;
            if (here <= on_plane_epsilon)
                clipped_.push_back({from.position, leaves && here >= -on_plane_epsilon ? edge : from.edge});
            if ((here < -on_plane_epsilon && leaves) ||
                (here > on_plane_epsilon && there < -on_plane_epsilon)) {
                const Vec3 along = polygon_[next].position - from.position;
                clipped_.push_back(
                    {from.position + along * (here / (here - there)), leaves ? edge : from.edge});
            }
        }
        polygon_.swap(clipped_);
        return true;
    }

    /// Unnormalised normals about a local origin give a corner on the grid exactly; clipping does not.
    Vec3 exact_corner(const Side& a, const Side& b, const Side& c, const Vec3& estimate) const {
        const Vec3 origin = floor(estimate + 0.5);
        const Vec3 bc = cross(b.outward, c.outward);
        const Vec3 sum = bc * dot(a.outward, a.point - origin) +
                         cross(c.outward, a.outward) * dot(b.outward, b.point - origin) +
                         cross(a.outward, b.outward) * dot(c.outward, c.point - origin);
        const Vec3 offset = sum / dot(a.outward, bc);
        if (!all(lessThan(abs(origin + offset - estimate), Vec3(weld_epsilon))))
            return estimate; // The planes are nearly parallel.
        return origin + mix(offset, Vec3(0), lessThan(abs(offset), Vec3(noise_epsilon)));
    }

    /// False if the polygon runs off the edge of the world.
    bool add_loop(std::size_t face) {
        std::vector<Vec3>& corners = result_.corners;
        std::vector<std::uint16_t>& loops = result_.loops;
        const std::size_t first = loops.size(), known_corners = corners.size();
        int arriving = polygon_.back().edge;
        for (const Point& point : polygon_) {
            if (point.edge == unbounded || arriving == unbounded ||
                any(greaterThan(abs(point.position), Vec3(world_limit + 1))))
                return false;
            const auto same = std::find_if(corners.begin(), corners.end(), [&](const Vec3& corner) {
                const Vec3 apart = corner - point.position;
                return dot(apart, apart) < weld_epsilon * weld_epsilon;
            });
            const auto index = static_cast<std::uint16_t>(same - corners.begin());
            if (same == corners.end())
                corners.push_back(
                    exact_corner(sides_[face], sides_[arriving], sides_[point.edge], point.position));
            if (loops.size() == first || (loops.back() != index && loops[first] != index))
                loops.push_back(index);
            arriving = point.edge;
        }
        if (loops.size() < first + 3) {
            loops.resize(first);
            corners.resize(known_corners);
        }
        return true;
    }

    Polyhedron result_;
    std::vector<Side> sides_;
    std::vector<Point> polygon_, clipped_;
    std::vector<double> heights_;
};

} // namespace bw
