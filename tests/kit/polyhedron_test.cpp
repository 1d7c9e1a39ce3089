#include "support/check.hpp"

#include <bw/kit/polyhedron.hpp>

#include <random>

using namespace bw;

static std::vector<PlanePoints> box_faces(const Bounds& box) {
    std::vector<PlanePoints> faces;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 u = axis_vector((axis + 1) % 3), v = axis_vector((axis + 2) % 3);
        faces.push_back({box.max + u, box.max, box.max + v});
        faces.push_back({box.min + v, box.min, box.min + u});
    }
    return faces;
}

static void check_loops_face_outward(const Polyhedron& shape, const std::vector<PlanePoints>& faces) {
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const auto loop = shape.loop(i);
        if (loop.empty())
            continue;
        const auto plane =
            plane_through({shape.corners[loop[0]], shape.corners[loop[1]], shape.corners[loop[2]]});
        CHECK(test::near(plane.value().normal, plane_through(faces[i]).value().normal));
    }
}

TEST_CASE("a box has eight corners and clockwise loops, with or without spare faces") {
    std::vector<PlanePoints> faces = box_faces({{0, -32, 0}, {64, 32, 48}});
    const int spare = GENERATE(0, 1, 2, 3);
    if (spare == 1)
        faces.push_back(faces[2]);
    if (spare == 2)
        faces.push_back(box_faces({Vec3(-500), Vec3(500)})[0]);
    if (spare == 3)
        faces.push_back({Vec3(0), Vec3(1), Vec3(2)});
    PolyhedronBuilder builder;
    const Polyhedron& shape = builder.build(faces);
    REQUIRE(shape.fault == BrushFault::none);
    CHECK(shape.corners.size() == 8);
    CHECK(shape.loops.size() == 24);
    check_loops_face_outward(shape, faces);
}

TEST_CASE("open, inside-out and flat brushes have a fault") {
    PolyhedronBuilder builder;
    std::vector<PlanePoints> open = box_faces({Vec3(0), Vec3(64)});
    open.pop_back();
    CHECK(builder.build(open).fault == BrushFault::open);
    CHECK(builder.build(box_faces({Vec3(64), Vec3(0)})).fault == BrushFault::empty);
    CHECK(builder.build(box_faces({Vec3(0), {64, 64, 0}})).fault == BrushFault::empty);
    CHECK(builder.build({}).fault == BrushFault::empty);
}

TEST_CASE("a tetrahedron on the grid gets its corners back exactly, anywhere in the world") {
    std::mt19937 random(1);
    const auto point = [&](int reach) {
        std::uniform_int_distribution<int> coordinate(-reach, reach);
        return Vec3{coordinate(random), coordinate(random), coordinate(random)};
    };
    PolyhedronBuilder builder;
    for (int trial = 0; trial < 500; ++trial) {
        const Vec3 origin = point(60000);
        Vec3 a = origin + point(256), b = origin + point(256);
        const Vec3 c = origin + point(256), d = origin + point(256);
        const double volume = dot(outward_cross({a, b, c}), d - b);
        if (std::abs(volume) < 1000)
            continue;
        if (volume > 0)
            std::swap(a, b);
        const std::vector<PlanePoints> faces{{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}};
        const Polyhedron& shape = builder.build(faces);
        const std::vector<Vec3> expected{a, b, c, d};
        REQUIRE(std::is_permutation(shape.corners.begin(), shape.corners.end(), expected.begin(),
                                    expected.end()));
        check_loops_face_outward(shape, faces);
    }
}
