// Decimation by greedy insertion: from the four corners, the vertex that the triangles miss by most is added
// to a Delaunay triangulation, again and again.
#include "height_field.hpp"

#include <algorithm>
#include <map>
#include <queue>

namespace bw::gensurf {
namespace {

/// Twice the area in x and y, positive if counter-clockwise. Exact, since coordinates are whole.
double area(const Vec3& a, const Vec3& b, const Vec3& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool in_circle(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& point) {
    const auto lifted = [&](const Vec3& corner) {
        const Vec2 offset(corner - point);
        return Vec3(offset, dot(offset, offset));
    };
    return dot(lifted(a), cross(lifted(b), lifted(c))) > 0;
}

class Refinement {
public:
    explicit Refinement(const HeightField& field) : field_(field), points_(field.points) {
        const int last = field.index(field.columns, field.rows);
        add({0, field.index(field.columns, 0), last});
        add({0, last, field.index(0, field.rows)});
    }

    /// Adds the pinned vertices, and others until there are `count` in all or none is missed.
    void refine(std::size_t count) {
        for (std::size_t used = 4; !queue_.empty();) {
            const Candidate next = queue_.top();
            queue_.pop();
            if (apex_of(next.within[0], next.within[1]) != next.within[2])
                continue;
            if (used++ >= count && !field_.pinned[next.vertex])
                return;
            insert(next.vertex, next.within);
        }
    }

    std::vector<Triangle> triangles() const {
        std::vector<Triangle> all;
        for (const auto& [edge, apex] : apexes_) {
            if (edge.first < std::min(edge.second, apex))
                all.push_back({edge.first, edge.second, apex});
        }
        return all;
    }

private:
    struct Candidate {
        double error;
        int vertex;
        Triangle within; // It may have gone since.

        auto operator<=>(const Candidate&) const = default;
    };

    std::optional<int> apex_of(int from, int to) const {
        const auto found = apexes_.find({from, to});
        return found == apexes_.end() ? std::nullopt : std::optional(found->second);
    }

    Candidate worst_in(const Triangle& triangle) const {
        const Vec3 &a = points_[triangle[0]], &b = points_[triangle[1]], &c = points_[triangle[2]];
        glm::ivec2 low = field_.place_of(triangle[0]), high = low;
        for (const int corner : triangle) {
            low = min(low, field_.place_of(corner));
            high = max(high, field_.place_of(corner));
        }
        Candidate worst{0, 0, triangle};
        for (int column = low.x; column <= high.x; ++column) {
            for (int row = low.y; row <= high.y; ++row) {
                const int vertex = field_.index(column, row);
                const Vec3& point = points_[vertex];
                const Vec3 weights(area(point, b, c), area(a, point, c), area(a, b, point));
                if (any(lessThan(weights, Vec3(0))) || point == a || point == b || point == c)
                    continue;
                const double error =
                    field_.pinned[vertex]
                        ? std::numeric_limits<double>::infinity()
                        : std::abs(dot(weights, Vec3(a.z, b.z, c.z) - point.z)) / area(a, b, c);
                if (error > worst.error)
                    worst = {error, vertex, triangle};
            }
        }
        return worst;
    }

    void add(const Triangle& triangle) {
        for (const int side : {0, 1, 2})
            apexes_[{triangle[side], triangle[(side + 1) % 3]}] = triangle[(side + 2) % 3];
        if (const Candidate worst = worst_in(triangle); worst.error > 0)
            queue_.push(worst);
    }

    void remove(const Triangle& triangle) {
        for (const int side : {0, 1, 2})
            apexes_.erase({triangle[side], triangle[(side + 1) % 3]});
    }

    /// Opens a hole round the vertex, widens it over each edge that should give way, and fills it with a fan.
    void insert(int vertex, const Triangle& within) {
        remove(within);
        std::vector<std::pair<int, int>> rim{
            {within[0], within[1]}, {within[1], within[2]}, {within[2], within[0]}};
        const Vec3& point = points_[vertex];
        while (!rim.empty()) {
            const auto [from, to] = rim.back();
            rim.pop_back();
            const Vec3 &a = points_[from], &b = points_[to];
            const bool on_edge = area(point, a, b) == 0;
            const std::optional<int> beyond = apex_of(to, from);
            // The areas keep every triangle the right way up, however in_circle rounds.
            if (beyond && area(point, a, points_[*beyond]) > 0 && area(point, points_[*beyond], b) > 0 &&
                (on_edge || in_circle(point, a, b, points_[*beyond]))) {
                remove({to, from, *beyond});
                rim.emplace_back(from, *beyond);
                rim.emplace_back(*beyond, to);
            } else if (!on_edge) {
                add({vertex, from, to});
            }
        }
    }

    const HeightField& field_;
    const std::vector<Vec3>& points_;
    std::map<std::pair<int, int>, int> apexes_; // The third corner of the triangle to the left of each edge.
    std::priority_queue<Candidate> queue_;
};

} // namespace

std::vector<Triangle> triangulate(const HeightField& field, int decimate) {
    if (decimate > 0) {
        Refinement refinement(field);
        refinement.refine(field.points.size() * static_cast<std::size_t>(100 - decimate) / 100);
        return refinement.triangles();
    }
    std::vector<Triangle> triangles;
    for (int column = 0; column < field.columns; ++column) {
        for (int row = 0; row < field.rows; ++row) {
            std::array cell{field.index(column, row), field.index(column + 1, row),
                            field.index(column + 1, row + 1), field.index(column, row + 1)};
            if ((column + row) % 2 == 1) // Diagonals that all ran one way would show as a grain.
                std::rotate(cell.begin(), cell.begin() + 1, cell.end());
            triangles.push_back({cell[0], cell[1], cell[2]});
            triangles.push_back({cell[0], cell[2], cell[3]});
        }
    }
    return triangles;
}

} // namespace bw::gensurf
