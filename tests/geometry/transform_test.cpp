#include "support/check.hpp"
#include "support/random_brushes.hpp"

using namespace bw;
using namespace bw::test;

static Vec2 texel_at(const Face& face, const Vec3& point) {
    return texture_map(*face.surface, face.plane(), Vec2(64)).at(point);
}

static double worst_slip(const Brush& before, const Brush& after, const Transform& transform) {
    double worst = 0;
    for (std::size_t i = 0; i < before.faces().size(); ++i) {
        for (const Vec3& corner : before.polygon(i))
            worst = std::max(worst, distance(texel_at(before.faces()[i], corner),
                                             texel_at(after.faces()[i], transform(corner))));
    }
    return worst;
}

TEST_CASE("one face looks the same in the three projections") {
    const PlanePoints points{Vec3(64, 0, 16), Vec3(0, 0, 16), Vec3(0, 64, 16)};
    const Surface standard{.shift = {8, 0}, .scale = {0.5, 0.5}, .rotation = 90};
    const Plane plane = plane_through(points).value();
    const Surface axes = with_projection(standard, Projection::axes, plane, Vec2(64), points[0]);
    CHECK(axes.u == Vec3(0, 1, 0));
    CHECK(axes.v == Vec3(1, 0, 0));
    const Surface matrix = with_projection(standard, Projection::matrix, plane, Vec2(64), points[0]);
    CHECK(matrix.u == Vec3(0.03125, 0, 0.125));
    CHECK(matrix.v == Vec3(0, 0.03125, 0));
    CHECK(with_projection(matrix, Projection::standard, plane, Vec2(64), points[0]) == standard);
}

TEST_CASE("texture lock keeps coordinates through any transform, where the projection can shear") {
    Dice dice(5);
    SurfacePool pool;
    const Projection projection = GENERATE(Projection::axes, Projection::matrix);
    for (int trial = 0; trial < 200; ++trial) {
        const Ref<Brush> brush = dice.brush(trial % 2 == 0, dice.grid_point(200, 16), projection);
        Transform shear;
        shear.linear[2].x = dice.real(-1, 1);
        const Transform transform =
            Transform::rotation(dice.point(1), dice.real(0, 360), dice.point(500)) * shear *
            Transform::scaling({dice.whole(0, 1) ? -1 : 2, 1, dice.real(0.5, 3)}, Vec3(0));
        const Ref<Brush> moved = transformed(*brush, transform, true, pool);
        REQUIRE(volume_of(*moved) == Approx(volume_of(*brush) * std::abs(determinant(transform.linear))));
        REQUIRE(worst_slip(*brush, *moved, transform) < 1e-3);
    }
}

TEST_CASE("texture lock keeps standard coordinates through moves, quarter turns and mirrors") {
    Dice dice(6);
    SurfacePool pool;
    for (int trial = 0; trial < 300; ++trial) {
        const Ref<Brush> brush = dice.brush(false, dice.point(3000));
        const Vec3 axis = axis_vector(dice.whole(0, 2)), center = dice.point(500);
        const Transform transform = trial % 3 == 0 ? Transform::translation(center)
                                    : trial % 3 == 1
                                        ? Transform::rotation(axis, 90 * dice.whole(1, 3), center)
                                        : Transform::scaling(1.0 - 2.0 * axis, center);
        REQUIRE(worst_slip(*brush, *transformed(*brush, transform, true, pool), transform) < 1e-3);
    }
}

TEST_CASE("a move and its inverse, or four quarter turns, restore the plane points") {
    Dice dice(7);
    SurfacePool pool;
    const bool on_grid = GENERATE(true, false);
    for (int trial = 0; trial < 200; ++trial) {
        const Ref<Brush> start = dice.brush(on_grid, dice.grid_point(2000, 16));
        const Vec3 by = dice.grid_point(2000, 8);
        const Transform turn =
            Transform::rotation(axis_vector(dice.whole(0, 2)), 90, dice.grid_point(2000, 8));
        Ref<Brush> brush = start;
        for (const Transform& step :
             {Transform::translation(by), Transform::translation(-by), turn, turn, turn, turn})
            brush = transformed(*brush, step, true, pool);
        for (std::size_t i = 0; i < start->faces().size(); ++i) {
            for (std::size_t point = 0; point < 3; ++point)
                REQUIRE(near(brush->faces()[i].points[point], start->faces()[i].points[point],
                             on_grid ? 0 : 1e-6));
        }
    }
}
