// Convex polygons, clockwise seen from the front, and cutting them by planes.
#pragma once
#include <bw/kit/math.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace bw {

using Winding = std::vector<Vec3>;
using WindingView = std::span<const Vec3>;

/// Many windings in one allocation. Adding one ends the life of every view.
class WindingPool {
public:
    struct Slot {
        std::uint32_t first = 0, count = 0;
    };

    Slot add(WindingView winding) {
        const Slot slot{static_cast<std::uint32_t>(points_.size()),
                        static_cast<std::uint32_t>(winding.size())};
        points_.insert(points_.end(), winding.begin(), winding.end());
        return slot;
    }
    WindingView operator[](Slot slot) const { return {points_.data() + slot.first, slot.count}; }
    /// Drops this winding and all that were added after it.
    void drop_from(Slot slot) { points_.resize(slot.first); }

private:
    std::vector<Vec3> points_;
};

/// Bit 0 is set if something is in front, and bit 1 if something is behind.
enum class PlaneSide : std::uint8_t { on, front, back, across };

inline PlaneSide side_of(std::span<const Vec3> points, const Plane& plane, double epsilon) {
    unsigned sides = 0;
    for (const Vec3& point : points) {
        const double height = plane.height_of(point);
        sides |= (height > epsilon ? 1U : 0U) | (height < -epsilon ? 2U : 0U);
    }
    return static_cast<PlaneSide>(sides);
}

/// Fills `front` and `back` only if the winding lies across the plane.
inline PlaneSide split_winding(WindingView winding, const Plane& plane, double epsilon, Winding& front,
                               Winding& back) {
    if (const PlaneSide side = side_of(winding, plane, epsilon); side != PlaneSide::across)
        return side;
    front.clear();
    back.clear();
    Vec3 from = winding.back();
    double here = plane.height_of(from);
    for (const Vec3& to : winding) {
        const double there = plane.height_of(to);
        if (std::min(here, there) < -epsilon && std::max(here, there) > epsilon) {
            front.push_back(from + (to - from) * (here / (here - there)));
            back.push_back(front.back());
        }
        if (there >= -epsilon)
            front.push_back(to);
        if (there <= epsilon)
            back.push_back(to);
        from = to;
        here = there;
    }
    return PlaneSide::across;
}

inline Bounds bounds_of(std::span<const Vec3> points) {
    Bounds bounds;
    for (const Vec3& point : points)
        bounds.add(point);
    return bounds;
}

inline Vec3 center_of(WindingView winding) {
    Vec3 sum(0);
    for (const Vec3& point : winding)
        sum += point;
    return sum / static_cast<double>(winding.size());
}

inline double area_of(WindingView winding) {
    Vec3 sum(0);
    for (std::size_t i = 2; i < winding.size(); ++i)
        sum += cross(winding[i] - winding[0], winding[i - 1] - winding[0]);
    return length(sum) / 2;
}

/// A square on `plane` that covers all of it that lies in `bounds`.
inline void cover_plane(const Plane& plane, const Bounds& bounds, Winding& square) {
    const Vec3 across = cross(axis_vector(dominant_axis(plane.normal) == 2 ? 0 : 2), plane.normal);
    const Vec3 right = normalize(across) * std::ceil(length(bounds.size()));
    const Vec3 up = cross(plane.normal, right);
    const Vec3 center = bounds.center() - plane.normal * plane.height_of(bounds.center());
    square.assign({center - right + up, center + right + up, center + right - up, center - right - up});
}

} // namespace bw
