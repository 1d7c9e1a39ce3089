#include "geometry/projection.hpp"
#include "helpers.hpp"

#include <numbers>

using namespace bw;
using namespace bw::test;

namespace {

double total_volume(const TestMapper& editor) {
    double volume = 0;
    for (const ObjectId id : editor.ids(Kind::brush)) {
        const Brush& brush = *editor.document().brush(id);
        REQUIRE(brush.valid());
        REQUIRE(is_closed(brush));
        volume += volume_of(brush);
    }
    return volume;
}

std::size_t overlapping(TestMapper& editor, const std::string& options = {}) {
    editor.run("bobtoolz.intersect " + options);
    const std::vector<ObjectId> ids = editor.ids(Kind::brush);
    return std::count_if(ids.begin(), ids.end(),
                         [&](ObjectId id) { return editor.selection().objects.contains(id); });
}

const Face& facing(const Brush& brush, const Vec3& direction) {
    return *std::max_element(brush.faces().begin(), brush.faces().end(), [&](const Face& a, const Face& b) {
        return dot(a.plane().normal, direction) < dot(b.plane().normal, direction);
    });
}

bool has_corner_at(const Brush& brush, const Vec3& point) {
    return std::any_of(brush.corners().begin(), brush.corners().end(),
                       [&](const Vec3& corner) { return near(corner, point); });
}

std::string face_text(const Vec3& a, const Vec3& b, const Vec3& c, const std::string& texture) {
    return "( " + vector_text(a) + " ) ( " + vector_text(b) + " ) ( " + vector_text(c) + " ) " + texture +
           " 0 0 0 0.5 0.5 0 0 0\n";
}

/// From the floor at 0 up to a triangle that is clockwise from above.
std::string terrain_text(const std::array<Vec3, 3>& top, const std::string& texture) {
    const auto foot = [&](std::size_t index) { return Vec3(Vec2(top[index]), 0); };
    std::string text =
        "{\n" + face_text(top[0], top[1], top[2], texture) + face_text(foot(2), foot(1), foot(0), "side");
    for (std::size_t index = 0; index < 3; ++index)
        text += face_text(top[(index + 1) % 3], top[index], foot(index), "side");
    return text + "}\n";
}

/// Columns from `left` and rows from `top`, 32 units apart, with a bump.
std::string patch_text(int left, int top, int width, int height) {
    std::string text =
        "{\npatchDef2\n{\nwall\n( " + std::to_string(width) + " " + std::to_string(height) + " 0 0 0 )\n(\n";
    for (int column = left; column < left + width; ++column) {
        text += "( ";
        for (int row = top; row < top + height; ++row)
            text += "( " + vector_text(Vec3(column * 32, row * 32, column * row % 3 * 8)) + " " +
                    std::to_string(column) + " " + std::to_string(row) + " ) ";
        text += ")\n";
    }
    return text + ")\n}\n}\n";
}

const Patch& only_patch(const TestMapper& editor) {
    REQUIRE(editor.ids(Kind::patch).size() == 1);
    return *editor.document().at(editor.ids(Kind::patch)[0]).patch();
}

const Bounds block{{-128, -128, 0}, {128, 128, 64}};

} // namespace

TEST_CASE("a polygon and its inverse fill the brush exactly, and a ring has its width") {
    TestMapper editor;
    for (const int sides : {3, 5, 6, 8, 17, 32}) {
        for (const std::string align : {"false", "true"}) {
            const std::string command =
                "bobtoolz.polygon sides=" + std::to_string(sides) + " align_top=" + align;
            CAPTURE(command);
            open_selected(editor, map_text({block}));
            editor.run(command);
            CHECK(editor.brush(0).faces().size() == sides + 2U);
            CHECK(block.contains(editor.bounds()));
            CHECK(near(facing(editor.brush(0), {0, 1, 0}).plane().normal, Vec3(0, 1, 0)) ==
                  (align == "true"));
            const double prism = total_volume(editor);

            editor.run("edit.undo");
            editor.run(command + " shape=inverse");
            CHECK(total_volume(editor) + prism == Approx(256.0 * 256 * 64));
            CHECK(overlapping(editor) == 0);

            open_selected(editor, map_text({block}));
            editor.run(command + " shape=ring border=32");
            CHECK(editor.ids(Kind::brush).size() == static_cast<std::size_t>(sides));
            const double apothem = std::sqrt(prism / 64 / sides / std::tan(std::numbers::pi / sides));
            CHECK(total_volume(editor) == Approx(prism * (1 - std::pow(1 - 32 / apothem, 2))).epsilon(0.03));
            CHECK(overlapping(editor) == 0);
        }
    }
}

TEST_CASE("a polygon keeps its sides in a small brush, and refuses a border that does not fit") {
    TestMapper editor;
    open_selected(editor, map_text({{{0, 0, 0}, {16, 24, 8}}}));
    CHECK_THAT(failure_of(editor.attempt("bobtoolz.polygon shape=ring border=9")), Contains("too wide"));
    editor.run("bobtoolz.polygon sides=32");
    CHECK(editor.brush(0).faces().size() == 34);
    CHECK(editor.brush(0).faces()[0].surface->texture == Name("wall"));
}

TEST_CASE("stairs climb in each direction, with their own risers") {
    TestMapper editor;
    for (const auto& [name, ahead] : {std::pair{"north", Vec3(0, 1, 0)},
                                      {"east", Vec3(1, 0, 0)},
                                      {"south", Vec3(0, -1, 0)},
                                      {"west", Vec3(-1, 0, 0)}}) {
        open_selected(editor, map_text({block}));
        editor.run(std::string("bobtoolz.stairs step=16 texture=tread riser=front direction=") + name);
        REQUIRE(editor.ids(Kind::brush).size() == 4);
        CHECK(editor.bounds() == block);
        for (int step = 0; step < 4; ++step) {
            const Brush& brush = editor.brush(step);
            CHECK(brush.bounds().max.z == 16 * (step + 1));
            CHECK(facing(brush, -ahead).plane().distance == 128 - 64 * step);
            CHECK(facing(brush, -ahead).surface->texture == Name("front"));
            CHECK(facing(brush, {0, 0, 1}).surface->texture == Name("tread"));
        }
    }
}

TEST_CASE("stairs can be wedges, wind round a corner, and be detail") {
    TestMapper editor;
    open_selected(editor, map_text({block}));
    CHECK_THAT(failure_of(editor.attempt("bobtoolz.stairs step=10")), Contains("do not divide"));
    editor.run("bobtoolz.stairs style=wedge detail=true");
    CHECK(total_volume(editor) == Approx(8 * 256 * 32 * 8 / 2.0));
    CHECK(editor.brush(7).faces()[0].surface->flags.value().contents == 1 << 27);

    for (const auto& [style, pivot] : {std::pair{"corner_left", -128.0}, {"corner_right", 128.0}}) {
        open_selected(editor, map_text({{block.min, {128, 128, 40}}}));
        editor.run(std::string("bobtoolz.stairs style=") + style);
        double area = 0;
        for (int step = 0; step < 5; ++step) {
            CHECK(has_corner_at(editor.brush(step), {pivot, -128, 8 * (step + 1)}));
            area += volume_of(editor.brush(step)) / (8 * (step + 1));
        }
        CHECK(area == Approx(256 * 256));
        CHECK(overlapping(editor) == 0);
    }
}

TEST_CASE("doors are two teamed halves with fitted fronts") {
    TestMapper editor;
    open_selected(editor, map_text({{{0, 0, 0}, {8, 96, 112}}, {{200, 0, 0}, {296, 8, 112}}}));
    editor.run("bobtoolz.doors texture=front trim=edge fit_trim=height");
    const std::vector<ObjectId> doors = of_class(editor, "func_door");
    REQUIRE(doors.size() == 4);
    const char* angles[] = {"270", "90", "180", "0"};
    for (std::size_t index = 0; index < 4; ++index) {
        CHECK(value_of(editor, doors[index], "angle") == angles[index]);
        CHECK(value_of(editor, doors[index], "team") == (index < 2 ? "door_1" : "door_2"));
        CHECK(editor.document().at(editor.ids(Kind::brush)[index]).placement.entity == doors[index]);
    }
    const Brush& leaf = editor.brush(1);
    CHECK(leaf.bounds() == Bounds{{0, 48, 0}, {8, 96, 112}});
    const auto texels = [&](const Vec3& direction, const char* texture) {
        const Face& face = facing(leaf, direction);
        CHECK(face.surface->texture == Name(texture));
        const auto [s, t] = texture_map(*face.surface, face.plane(), Vec2(64));
        const Vec4 diagonal(leaf.bounds().size(), 0);
        return abs(Vec2(dot(s, diagonal), dot(t, diagonal)));
    };
    CHECK(near(texels({1, 0, 0}, "front"), Vec2(64, 64), 0.01)); // A missing image counts as 64 by 64.
    CHECK(near(texels({0, 1, 0}, "edge"), Vec2(16, 64), 0.01));
}

TEST_CASE("a pit screams, takes power-ups, kills and keeps items out") {
    TestMapper editor("quake3");
    open_selected(editor, map_text({block}));
    CHECK_THAT(failure_of(editor.attempt("bobtoolz.pit")), Contains("196"));
    const Bounds pit{{0, 0, -256}, {128, 128, 0}};
    open_selected(editor, map_text({pit}));
    editor.run("bobtoolz.pit");
    const std::vector<ObjectId> triggers = of_class(editor, "trigger_multiple");
    REQUIRE(triggers.size() == 2);
    CHECK(value_of(editor, triggers[0], "target") ==
          value_of(editor, of_class(editor, "target_speaker").at(0), "targetname"));
    CHECK(value_of(editor, triggers[1], "target") ==
          value_of(editor, of_class(editor, "target_remove_powerups").at(0), "targetname"));
    CHECK(value_of(editor, of_class(editor, "trigger_hurt").at(0), "dmg") == "9999");
    CHECK(editor.brush(0).bounds().min.z > editor.brush(1).bounds().max.z);
    CHECK(editor.brush(1).bounds().min.z == editor.brush(2).bounds().max.z);
    CHECK(editor.brush(2).bounds().min == pit.min);
    CHECK(editor.brush(3).bounds() == pit);
    CHECK(editor.brush(3).faces()[0].surface->texture == Name("common/nodrop"));
}

TEST_CASE("cleanup removes idle planes and invalid brushes, and no other byte") {
    std::string cluttered = box_text(block);
    cluttered.insert(cluttered.size() - 2, face_text({0, 0, 64}, {0, 8, 64}, {8, 8, 64}, "repeated") +
                                               face_text({0, 0, 99}, {0, 8, 99}, {8, 8, 99}, "far") +
                                               face_text({0, 0, 0}, {1, 1, 1}, {2, 2, 2}, "line"));
    const std::string open = "{\n" + face_text({0, 0, 0}, {0, 8, 0}, {8, 8, 0}, "alone") + "}\n";
    const std::string sound = "// mine\n" + box_text({{200, 0, 0}, {264, 64, 64}});
    TestMapper editor;
    editor.open_text(world_text(cluttered + open + sound));
    editor.run("bobtoolz.cleanup");
    REQUIRE(editor.ids(Kind::brush).size() == 2);
    CHECK(editor.brush(0).faces().size() == 6);
    CHECK(editor.brush(0).bounds() == block);
    CHECK_THAT(editor.saved_text(), Contains(sound));
    CHECK_THAT(editor.messages.text, Contains("Planes removed: 3. Invalid brushes removed: 1."));
}

TEST_CASE("caulk covers selected brushes, patches and faces with the game's texture") {
    TestMapper editor;
    open_selected(editor, world_text(box_text(block) + patch_text(0, 0, 3, 3)));
    editor.run("bobtoolz.caulk");
    CHECK_THAT(editor.saved_text(), !Contains("wall"));
    CHECK(only_patch(editor).surface->texture == Name("common/caulk"));

    TestMapper half_life("halflife");
    half_life.run("brush.box min=0,0,0 max=8,8,8");
    half_life.run("texture.apply name=wall");
    half_life.run("select.faces faces=2 ids=" + std::to_string(half_life.ids(Kind::brush).at(0)));
    half_life.run("bobtoolz.caulk");
    CHECK(half_life.brush(0).faces()[2].surface->texture == Name("NULL"));
    CHECK(half_life.brush(0).faces()[3].surface->texture == Name("wall"));
}

TEST_CASE("resetting textures changes only what is asked, and keeps the selection") {
    TestMapper editor;
    const std::string original =
        world_text(box_text(block, "old") + box_text({{200, 0, 0}, {264, 64, 64}}, "other"));
    editor.open_text(original);
    editor.run("select.objects ids=" + std::to_string(editor.ids(Kind::brush)[1]));
    const Selection selection = editor.selection();
    editor.run("bobtoolz.reset_textures in=map find=OL? texture=new scale_t=2 shift_s=5");
    for (const Face& face : editor.brush(0).faces()) {
        CHECK(face.surface->texture == Name("new"));
        CHECK(face.surface->scale == Vec2(0.5, 2));
        CHECK(face.surface->shift == Vec2(5, 0));
    }
    CHECK(editor.selection().objects == selection.objects);
    editor.run("edit.undo");
    CHECK(editor.saved_text() == original);

    editor.run("bobtoolz.reset_textures rotation=30");
    CHECK(editor.brush(0).faces()[0].surface->rotation == 0);
    CHECK(editor.brush(1).faces()[0].surface->rotation == 30);
    CHECK(editor.brush(1).faces()[0].surface->texture == Name("other"));
}

TEST_CASE("intersect finds brushes that overlap or repeat, but not those that touch") {
    const auto cube = [](double x) { return Bounds{{x, 0, 0}, {x + 64, 64, 64}}; };
    TestMapper editor;
    editor.open_text(map_text({cube(0), cube(64), cube(200), cube(232), cube(400), cube(400), cube(400)}));
    const std::vector<ObjectId> ids = editor.ids(Kind::brush);
    CHECK(overlapping(editor) == 5);
    CHECK(!editor.selection().objects.contains(ids[1]));
    CHECK(overlapping(editor, "duplicates=true") == 2);
    CHECK(!editor.selection().objects.contains(ids[4]));
    editor.run("brush.detail");
    CHECK(overlapping(editor, "in=selection") == 2);
    CHECK(overlapping(editor, "detail=false") == 2);
    CHECK(editor.selection().objects.contains(ids[2]));
}

TEST_CASE("turning an edge swaps the diagonal, and turning it again restores it") {
    const Vec3 a(0, 0, 16), b(0, 64, 40), c(64, 64, 24), d(64, 0, 56);
    TestMapper editor;
    open_selected(editor, world_text(terrain_text({a, b, c}, "grass") + terrain_text({a, c, d}, "rock")));
    const double before = total_volume(editor);
    editor.run("bobtoolz.turn_edge");
    for (const std::size_t index : {0U, 1U}) {
        CHECK(has_corner_at(editor.brush(index), b));
        CHECK(has_corner_at(editor.brush(index), d));
        CHECK(has_corner_at(editor.brush(index), a) != has_corner_at(editor.brush(index), c));
        CHECK(facing(editor.brush(index), {0, 0, 1}).surface->texture == Name(index == 0 ? "grass" : "rock"));
    }
    editor.run("bobtoolz.turn_edge");
    CHECK(total_volume(editor) == Approx(before));

    open_selected(editor,
                  world_text(terrain_text({a, b, c}, "grass") + terrain_text({a, c, {200, 150, 8}}, "rock")));
    CHECK_THAT(failure_of(editor.attempt("bobtoolz.turn_edge")), Contains("convex"));
    open_selected(editor, map_text({block}));
    CHECK_THAT(failure_of(editor.attempt("bobtoolz.turn_edge")), Contains("two triangular"));
}

TEST_CASE("a patch splits into its pieces") {
    TestMapper editor;
    open_selected(editor, world_text(patch_text(0, 0, 7, 5)));
    const Patch whole = only_patch(editor);
    editor.run("bobtoolz.split_patch");
    const std::vector<ObjectId> ids = editor.ids(Kind::patch);
    REQUIRE(ids.size() == 6);
    for (std::size_t index = 0; index < 6; ++index) {
        const Patch& piece = *editor.document().at(ids[index]).patch();
        for (std::size_t point = 0; point < 9; ++point)
            CHECK(piece.points.at(point) == whole.at(index / 2 * 2 + point / 3, index % 2 * 2 + point % 3));
    }
}

TEST_CASE("patches merge along any edge, however the second one's grid lies") {
    TestMapper editor;
    for (const auto& [left, top] : {std::pair{4, 2}, {0, 2}, {2, 4}, {2, 0}}) {
        editor.open_text(
            world_text(patch_text(std::min(left, 2), std::min(top, 2), left == 2 ? 3 : 5, top == 2 ? 3 : 5)));
        const Patch whole = only_patch(editor);
        for (const char* change : {"patch.transpose", "patch.invert", "select.none"}) {
            editor.open_text(world_text(patch_text(2, 2, 3, 3) + patch_text(left, top, 3, 3)));
            editor.run("select.objects ids=" + std::to_string(editor.ids(Kind::patch)[1]));
            editor.run(change);
            editor.run("select.all");
            editor.run("bobtoolz.merge_patches");
            CHECK(only_patch(editor).width == whole.width);
            CHECK(only_patch(editor).points == whole.points);
        }
    }
    open_selected(editor, world_text(patch_text(0, 0, 3, 3) + patch_text(4, 0, 3, 3)));
    CHECK_THAT(failure_of(editor.attempt("bobtoolz.merge_patches")), Contains("share no edge"));
    open_selected(editor, world_text(patch_text(0, 0, 31, 3) + patch_text(30, 0, 3, 3)));
    CHECK_THAT(failure_of(editor.attempt("bobtoolz.merge_patches")), Contains("at most 31"));
}

TEST_CASE("the planter plants on the ground under the sky, as its file says") {
    TempFolder folder;
    TestMapper editor;
    editor.open_text(world_text(box_text(block, "sandbox/floor") +
                                box_text({{-128, -128, 200}, {128, 128, 208}}, "common/caulk")));
    editor.run("bobtoolz.load_planting" +
               path_argument(folder.write("trees.txt",
                                          "\xEF\xBB\xBF// Oaks\r\nENTITY misc_model\r\nmodel trees\\a.md3\r\n"
                                          "model \"trees/b.md3\"\r\noffset -4 // Sunk\r\npitch 5 10\r\n"
                                          "yaw 20 30\r\nscale 2 3\r\nlink oak\r\n")));
    editor.run("bobtoolz.plant");
    editor.click(top_view, {32, 48, 0});
    editor.look({0, -100, 150}, {0, 0, 64});
    editor.click(camera_view, {-40, 10, 64});
    const std::vector<ObjectId> trees = of_class(editor, "misc_model");
    REQUIRE(trees.size() == 2);
    CHECK(value_of(editor, trees[0], "origin") == "32 48 60");
    CHECK(value_of(editor, trees[1], "origin") == "-40 10 60");
    CHECK(value_of(editor, trees[0], "target") == "oak_2");
    CHECK(value_of(editor, trees[1], "targetname") == "oak_2");
    for (const ObjectId tree : trees) {
        CHECK(matches_wildcard("trees/?.md3", value_of(editor, tree, "model")));
        CHECK(
            Bounds{{5, 20, 0}, {10, 30, 0}}.contains(parse_vector(value_of(editor, tree, "angles")).value()));
        CHECK(parse_number(value_of(editor, tree, "modelscale")).value() == Approx(2.5).margin(0.5));
    }
    editor.run("edit.undo");
    editor.click(top_view, {0, 0, 0});
    editor.click(top_view, {200, 200, 0});
    CHECK(of_class(editor, "misc_model").size() == 2);
    CHECK_THAT(editor.messages.text, Contains("no ground"));
    CHECK_THAT(failure_of(editor.attempt("bobtoolz.load_planting" +
                                         path_argument(folder.write("bad.txt", "\nyaw a b")))),
               Contains("bad.txt:2"));
}

TEST_CASE("dropped entities fall through triggers and rest on the ground") {
    TestMapper editor;
    open_selected(editor,
                  world_text(box_text(block) + box_text({{-64, -64, 100}, {64, 64, 120}}, "common/trigger")) +
                      entity_text({"classname", "info_player_start", "origin", "0 0 300"}) +
                      entity_text({"classname", "misc_model", "model", "a.md3", "origin", "8 8 300"}) +
                      entity_text({"classname", "light", "origin", "900 0 300"}));
    editor.run("bobtoolz.planting offset=-6");
    for (int time = 0; time < 2; ++time) {
        editor.run("bobtoolz.drop");
        CHECK(value_of(editor, of_class(editor, "info_player_start").at(0), "origin") == "0 0 88");
        CHECK(value_of(editor, of_class(editor, "misc_model").at(0), "origin") == "8 8 58");
        CHECK(value_of(editor, of_class(editor, "light").at(0), "origin") == "900 0 300");
    }
}

TEST_CASE("a game gets only the parts that suit it") {
    TestMapper quake("quake");
    quake.run("brush.box min=0,0,0 max=64,64,256");
    CHECK(!quake.attempt("bobtoolz.pit"));
    quake.run("bobtoolz.stairs step=64 detail=true");
    CHECK(of_class(quake, "func_detail").size() == 1);
}
