// Blocking out a room, with mouse and keys alone.
#include "geometry/reshape.hpp"
#include "support/test_mapper.hpp"

using namespace bw;
using namespace bw::test;

static double total_volume(const TestMapper& mapper) {
    double volume = 0;
    for (const ObjectId id : mapper.ids(Kind::brush))
        volume += volume_of(*mapper.document().brush(id));
    return volume;
}

static Bounds selected_bounds(const TestMapper& mapper) {
    return mapper.scene().selection().bounds;
}

TEST_CASE("a room is drawn, hollowed, given a doorway and a corridor") {
    TestMapper mapper;
    const std::string empty = mapper.saved_text();
    mapper.press("5"); // Grid 16.
    mapper.drag(top_view, {-126, -130, 0}, {129, 125, 0});
    CHECK(selected_bounds(mapper) == Bounds{{-128, -128, 0}, {128, 128, 64}});
    mapper.drag(front_view, {0, 0, 90}, {0, 0, 155});
    CHECK(selected_bounds(mapper).max.z == 128);

    mapper.press("Ctrl+H");
    CHECK(mapper.ids(Kind::brush).size() == 6);
    const double walls = 256 * 256 * 128 - 224 * 224 * 96;
    CHECK(total_volume(mapper) == walls);

    mapper.press("Esc");
    mapper.drag(top_view, {96, -32, 0}, {160, 32, 0});
    CHECK(selected_bounds(mapper) == Bounds{{96, -32, 0}, {160, 32, 128}}); // As deep as the last selection.
    mapper.drag(front_view, {128, 0, 150}, {128, 0, 118});
    mapper.drag(front_view, {128, 0, -20}, {128, 0, -4});
    mapper.press("Shift+U");
    CHECK(total_volume(mapper) == walls - 16 * 64 * 80);

    mapper.look({400, 0, 40}, {128, 0, 8});
    mapper.click(camera_view, {128, 0, 8});
    mapper.drag(top_view, {140, 0, 0}, {268, 0, 0}, ctrl_shift);
    CHECK(selected_bounds(mapper) == Bounds{{128, -128, 0}, {256, 128, 16}});

    CHECK(mapper.messages.text.empty());
    CHECK(mapper.history().done() == 8); // One step for each gesture and command.
    mapper.run("edit.undo steps=8");
    CHECK(mapper.saved_text() == empty);
}

TEST_CASE("a drag shows its dimensions, and Esc cancels it") {
    TestMapper mapper;
    mapper.hold(top_view, {0, 0, 0}, {128, 32, 0});
    CHECK(mapper.interaction().status() == "128 × 32 × 64");
    CHECK(ids_of(mapper.shown().document, Kind::brush).size() == 1);
    mapper.press("Esc");
    mapper.move_to({256, 256, 0});
    mapper.release();
    CHECK(ids_of(mapper.shown().document, Kind::brush).empty());
    CHECK(mapper.history().steps().empty());
}

TEST_CASE("the camera draws on a surface, moves over the floor and lifts with Alt") {
    TestMapper mapper;
    mapper.run("brush.box min=-256,-256,-16 max=256,256,0");
    mapper.press("Esc");
    mapper.look({-300, -200, 300}, {0, 0, 0});
    mapper.hold(camera_view, {0, 0, 0}, {64, 32, 0});
    mapper.move_to({64, 32, 40}, alt);
    mapper.release();
    CHECK(selected_bounds(mapper) == Bounds{{0, 0, 0}, {64, 32, 48}});

    mapper.drag(camera_view, {32, 16, 48}, {64, -16, 48});
    CHECK(selected_bounds(mapper).min == Vec3(32, -32, 0));
    mapper.drag(camera_view, {64, -16, 48}, {64, -16, 80}, alt);
    CHECK(selected_bounds(mapper).min == Vec3(32, -32, 32));
    mapper.drag(camera_view, {64, -16, 80}, {64, -16, 128}, ctrl);
    CHECK(selected_bounds(mapper) == Bounds{{32, -32, 32}, {96, 0, 128}});
}

TEST_CASE("coincident faces resize together, and a resize stops before a brush vanishes") {
    TestMapper mapper;
    mapper.options.controls = GENERATE(Controls::radiant, Controls::trenchbroom);
    const Modifiers resizing = mapper.options.controls == Controls::radiant ? Modifiers{} : shift;
    mapper.run("brush.box min=0,0,0 max=64,64,64");
    mapper.run("brush.box min=32,64,0 max=64,128,32");
    mapper.press("Ctrl+A");
    mapper.drag(top_view, {80, 32, 0}, {112, 32, 0}, resizing);
    CHECK(mapper.brush(0).bounds().max.x == 96);
    CHECK(mapper.brush(1).bounds().max.x == 96);

    mapper.hold(top_view, {110, 32, 0}, {62, 32, 0}, resizing);
    mapper.move_to({-400, 32, 0}, resizing);
    CHECK(mapper.interaction().status() == "That would not leave a valid brush.");
    mapper.release();
    CHECK(mapper.brush(1).bounds() == Bounds{{32, 64, 0}, {48, 128, 32}});
}

TEST_CASE("clicks select, toggle and cycle, and a box selects what is inside it") {
    TestMapper mapper;
    for (const char* box :
         {"min=0,0,0 max=256,256,16", "min=32,32,16 max=64,64,32", "min=128,32,16 max=192,96,32"})
        mapper.run(std::string("brush.box ") + box);
    const std::vector<ObjectId> ids = mapper.ids(Kind::brush);
    const auto selected = [&] { return mapper.selection().objects.ids(); };

    mapper.click(top_view, {48, 48, 0});
    CHECK(selected() == std::vector{ids[1]});
    mapper.click(top_view, {48, 48, 0});
    CHECK(selected() == std::vector{ids[0]});
    mapper.click(top_view, {160, 64, 0}, shift);
    CHECK(selected() == std::vector{ids[0], ids[2]});
    mapper.click(top_view, {-100, -100, 0});
    CHECK(selected().empty());
    mapper.drag(top_view, {16, 16, 0}, {200, 200, 0}, shift);
    CHECK(selected() == std::vector{ids[1], ids[2]});

    mapper.look({48, 48, 200}, {49, 48, 0});
    mapper.click(camera_view, {48, 48, 32}, ctrl);
    CHECK(mapper.selection().faces == std::vector<FaceId>{{ids[1], 5}});
    mapper.run("csg.hollow thickness=4");
    CHECK(mapper.selection().objects.size() == 5); // The chosen face stays open.
}

TEST_CASE("views pan, zoom about the pointer, look and fly") {
    TestMapper mapper;
    View& top = mapper.views[top_view];
    const Vec2 pixel = top.project({100, 50, 0}).value();
    mapper.interaction().pointer(
        {.type = PointerEvent::Type::scroll, .view = top_view, .pixel = pixel, .scroll = {0, 3}});
    CHECK(top.zoom > 1.5);
    CHECK(near(top.project({100, 50, 0}).value(), pixel));
    const Vec3 before = top.position;
    mapper.drag(top_view, {0, 0, 0}, {32, 0, 0}, {}, Button::right);
    CHECK(near(top.position, before - Vec3(32, 0, 0)));

    mapper.run("view.trackpad");
    const double zoom = top.zoom;
    mapper.interaction().pointer(
        {.type = PointerEvent::Type::scroll, .view = top_view, .scroll = {0.5, 0.5}});
    CHECK(top.zoom == zoom);
    CHECK(top.position.x > before.x - 32);

    mapper.look({0, 0, 0}, {100, 0, 0});
    mapper.hold(camera_view, {100, 0, 0}, {100, -20, 0}, {}, Button::right);
    CHECK(mapper.camera().yaw < -10);
    REQUIRE(mapper.interaction().key({.key = "W"}));
    mapper.interaction().advance(0.1);
    CHECK(near(mapper.camera().position, mapper.camera().forward() * 50.0));
    mapper.interaction().cancel();
    CHECK_FALSE(mapper.interaction().flying());
}

TEST_CASE("no shortcut is wholly hidden by a later command's") {
    TestMapper mapper;
    mapper.options.controls = GENERATE(Controls::radiant, Controls::trenchbroom);
    std::map<std::string_view, const CommandInfo*> owners;
    for (const Command& command : mapper.commands().all()) {
        for (const std::string_view key : mapper.keys_of(command)) {
            const CommandInfo* earlier = std::exchange(owners[key], &command.info);
            if (!earlier)
                continue;
            INFO(key << " of " << command.info.id << " and " << earlier->id);
            // A command with a narrower condition may take a key over while that holds.
            CHECK((command.info.enabled || command.info.needs > earlier->needs));
        }
    }
}
