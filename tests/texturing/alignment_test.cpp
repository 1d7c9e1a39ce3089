#include "texturing/texels.hpp"

#include <set>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

constexpr Vec2 trim_size{256, 64};

/// The south face of a box that is 96 wide and 40 high, selected, covered in trim and seen from the front.
struct Wall : TestMapper {
    explicit Wall(const std::string& format) {
        use_format(*this, format);
        run("texture.apply name=sandbox/trim");
        face = {add_box(*this, {{16, 0, 8}, {112, 64, 48}}), south};
        run("select.faces" + arguments_for(face));
        look({64, -200, 28}, {64, 0, 28});
    }

    Vec2 texel(double x, double z) const { return texel_at(*this, face, {x, 0, z}); }
    Vec2 span() const { return texel(112, 8) - texel(16, 48); }
    TextureNumbers numbers() const { return numbers_of(skin_of(*this, face)); }

    FaceId face;
};

Skin random_face(Dice& dice, Projection projection) {
    const Ref<Brush> brush = dice.brush(dice.whole(0, 1) != 0, dice.grid_point(8, 64), projection);
    return face_skin(*brush, dice.whole(0, static_cast<int>(brush->faces().size()) - 1), trim_size);
}

Bounds texel_bounds(const Skin& skin) {
    Bounds box;
    for (const Vec2& texel : texel_outline(skin))
        box.add(Vec3(texel, 0));
    return box;
}

} // namespace

TEST_CASE("the same numbers give the same look in every projection") {
    Wall reference("quake3"), wall(GENERATE("quake3valve", "quake3bp"));
    for (Wall* each : {&reference, &wall}) {
        each->run("select.objects ids=" + std::to_string(each->face.brush));
        CHECK(summarize_skins(*each, selected_skins(*each)).numbers[4].first == 0.0);
        CHECK(!summarize_skins(*each, selected_skins(*each)).numbers[2].mixed);
        each->run("texture.set shift_s=8 scale_s=-0.25 rotation=10");
        each->run("texture.set shift_t=3 scale_t=0.5 rotation=20 relative=true");
        CHECK(each->numbers() == TextureNumbers{{8, 3}, {-0.25, 1}, 30});
    }
    for (std::uint32_t face = 0; face < 6; ++face) {
        for (const Vec3& corner : wall.brush(0).polygon(face))
            CHECK(near(texel_at(wall, {wall.face.brush, face}, corner),
                       texel_at(reference, {reference.face.brush, face}, corner), 1e-4));
    }
    CHECK_THAT(failure_of(wall.attempt("texture.set scale_s=0")), Contains("cannot be 0"));
}

TEST_CASE("numbers that are set can be read back, on any face") {
    const Projection projection = GENERATE(Projection::standard, Projection::axes, Projection::matrix);
    Dice dice(5);
    for (int round = 0; round < 100; ++round) {
        Skin skin = random_face(dice, projection);
        reset_texture(skin, 0.5, true);
        const TextureNumbers numbers{{dice.whole(-99, 99), dice.whole(-99, 99)},
                                     {dice.whole(1, 16) / 8.0, dice.whole(1, 16) / 8.0},
                                     dice.whole(0, 71) * 5.0};
        set_numbers(skin, numbers);
        CHECK(numbers_of(skin) == numbers);
    }
}

TEST_CASE("a summary tells common values from mixed ones") {
    Wall wall("quake3");
    wall.run("texture.set shift_s=4");
    wall.run("texture.flags set=detail");
    wall.run("select.all");
    const SkinSummary summary = summarize_skins(wall, selected_skins(wall));
    CHECK(summary.faces == 6);
    CHECK(summary.texture.first == Name("sandbox/trim"));
    CHECK(summary.numbers[0].mixed);
    CHECK(!summary.numbers[1].mixed);
    CHECK(summary.contents.in_any == 1U << 27);
    CHECK(summary.contents.in_all == 0);
}

TEST_CASE("fitting covers any face with whole repeats") {
    const Projection projection = GENERATE(Projection::standard, Projection::axes, Projection::matrix);
    Dice dice(6);
    for (int round = 0; round < 100; ++round) {
        Skin skin = random_face(dice, projection);
        const Vec2 repeats{dice.whole(1, 5), dice.whole(1, 5)};
        for (const int axis : {0, 1})
            fit_texture(skin, axis, repeats[axis]);
        const Bounds box = texel_bounds(skin);
        CHECK(near(Vec2(box.size()), repeats * trim_size, 1e-3));
        CHECK(same_texel(box.min, Vec2(0), trim_size));
    }
}

TEST_CASE("fit takes a slice of a sheet, one direction, or the nearest count") {
    Wall wall(GENERATE(from_range(quake3_formats)));
    wall.run("texture.set shift_t=30"); // The middle of the face is now in the third quarter of the sheet.
    wall.run("texture.fit repeats=0,0.25");
    CHECK(near(wall.span(), Vec2(192, 16), 1e-4));
    CHECK(same_texel(wall.texel(16, 48), {32, 32}, trim_size));

    wall.run("texture.fit repeats=0,1 proportional=true");
    CHECK(near(wall.numbers().scale, Vec2(0.625)));

    wall.run("texture.set scale_s=0.18 scale_t=2");
    wall.run("texture.fit_nearest");
    CHECK(near(wall.span(), Vec2(512, 64.0 / 3), 1e-4));
    CHECK_THAT(failure_of(wall.attempt("texture.fit repeats=-1,1")), Contains("repeats"));
}

TEST_CASE("justify, flip and reset") {
    Wall wall(GENERATE(from_range(quake3_formats)));
    const std::string fresh = wall.saved_text();
    wall.run("texture.justify_left");
    wall.run("texture.justify_top");
    CHECK(same_texel(wall.texel(16, 48), Vec2(0), trim_size));
    wall.run("texture.justify_right");
    wall.run("texture.justify_bottom");
    CHECK(same_texel(wall.texel(112, 8), Vec2(0), trim_size));
    wall.run("texture.justify_center");
    CHECK(same_texel(wall.texel(64, 28), trim_size / 2.0, trim_size));
    CHECK(near(wall.span(), Vec2(192, 80)));

    const Vec2 corner = wall.texel(16, 48);
    wall.run("texture.flip_s");
    CHECK(same_texel(wall.texel(112, 48), corner, trim_size));
    CHECK(wall.numbers().scale == Vec2(-0.5, 0.5));
    wall.run("texture.flip_t");
    CHECK(same_texel(wall.texel(112, 8), corner, trim_size));

    wall.run("texture.reset");
    CHECK(wall.saved_text() == fresh);
}

TEST_CASE("aligning visits every edge of any face in turn") {
    const Projection projection = GENERATE(Projection::standard, Projection::axes, Projection::matrix);
    Dice dice(7);
    for (int round = 0; round < 50; ++round) {
        Skin skin = random_face(dice, projection);
        const std::size_t edges = skin.points().size();
        std::set<std::size_t> visited;
        for (std::size_t press = 0; press < edges; ++press) {
            align_to_next_edge(skin, round % 2 == 0);
            const std::vector<Vec2> outline = texel_outline(skin);
            for (std::size_t i = 0; i < edges; ++i) {
                if (same_texel(outline[i], Vec2(0), trim_size) &&
                    std::abs(outline[(i + 1) % edges].y - outline[i].y) < 1e-3)
                    visited.insert(i);
            }
        }
        CHECK(visited.size() == edges);
    }
}

TEST_CASE("nudges and turns follow the screen, on every side of a box") {
    Wall wall(GENERATE(from_range(quake3_formats)));
    wall.run("select.all");
    wall.run(GENERATE("texture.reset", "texture.set rotation=90", "texture.set rotation=180 scale_s=-1"));
    wall.run("texture.set scale_t=1 scale_s=" + std::string(wall.numbers().scale.x < 0 ? "-1" : "1"));
    for (std::uint32_t side = 0; side < 6; ++side) {
        const FaceId face{wall.face.brush, side};
        const Vec3 middle = wall.brush(0).face_center(side),
                   normal = wall.brush(0).faces()[side].plane().normal;
        // A floor or a ceiling is seen at a flat angle, as in a game.
        wall.look(middle + normal * 50.0 + (side >= bottom ? Vec3(0, 300, 0) : Vec3(0)), middle);
        const Vec3 right = wall.camera().right(), up = cross(normal, right);
        wall.run("select.faces" + arguments_for(face));
        INFO(side);

        const Vec2 texel = texel_at(wall, face, middle);
        wall.press("Shift+Right");
        CHECK(near(texel_at(wall, face, middle + right * 8.0), texel, 1e-4));
        wall.press("Shift+Up");
        CHECK(near(texel_at(wall, face, middle + (right + up) * 8.0), texel, 1e-4));

        const Vec2 beside = texel_at(wall, face, middle + right * 8.0);
        wall.run("texture.turn degrees=90");
        CHECK(same_texel(texel_at(wall, face, middle + up * 8.0), beside, trim_size));
        wall.press("Ctrl+Up");
        CHECK(same_texel(texel_at(wall, face, middle + up * 9.0), beside, trim_size));
    }
}

TEST_CASE("a patch takes the same adjustments as a face") {
    TestMapper editor;
    add_box(editor, {{0, 0, 0}, {128, 64, 64}});
    editor.run("patch.plane axis=y");
    editor.look({64, -200, 32}, {64, 0, 32});
    const FaceId id{first_selected(editor), 0};
    const auto corner_uv = [&](std::size_t column, std::size_t row) {
        return editor.document().patch(id.brush)->at(column, row).uv;
    };
    CHECK(numbers_of(skin_of(editor, id)) == TextureNumbers{Vec2(0), Vec2(0.5), 0});
    editor.run("texture.nudge direction=right by=64");
    CHECK(corner_uv(0, 2) == Vec2(-0.25, 0));
    editor.run("texture.fit repeats=2,3");
    CHECK(corner_uv(0, 2) == Vec2(0));
    CHECK(corner_uv(2, 0) == Vec2(2, 3));
    editor.run("texture.set shift_s=16 scale_s=1 scale_t=2 rotation=90");
    CHECK(numbers_of(skin_of(editor, id)) == TextureNumbers{{16, 0}, {1, 2}, 90});
    editor.run("texture.align");
    CHECK(numbers_of(skin_of(editor, id)).rotation == 180);
    editor.run("texture.reset");
    CHECK(corner_uv(2, 0) == Vec2(1, 0.5));
}

TEST_CASE("a dragged texture snaps to the face's corners, or else to whole texels") {
    const std::vector<Vec2> corners{{10.5, 20}, {100, 20}, {100, 50.25}};
    CHECK(snapped_shift(corners, trim_size, {-9, 12.1}, 3) == Vec2(-10.5, 13.75));
    CHECK(snapped_shift(corners, trim_size, {30.4, 2.7}, 3) == Vec2(30, 3));
}
