#include "geometry/shapes.hpp"

#include "geometry/numbers.hpp"

#include <algorithm>

namespace bw {
namespace {

/// Anticlockwise from +X. Cutting every corner at its quarters doubles the sides and keeps simple fractions.
std::vector<Vec2> grid_circle(int sides) {
    std::vector<Vec2> circle{{1, 0.25}, {0.75, 0.75}, {0.25, 1}};
    for (std::size_t i = 0; i < 9; ++i)
        circle.emplace_back(-circle[i].y, circle[i].x);
    while (std::ssize(circle) < sides) {
        std::vector<Vec2> finer;
        for (std::size_t i = 0; i < circle.size(); ++i) {
            finer.push_back(mix(circle[i], circle[(i + circle.size() - 1) % circle.size()], 0.25));
            finer.push_back(mix(circle[i], circle[(i + 1) % circle.size()], 0.25));
        }
        circle = std::move(finer);
    }
    return circle;
}

/// Stretched to reach -1 and 1 both ways, with a flat side towards -Y.
std::vector<Vec2> circle_of(const RoundShape& shape) {
    if (shape.on_grid)
        return grid_circle(shape.sides);
    std::vector<Vec2> circle;
    Vec2 low(0), high(0);
    for (int i = 0; i < shape.sides; ++i) {
        circle.push_back(cos_sin(360.0 * (i + 0.5) / shape.sides - 90));
        low = min(low, circle.back());
        high = max(high, circle.back());
    }
    for (Vec2& point : circle)
        point = (point - low) / (high - low) * 2.0 - 1.0;
    return circle;
}

/// The two world axes across the shape's own. The second is Z, where it can be.
std::array<int, 2> cross_axes(const RoundShape& shape) {
    return {shape.axis == 0 ? 1 : 0, shape.axis == 2 ? 1 : 2};
}

/// `across` and `along` run from -1 to 1 over the box. With `whole`, rounded to units if the shape is large
/// enough.
Vec3 place(const RoundShape& shape, const Vec2& across, double along, bool whole = true) {
    const auto [x, y] = cross_axes(shape);
    const Vec3 half = shape.box.size() / 2.0;
    Vec3 point = shape.box.center();
    point[x] += across.x * half[x];
    point[y] += across.y * half[y];
    point[shape.axis] += along * half[shape.axis];
    // Rounding must move a corner by less than it stands out from its neighbours.
    const double bulge = std::min(half[x], half[y]) * (1 - cos_sin(360.0 / shape.sides).x);
    const double steps = whole && !shape.on_grid && bulge >= 1.5 ? 1 : 1e6;
    return clamp(Vec3(rounded(point.x, steps), rounded(point.y, steps), rounded(point.z, steps)),
                 shape.box.min, shape.box.max);
}

void add_ring(std::vector<Vec3>& corners, const RoundShape& shape, double along) {
    for (const Vec2& point : circle_of(shape))
        corners.push_back(place(shape, point, along));
}

} // namespace

bool can_be_on_grid(int sides) {
    return sides == 12 || sides == 24 || sides == 48 || sides == 96;
}

ShapeCorners prism_corners(const RoundShape& shape) {
    std::vector<Vec3> corners;
    add_ring(corners, shape, -1);
    add_ring(corners, shape, 1);
    return {corners};
}

ShapeCorners cone_corners(const RoundShape& shape) {
    std::vector<Vec3> corners{place(shape, Vec2(0), 1)};
    add_ring(corners, shape, -1);
    return {corners};
}

ShapeCorners sphere_corners(const RoundShape& shape) {
    std::vector<Vec3> corners{place(shape, Vec2(0), -1), place(shape, Vec2(0), 1)};
    const int bands = std::max(2, (shape.sides + 2) / 4 * 2);
    for (int ring = 1; ring < bands; ++ring) {
        const Vec2 turn = cos_sin(180.0 * ring / bands);
        for (const Vec2& point : circle_of(shape)) // Rounding would fold each quadrilateral in two.
            corners.push_back(place(shape, point * turn.y, turn.x, false));
    }
    return {corners};
}

ShapeCorners arch_corners(const RoundShape& shape, double thickness) {
    const auto [x, y] = cross_axes(shape);
    RoundShape outer = shape;
    outer.box.min[y] -= shape.box.size()[y];
    RoundShape inner = outer;
    for (const int axis : {x, y}) {
        inner.box.min[axis] += thickness;
        inner.box.max[axis] -= thickness;
        if (inner.box.size()[axis] <= 0)
            return {};
    }

    std::vector<Vec2> curve{{1, 0}};
    if (shape.on_grid) {
        const std::vector<Vec2> circle = grid_circle(shape.sides);
        curve.insert(curve.end(), circle.begin(), circle.begin() + shape.sides / 2);
    } else {
        const int segments = std::max(2, shape.sides / 2);
        for (int i = 1; i < segments; ++i)
            curve.push_back(cos_sin(180.0 * i / segments));
    }
    curve.emplace_back(-1, 0);

    ShapeCorners stones(curve.size() - 1);
    for (std::size_t i = 0; i < stones.size(); ++i) {
        for (const RoundShape* ring : {&outer, &inner}) {
            for (const double along : {-1, 1})
                stones[i].insert(stones[i].end(),
                                 {place(*ring, curve[i], along), place(*ring, curve[i + 1], along)});
        }
    }
    return stones;
}

} // namespace bw
