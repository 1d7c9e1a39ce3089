// Making entities, editing their keys, and finding them by number.
#include "commands/entity_sheet.hpp"
#include "document/entity_pose.hpp"
#include "scene/class_picture.hpp"
#include "support/test_entities.hpp"

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

Bounds cube(double x) {
    return {{x, 0, 0}, {x + 64, 64, 64}};
}

const Node& newest(const TestEditor& editor) {
    return *editor.document().node(editor.ids(Kind::entity).back());
}

/// The world is 0, and the lights are 1 and 2.
void open_two_lights(TestEditor& editor) {
    editor.open_text(map_text({}) + entity_text("light", {{"light", "100"}, {"style", "1"}, {"style", "2"}}) +
                     entity_text("light", {{"origin", "64 0 0"}}));
}

Bounds selected_bounds(const TestEditor& editor) {
    return editor.scene().selection().bounds;
}

} // namespace

TEST_CASE("a new point entity rests on the surface, and is selected") {
    TestEditor editor;
    editor.run("entity.create class=INFO_PLAYER_START at=8,16,32");
    CHECK(newest(editor).classname() == "info_player_start");
    CHECK(origin_of(newest(editor)) == Vec3(8, 16, 32));
    CHECK(editor.selection().objects.ids() == std::vector{editor.ids(Kind::entity).back()});

    editor.run("entity.create class=info_player_start at=8,16,32 normal=0,0,1");
    CHECK(selected_bounds(editor).min.z == 32);
    editor.run("entity.create class=info_player_start at=8,16,32 normal=-1,0,0");
    CHECK(selected_bounds(editor).max.x == 8);
    editor.run("entity.create class=info_player_start at=0,0,0 normal=0.6,0,0.8");
    CHECK(origin_of(newest(editor)) == Vec3(0, 0, 36)); // Its lowest corner is on the slope.
}

TEST_CASE("without a place, an entity goes on what the camera looks at") {
    TestEditor editor;
    editor.open_text(map_text({{{-256, -256, -16}, {256, 256, 4}}}));
    editor.active_view_index = 0;
    editor.run("view.camera position=0,0,100 pitch=45 yaw=0");
    editor.run("entity.create class=light");
    CHECK(origin_of(newest(editor)) == Vec3(96, 0, 12));
}

TEST_CASE("brushes become an entity, join one and return to the world") {
    TestEditor editor;
    const std::string original = map_text({cube(0), cube(128)});
    editor.open_text(original);
    CHECK_THAT(failure_of(editor.attempt("entity.create class=func_door")), Contains("select them first"));

    editor.run("select.objects ids=1");
    editor.run("entity.create class=func_door");
    const ObjectId door = editor.document().at(1).placement.entity;
    CHECK(editor.document().node(door)->classname() == "func_door");

    editor.run("entity.set key=speed value=50");
    editor.run("entity.create class=func_button");
    CHECK(editor.document().node(door)->classname() == "func_button");
    CHECK(keys_of(editor, door) == Keys{{"speed", "50"}});

    editor.run("select.objects ids=2 mode=add");
    editor.run("entity.add_brushes");
    CHECK(editor.document().at(door).members == 2);

    editor.run("entity.to_world");
    CHECK(!editor.document().find(door));
    CHECK(editor.saved_text() == original);
}

TEST_CASE("a class changes only to one of its own kind") {
    TestEditor editor;
    open_two_lights(editor);
    CHECK(!editor.attempt("entity.set_class class=light"));
    editor.run("select.all");
    CHECK_THAT(failure_of(editor.attempt("entity.set_class class=func_door")), Contains("made of brushes"));
    CHECK(!editor.attempt("entity.set_class class=worldspawn"));
    editor.run("entity.set_class class=my_own");
    CHECK(editor.document().node(1)->classname() == "my_own");
    CHECK(keys_of(editor, 2) == Keys{{"origin", "64 0 0"}});
}

TEST_CASE("keys change on every selected entity, or on the world, in one step") {
    TestEditor editor;
    open_two_lights(editor);
    const std::string original = editor.saved_text();
    editor.run("entity.set key=message value=\"The Keep\"");
    CHECK(keys_of(editor, 0) == Keys{{"message", "The Keep"}});

    editor.run("select.all");
    editor.run("entity.set key=LIGHT value=250");
    editor.run("entity.rename_key key=light to=_light");
    editor.run("entity.remove_key key=style");
    CHECK(keys_of(editor, 1) == Keys{{"_light", "250"}});
    CHECK(keys_of(editor, 2) == Keys{{"origin", "64 0 0"}, {"_light", "250"}});

    CHECK_THAT(failure_of(editor.attempt("entity.rename_key key=_light to=origin")), Contains("already"));
    CHECK(!editor.attempt("entity.remove_key key=classname"));
    CHECK(!editor.attempt("entity.remove_key key=absent"));
    CHECK(editor.history().done() == 4);
    editor.run("edit.undo steps=4");
    CHECK(editor.saved_text() == original);
}

TEST_CASE("each repeat of a key can be edited") {
    TestEditor editor;
    open_two_lights(editor);
    editor.run("entity.set ids=1 key=style value=9");
    editor.run("entity.set ids=1 key=style value=8 repeat=1");
    editor.run("entity.set ids=1 key=style value=7 repeat=3");
    CHECK(keys_of(editor, 1) == Keys{{"light", "100"}, {"style", "8"}, {"style", "9"}, {"style", "7"}});
    editor.run("entity.remove_key ids=1 key=style repeat=2");
    editor.run("entity.rename_key ids=1 key=style to=wait repeat=1");
    CHECK(keys_of(editor, 1) == Keys{{"light", "100"}, {"wait", "8"}, {"style", "7"}});
}

TEST_CASE("what the format cannot save is refused at once") {
    TestEditor editor;
    const auto set = [&](const std::string& key, const std::string& value) {
        return run(editor, must(editor.commands.bind("entity.set", {{"key", key}, {"value", value}})));
    };
    CHECK_THAT(failure_of(set("message", "one\ntwo")), Contains("line break"));
    CHECK_THAT(failure_of(set("message", "a\" \"b")), Contains("quote"));
    CHECK(!set("", "1"));
    CHECK(!editor.modified());
    must(set("music", "sound\\music\\"));
    CHECK_THAT(editor.saved_text(), Contains("\"music\" \"sound\\music\\\""));
}

TEST_CASE("each of 32 flags is set and cleared alone") {
    TestEditor editor;
    open_two_lights(editor);
    editor.run("entity.set ids=2 key=spawnflags value=-2147483644");
    editor.run("select.all");
    editor.run("entity.flag bit=0");
    CHECK(editor.document().node(1)->value("spawnflags") == "1");
    CHECK(editor.document().node(2)->value("spawnflags") == "2147483653");
    editor.run("entity.flag bit=31 on=false");
    editor.run("entity.flag bit=0 on=false");
    CHECK(!editor.document().node(1)->find("spawnflags"));
    CHECK(editor.document().node(2)->value("spawnflags") == "4");
    CHECK(!editor.attempt("entity.flag bit=32"));
}

TEST_CASE("brush numbers and lines follow the file through a save") {
    const TempFolder folder;
    TestEditor editor;
    editor.open(folder.write("a.map", map_text({cube(0), cube(128), cube(256)}) +
                                          entity_text("func_door", {}, box_text(cube(512)))));
    const auto found_by = [&](std::string_view line) {
        editor.run(line);
        return selected_bounds(editor);
    };
    CHECK(found_by("go.brush brush=1") == cube(128));
    CHECK(editor.views[1].position == cube(128).center());
    CHECK(found_by("go.brush entity=1") == cube(512));
    CHECK(found_by("go.line line=10") == cube(0));
    CHECK(found_by("go.line line=11") == cube(128));
    CHECK_THAT(failure_of(editor.attempt("go.brush brush=3")), Contains("has 3 brushes"));
    CHECK_THAT(failure_of(editor.attempt("go.brush entity=2")), Contains("has 2 entities"));
    CHECK_THAT(failure_of(editor.attempt("go.line line=999")), Contains("only 38 lines"));

    editor.run("select.objects ids=1");
    editor.run("selection.delete");
    editor.run("select.objects ids=2");
    editor.run("entity.create class=func_plat");
    CHECK_THAT(failure_of(editor.attempt("go.brush brush=0")), Contains("deleted"));
    CHECK(found_by("go.brush brush=1") == cube(128));

    editor.run("file.save");
    CHECK(found_by("go.brush brush=0") == cube(256));
    CHECK(found_by("go.line line=4") == cube(256));
    CHECK(found_by("go.brush entity=2 brush=0") == cube(128));

    folder.write("a.map", map_text({}));
    CHECK_THAT(failure_of(editor.attempt("go.line line=1")), Contains("Another program"));
}

TEST_CASE("a layer that is stored as an entity has a number") {
    TestEditor editor;
    editor.open_text(map_text({cube(0)}) +
                     entity_text("func_group",
                                 {{"_tb_type", "_tb_layer"}, {"_tb_name", "Roof"}, {"_tb_id", "1"}},
                                 box_text(cube(128)) + box_text(cube(256))));
    editor.run("go.brush entity=1 brush=1");
    CHECK(selected_bounds(editor) == cube(256));
    CHECK(!editor.attempt("go.brush brush=1"));
}

TEST_CASE("the inspector's sheet shows what several entities share") {
    TestEditor editor;
    editor.open_text(
        map_text({}) +
        entity_text("light", {{"light", "100"}, {"spawnflags", "5"}, {"own", "a"}, {"own", "b"}}) +
        entity_text("light", {{"LIGHT", "100"}, {"spawnflags", "1"}}) + entity_text("item_health"));
    EntitySheet sheet;
    const auto show = [&](const std::vector<ObjectId>& ids) {
        sheet = entity_sheet(editor.document(), ids, editor.scene().classes());
    };
    const auto row = [&](std::string_view key, int repeat = 1) {
        const auto found = std::find_if(sheet.rows.begin(), sheet.rows.end(), [&](const SheetRow& each) {
            return each.definition.key == key && each.repeat == repeat;
        });
        REQUIRE(found != sheet.rows.end());
        return *found;
    };
    show({1});
    CHECK(row("own", 2).value == "b");
    CHECK(!row("radius").present);
    CHECK(row("spawnflags").definition.options.size() == 32);
    CHECK(row("spawnflags").definition.options[0].label == "LINEAR");

    show({1, 2});
    CHECK(sheet.title == "2 × light");
    CHECK(row("light").value == "100");
    CHECK(row("own").mixed);
    CHECK(row("spawnflags").bits_of_any == 5);
    CHECK(row("spawnflags").bits_of_all == 1);

    show({1, 3});
    CHECK(row("classname").mixed);
    CHECK(row("spawnflags").definition.options[0].label.empty()); // The classes disagree on it.
}

TEST_CASE("a picked colour keeps the value's scale and brightness") {
    CHECK(color_of("1 0.5 0", KeyType::color1) == glm::u8vec3(255, 128, 0));
    CHECK(color_of("255 128 0 200", KeyType::color255) == glm::u8vec3(255, 128, 0));
    CHECK(!color_of("red", KeyType::color1));
    CHECK(with_color("", KeyType::color1, {255, 51, 0}) == "1 0.2 0");
    CHECK(with_color("90 90 90", KeyType::color1, {255, 51, 0}) == "255 51 0");
    CHECK(with_color("1 1 1 200", KeyType::color255, {255, 51, 0}) == "255 51 0 200");
}

TEST_CASE("a class's picture is its model, or else its box in its colour") {
    const TempFolder folder;
    folder.write("models/wedge.obj", "v 0 0 0\nv 0 8 0\nv 0 0 8\nf 1 2 3\n");
    TestLog log;
    const auto game = load_game_at("sandbox", folder.path(), log);
    const auto pixel = [](const Image& picture, std::size_t x, std::size_t y) {
        const std::uint8_t* rgba = &picture.rgba.at((y * picture.size.width + x) * 4);
        return glm::ivec4(rgba[0], rgba[1], rgba[2], rgba[3]);
    };
    EntityClass definition{.name = "thing", .color = {1, 0, 0}};
    const Image box = class_picture(*game, definition, 32);
    CHECK(pixel(box, 0, 0).a == 0);
    CHECK(pixel(box, 16, 16).r > 4 * pixel(box, 16, 16).g);

    definition.model = "\"models/wedge.obj\"";
    const Image wedge = class_picture(*game, definition, 32);
    int grey = 0;
    for (std::size_t place = 0; place < 32 * 32; ++place) {
        const glm::ivec4 color = pixel(wedge, place % 32, place / 32);
        grey += color.a == 255 && color.r == color.g;
    }
    CHECK(grey > 200);
    CHECK(grey < 540); // A triangle covers half of its bounds at most.
}
