// Seeded inputs for property tests.
#pragma once
#include "geometry/projection.hpp"
#include "geometry/reshape.hpp"

#include <random>

namespace bw::test {

struct Dice {
    std::mt19937 engine;

    explicit Dice(unsigned seed) : engine(seed) {}

    int whole(int least, int most) {
        return least + static_cast<int>(engine() % static_cast<unsigned>(most - least + 1));
    }
    double real(double least, double most) {
        return least + (most - least) * static_cast<double>(engine()) / UINT32_MAX;
    }
    Vec3 grid_point(int reach, double grid = 1) {
        return Vec3{whole(-reach, reach), whole(-reach, reach), whole(-reach, reach)} * grid;
    }
    Vec3 point(double reach) { return {real(-reach, reach), real(-reach, reach), real(-reach, reach)}; }

    Surface surface(Projection projection, const Plane& plane) {
        const Surface standard{.texture = Name("wall"),
                               .shift = {whole(-64, 64), whole(-64, 64)},
                               .scale = {whole(0, 1) ? 0.5 : -2, whole(0, 1) ? 0.25 : -1},
                               .rotation = whole(0, 23) * 15.0};
        return with_projection(standard, projection, plane, Vec2(64), plane.normal * plane.distance);
    }

    /// The hull of a few points near `center`, on a grid of 16 or else anywhere.
    Ref<Brush> brush(bool on_grid, const Vec3& center = Vec3(0),
                     Projection projection = Projection::standard) {
        for (;;) {
            std::vector<Vec3> points(static_cast<std::size_t>(whole(4, 12)));
            for (Vec3& corner : points)
                corner = center + (on_grid ? grid_point(4, 16) : point(64));
            if (Ref<Brush> made =
                    brush_round(points, [&](const PlanePoints& spanning, std::span<const Vec3>) {
                        return Face{spanning, surface(projection, plane_through(spanning).value())};
                    }))
                return made;
        }
    }
};

} // namespace bw::test
