#include "junctions.hpp"

#include <numeric>
#include <tuple>

namespace bw::compiler {
namespace {

/// Less than the eighth of a unit by which mappers lift decals off walls.
constexpr double edge_reach = 0.1;
constexpr double weld_reach = 0.02;
constexpr std::size_t leaf_points = 8;

} // namespace

Junctions::Junctions(std::vector<Vec3> points) : points_(std::move(points)) {
    std::sort(points_.begin(), points_.end(),
              [](const Vec3& a, const Vec3& b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); });
    points_.erase(std::unique(points_.begin(), points_.end()), points_.end());
    axes_.resize(points_.size());
    sort_into_tree(0, points_.size());
    welded_.resize(points_.size());
    std::iota(welded_.begin(), welded_.end(), 0);
    for (std::uint32_t number = 0; number < points_.size(); ++number) {
        for_each_in(
            Bounds{points_[number], points_[number]}.expanded(weld_reach), 0, points_.size(),
            [&](std::uint32_t other) { welded_[number] = std::min(welded_[number], welded_[other]); });
    }
}

void Junctions::sort_into_tree(std::size_t first, std::size_t last) {
    if (last - first <= leaf_points)
        return;
    const std::span<Vec3> range = std::span(points_).subspan(first, last - first);
    const int axis = dominant_axis(bounds_of(range).size());
    const std::size_t middle = (first + last) / 2;
    std::nth_element(range.begin(), range.begin() + static_cast<std::ptrdiff_t>(middle - first), range.end(),
                     [&](const Vec3& a, const Vec3& b) { return a[axis] < b[axis]; });
    axes_[middle] = static_cast<std::uint8_t>(axis);
    sort_into_tree(first, middle);
    sort_into_tree(middle + 1, last);
}

template <class Take>
void Junctions::for_each_in(const Bounds& box, std::size_t first, std::size_t last, const Take& take) const {
    while (last - first > leaf_points) {
        const std::size_t middle = (first + last) / 2;
        const int axis = axes_[middle];
        if (box.max[axis] < points_[middle][axis]) {
            last = middle;
        } else if (box.min[axis] > points_[middle][axis]) {
            first = middle + 1;
        } else {
            for_each_in(box, first, middle, take);
            for_each_in(box, middle, middle + 1, take);
            first = middle + 1;
        }
    }
    for (; first < last; ++first) {
        if (box.contains(points_[first]))
            take(static_cast<std::uint32_t>(first));
    }
}

/// Adds `from`, and what lies between it and `to`.
void Junctions::follow_edge(const Vec3& from, const Vec3& to, bool mended) {
    const double size = distance(from, to);
    if (size == 0)
        return;
    const Vec3 along = (to - from) / size;
    on_edge_.clear();
    for_each_in(Bounds{min(from, to), max(from, to)}.expanded(edge_reach), 0, points_.size(),
                [&](std::uint32_t number) {
                    const Vec3 offset = points_[number] - from;
                    const double at = dot(offset, along);
                    if (offset == Vec3(0) ||
                        (mended && welded_[number] == number && at > edge_reach && at < size - edge_reach &&
                         dot(offset, offset) - (at * at) < edge_reach * edge_reach))
                        on_edge_.emplace_back(at, welded_[number]);
                });
    std::sort(on_edge_.begin(), on_edge_.end());
    for (const auto& [at, number] : on_edge_) {
        if (outline_.empty() || (outline_.back().point != number && outline_.front().point != number))
            outline_.push_back({number, from + along * at});
    }
}

void Junctions::triangulate(WindingView winding, bool mended, std::vector<Triangle>& triangles) {
    constexpr double least_area = 1e-3;
    outline_.clear();
    for (std::size_t i = 0; i < winding.size(); ++i)
        follow_edge(winding[i], winding[(i + 1) % winding.size()], mended);

    // Cuts off the corner with the shortest diagonal, unless that would leave a mere line.
    for (double left = area_of(winding); outline_.size() >= 3;) {
        const std::size_t count = outline_.size();
        const auto corner_at = [&](std::size_t index) -> const Corner& {
            return outline_[index < count ? index : index - count];
        };
        std::size_t best = count;
        double shortest = std::numeric_limits<double>::infinity(), best_area = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const PlanePoints ear{corner_at(i).ideal, corner_at(i + 1).ideal, corner_at(i + 2).ideal};
            const double diagonal = dot(ear[2] - ear[0], ear[2] - ear[0]);
            if (diagonal >= shortest)
                continue;
            if (const double area = length(outward_cross(ear)) / 2;
                area > least_area && (count == 3 || left - area > least_area)) {
                best = i;
                shortest = diagonal;
                best_area = area;
            }
        }
        if (best == count)
            return;
        const Triangle triangle{corner_at(best).point, corner_at(best + 1).point, corner_at(best + 2).point};
        if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0])
            triangles.push_back(triangle);
        left -= best_area;
        outline_.erase(outline_.begin() + static_cast<std::ptrdiff_t>((best + 1) % count));
    }
}

} // namespace bw::compiler
