// Where a corner of one polygon lies on an edge of another, the two would show a crack unless both have it.
#pragma once
#include <bw/kit/winding.hpp>

namespace bw::compiler {

class Junctions {
public:
    struct Corner {
        std::uint32_t point;
        Vec3 ideal; // Exactly on the polygon's outline.
    };
    using Triangle = std::array<std::uint32_t, 3>; // Of points.

    /// `points` are the corners of all polygons that may meet.
    explicit Junctions(std::vector<Vec3> points);

    const Vec3& point(std::uint32_t number) const { return points_[number]; }

    /// Appends triangles that cover `winding`, none of them flat. If `mended`, they have every point on its
    /// edges.
    void triangulate(WindingView winding, bool mended, std::vector<Triangle>& triangles);

private:
    void sort_into_tree(std::size_t first, std::size_t last);
    template <class Take>
    void for_each_in(const Bounds& box, std::size_t first, std::size_t last, const Take& take) const;
    void follow_edge(const Vec3& from, const Vec3& to, bool mended);

    std::vector<Vec3> points_;          // A k-d tree: the middle of each range divides it.
    std::vector<std::uint8_t> axes_;    // Along which each does so.
    std::vector<std::uint32_t> welded_; // For each point, the one that stands for it.
    std::vector<Corner> outline_;
    std::vector<std::pair<double, std::uint32_t>> on_edge_;
};

} // namespace bw::compiler
