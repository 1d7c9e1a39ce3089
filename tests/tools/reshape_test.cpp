// The clipper, the vertex tools and the transform handles.
#include "geometry/reshape.hpp"
#include "support/test_mapper.hpp"

using namespace bw;
using namespace bw::test;

static bool has_corner(const Brush& brush, const Vec3& corner) {
    return std::find(brush.corners().begin(), brush.corners().end(), corner) != brush.corners().end();
}

TEST_CASE("an arch is clipped from a block and mirrored") {
    TestMapper mapper;
    mapper.run("brush.box min=0,0,0 max=128,32,128");
    mapper.press("X");
    mapper.click(front_view, {0, 0, 128});
    mapper.click(front_view, {62, 0, 90});
    mapper.drag(front_view, {64, 0, 88}, {64, 0, 112});               // Points stay draggable.
    CHECK_FALSE(mapper.frame(camera_view).overlay.triangles.empty()); // The kept side shows.
    mapper.press("Shift+Enter");
    REQUIRE(mapper.ids(Kind::brush).size() == 2);
    CHECK(volume_of(mapper.brush(0)) + volume_of(mapper.brush(1)) == 128 * 32 * 128);
    mapper.run("edit.undo");

    mapper.drag(front_view, {0, 0, 96}, {128, 0, 0});
    mapper.press("Enter");
    const bool kept_top = has_corner(mapper.brush(0), {128, 0, 128});
    mapper.run("edit.undo");
    mapper.drag(front_view, {0, 0, 96}, {128, 0, 0});
    mapper.press("Ctrl+Enter");
    mapper.press("Enter");
    CHECK(has_corner(mapper.brush(0), {128, 0, 128}) != kept_top);

    const double volume = volume_of(mapper.brush(0));
    mapper.run("selection.flip axis=x about=0,0,0");
    CHECK(has_corner(mapper.brush(0), {-128, 0, 0}));
    CHECK(volume_of(mapper.brush(0)) == volume);
    CHECK(mapper.messages.text.empty());
}

TEST_CASE("in the camera, clip points snap to the grid on the face, and a third tilts the plane") {
    TestMapper mapper;
    mapper.run("brush.box min=0,0,0 max=64,64,60");
    mapper.look({200, 180, 200}, {32, 32, 32});
    mapper.press("X");
    mapper.click(camera_view, {33, 62, 60});
    mapper.click(camera_view, {62, 31, 60});
    mapper.click(camera_view, {64, 62, 23});
    mapper.press("Shift+Enter");
    REQUIRE(mapper.ids(Kind::brush).size() == 2);
    for (const Vec3 corner : {Vec3(32, 64, 60), Vec3(64, 32, 60), Vec3(64, 64, 24)})
        CHECK((has_corner(mapper.brush(0), corner) && has_corner(mapper.brush(1), corner)));
}

TEST_CASE("double-clicking a face clips with its own points") {
    TestMapper mapper;
    mapper.run("brush.box min=0,0,0 max=64,64,64");
    mapper.run("brush.clip points=0.1,0,70;1,64,61.7;64,0,3 keep=back");
    const Face slope = mapper.brush(0).faces().back();
    mapper.run("brush.box min=0,64,0 max=64,128,64");
    const Vec3 middle = mapper.brush(0).face_center(mapper.brush(0).faces().size() - 1);
    mapper.look(middle + slope.plane().normal * 100.0, middle);
    mapper.press("X");
    mapper.double_click(camera_view, middle);
    mapper.press("Enter");
    CHECK(mapper.brush(1).faces().back().points == slope.points);
}

TEST_CASE("an arch shape on the grid keeps its corners there") {
    TestMapper mapper;
    mapper.run("brush.box min=-256,0,0 max=256,32,256");
    const int sides = GENERATE(12, 24, 48);
    mapper.run("brush.arch on_grid=true thickness=128 sides=" + std::to_string(sides));
    CHECK(std::ssize(mapper.ids(Kind::brush)) == sides / 2 + 1);
    CHECK(mapper.bounds() == Bounds{{-256, 0, 0}, {256, 32, 256}});
    for (const ObjectId id : mapper.ids(Kind::brush)) {
        for (const Vec3& corner : mapper.document().brush(id)->corners())
            CHECK(corner == snapped(corner, 2));
    }
}

TEST_CASE("corners are dragged, added and removed, and untouched faces stay as they were") {
    TestMapper mapper;
    mapper.run("brush.box min=0,0,0 max=64,64,64");
    const Face floor = mapper.brush(0).faces()[4];
    mapper.press("V");
    mapper.drag(front_view, {64, 0, 64}, {32, 0, 96}); // Both corners that lie behind each other.
    CHECK(has_corner(mapper.brush(0), {32, 0, 96}));
    CHECK(has_corner(mapper.brush(0), {32, 64, 96}));
    CHECK(std::count(mapper.brush(0).faces().begin(), mapper.brush(0).faces().end(), floor) == 1);

    mapper.drag(front_view, {0, 0, 32}, {-16, 0, 32});
    CHECK(mapper.brush(0).corners().size() == 10);
    mapper.press("Delete");
    CHECK(mapper.brush(0).corners().size() == 8);

    mapper.look({200, -100, 200}, {32, 32, 32});
    mapper.drag(camera_view, {32, 0, 96}, {32, -32, 96});
    CHECK(has_corner(mapper.brush(0), {32, -32, 96}));
    CHECK(is_closed(mapper.brush(0)));
    CHECK(mapper.messages.text.empty());

    const std::string before = mapper.saved_text();
    CHECK_FALSE(mapper.attempt("vertex.move points=0,0,0 by=32,32,40")); // It would be swallowed.
    CHECK(mapper.saved_text() == before);
}

TEST_CASE("edges and faces are dragged, and an edge is chamfered") {
    TestMapper mapper;
    mapper.run("brush.box min=0,0,0 max=64,64,64");
    mapper.press("E");
    mapper.click(front_view, {64, 0, 64});
    mapper.press("Ctrl+B");
    CHECK(volume_of(mapper.brush(0)) == 64 * 64 * 64 - 8 * 4 * 64);
    mapper.run("edit.undo");
    mapper.drag(front_view, {64, 0, 64}, {64, 0, 0});
    CHECK(mapper.brush(0).faces().size() == 5);
    mapper.run("edit.undo");
    mapper.press("Shift+F");
    mapper.drag(front_view, {32, 0, 64}, {64, 0, 128});
    CHECK(mapper.bounds() == Bounds{{0, 0, 0}, {96, 64, 128}});
}

TEST_CASE("handles rotate, scale and shear, and the preview is what results") {
    TestMapper mapper;
    mapper.run("brush.box min=-64,-16,0 max=64,16,32");
    const auto release_as_previewed = [&] {
        const Transform shown = mapper.shown_transform().value();
        const Vec3 corner = mapper.brush(0).corners()[1];
        mapper.release();
        CHECK(has_corner(mapper.brush(0), shown(corner)));
    };
    mapper.press("R");
    mapper.hold(top_view, {80, 0, 0}, {3, 80, 0});
    CHECK(mapper.interaction().status() == "90°");
    release_as_previewed();
    CHECK(mapper.bounds() == Bounds{{-16, -64, 0}, {16, 64, 32}});

    mapper.press("Shift+R");
    mapper.hold(top_view, {16, 64, 0}, {48, 128, 0});
    release_as_previewed();
    CHECK(mapper.bounds() == Bounds{{-16, -64, 0}, {48, 128, 32}});

    mapper.press("G");
    mapper.hold(front_view, {16, 0, 0}, {48, 0, 0});
    release_as_previewed();
    CHECK(has_corner(mapper.brush(0), {80, 128, 0}));
    CHECK(has_corner(mapper.brush(0), {48, 128, 32}));

    mapper.press("Esc");
    CHECK_FALSE(mapper.selection().empty()); // It only put the tool down.
}
