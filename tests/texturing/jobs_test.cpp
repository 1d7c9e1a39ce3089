// Whole jobs, done with the mouse and the keys.
#include "geometry/patch_editing.hpp"
#include "texturing/texels.hpp"

using namespace bw;
using namespace bw::test;

TEST_CASE("a brush becomes a pipe that is bent, thickened and capped") {
    TestMapper mapper;
    const std::string empty = mapper.saved_text();
    mapper.drag(top_view, {-32, -32, 0}, {32, 32, 0});
    mapper.run("selection.fit min=-32,-32,0 max=32,32,256");
    mapper.run("patch.cylinder");
    const ObjectId id = first_selected(mapper);
    const auto pipe = [&]() -> const Patch& { return *mapper.document().patch(id); };
    CHECK(pipe().bounds() == Bounds{{-32, -32, 0}, {32, 32, 256}});

    const ControlPoint before = surface_point(pipe(), {1.3, 0.25});
    mapper.press("Ctrl+Insert");
    CHECK(pipe().height == 5);
    CHECK(near(surface_point(pipe(), {1.3, 0.5}).position, before.position));

    // The seam's two control points lie on each other, and go together.
    mapper.press("V");
    mapper.look({200, 20, 230}, {32, 0, 256});
    mapper.drag(camera_view, {32, 0, 256}, {32, 0, 288}, alt);
    CHECK(pipe().at(0, 4).position != Vec3(32, 0, 256));
    CHECK(pipe().at(0, 4).position == pipe().at(8, 4).position);
    mapper.press("Ctrl+Z");

    // A box round the top ring takes all of it.
    mapper.drag(front_view, {-60, 0, 240}, {60, 0, 268}, shift);
    mapper.drag(front_view, {32, 0, 256}, {96, 0, 256});
    for (std::size_t column = 0; column < 9; ++column)
        CHECK(pipe().at(column, 4).position == pipe().at(column, 0).position + Vec3(64, 0, 256));
    mapper.press("Q");

    mapper.press("Ctrl+N");
    CHECK(pipe().at(0, 0).uv.y * 128 == Approx(patch_extent(pipe()).y));
    CHECK(patch_extent(pipe()).y > 270);

    mapper.press("Shift+C");
    CHECK(mapper.ids(Kind::patch).size() == 3);
    const double solid = closed_volume(mapper);
    CHECK(solid == Approx(64.0 * 64 * 256 * 5 / 6).epsilon(0.01));
    mapper.press("Ctrl+Z");
    mapper.press("Ctrl+T");
    CHECK(mapper.ids(Kind::patch).size() == 4);
    CHECK(closed_volume(mapper) > solid / 4);
    CHECK(closed_volume(mapper) < solid * 0.6);

    while (mapper.undo()) {
    }
    CHECK(mapper.saved_text() == empty);
}

TEST_CASE("trim is aligned on one face and carried round two corners") {
    TestMapper mapper;
    use_format(mapper, GENERATE(from_range(quake3_formats)));
    constexpr Vec2 size{256, 64};
    // Seen from the south-east: a wall, a rounded corner, a second wall, and a step in that.
    const FaceId first{add_box(mapper, {{-120, 0, 8}, {0, 64, 32}}), south};
    add_box(mapper, {{0, 0, 8}, {64, 64, 32}});
    mapper.run("patch.bevel");
    mapper.run("selection.rotate degrees=-90");
    const ObjectId corner = first_selected(mapper);
    const FaceId second{add_box(mapper, {{0, 64, 8}, {64, 160, 32}}), east};
    const FaceId step{add_box(mapper, {{0, 160, 8}, {120, 200, 32}}), south};
    mapper.press("Alt+D");
    mapper.look({200, -200, 20}, {20, 40, 20});

    mapper.click(camera_view, {-60, 0, 20}, ctrl);
    mapper.run("texture.apply name=sandbox/trim");
    mapper.run("texture.fit repeats=0,1 proportional=true");
    mapper.press("Shift+Right");
    CHECK(same_texel(texel_at(mapper, first, {-117, 0, 32}), Vec2(0), size));
    mapper.press("Esc");

    mapper.click(camera_view, {-60, 0, 20}, {}, Button::middle);
    const std::size_t steps = mapper.history().done();
    const bool one_stroke = GENERATE(true, false);
    if (one_stroke) {
        mapper.hold(camera_view, {-60, 0, 20}, {100, 160, 20}, ctrl, Button::middle);
        CHECK(surface_of(mapper.shown().document, step).texture == Name("sandbox/trim"));
        CHECK(mapper.history().done() == steps);
        mapper.release();
    } else {
        for (const Vec3& place : {Vec3(48, 16, 20), Vec3(64, 100, 20), Vec3(100, 160, 20)})
            mapper.click(camera_view, place, ctrl, Button::middle);
    }
    CHECK(mapper.history().done() == steps + (one_stroke ? 1 : 3));

    const auto check_seams = [&](const Transform& moved) {
        int seam_points = 0;
        for (const ControlPoint& point : mapper.document().patch(corner)->points) {
            const Vec2 place = moved.inverse()(point.position);
            if (place == Vec2(0, 0) || place == Vec2(64, 64)) {
                CHECK(same_texel(point.uv * size,
                                 texel_at(mapper, place.x == 0 ? first : second, point.position), size));
                ++seam_points;
            }
        }
        CHECK(seam_points == 6);
        for (const double z : {8, 32})
            CHECK(same_texel(texel_at(mapper, second, moved({64, 160, z})),
                             texel_at(mapper, step, moved({64, 160, z})), size));
    };
    check_seams({});
    const Vec2 run = texel_at(mapper, step, {120, 160, 8}) - texel_at(mapper, step, {64, 160, 32});
    CHECK(near(run, Vec2(56 / 0.375, 64), 1e-3)); // The same density, still running to the right.
    CHECK(surface_of(mapper.document(), step).flags->contents == 1 << 27);
    CHECK(surface_of(mapper.document(), second).flags->contents == 0);

    mapper.run("select.all");
    mapper.run("selection.rotate degrees=90 about=0,0,0");
    mapper.run("selection.flip axis=x about=0,0,0");
    const Transform moved =
        Transform::scaling({-1, 1, 1}, Vec3(0)) * Transform::rotation({0, 0, 1}, 90, Vec3(0));
    check_seams(moved);
    const Vec2 texel = texel_at(mapper, step, moved({100, 160, 20}));
    mapper.open_text(mapper.saved_text());
    CHECK(near(texel_at(mapper, {mapper.ids(Kind::brush).back(), south}, moved({100, 160, 20})), texel));
}

TEST_CASE("in TrenchBroom's controls the arrows move objects, but a face's texture") {
    TestMapper mapper;
    mapper.options.controls = Controls::trenchbroom;
    const FaceId face{add_box(mapper, {Vec3(0), Vec3(64)}), south};
    mapper.press("Right");
    CHECK(mapper.bounds().min.x == 8);

    mapper.look({40, -200, 32}, {40, 0, 32});
    mapper.click(camera_view, {40, 0, 32}, shift);
    const Vec2 texel = texel_at(mapper, face, {40, 0, 32});
    mapper.press("Right");
    CHECK(texel_at(mapper, face, {44, 0, 32}) == texel);
    CHECK(mapper.bounds().min.x == 8);
    mapper.press("Ctrl+P");
    CHECK(mapper.ids(Kind::patch).size() == 1);
}

TEST_CASE("every texture command leaves a whole level readable, and undoes to the byte") {
    TestMapper mapper;
    mapper.open("maps/sample.map");
    const std::string original = mapper.saved_text();
    const std::size_t brushes = mapper.ids(Kind::brush).size(), patches = mapper.ids(Kind::patch).size();
    mapper.run("select.all");
    mapper.run("texture.pick");
    for (const Command& command : mapper.commands().all()) {
        const CommandInfo& info = command.info;
        if (!info.id.starts_with("texture.") || !command.edit || info.title.ends_with("..."))
            continue;
        INFO(info.id);
        mapper.run(info.id);
        const Document reread = must(read_map(mapper.game(), mapper.saved_text(), "test.map", mapper.log()));
        CHECK(ids_of(reread, Kind::brush).size() == brushes);
        CHECK(ids_of(reread, Kind::patch).size() == patches);
    }
    CHECK(mapper.history().done() >= 20);
    while (mapper.undo()) {
    }
    CHECK(mapper.saved_text() == original);
}
