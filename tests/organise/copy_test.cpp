#include "commands/prefabs.hpp"
#include "geometry/projection.hpp"
#include "maps.hpp"

using namespace bw;
using namespace bw::test;

namespace {

std::vector<Vec2> texture_coordinates(const Workspace& workspace, const Brush& brush) {
    std::vector<Vec2> found;
    for (std::size_t i = 0; i < brush.faces().size(); ++i) {
        const Face& face = brush.faces()[i];
        const TextureMap map =
            texture_map(*face.surface, face.plane(), workspace.image_size(face.surface->texture));
        for (const Vec3& corner : brush.polygon(i))
            found.push_back(map.at(corner));
    }
    return found;
}

/// With a face at 45 degrees, and textures that are shifted, turned and stretched.
const std::string quake_wedge = R"({
( 0 0 0 ) ( 0 64 0 ) ( 0 0 64 ) sandbox/brick 3 5 30 1 2
( 0 0 0 ) ( 0 0 64 ) ( 64 0 0 ) sandbox/brick 0 0 0 1 1
( 0 0 0 ) ( 64 0 0 ) ( 0 64 0 ) sandbox/brick 0 7 90 -1 1
( 0 0 64 ) ( 0 64 64 ) ( 64 0 64 ) sandbox/brick 0 0 0 1 1
( 64 0 0 ) ( 64 0 64 ) ( 0 64 0 ) sandbox/brick 8 16 15 0.5 1
}
)";

} // namespace

TEST_CASE("a duplicate keeps link names, or gets fresh ones that its own references follow") {
    Yard yard;
    yard.select("4,7");
    yard.run("selection.duplicate by=0,64,0");
    CHECK(yard.scene().selection().bounds == Bounds{{192, 64, 0}, {352, 96, 32}});
    yard.run("selection.duplicate_fresh");
    CHECK(values(yard.document(), "func_door", "targetname") == Texts{"gate", "gate", "gate1"});
    CHECK(values(yard.document(), "trigger_multiple", "target") == Texts{"gate", "gate", "gate1"});

    yard.select(7);
    yard.run("selection.duplicate_fresh");
    CHECK(values(yard.document(), "trigger_multiple", "target").back() == "gate");
    check_survives_saving(yard);
    check_undo_restores(yard);
}

TEST_CASE("part of a brush entity is copied as a new entity") {
    Yard yard;
    yard.select(5);
    yard.run("selection.duplicate");
    const Ids doors = entities(yard.document(), "func_door");
    REQUIRE(doors.size() == 2);
    CHECK(yard.document().at(doors[0]).members == 2);
    CHECK(yard.document().at(doors[1]).members == 1);
}

TEST_CASE("a copy stays in its layer, gets groups of its own, and carries no ids of the file") {
    Yard yard;
    yard.run("layer.add name=Roof");
    yard.select("1,9");
    yard.run("group.create name=Lamp");
    yard.run("layer.move_selection");
    yard.reload();
    yard.run("layer.select layer=Roof");
    yard.run("selection.duplicate by=0,64,0");
    const Ids groups = yard.ids(Kind::group);
    REQUIRE(groups.size() == 2);
    CHECK(yard.document().at(groups[1]).placement.layer == yard.ids(Kind::layer).at(0));
    CHECK_FALSE(yard.document().node(groups[1])->find("_tb_id"));
    check_survives_saving(yard);

    yard.run("group.open");
    yard.run("select.all");
    yard.run("selection.duplicate");
    CHECK(yard.ids(Kind::group) == groups);
    CHECK(yard.document().at(groups[1]).members == 4);
}

TEST_CASE("an array steps and turns, and names each copy") {
    Yard yard;
    yard.select(4);
    yard.run("selection.array count=3 by=0,0,16 degrees=90 about=0,0,0");
    CHECK(yard.scene().selection().bounds == Bounds{{-288, -288, 0}, {288, 288, 80}});
    CHECK(values(yard.document(), "func_door", "targetname") == Texts{"gate", "gate1", "gate2", "gate3"});
    CHECK(yard.history().done() == 1);
    CHECK_THAT(failure_of(yard.attempt("selection.array count=100000")), Catch::Contains("more than"));
    CHECK_THAT(failure_of(yard.attempt("selection.array count=9 by=200000,0,0")),
               Catch::Contains("out of the world"));
    check_undo_restores(yard);
}

TEST_CASE("pasting renames links only if their names are taken") {
    Yard yard;
    yard.select("4,7");
    yard.run("edit.cut");
    CHECK(entities(yard.document(), "func_door").empty());
    yard.run("edit.paste");
    CHECK(outline(yard.document()) == outline(Yard().document()));
    yard.run("edit.paste");
    yard.run("edit.paste names=keep");
    CHECK(values(yard.document(), "trigger_multiple", "target") == Texts{"gate", "gate1", "gate"});
    check_undo_restores(yard);
}

TEST_CASE("the clipboard holds .map text when the open map does not") {
    const std::string format = GENERATE("rmf", "xmap");
    Yard yard;
    yard.run("map.convert allow_loss=true format=" + format);
    yard.select(4);
    yard.run("edit.copy");
    CHECK_THAT(yard.clipboard.read(), Catch::Contains("\"classname\" \"func_door\""));
    yard.run("edit.paste");
    CHECK(yard.document().format() == format);
    CHECK(yard.scene().selection().bounds == Bounds{cube(192).min, cube(256).max});
}

TEST_CASE("paste takes what other editors copy") {
    const std::string light = entity_text("light", "origin 0,0,0"), brush = box_text(cube(0));
    const std::string world = entity_text("worldspawn", "message theirs", brush);
    const auto [text, count] = GENERATE_COPY(table<std::string, std::size_t>(
        {{"// brush 0\r\n" + brush + brush, 2}, {light, 1}, {brush + light, 2}, {world + world + light, 3}}));
    Yard yard;
    yard.clipboard.write(text);
    yard.run("edit.paste");
    CHECK(yard.selected().size() == count);
    CHECK(values(yard.document(), "worldspawn", "message") == Texts{""});
    CHECK(yard.messages.text.empty());
    check_survives_saving(yard);
}

TEST_CASE("paste refuses what is no map, and reports what it leaves out") {
    Yard yard;
    for (const char* text : {"", "Dear mapper,", "{ \"classname\" \"worldspawn\" }"}) {
        yard.clipboard.write(text);
        CHECK_THAT(failure_of(yard.attempt("edit.paste")), Catch::StartsWith("clipboard"));
    }
    CHECK_FALSE(yard.modified());

    const std::string text = yard_text();
    for (std::size_t size = 0; size < text.size(); size += 37) {
        yard.clipboard.write(text.substr(0, size));
        if (yard.attempt("edit.paste"))
            CHECK(yard.ids(Kind::opaque).empty());
    }
    CHECK_THAT(yard.messages.text, Catch::Contains("left out"));
    CHECK(yard.messages.error_count() == 0);
    check_survives_saving(yard);
}

TEST_CASE("pasting across dialects keeps every texture coordinate") {
    const std::string from = GENERATE("quake1", "hl", "quake3bp", "rmf");
    TestEditor source;
    source.open_text(entity_text("worldspawn", "", quake_wedge));
    const std::vector<Vec2> expected = texture_coordinates(source, source.brush(0));
    source.run("map.convert format=" + from);
    source.run("select.all");
    source.run("edit.copy");
    TestEditor target;
    for (const std::string to : {"quake1", "quake2", "quake3", "quake3bp", "hl", "xmap"}) {
        CAPTURE(from, to);
        target.run("file.new discard=true");
        target.run("map.convert format=" + to);
        target.clipboard.write(source.clipboard.read());
        target.run("edit.paste by=24,8,0");
        target.open_text(target.saved_text());
        const std::vector<Vec2> found = texture_coordinates(target, target.brush(0));
        REQUIRE(found.size() == expected.size());
        // Brush primitives keep their shift within one repeat.
        const Vec2 size = target.image_size(Name("sandbox/brick"));
        for (std::size_t i = 0; i < found.size(); ++i)
            CHECK(near(found[i] - round((found[i] - expected[i]) / size) * size, expected[i], 0.01));
    }
}

TEST_CASE("paste keeps to one kind of face where the format allows two") {
    const auto wedge_as = [](TestEditor& editor, const std::string& format) {
        editor.open_text(entity_text("worldspawn", "", quake_wedge));
        editor.run("map.convert format=" + format);
    };
    const std::string own = GENERATE("quake3", "quake3bp"), other = GENERATE("quake3", "quake3bp", "hl");
    TestEditor source, target;
    wedge_as(source, other);
    wedge_as(target, own);
    target.run("map.convert format=" + std::string(GENERATE("wolf", "stvef")));
    // This class makes the text one of Wolfenstein, so that the formats can also be the same.
    target.clipboard.write(source.saved_text() + entity_text("ai_soldier", "origin 0,0,0"));
    target.run("edit.paste");
    target.open_text(target.saved_text());
    for (const Face& face : target.brush(1).faces())
        CHECK(face.surface->projection == (own == "quake3" ? Projection::standard : Projection::matrix));
    const std::vector<Vec2> expected = texture_coordinates(source, source.brush(0)),
                            found = texture_coordinates(target, target.brush(1));
    const Vec2 size = target.image_size(Name("sandbox/brick"));
    CHECK(std::equal(
        found.begin(), found.end(), expected.begin(), expected.end(),
        [&](const Vec2& a, const Vec2& b) { return near(a - round((a - b) / size) * size, b, 0.01); }));
}

TEST_CASE("an export never replaces the open map's file") {
    const TempFolder folder;
    const std::string path = " path='" + to_utf8(folder / "yard.map") + "'";
    Yard yard;
    yard.run("file.save_as" + path);
    CHECK_THAT(failure_of(yard.attempt("file.export format=hl allow_loss=true" + path)),
               Catch::Contains("own file"));
    CHECK_FALSE(yard.changed_on_disk());
}

TEST_CASE("a group's keys count as a loss in a format that has no place for them") {
    TestEditor editor;
    editor.open_text(
        entity_text("worldspawn", "") +
        entity_text("func_group", "_tb_type _tb_group _tb_name Tower _tb_id 1 _phong 1", quake_wedge));
    CHECK_FALSE(editor.attempt("map.convert format=rmf"));
    CHECK_THAT(editor.messages.text, Catch::Contains("the keys of 'Tower' are dropped"));
    CHECK_THAT(editor.messages.text, Catch::Contains("the name 'Tower' is dropped"));
    editor.run("map.convert format=hl");
}

TEST_CASE("a turned copy of a spotlight keeps the width of its cone") {
    TestEditor editor;
    editor.open_text(entity_text("worldspawn", "") +
                     entity_text("light", "origin 64,0,0 target spot angle 30"));
    editor.run("select.all");
    editor.run("selection.array count=1 degrees=90 about=0,0,0 axis=" + std::string(GENERATE("y", "z")));
    CHECK(values(editor.document(), "light", "angle") == Texts{"30", "30"});
    CHECK(values(editor.document(), "light", "origin").back() != "64 0 0");
}

TEST_CASE("what the map's format cannot hold is listed on paste") {
    TestEditor editor;
    editor.run("map.convert format=quake1");
    std::string text = box_text(cube(0));
    text.replace(text.find("0 0 0\n"), 1, "134217728");
    editor.clipboard.write(text);
    editor.run("edit.paste");
    CHECK_THAT(editor.messages.text, Catch::Contains("warning") && Catch::Contains("face flags"));
}

TEST_CASE("job 7: paste a Quake map into a Valve 220 map") {
    TestEditor quake;
    quake.open_text(entity_text("worldspawn", "", quake_wedge));
    TestMapper mapper;
    mapper.run("map.convert format=hl");
    mapper.clipboard.write(quake.saved_text());
    mapper.press("Ctrl+V");
    CHECK(mapper.brush(0).faces()[4].surface->projection == Projection::axes);
    const std::vector<Vec2> expected = texture_coordinates(quake, quake.brush(0)),
                            found = texture_coordinates(mapper, mapper.brush(0));
    CHECK(std::equal(found.begin(), found.end(), expected.begin(), expected.end(),
                     [](const Vec2& a, const Vec2& b) { return near(a, b, 0.01); }));
    CHECK_THAT(mapper.saved_text(), Catch::Contains("\"mapversion\" \"220\""));

    mapper.click(top_view, {201, -103, 0});
    mapper.press("Alt+V");
    CHECK(mapper.brush(1).bounds() == Bounds{{168, -136, 0}, {232, -72, 64}});

    mapper.look({20, 16, 300}, {16, 16, 64});
    mapper.click(camera_view, {16, 16, 64});
    mapper.press("Alt+V");
    CHECK(mapper.brush(2).bounds() == Bounds{{-16, -16, 64}, {48, 48, 128}});
}

TEST_CASE("import reads any format, and joins layers by name") {
    const TempFolder folder;
    const std::string file = to_utf8(folder / GENERATE("other.map", "other.rmf"));
    Yard other;
    other.run("layer.add name=Roof");
    other.select(1);
    other.run("layer.move_selection");
    other.run("layer.add name=Cellar");
    other.select("2,9");
    other.run("group.create");
    other.run("layer.move_selection");
    other.run("file.export allow_loss=true path='" + file + "'");

    Yard yard;
    yard.run("layer.add name=Roof");
    yard.run("layer.current layer=default");
    yard.run("file.import by=0,64,0 path='" + file + "'");
    CHECK(yard.selected().size() == 7);
    CHECK(yard.ids(Kind::layer).size() == 2);
    CHECK(yard.ids(Kind::group).size() == 1);
    yard.run("layer.select layer=Roof");
    CHECK(yard.scene().selection().bounds == Bounds{{0, 64, 0}, {32, 96, 32}});
    CHECK_THAT(failure_of(yard.attempt("file.import path=absent.map")), Catch::Contains("no such file"));
    check_survives_saving(yard);
    check_undo_restores(yard);
}

TEST_CASE("a prefab is saved from the selection and inserted as a group") {
    const TempFolder folder;
    Yard yard(profile_in(folder));
    yard.select("4,7");
    yard.run("prefab.save path=doors/gate");
    yard.run("prefab.save path=gate.rmf");
    CHECK_THAT(failure_of(yard.attempt("prefab.save path=doors/gate")), Catch::Contains("already"));
    yard.run("prefab.save path=doors/gate overwrite=true");
    CHECK(list_prefabs(yard.game()) == Texts{"doors/gate.map", "gate.rmf"});

    yard.run(GENERATE("prefab.insert at=0,512,64 path=doors\\gate.map",
                      "prefab.insert at=0,512,64 path=gate.rmf"));
    CHECK(yard.scene().selection().bounds == Bounds{{-80, 496, 64}, {80, 528, 96}});
    CHECK(yard.document().node(yard.ids(Kind::group).at(0))->name == "gate");
    CHECK(values(yard.document(), "trigger_multiple", "target") == Texts{"gate", "gate1"});
    check_undo_restores(yard);
}
