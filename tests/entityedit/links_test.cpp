// Wiring entities, and what the views show of them.
#include "commands/entity_editing.hpp"
#include "scene/entity_reach.hpp"
#include "scene/live_check.hpp"
#include "support/test_entities.hpp"
#include "support/test_mapper.hpp"

using namespace bw;
using namespace bw::test;

namespace {

/// Point entities with these keys, numbered from 1.
std::string relays(const std::vector<Keys>& all) {
    std::string text = map_text({});
    for (const Keys& keys : all)
        text += entity_text("target_delay", keys);
    return text;
}

bool has_line(const Frame& frame, const Vec3& from, const Vec3& to) {
    return std::any_of(frame.overlay.lines.begin(), frame.overlay.lines.end(),
                       [&](const Overlay::Line& line) { return near(line.from, from) && near(line.to, to); });
}

Bounds bounds_of_lines(const Frame& frame) {
    Bounds box;
    for (const Overlay::Line& line : frame.overlay.lines)
        box.add(Bounds{min(line.from, line.to), max(line.from, line.to)});
    return box;
}

Node entity_with(std::string_view classname, const Keys& keys) {
    Node entity = make_entity(classname);
    for (const auto& [key, value] : keys)
        entity.set(key, value);
    return entity;
}

} // namespace

TEST_CASE("connecting reuses the target, else the name, else invents one") {
    TestEditor editor;
    editor.open_text(relays({{{"target", "gate"}}, {}, {}, {{"targetname", "Delay1"}}, {}, {}}));
    editor.run("entity.connect ids=1,2");
    CHECK(keys_of(editor, 2) == Keys{{"targetname", "gate"}});
    editor.run("entity.connect ids=3,4");
    CHECK(keys_of(editor, 3) == Keys{{"target", "Delay1"}});
    editor.run("entity.connect ids=5,6");
    CHECK(keys_of(editor, 5) == Keys{{"target", "delay2"}});
    CHECK(keys_of(editor, 6) == Keys{{"targetname", "delay2"}});

    editor.run("entity.connect ids=1,6");
    CHECK(keys_of(editor, 5) == Keys{{"target", "gate"}}); // It still fires what it fired.
    CHECK(!editor.attempt("entity.connect ids=1"));
}

TEST_CASE("the order of selecting gives the direction") {
    TestEditor editor;
    editor.open_text(relays({{}, {}, {}}));
    for (const char* id : {"3", "1", "2"})
        editor.run(std::string("select.objects mode=add ids=") + id);
    editor.run("entity.connect");
    CHECK(keys_of(editor, 3) == Keys{{"target", "delay1"}});
    CHECK(keys_of(editor, 1) == Keys{{"targetname", "delay1"}, {"target", "delay2"}});

    editor.run("entity.disconnect ids=1,3");
    CHECK(keys_of(editor, 3).empty());
    CHECK(editor.document().node(1)->find("target"));
    editor.run("entity.disconnect ids=1");
    CHECK(keys_of(editor, 1) == Keys{{"targetname", "delay1"}});
    CHECK(!editor.attempt("entity.disconnect"));
}

TEST_CASE("links follow a name when its last bearer is renamed") {
    TestEditor editor;
    editor.open_text(relays({{{"target", "GATE"}}, {{"targetname", "gate"}}, {{"targetname", "gate"}}}));
    editor.run("entity.set ids=2 key=targetname value=left");
    CHECK(keys_of(editor, 1) == Keys{{"target", "GATE"}});
    editor.run("entity.set ids=3 key=targetname value=right");
    CHECK(keys_of(editor, 1) == Keys{{"target", "right"}});
    editor.run("entity.set ids=3 key=targetname value=other follow=false");
    CHECK(keys_of(editor, 1) == Keys{{"target", "right"}});
}

TEST_CASE("Half-Life's names are exact, and a multi_manager's keys are links") {
    TestEditor editor("halflife");
    editor.open_text(relays({{{"targetname", "gate"}}, {{"target", "Gate"}}}) +
                     entity_text("multi_manager", {{"origin", "0 0 0"}, {"gate", "1"}, {"gate#1", "5"}}));
    editor.run("entity.set ids=1 key=targetname value=hatch");
    CHECK(keys_of(editor, 2) == Keys{{"target", "Gate"}});
    CHECK(keys_of(editor, 3) == Keys{{"origin", "0 0 0"}, {"hatch", "1"}, {"hatch#1", "5"}});
}

TEST_CASE("fresh names keep the links inside a set, and leave those out of it") {
    TestEditor editor;
    editor.open_text(relays({{{"targetname", "a1"}, {"target", "a2"}, {"team", "pair"}},
                             {{"targetname", "A2"}, {"target", "outside"}, {"team", "pair"}},
                             {{"targetname", "outside"}, {"target", "a3"}, {"team", "5"}}}));
    ObjectSet set;
    set.insert(1);
    set.insert(2);
    Edit edit = editor.history().edit();
    rename_links(edit, set, link_rules(editor.game()));
    editor.commit(std::move(edit), "Rename");
    CHECK(keys_of(editor, 1) == Keys{{"targetname", "a4"}, {"target", "A5"}, {"team", "pair1"}});
    CHECK(keys_of(editor, 2) == Keys{{"targetname", "A5"}, {"target", "outside"}, {"team", "pair1"}});
    CHECK(keys_of(editor, 3) == Keys{{"targetname", "outside"}, {"target", "a3"}, {"team", "5"}});
}

TEST_CASE("selecting what is connected goes both ways, round loops and through teams") {
    TestEditor editor;
    editor.open_text(relays({{{"targetname", "a"}, {"target", "b"}},
                             {{"targetname", "b"}, {"target", "a"}, {"team", "t"}},
                             {{"target", "a"}},
                             {{"team", "t"}, {"target", "nobody"}},
                             {{"target", "nobody"}}}));
    editor.run("select.objects ids=1");
    editor.run("select.connected");
    CHECK(editor.selection().objects.ids() == std::vector<ObjectId>{1, 2, 3, 4});
}

TEST_CASE("movers travel by their angle, lip and size") {
    const Profile profile;
    const auto travel = [&](std::string_view classname, const Keys& keys) {
        return travel_of(entity_with(classname, keys), {Vec3(0), {64, 16, 128}}, nullptr, profile);
    };
    CHECK(travel("func_door", {}) == Vec3(56, 0, 0));
    CHECK(travel("func_door", {{"angle", "-1"}, {"lip", "-4"}}) == Vec3(0, 0, 132));
    CHECK(travel("func_button", {{"angle", "270"}}) == Vec3(0, -12, 0));
    CHECK(travel("func_plat", {}) == Vec3(0, 0, -120));
    CHECK(travel("func_plat", {{"height", "200"}}) == Vec3(0, 0, -200));
    CHECK(!travel("func_wall", {}));
}

TEST_CASE("a light's reach follows the game's falloff") {
    Profile profile;
    const auto reach = [&](const Keys& keys) {
        return light_radii(entity_with("light", keys), profile)->back();
    };
    CHECK(reach({}) == 300);
    CHECK(reach({{"light", "200"}, {"wait", "0.5"}}) == 400);
    CHECK(reach({{"_light", "255 255 128 150"}}) == 150);
    profile.rules.values.emplace_back("light-falloff", "inverse-square");
    CHECK(reach({{"light", "400"}}) == 250);
    CHECK(reach({{"light", "400"}, {"spawnflags", "1"}}) == 400);
    CHECK(!light_radii(make_entity("item_health"), profile));
}

TEST_CASE("the overlays follow edits and their switches") {
    TestMapper mapper;
    mapper.open_text(map_text({}) + entity_text("light", {{"target", "spot"}, {"light", "400"}}) +
                     entity_text("info_null", {{"targetname", "spot"}, {"origin", "64 0 0"}}));
    CHECK(mapper.frame(camera_view).overlay.lines.empty());
    mapper.run("view.all_links");
    CHECK(has_line(mapper.frame(top_view), Vec3(0), {64, 0, 0}));
    mapper.run("entity.set ids=2 key=origin value=\"0 96 0\"");
    CHECK(has_line(mapper.frame(top_view), Vec3(0), {0, 96, 0}));
    mapper.run("view.all_links");

    mapper.run("select.objects ids=1");
    CHECK(bounds_of_lines(mapper.frame(camera_view)).max.x == Approx(250));
    mapper.preview(Transform::translation({0, 0, 32}));
    CHECK(has_line(mapper.frame(camera_view), {0, 0, 32}, {0, 96, 0}));
    mapper.run("view.light_radii");
    mapper.run("view.links");
    CHECK(mapper.frame(camera_view).overlay.lines.empty());
}

TEST_CASE("job: wire a door to a trigger") {
    TestMapper mapper;
    const auto make = [&](const Vec3& from, const Vec3& to, const std::string& classname) {
        mapper.drag(top_view, from, to);
        mapper.run("entity.create class=" + classname);
        mapper.press("Esc");
        return mapper.ids(Kind::entity).back();
    };
    const ObjectId door = make({0, 0, 0}, {64, 16, 0}, "func_door");
    const ObjectId trigger = make({0, -96, 0}, {64, -32, 0}, "trigger_multiple");
    const Vec3 door_middle(32, 8, 32), trigger_middle(32, -64, 32);

    mapper.click(top_view, trigger_middle, shift);
    mapper.click(top_view, door_middle, shift);
    mapper.press("Ctrl+K");
    CHECK(keys_of(mapper, trigger) == Keys{{"target", "door1"}});
    CHECK(keys_of(mapper, door) == Keys{{"targetname", "door1"}});
    mapper.press("Shift+K");
    CHECK(mapper.document().node(trigger)->value("killtarget") == "door1");
    mapper.press("Ctrl+Z");

    mapper.press("Esc");
    mapper.click(top_view, door_middle, shift);
    CHECK(has_line(mapper.frame(top_view), trigger_middle, door_middle));
    CHECK(bounds_of_lines(mapper.frame(camera_view)).max.x == 120); // The ghost: 64 wide, less a lip of 8.

    mapper.run("entity.set key=targetname value=gate");
    CHECK(keys_of(mapper, trigger) == Keys{{"target", "gate"}});
    mapper.press("Ctrl+Alt+K");
    CHECK(mapper.selection().objects.size() == 2);

    const auto names_of_copies = [&](std::string_view shortcut) {
        mapper.press(shortcut);
        std::vector<std::string> names;
        for (const ObjectId id : selected_entities(mapper))
            names.push_back(keys_of(mapper, id).at(0).second);
        CHECK(mapper.ids(Kind::entity).size() == 5);
        mapper.press("Ctrl+Z");
        return names;
    };
    CHECK(names_of_copies("Space") == std::vector<std::string>{"gate", "gate"});
    CHECK(names_of_copies("Shift+Space") == std::vector<std::string>{"gate1", "gate1"});

    const auto dangling = [&] {
        const Problems& problems = mapper.check().finish(mapper.document());
        return std::count_if(problems.begin(), problems.end(),
                             [](const Problem& problem) { return problem.rule == Rule::dangling_link; });
    };
    CHECK(dangling() == 0);
    mapper.press("Esc");
    mapper.click(top_view, door_middle, shift);
    mapper.press("Backspace");
    CHECK(dangling() == 1);
}
