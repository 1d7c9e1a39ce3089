#include "geometry/csg.hpp"
#include "geometry/hull.hpp"
#include "geometry/ray.hpp"
#include "support/check.hpp"
#include "support/random_brushes.hpp"

using namespace bw;
using namespace bw::test;

static void require_closed_and_convex(const Brush& brush) {
    REQUIRE(is_closed(brush));
    double highest = 0;
    for (const Face& face : brush.faces()) {
        for (const Vec3& corner : brush.corners())
            highest = std::max(highest, face.plane().height_of(corner));
    }
    REQUIRE(highest <= weld_epsilon);
}

static Ref<Brush> box(const Bounds& bounds) {
    std::vector<Face> faces;
    for (const PlanePoints& points : box_points(bounds))
        faces.push_back({points, Surface{}});
    return Brush::make(faces);
}

TEST_CASE("the hull of points on a small grid, however many are coplanar, holds them all") {
    Dice dice(2);
    for (int trial = 0; trial < 400; ++trial) {
        std::vector<Vec3> points{{0, 0, 0}, {16, 0, 0}, {0, 16, 0}, {0, 0, 16}};
        for (int extra = dice.whole(0, 30); extra > 0; --extra)
            points.push_back(dice.grid_point(2, 16));
        std::shuffle(points.begin(), points.end(), dice.engine);
        const Ref<Brush> brush = brush_round(points, std::array{box({Vec3(0), Vec3(1)}).get()});
        REQUIRE(brush);
        require_closed_and_convex(*brush);
        for (const Face& face : brush->faces())
            REQUIRE(std::all_of(points.begin(), points.end(),
                                [&](const Vec3& p) { return face.plane().height_of(p) < 1e-9; }));
    }
    CHECK(convex_hull(std::vector<Vec3>{{0, 0, 0}, {8, 0, 8}, {8, 8, 8}, {0, 8, 0}, {4, 4, 4}}).empty());
}

TEST_CASE("what is subtracted and what is shared add up to the brush") {
    Dice dice(3);
    const bool on_grid = GENERATE(true, false);
    int overlaps = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Vec3 far = dice.grid_point(1000, 16);
        const Ref<Brush> a = dice.brush(on_grid, far), b = dice.brush(on_grid, far + dice.grid_point(2, 16));
        double volume = 0;
        for (const Ref<Brush>& piece : difference(*a, *b)) {
            require_closed_and_convex(*piece);
            volume += volume_of(*piece);
            const Ref<Brush> left_over = intersection(*piece, *b);
            REQUIRE((!left_over || volume_of(*left_over) < 1));
        }
        if (const Ref<Brush> shared = intersection(*a, *b)) {
            require_closed_and_convex(*shared);
            volume += volume_of(*shared);
            ++overlaps;
        }
        REQUIRE(volume == Approx(volume_of(*a)).epsilon(1e-6).margin(1));
    }
    CHECK(overlaps > 100);
}

TEST_CASE("hollowing leaves walls of the given thickness, inward or outward") {
    const Ref<Brush> room = box({Vec3(0), Vec3(64)});
    const auto volume = [](const std::vector<Ref<Brush>>& walls) {
        double sum = 0;
        for (const Ref<Brush>& wall : walls)
            sum += volume_of(*wall);
        return sum;
    };
    CHECK(volume(hollowed(*room, 8)) == 64 * 64 * 64 - 48 * 48 * 48);
    CHECK(volume(hollowed(*room, -8)) == 80 * 80 * 80 - 64 * 64 * 64);
    CHECK(hollowed(*room, 8, std::array{5U}).size() == 5);
    CHECK(hollowed(*room, 32).empty());
}

TEST_CASE("moving a corner gives a closed brush that has it, or is refused") {
    Dice dice(4);
    int accepted = 0;
    for (int trial = 0; trial < 400; ++trial) {
        const Ref<Brush> brush = dice.brush(trial % 2 == 0);
        std::vector<Vec3> corners(brush->corners().begin(), brush->corners().end());
        corners[0] += dice.grid_point(2, 16);
        if (const Ref<Brush> moved = with_corners(*brush, corners)) {
            require_closed_and_convex(*moved);
            REQUIRE(moved->bounds().expanded(1e-6).contains(corners[0]));
            ++accepted;
        }
    }
    CHECK(accepted > 300);
}

TEST_CASE("a chamfer of many segments approaches a quarter circle") {
    const Ref<Brush> block = box({Vec3(0), Vec3(64)});
    const Ref<Brush> round =
        chamfered(*block, std::vector<Edge>(1, {Vec3(64, 0, 64), Vec3(64, 64, 64)}), 32, 16);
    CHECK(volume_of(*round) == Approx(64 * (64 * 64 - 32 * 32 * (1 - 3.14159265 / 4))).epsilon(1e-3));
    const Ref<Brush> all = chamfered(*block, edges_of(*block), 8, 1);
    CHECK(all->faces().size() == 18);
    require_closed_and_convex(*all);
}

TEST_CASE("a ray enters a brush through the face that looks at it") {
    const Ref<Brush> block = box({Vec3(0), Vec3(64)});
    const std::optional<RayHit> hit = intersect(Ray{{100, 10, 10}, {-1, 0, 0}}, *block);
    CHECK(hit.value().distance == 36);
    CHECK(hit->face == 1);
    CHECK_FALSE(intersect(Ray{{100, 10, 10}, {1, 0, 0}}, *block));
    CHECK_FALSE(intersect(Ray{{100, 70, 10}, {-1, 0, 0}}, *block));
    CHECK_FALSE(intersect(Ray{{10, 10, 10}, {-1, 0, 0}}, *block));
}
