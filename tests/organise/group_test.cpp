#include "commands/selecting.hpp"
#include "maps.hpp"

#include <random>

using namespace bw;
using namespace bw::test;

namespace {

/// The first wall and the light as a group, with a linked copy that is turned and moved.
struct LinkedLamps : Yard {
    LinkedLamps() {
        select("1,9");
        run("group.create name=Lamp");
        run("group.duplicate_linked");
        run("selection.rotate degrees=90 about=0,0,0");
        run("selection.move by=0,256,0");
    }

    void open_copy(std::size_t number) {
        run("group.open id=" + std::to_string(ids(Kind::group).at(number)));
    }
    Texts lights(std::string_view key) const { return values(document(), "light", key); }
};

/// The middles of a linked group's bodies, in the frame that its copies share.
std::vector<Vec3> shared_contents(const Scene& scene, ObjectId group) {
    const Transform back = scene.document().node(group)->transform.inverse();
    std::vector<Vec3> middles;
    for (const ObjectId id : scene.hierarchy().descendants(group)) {
        if (const Object& object = scene.document().at(id); scene.document().is_body(id, object))
            middles.push_back(back(object.node() ? origin_of(*object.node()) : scene.bounds_of(id).center()));
    }
    std::sort(middles.begin(), middles.end(),
              [](const Vec3& a, const Vec3& b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); });
    return middles;
}

void require_sound(const Workspace& workspace) {
    const Document& document = workspace.document();
    const Scene& scene = workspace.scene();
    const Hierarchy fresh(document);
    std::map<ObjectId, std::uint32_t> members;
    document.for_each([&](ObjectId id, const Object& object) {
        const auto& [entity, group, layer] = object.placement;
        ++members[entity];
        ++members[group];
        REQUIRE((layer == no_object || document.at(layer).kind() == Kind::layer));
        REQUIRE((group == no_object || document.at(group).placement.layer == layer));
        if (entity != no_object && entity != document.world())
            REQUIRE(document.at(entity).placement == Placement{no_object, group, layer});
        if (object.kind() == Kind::group) {
            REQUIRE(object.members > 0);
            if (const std::string& link = object.node()->link; !link.empty())
                REQUIRE(shared_contents(scene, id) == shared_contents(scene, fresh.copies(link).front()));
        }
        if (workspace.selection().objects.contains(id))
            REQUIRE(scene.selectable(id));
    });
    for (const auto& [id, count] : members)
        REQUIRE((id == no_object || document.at(id).members == count));
    REQUIRE(scene.hierarchy().descendants(no_object) == fresh.descendants(no_object));

    Scene from_nothing(workspace.game());
    from_nothing.update(workspace.state(), {workspace.options.filters, workspace.options.region});
    REQUIRE(from_nothing.invisible().ids() == scene.invisible().ids());
}

} // namespace

TEST_CASE("groups nest, and open one level at a time") {
    Yard yard;
    yard.select("1,5");
    yard.run("group.create name=Inner");
    CHECK(yard.selected() == Ids{1, 5, 6}); // An entity cannot be half in a group.
    yard.select("1,2");
    yard.run("group.create");
    yard.run("group.rename name='Outer one'");
    const Ids groups = yard.ids(Kind::group);
    CHECK(yard.document().node(groups.at(1))->name == "Outer one");
    check_survives_saving(yard);

    yard.run("group.open");
    yard.run("select.all");
    CHECK(yard.selected() == Ids{1, 2, 5, 6});
    yard.select(1);
    CHECK(yard.selected() == Ids{1, 5, 6});
    yard.run("group.open");
    yard.select("1,2,9");
    CHECK(yard.selected() == Ids{1});
    yard.run("group.take_out");
    CHECK(yard.document().at(1).placement.group == groups[1]);
    yard.run("group.close");
    CHECK(yard.selected() == Ids{5, 6});
    yard.run("group.close");
    CHECK_FALSE(yard.attempt("group.close"));

    CHECK_THAT(failure_of(yard.attempt("group.add id=" + std::to_string(groups[0]))),
               Catch::Contains("holds"));
    yard.select("1,9");
    yard.run("group.add");
    CHECK(yard.document().at(9).placement.group == groups[1]);
    yard.run("group.ungroup");
    CHECK(yard.ids(Kind::group) == Ids{groups[0]});
    CHECK_FALSE(yard.attempt("group.rename name='a \"b\"'"));
    check_undo_restores(yard);
}

TEST_CASE("a closed group moves and goes whole, with its filtered members") {
    Yard yard;
    yard.select("1,3");
    yard.run("group.create");
    yard.run("filter.clip");
    CHECK(yard.selected() == Ids{1});
    yard.run("selection.move by=0,0,8");
    CHECK(yard.scene().bounds_of(3).min.z == 8);
    yard.run("selection.delete");
    CHECK(yard.ids(Kind::group).empty());
}

TEST_CASE("an edit to one linked copy reaches the others in the same step, and in previews") {
    LinkedLamps lamps;
    if (GENERATE(false, true))
        lamps.reload();
    const std::string start = lamps.saved_text();
    CHECK(lamps.lights("origin") == Texts{"16 16 64", "-16 272 64"});
    lamps.open_copy(1);
    lamps.run("select.class name=light");
    must(preview(lamps, must(lamps.commands.parse("selection.move by=0,8,0"))));
    CHECK(values(lamps.shown().document, "light", "origin") == Texts{"24 16 64", "-16 280 64"});

    const Document before = lamps.document();
    lamps.run("selection.move by=0,8,0");
    CHECK(lamps.lights("origin") == Texts{"24 16 64", "-16 280 64"});
    int changes = 0;
    diff(before, lamps.document(), [&](ObjectId, const Object*, const Object*) { ++changes; });
    CHECK(changes == 2);
    lamps.run("edit.undo");
    CHECK(lamps.saved_text() == start);

    lamps.run("selection.duplicate by=0,0,32");
    CHECK(lamps.lights("origin").back() == "16 16 96");
    lamps.run("selection.delete");
    CHECK(lamps.lights("origin").size() == 2);
    check_survives_saving(lamps);
}

TEST_CASE("moving, deleting or unlinking a whole copy leaves the others alone") {
    LinkedLamps lamps;
    lamps.run("group.select_linked");
    CHECK(lamps.selected().size() == 4);
    lamps.select(1);
    SECTION("deleting") {
        lamps.run("selection.delete");
        CHECK(lamps.lights("origin") == Texts{"-16 272 64"});
    }
    SECTION("unlinking") {
        lamps.run("group.unlink");
        CHECK_FALSE(lamps.attempt("group.unlink"));
        set_key(lamps, 9, "light", "50");
        CHECK(lamps.lights("light") == Texts{"50", "300"});
    }
    check_survives_saving(lamps);
    check_undo_restores(lamps);
}

TEST_CASE("a protected key stays individual, whichever copy is edited") {
    LinkedLamps lamps;
    lamps.run("group.protect key=light");
    lamps.reload();
    const Ids lights = entities(lamps.document(), "light");
    set_key(lamps, lights[1], "light", "50");
    set_key(lamps, lights[0], "light", "400");
    set_key(lamps, lights[0], "style", "2");
    CHECK(lamps.lights("light") == Texts{"400", "50"});
    CHECK(lamps.lights("style") == Texts{"2", "2"});
    CHECK(lamps.lights("_tb_protected_properties") == Texts{"", "light"});
    lamps.select(lights[1]);
    lamps.run("group.protect key=light on=false");
    CHECK(lamps.lights("light") == Texts{"50", "50"});
}

TEST_CASE("each linked copy has link names of its own") {
    Yard yard;
    yard.select("4,7,9");
    yard.run("group.create");
    yard.run("selection.array count=2 by=0,64,0 linked=true");
    const auto check_wired = [&](const char* classname, const char* key, const Texts& names) {
        CHECK(values(yard.document(), classname, "targetname") == names);
        CHECK(values(yard.document(), "trigger_multiple", key) == names);
    };
    set_key(yard, 4, "speed", "50");
    set_key(yard, 7, "wait", "3");
    check_wired("func_door", "target", {"gate", "gate1", "gate2"});

    set_key(yard, 9, "targetname", "lamp1");
    set_key(yard, 7, "target", "lamp1");
    check_wired("light", "target", {"lamp1", "lamp2", "lamp3"});
    set_key(yard, 7, "target", "elsewhere");
    CHECK(values(yard.document(), "trigger_multiple", "target") == Texts(3, "elsewhere"));
}

TEST_CASE("linked groups nest, but not in themselves") {
    LinkedLamps lamps;
    lamps.run("group.select_linked");
    lamps.run("group.create name=Pair");
    lamps.run("group.duplicate_linked by=0,0,256");
    lamps.open_copy(0);
    lamps.select(9);
    lamps.run("selection.duplicate by=0,0,8");
    CHECK(lamps.lights("origin").size() == 8);
    require_sound(lamps);
    lamps.run("group.close");
    lamps.run("edit.copy");
    lamps.run("group.open");
    CHECK_THAT(failure_of(lamps.attempt("edit.paste")), Catch::Contains("copy of itself"));
}

TEST_CASE("an instance is read again from its file") {
    const TempFolder folder;
    const auto write_module = [&](const std::string& more) {
        folder.write("prefabs/gate.map", entity_text("worldspawn", "") +
                                             entity_text("func_door", "targetname gate", box_text(cube(0))) +
                                             more);
    };
    write_module({});
    TestEditor editor(profile_in(folder));
    CHECK_THAT(failure_of(editor.attempt("instance.reload")), Catch::Contains("no instance"));
    editor.run("instance.insert path=gate.map at=16,16,128");
    editor.run("group.duplicate_linked by=0,64,0");
    editor.open_text(editor.saved_text());
    const std::string saved = editor.saved_text();
    editor.run("instance.reload");
    CHECK(editor.saved_text() == saved);

    write_module(entity_text("target_relay", "origin 0,0,0 target gate"));
    editor.run("instance.reload");
    CHECK(values(editor.document(), "target_relay", "origin") == Texts{"0 0 128", "0 64 128"});
    CHECK(values(editor.document(), "target_relay", "target") == Texts{"gate", "gate1"});
    CHECK(editor.ids(Kind::group).size() == 2);
    require_sound(editor);
    check_undo_restores(editor, saved);
    std::filesystem::remove(folder / "prefabs/gate.map");
    CHECK_THAT(failure_of(editor.attempt("instance.reload")), Catch::StartsWith("gate.map"));
}

TEST_CASE("job 8: repeat a module") {
    TestMapper mapper;
    mapper.open_text(map_text({}) + entity_text("light", "origin 16,16,96"));
    mapper.drag(top_view, {0, 0, 0}, {32, 32, 0});
    mapper.press("Ctrl+A");
    mapper.press("Ctrl+Shift+G");
    mapper.press("Ctrl+Shift+D");
    mapper.drag(top_view, {4, 4, 0}, {132, 4, 0});
    mapper.run("selection.rotate degrees=90 about=144,16,0");
    mapper.press("Esc");

    mapper.double_click(top_view, {4, 4, 0});
    REQUIRE(mapper.options.open_group == mapper.ids(Kind::group).at(0));
    mapper.hold(top_view, {48, 16, 0}, {64, 16, 0});
    CHECK(mapper.shown().document.brush(mapper.ids(Kind::brush).at(1))->bounds().max.y == 48);
    mapper.release();
    CHECK(mapper.brush(0).bounds().max.x == 48);
    CHECK(mapper.brush(1).bounds().max.y == 48);
    mapper.hold(top_view, {4, 4, 0}, {4, -28, 0});
    CHECK(mapper.shown().document.brush(mapper.ids(Kind::brush).at(1))->bounds().min.x == 160);
    mapper.release();
    CHECK(mapper.brush(1).bounds().min.x == 160);
    mapper.press("Esc");
    mapper.press("Esc");
    CHECK(mapper.options.open_group == no_object);

    // To a compiler, each copy is a func_group with its own brushes.
    const std::string text = mapper.saved_text();
    CHECK(text.find("func_group") != text.rfind("func_group"));
    const Texts before = outline(mapper.document());
    mapper.open_text(text);
    CHECK(outline(mapper.document()) == before);
}

TEST_CASE("any run of organising commands keeps the map sound, and can be undone") {
    const char* const lines[] = {"group.create",
                                 "group.create",
                                 "group.ungroup",
                                 "group.open",
                                 "group.open",
                                 "group.close",
                                 "group.add",
                                 "group.take_out",
                                 "group.unlink",
                                 "group.duplicate_linked by=0,64,0",
                                 "group.duplicate_linked by=0,0,64",
                                 "selection.duplicate_fresh",
                                 "selection.move by=8,0,16",
                                 "selection.turn_z",
                                 "selection.flip_x",
                                 "selection.delete",
                                 "edit.copy",
                                 "edit.cut",
                                 "edit.paste",
                                 "edit.undo",
                                 "edit.redo",
                                 "layer.add name=A",
                                 "layer.add name=B",
                                 "layer.move_selection",
                                 "layer.remove",
                                 "layer.hide layer=A",
                                 "layer.lock layer=B",
                                 "layer.current layer=default",
                                 "view.hide",
                                 "view.show_hidden",
                                 "filter.clip",
                                 "region.set",
                                 "region.off"};
    const unsigned seed = GENERATE(range(0U, 12U));
    std::mt19937 random(seed);
    LinkedLamps editor;
    std::string trail;
    for (int step = 0; step < 120 && editor.document().id_limit() < 600; ++step) {
        for (const char* mode : {"replace", "add"}) {
            if (random() % 2 != 0)
                continue;
            const std::string id = std::to_string(random() % editor.document().id_limit());
            if (editor.attempt("select.objects mode=" + std::string(mode) + " ids=" + id))
                trail += std::string(mode) + ' ' + id + "; ";
        }
        const char* line = lines[random() % std::size(lines)];
        if (editor.attempt(line))
            trail += std::string(line) + '\n';
        CAPTURE(seed, trail);
        require_sound(editor);
    }
    check_survives_saving(editor);
    check_undo_restores(editor);
}
