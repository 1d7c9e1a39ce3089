// Applying, pasting and replacing textures, and the flags that go with them.
#include "editor/texture_catalogue.hpp"
#include "geometry/skin_transfer.hpp"
#include "materials/game_folder.hpp"
#include "texturing/texels.hpp"

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

const Bounds cube{Vec3(0), Vec3(64)};

std::vector<Vec3> shared_corners(const Skin& a, const Skin& b) {
    std::vector<Vec3> corners = a.points();
    std::erase_if(corners, [others = b.points()](const Vec3& corner) {
        return std::find(others.begin(), others.end(), corner) == others.end();
    });
    return corners;
}

const std::string& texture_of(const Workspace& workspace, FaceId id) {
    return surface_of(workspace.document(), id).texture.text();
}

} // namespace

TEST_CASE("applying a texture of another size keeps the texel density") {
    TestEditor editor;
    use_format(editor, GENERATE(from_range(quake3_formats)));
    const FaceId face{add_box(editor, cube), east};
    editor.run("texture.set shift_s=7 rotation=45");
    const Vec2 texel = texel_at(editor, face, {64, 10, 20});
    editor.run("texture.apply name=textures\\sandbox\\trim.jpg");
    CHECK(texture_of(editor, face) == "sandbox/trim");
    CHECK(near(texel_at(editor, face, {64, 10, 20}), texel));
    CHECK(texture_of(editor, {add_box(editor, cube), top}) == "sandbox/trim");
}

TEST_CASE("a name that the format cannot hold is refused, and a repeat is no undo step") {
    TestEditor editor;
    use_format(editor, "quake1");
    add_box(editor, cube);
    CHECK_THAT(failure_of(editor.attempt("texture.apply name=a_name_of_16_char")), Contains("at most 15"));
    CHECK_THAT(failure_of(editor.attempt("texture.apply name='a\"b'")), Contains("cannot be"));
    CHECK_THAT(failure_of(editor.attempt("texture.paste")), Contains("Pick a texture"));
    editor.run("texture.apply name=*water1");
    const std::size_t steps = editor.history().done();
    editor.run("texture.apply name=*water1");
    CHECK(editor.history().done() == steps);
    CHECK_THAT(failure_of(editor.attempt("texture.paste ids=1 faces=6")), Contains("no face 6"));
    CHECK_THAT(failure_of(editor.attempt("texture.pick ids=0")), Contains("not a brush"));
}

TEST_CASE("a wrapped texture is continuous along the shared edge of any two faces") {
    constexpr std::array projections{Projection::standard, Projection::axes, Projection::matrix};
    const Projection from = GENERATE_COPY(from_range(projections)),
                     to = GENERATE_COPY(from_range(projections));
    Dice dice(21);
    for (int round = 0; round < 40; ++round) {
        const Ref<Brush> brush = dice.brush(round % 2 == 0, dice.grid_point(8, 64), from);
        const Skin source = face_skin(*brush, 0, {256, 64});
        for (std::uint32_t face = 1; face < brush->faces().size(); ++face) {
            Skin target = face_skin(*brush, face, source.image_size);
            const std::vector<Vec3> edge = shared_corners(source, target);
            CHECK(skins_meet(source, target) == (edge.size() == 2));
            if (edge.size() != 2)
                continue;
            target.surface = dice.surface(to, target.plane);
            wrap_texture(source, target);
            CHECK(target.surface.projection == to);
            for (const Vec3& end : edge)
                CHECK(near(texel_at(target, end), texel_at(source, end), 0.01));
            if (to == Projection::standard)
                continue;
            // It also goes on across the edge at the same rate.
            const Vec3 along = normalize(edge[1] - edge[0]);
            CHECK(near(texel_at(target, edge[0] + cross(along, target.plane.normal)),
                       texel_at(source, edge[0] + cross(along, source.plane.normal)), 0.01));
        }
    }
}

TEST_CASE("wrapping a selection spreads from neighbour to neighbour") {
    TestEditor editor;
    use_format(editor, GENERATE(from_range(quake3_formats)));
    const ObjectId id = add_box(editor, {Vec3(-128), Vec3(128)});
    editor.run("brush.prism sides=12");
    std::string sides;
    std::vector<FaceId> faces;
    for (std::uint32_t face = 0; face < 14; ++face) {
        if (editor.brush(0).faces()[face].plane().normal.z == 0) {
            sides += std::to_string(face) + ",";
            faces.push_back({id, face});
        }
    }
    editor.run("texture.pick" + arguments_for(faces[5]));
    editor.run("select.faces ids=" + std::to_string(id) + " faces=" + sides);
    editor.run("texture.paste_wrap");

    int closed_seams = 0;
    for (const FaceId a : faces) {
        for (const FaceId b : faces) {
            const std::vector<Vec3> edge = shared_corners(skin_of(editor, a), skin_of(editor, b));
            closed_seams += a < b && edge.size() == 2 &&
                            near(texel_at(editor, a, edge[0]), texel_at(editor, b, edge[0]), 1e-3);
        }
    }
    CHECK(closed_seams == 11); // The two ways round have to meet somewhere.
}

TEST_CASE("a texture wraps from one patch to the next, whichever way its grid runs") {
    TestEditor editor;
    add_box(editor, cube);
    editor.run("patch.bevel");
    const ObjectId first = first_selected(editor);
    editor.run("texture.set shift_s=13 rotation=30");
    add_box(editor, {{0, 0, 64}, {64, 64, 192}});
    editor.run("patch.bevel");
    for (int turns = GENERATE(0, 1, 2, 3); turns > 0; --turns)
        editor.run("patch.transpose");
    editor.run("texture.pick ids=" + std::to_string(first));
    editor.run("texture.paste_wrap");

    const Patch& below = *editor.document().patch(first);
    int seam_points = 0;
    for (const ControlPoint& point : editor.document().patch(first_selected(editor))->points) {
        for (std::size_t column = 0; column < 3; ++column) {
            const ControlPoint &rim = below.at(column, 2), &foot = below.at(column, 0);
            if (Vec2(rim.position) != Vec2(point.position))
                continue;
            CHECK(near(point.uv, mix(foot.uv, rim.uv, point.position.z / 64), 1e-5));
            seam_points += point.position == rim.position;
        }
    }
    CHECK(seam_points == 3);
}

TEST_CASE("pasting copies numbers, projects, or takes the name alone") {
    TestEditor editor;
    use_format(editor, GENERATE(from_range(quake3_formats)));
    const FaceId source{add_box(editor, cube), top};
    editor.run("texture.apply name=sandbox/trim");
    editor.run("texture.set shift_s=5 scale_s=0.25 rotation=30");
    editor.run("texture.apply name=sandbox/trim");
    editor.run("texture.pick" + arguments_for(source));
    editor.run("select.none");
    editor.run("texture.apply name=sandbox/brick");
    const ObjectId other = add_box(editor, {{100, 0, 0}, {164, 64, 16}});
    editor.run("vertex.move points=164,0,16;164,64,16 by=0,0,16");
    editor.run("texture.pick" + arguments_for(source));

    FaceId slope{other, 0}, wall{other, 0};
    for (std::uint32_t face = 0; face < 6; ++face) {
        const Vec3 normal = editor.brush(1).faces()[face].plane().normal;
        slope.face = normal.z > 0.5 ? face : slope.face;
        wall.face = normal.y > 0.5 ? face : wall.face;
    }
    const TextureNumbers plain = numbers_of(skin_of(editor, wall));
    editor.run("texture.paste mode=name" + arguments_for(wall));
    CHECK(texture_of(editor, wall) == "sandbox/trim");
    CHECK(numbers_of(skin_of(editor, wall)) == plain);

    editor.run("texture.paste mode=values" + arguments_for(wall));
    CHECK(numbers_of(skin_of(editor, wall)) == TextureNumbers{{5, 0}, {0.25, 0.5}, 30});

    editor.run("texture.paste mode=project" + arguments_for(slope));
    for (const Vec3& corner : skin_of(editor, slope).points())
        CHECK(near(texel_at(editor, slope, corner), texel_at(editor, source, corner), 1e-4));
}

TEST_CASE("find and replace takes wildcards, in the selection or the whole map") {
    TestEditor editor;
    editor.open_text("{\n\"classname\" \"worldspawn\"\n" + box_text(cube, "base/Wall1") +
                     box_text(cube, "base/floor") + box_text(cube, "*water") + box_text(cube, "saltwater") +
                     "}\n");
    const auto names = [&] {
        std::string all;
        for (const ObjectId id : editor.ids(Kind::brush))
            all += texture_of(editor, {id, top}) + " ";
        return all;
    };
    editor.run("texture.replace find=BASE/* with=gothic/old_*");
    CHECK(names() == "gothic/old_Wall1 gothic/old_floor *water saltwater ");
    editor.run("texture.replace find=*water with=*lava wildcards=false");
    CHECK(names() == "gothic/old_Wall1 gothic/old_floor *lava saltwater ");

    editor.run("select.objects ids=1");
    CHECK_THAT(failure_of(editor.attempt("texture.replace find=salt* with=x")), Contains("of the selection"));
    editor.run("texture.replace find=gothic/* with=stone");
    editor.run("texture.replace find=s?ltwater with=ice in=map");
    CHECK(names() == "stone gothic/old_floor *lava ice ");
}

TEST_CASE("a Quake 2 face starts from its image's flags, and keeps its contents under a paste") {
    const GameFolder game(
        "quake2", {{"textures/e1/pool.wal", wal_file({0x20, 0x8, 7})}, {"textures/e1/wall.wal", wal_file()}});
    TestLog log;
    CommandWorkspace editor(game.game, log);
    must(editor.run("texture.apply name=e1/pool"));
    must(editor.run("brush.box min=0,0,0 max=64,64,64"));
    const auto flags = [&](std::uint32_t face) { return surface_of(editor.document(), {1, face}).flags; };
    must(editor.run("texture.flags set=water"));
    CHECK(!flags(top));

    must(editor.run("select.faces ids=1 faces=5"));
    must(editor.run("texture.flags set=light,Detail clear=warp"));
    CHECK(flags(top) == FaceFlags{0x8000020, 0x1, 7});
    must(editor.run("texture.flags value=300"));
    CHECK_THAT(failure_of(editor.run("texture.flags set=shiny")),
               Contains("no flag 'shiny'") && Contains("slick"));

    must(editor.run("texture.pick"));
    must(editor.run("texture.paste ids=1,1 faces=0,1 mode=wrap"));
    CHECK(flags(west) == FaceFlags{0x20, 0x1, 300});
    must(editor.run("texture.paste ids=1 faces=2 mode=name"));
    CHECK(!flags(south));
}

TEST_CASE("detail is a content bit where faces have flags") {
    TestEditor editor;
    const ObjectId id = add_box(editor, cube);
    const std::string structural = editor.saved_text();
    editor.run("select.faces" + arguments_for({id, top}));
    editor.run("brush.detail");
    for (const Face& face : editor.brush(0).faces())
        CHECK(face.surface->flags->contents == 134217728);
    editor.run("brush.structural");
    CHECK(editor.saved_text() == structural);
}

TEST_CASE("detail is an entity where faces have no flags") {
    TestEditor editor;
    use_format(editor, "hl");
    editor.run("texture.apply name=wall");
    add_box(editor, cube);
    add_box(editor, cube);
    editor.run("select.all");
    const std::string structural = editor.saved_text();
    CHECK_THAT(failure_of(editor.attempt("texture.flags value=1")), Contains("have no flags"));

    editor.run("brush.detail");
    const Object& entity =
        editor.document().at(editor.document().at(first_selected(editor)).placement.entity);
    CHECK(entity.node()->classname() == "func_detail");
    CHECK(entity.members == 2);
    CHECK_THAT(failure_of(editor.attempt("brush.detail")), Contains("brushes of the world"));
    editor.run("brush.structural");
    CHECK(editor.saved_text() == structural);
}

TEST_CASE("the browser lists textures by folder, without their companion images") {
    Files files;
    for (const char* name :
         {"b/Wall", "b/wall_norm", "b/WALL_gloss", "b/lamp_glow", "b/sub/wall", "b/zinc", "a/floor"})
        files["textures/" + std::string(name) + ".tga"] = tga_file();
    const std::vector<std::string> names = browsable_textures(*GameFolder("quake3", files).game);
    using Names = std::vector<std::string>;
    CHECK(names == Names{"a/floor", "b/lamp_glow", "b/Wall", "b/zinc", "b/sub/wall"});
    CHECK(folders_of(names) == Names{"a/", "b/", "b/sub/"});
    CHECK(matching_textures(names, "b/", "w?ll") == Names{"b/Wall", "b/sub/wall"});
    CHECK(matching_textures(names, "", " WALL sub\\ ") == Names{"b/sub/wall"});
}

TEST_CASE("the count of textures in use follows edits and undo") {
    TestEditor editor;
    editor.open_text("{\n\"classname\" \"worldspawn\"\n" + box_text(cube, "Wall") + box_text(cube, "wall") +
                     "}\n");
    TextureUsage usage;
    CHECK(usage.update(editor.document()));
    CHECK(usage.count("WALL") == 12);
    editor.run("select.objects ids=1");
    editor.run("selection.move by=8,0,0");
    CHECK(!usage.update(editor.document()));

    editor.run("texture.apply name=pipe");
    editor.run("patch.cylinder");
    CHECK(usage.update(editor.document()));
    CHECK(usage.count("wall") == 6);
    CHECK(usage.count("pipe") == 1);
    editor.run("edit.undo steps=2");
    usage.update(editor.document());
    CHECK(usage.names().size() == 1);
}
