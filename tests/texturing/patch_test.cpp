#include "geometry/patch_editing.hpp"
#include "texturing/texels.hpp"

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

const Bounds block{{0, 0, 0}, {128, 64, 256}};
constexpr double block_volume = 128 * 64 * 256;

const Patch& selected_patch(const Workspace& workspace) {
    return *workspace.document().patch(first_selected(workspace));
}

Patch random_patch(Dice& dice) {
    Patch patch;
    patch.width = static_cast<std::uint32_t>(dice.whole(1, 4) * 2 + 1);
    patch.height = static_cast<std::uint32_t>(dice.whole(1, 4) * 2 + 1);
    for (std::uint32_t i = 0; i < patch.width * patch.height; ++i)
        patch.points.push_back({dice.point(512), dice.point(8)});
    return patch;
}

} // namespace

TEST_CASE("a round shape fills its brush and faces outward, along every axis") {
    const std::string shape = GENERATE("cylinder", "cone", "sphere", "bevel", "end_cap");
    const std::size_t view = GENERATE(top_view, front_view, side_view);
    INFO(shape << " in view " << view);
    TestEditor editor;
    add_box(editor, block);
    editor.active_view_index = view;
    editor.run("patch." + shape);

    CHECK(editor.ids(Kind::brush).empty());
    const Patch& patch = selected_patch(editor);
    CHECK(patch.bounds() == block);
    const int axis = editor.active_view().depth_axis();
    for (const Vec3& point : row_points(patch, 0))
        CHECK(point[axis] == patch.at(0, 0).position[axis]);
    const Vec3 inside = shape == "bevel" ? block.min : block.center();
    for (std::size_t column = 0; column + 1 < patch.width; ++column)
        CHECK(dot(cell_area_vector(patch, column, 0), patch.at(column, 1).position - inside) > 0);

    const std::vector<ControlPoint> points = patch.points;
    editor.open_text(editor.saved_text());
    CHECK(editor.document().patch(editor.ids(Kind::patch).at(0))->points == points);
}

TEST_CASE("a plane faces the view, with its texture upright at the default scale") {
    TestEditor editor;
    add_box(editor, block);
    editor.active_view_index = front_view;
    editor.run("patch.plane columns=5 rows=3");
    const Patch& plane = selected_patch(editor);
    CHECK(plane.width == 5);
    CHECK(normalize(patch_area_vector(plane)) == Vec3(0, -1, 0));
    CHECK(plane.at(0, 2) == ControlPoint{{0, 32, 256}, {0, 0}});
    CHECK(plane.at(4, 0) == ControlPoint{{128, 32, 0}, {1, 2}});

    editor.run("edit.undo");
    CHECK_THAT(failure_of(editor.attempt("patch.plane rows=4")), Contains("odd"));
    CHECK_THAT(failure_of(editor.attempt("patch.plane rows=33")), Contains("at most 31"));
}

TEST_CASE("a format without patches refuses them by name") {
    TestEditor editor;
    use_format(editor, "quake2");
    add_box(editor, block);
    for (const char* line : {"patch.cylinder", "patch.plane", "patch.from_faces"})
        CHECK_THAT(failure_of(editor.attempt(line)), Contains("Quake 2 map cannot hold patches"));
}

TEST_CASE("patches made from faces cover them and keep their texture") {
    TestEditor editor;
    use_format(editor, GENERATE(from_range(quake3_formats)));
    const ObjectId id = add_box(editor, {Vec3(-64), Vec3(64)});
    editor.run("brush.prism sides=7");
    editor.run("texture.set rotation=30 shift_s=5");
    const Ref<Brush> brush = editor.document().brush(id);
    editor.run("patch.from_faces remove=true");

    CHECK(editor.ids(Kind::brush).empty());
    CHECK(editor.ids(Kind::patch).size() == 7 + 2 * 3);
    CHECK(closed_volume(editor) > 0);
    for (const ObjectId patch : editor.ids(Kind::patch)) {
        const ControlPoint point = surface_point(*editor.document().patch(patch), {0.3, 0.4});
        std::size_t faces = 0;
        for (std::uint32_t face = 0; face < brush->faces().size(); ++face) {
            const Skin skin = face_skin(*brush, face, Vec2(256));
            if (std::abs(skin.plane.height_of(point.position)) < 1e-3) {
                CHECK(near(texel_at(skin, point.position), point.uv * 256.0, 1e-3));
                ++faces;
            }
        }
        CHECK(faces == 1);
    }
}

TEST_CASE("splitting a piece keeps the surface and its texture, and joining undoes it") {
    Dice dice(11);
    for (int round = 0; round < 100; ++round) {
        const Patch patch = random_patch(dice);
        const int piece = dice.whole(0, static_cast<int>(column_pieces(patch)) - 1);
        const Patch split = with_piece_split(patch, piece);
        REQUIRE(split.valid());
        for (int sample = 0; sample < 10; ++sample) {
            const Vec2 place{dice.real(0, column_pieces(patch)), dice.real(0, (patch.height - 1) / 2.0)};
            const ControlPoint before = surface_point(patch, place);
            const ControlPoint after =
                surface_point(split, {place.x + std::clamp(place.x - piece, 0.0, 1.0), place.y});
            CHECK(near(before.position, after.position, 1e-8));
            CHECK(near(before.uv, after.uv, 1e-8));
        }
        CHECK(easiest_join(split) == static_cast<std::uint32_t>(piece));
        CHECK(coincide(row_points(with_pieces_joined(split, piece), 1), row_points(patch, 1)));
    }
}

TEST_CASE("rows and columns come and go within the game's limits") {
    TestEditor editor;
    add_box(editor, block);
    editor.run("patch.bevel");
    const std::string original = editor.saved_text();
    CHECK_THAT(failure_of(editor.attempt("patch.delete_rows")), Contains("at least three"));
    CHECK_THAT(failure_of(editor.attempt("patch.insert piece=1")), Contains("0 to 0"));
    editor.run("patch.insert_rows");
    CHECK(selected_patch(editor).height == 5);
    CHECK(selected_patch(editor).width == 3);
    editor.run("patch.delete_rows");
    CHECK(editor.saved_text() == original);
    for (int i = 0; i < 14; ++i)
        editor.run("patch.insert_columns");
    CHECK_THAT(failure_of(editor.attempt("patch.insert_columns")), Contains("at most 31"));
}

TEST_CASE("redisperse straightens pieces, and smooth takes out the creases between them") {
    TestEditor editor;
    add_box(editor, block);
    editor.run("patch.cylinder");
    const std::vector<ControlPoint> round = selected_patch(editor).points;
    editor.run("vertex.move points=128,32,0;64,64,0 by=16,16,0");
    editor.run("patch.smooth_columns");
    const Patch& smooth = selected_patch(editor);
    for (std::size_t i = 0; i < round.size(); ++i)
        CHECK(smooth.points[i].position == round[i].position);

    editor.run("patch.redisperse_columns");
    CHECK(selected_patch(editor).at(1, 0).position == Vec3(96, 48, 0));
}

TEST_CASE("invert shows the other side, and transpose the same one") {
    TestEditor editor;
    add_box(editor, block);
    editor.run("patch.plane columns=5 axis=z");
    const Vec3 area = patch_area_vector(selected_patch(editor));
    editor.run("patch.transpose");
    CHECK(selected_patch(editor).height == 5);
    CHECK(patch_area_vector(selected_patch(editor)) == area);
    editor.run("patch.invert");
    CHECK(patch_area_vector(selected_patch(editor)) == -area);
    editor.run("patch.invert lines=rows");
    CHECK(patch_area_vector(selected_patch(editor)) == area);
}

TEST_CASE("caps close cylinders and cones, however their grids run") {
    const bool transposed = GENERATE(false, true), hollow = GENERATE(false, true),
               cone = GENERATE(false, true);
    TestEditor editor;
    add_box(editor, block);
    editor.run(cone ? "patch.cone" : "patch.cylinder");
    if (transposed)
        editor.run("patch.transpose");
    if (hollow)
        editor.run("patch.invert");
    editor.run("patch.cap");
    CHECK(editor.selection().objects.size() == (cone ? 2 : 3));
    // A parabola fills five sixths of its box.
    CHECK(closed_volume(editor) ==
          Approx(block_volume * 5 / 6 / (cone ? 3 : 1) * (hollow ? -1 : 1)).epsilon(0.01));
}

TEST_CASE("a cap fills the side of an open curve that lies behind it") {
    const std::string shape = GENERATE("bevel", "end_cap");
    const bool hollow = GENERATE(false, true), by_name = GENERATE(false, true);
    INFO(shape << hollow << by_name);
    TestEditor editor;
    add_box(editor, block);
    editor.run("patch." + shape);
    editor.run("patch.insert_columns");
    if (hollow && !by_name)
        editor.run("patch.invert");
    editor.run("patch.cap kind=" + (!by_name ? "auto" : hollow ? "inverted_" + shape : shape));

    std::map<double, double> areas; // By height.
    const std::vector<ObjectId> ids = editor.ids(Kind::patch);
    for (const ObjectId id : std::span(ids).subspan(1)) {
        const Patch& cap = *editor.document().patch(id);
        areas[cap.points.front().position.z] += patch_area_vector(cap).z;
        CHECK(block.contains(cap.bounds()));
        for (const ControlPoint& point : cap.points)
            CHECK(near(point.uv * 128.0, Vec2(point.position.x, -point.position.y)));
    }
    const double area = 128.0 * 64 * (hollow ? 1 : 5) / 6;
    CHECK(areas.size() == 2);
    CHECK(areas[256] == Approx(area));
    CHECK(areas[0] == Approx(-area));
}

TEST_CASE("a cap that does not fit is refused") {
    const auto [shape, kind, message] = GENERATE(
        table<std::string, std::string, std::string>({{"plane", "auto", "no open, curved end"},
                                                      {"sphere", "auto", "no open, curved end"},
                                                      {"cylinder", "bevel", "closed curve"},
                                                      {"end_cap", "bevel", "does not fit"},
                                                      {"bevel", "inverted_end_cap", "five control points"}}));
    TestEditor editor;
    add_box(editor, block);
    editor.run("patch." + shape);
    CHECK_THAT(failure_of(editor.attempt("patch.cap kind=" + kind)), Contains(message));
}

TEST_CASE("thickening makes a closed shell on the grid") {
    const auto [shape, patches] = GENERATE(table<std::string, std::size_t>(
        {{"plane", 6}, {"bevel", 6}, {"end_cap", 6}, {"cylinder", 4}, {"cone", 3}, {"sphere", 2}}));
    INFO(shape);
    TestEditor editor;
    add_box(editor, block);
    editor.run("patch." + shape);
    editor.run("patch.thicken thickness=8");
    CHECK(editor.ids(Kind::patch).size() == patches);
    const double volume = closed_volume(editor);
    CHECK(volume > 0);
    if (shape == "plane")
        CHECK(volume == Approx(128 * 64 * 8));
    if (shape == "cylinder") {
        CHECK(editor.document().patch(editor.ids(Kind::patch)[1])->bounds() ==
              Bounds{{8, 8, 0}, {120, 56, 256}});
        editor.run("edit.undo");
        CHECK_THAT(failure_of(editor.attempt("patch.thicken thickness=100")), Contains("too tightly"));
    }
}

TEST_CASE("naturalize spaces the texture by length, not by control points") {
    TestEditor editor;
    add_box(editor, {{0, 0, 0}, {256, 256, 64}});
    editor.run("patch.bevel");
    editor.run("vertex.move points=256,0,32;256,256,32;0,256,32 by=0,0,16");
    editor.run("patch.naturalize");
    const Patch& patch = selected_patch(editor);
    CHECK(patch.at(2, 0).uv.x * 128 == Approx(256 * 1.623225).epsilon(1e-3)); // The parabola's length.
    for (const double place : {0.1, 0.5, 0.8}) {
        const ControlPoint point = surface_point(patch, {0.5, place});
        CHECK(point.uv.y * 128 == Approx(64 - point.position.z));
    }
}
