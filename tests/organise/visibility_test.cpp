// Layers, hiding, filters, the region, and selecting by kind and place.
#include "maps.hpp"

using namespace bw;
using namespace bw::test;

TEST_CASE("layers are added, filled, switched and removed") {
    Yard yard;
    yard.run("layer.add name=Roof");
    CHECK_THAT(failure_of(yard.attempt("layer.add name=roof")), Catch::Contains("already"));
    CHECK_FALSE(yard.attempt("layer.add name=Default"));
    yard.select("1,5");
    yard.run("layer.move_selection");
    yard.run("layer.rename name='Upper floor'");
    yard.run("layer.color color=255,128,0");
    yard.run("layer.select layer='upper floor'");
    CHECK(yard.selected() == Ids{1, 5, 6});

    yard.run("layer.lock");
    CHECK(yard.selected().empty());
    CHECK(yard.invisible().empty());
    yard.run("select.all");
    yard.run("layer.hide layer=default");
    CHECK(yard.selected().empty());
    CHECK(yard.invisible() == Ids{2, 3, 8, 9});
    yard.run("layer.omit on=true");
    check_survives_saving(yard);

    CHECK_FALSE(yard.attempt("layer.remove layer=default"));
    CHECK_THAT(failure_of(yard.attempt("layer.hide layer=Cellar")), Catch::Contains("no layer 'Cellar'"));
    yard.run("layer.remove layer=#" + std::to_string(yard.options.layer));
    CHECK(yard.options.layer == no_object);
    CHECK(yard.invisible().size() == 7);
    check_undo_restores(yard);
}

TEST_CASE("an export can leave out the layers that builds do") {
    const TempFolder folder;
    Yard yard;
    yard.run("layer.add name=Notes");
    yard.select("1,4");
    yard.run("group.create");
    yard.run("layer.move_selection");
    const auto exported = [&](const std::string& option) {
        yard.run("file.export " + option + " path='" + to_utf8(folder / "out.map") + "'");
        return must(open_map(yard.game(), to_utf8(folder / "out.map"), yard.log())).document;
    };
    yard.run("layer.omit");
    CHECK(outline(exported("")) == outline(yard.document()));
    Yard rest;
    rest.select("1,4");
    rest.run("selection.delete");
    CHECK(outline(exported("omit_layers=true")) == outline(rest.document()));
    yard.run("layer.omit layer=default");
    CHECK(exported("omit_layers=true").id_limit() == 1);
}

TEST_CASE("a format without layers or groups refuses them") {
    Yard yard;
    yard.run("map.convert format=xmap");
    yard.select(1);
    CHECK_THAT(failure_of(yard.attempt("layer.add name=Roof")), Catch::Contains("cannot hold layers"));
    CHECK_THAT(failure_of(yard.attempt("group.create")), Catch::Contains("cannot hold groups"));
}

TEST_CASE("hiding and isolating can be undone, and change no byte") {
    Yard yard;
    yard.select("1,9");
    yard.run("view.hide");
    CHECK(yard.selected().empty());
    CHECK(yard.invisible() == Ids{1, 9});
    yard.run("edit.undo");
    yard.run("view.isolate");
    CHECK(yard.selected() == Ids{1, 9});
    CHECK(yard.invisible() == Ids{2, 3, 5, 6, 8});
    yard.run("view.show_hidden");
    CHECK(yard.invisible().empty());
    CHECK_FALSE(yard.modified());
}

TEST_CASE("the default filters know the Quake family") {
    Yard yard;
    const auto filtered_by = [&](const std::string& name) {
        yard.run("view.filters_off");
        yard.run("view.filter name=" + name);
        return yard.invisible();
    };
    CHECK(filtered_by("world") == Ids{1, 2, 3});
    CHECK(filtered_by("entities") == Ids{5, 6, 8, 9});
    CHECK(filtered_by("lights") == Ids{9});
    CHECK(filtered_by("clip") == Ids{3});
    CHECK(filtered_by("triggers") == Ids{8});
    CHECK(yard.commands.find("filter.triggers")->info.checked(yard));
    set_key(yard, 4, "classname", "trigger_push");
    CHECK(yard.invisible() == Ids{5, 6, 8});
    CHECK_THAT(failure_of(yard.attempt("view.filter name=ghosts")), Catch::Contains("Lights"));

    std::string detail = box_text(cube(0)), partly = box_text(cube(0), "common/caulk");
    for (std::size_t at = 0; (at = detail.find("0.5 0 0 0\n")) != std::string::npos;)
        detail.replace(at + 4, 1, "134217728");
    partly.replace(partly.find("common/caulk"), 12, "wall");
    yard.open_text(entity_text("worldspawn", "",
                               detail + partly + box_text(cube(0), "COMMON/CAULK") +
                                   box_text(cube(0), "sandbox/water")));
    CHECK(filtered_by("detail") == Ids{1});
    CHECK(filtered_by("caulk") == Ids{3});
    CHECK(filtered_by("liquids") == Ids{4});
}

TEST_CASE("a profile adds, replaces and removes filters") {
    const TempFolder folder;
    Yard yard(profile_in(folder,
                         R"(<set name="more-filters" value="Wood work: texture=wo*; Sky:; Odd: size=3"/>)"));
    CHECK_THAT(yard.messages.text, Catch::Contains("'size=3'"));
    CHECK_FALSE(yard.commands.find("filter.sky"));
    yard.run("filter.wood_work");
    CHECK(yard.invisible() == Ids{5, 6});
}

TEST_CASE("a region hides what lies outside, and saving keeps that") {
    Yard yard;
    CHECK_FALSE(yard.attempt("region.set"));
    yard.select("2,5");
    yard.run("region.set");
    CHECK(yard.invisible() == Ids{1, 6, 8, 9});
    CHECK(yard.saved_text() == yard_text());
    yard.run("region.set min=0,0,0 max=80,8,8");
    CHECK(yard.selected() == Ids{2});
    yard.run("region.off");
    CHECK(yard.invisible().empty());
}

TEST_CASE("selecting by class, texture and type") {
    Yard yard;
    yard.run("select.class name=FUNC_*");
    CHECK(yard.selected() == Ids{5, 6});
    yard.run("select.texture name=common\\* mode=add");
    CHECK(yard.selected() == Ids{3, 5, 6, 8});
    yard.run("select.texture name=wood faces=true");
    CHECK(yard.selection().faces.size() == 12);
    yard.run("select.faces ids=1 faces=0");
    yard.run("select.same_type");
    CHECK(yard.selection().faces.back() == FaceId{2, 5});
    yard.select(1);
    yard.run("select.same_type");
    CHECK(yard.selected() == Ids{1, 2});
    yard.select(5);
    yard.run(GENERATE("select.entity", "select.same_type"));
    CHECK(yard.selected() == Ids{5, 6});
}

TEST_CASE("touching and inside follow the brush, not its box") {
    Yard yard;
    yard.open_text(map_text({{{-64, -64, 0}, {64, 64, 32}}, // Turned into a diamond below.
                             {{60, 60, 0}, {80, 80, 32}},   // In the corner of its box only.
                             {{-8, -8, 32}, {8, 8, 64}},    // On top.
                             {{-8, -8, 8}, {8, 8, 16}},     // Inside.
                             {{-200, -4, 8}, {200, 4, 16}}, // Right through, with no corner in it.
                             {Vec3(-512), Vec3(512)}}) +    // Round it.
                   entity_text("light", "origin 0,32,16") +
                   entity_text("light", "origin -80,80,16"));
    yard.select(1);
    yard.run("selection.rotate degrees=45");
    yard.run("select.touching");
    CHECK(yard.selected() == Ids{3, 4, 5, 6, 7});
    yard.select(1);
    yard.run("select.inside remove=true");
    CHECK(yard.selected() == Ids{4, 7});
    CHECK_FALSE(yard.document().find(1));
}

TEST_CASE("a click hits an entity's model once something else has read it") {
    const TempFolder folder;
    folder.write("wall.obj", "v 0 -200 -200\nv 0 200 -200\nv 0 0 200\nf 1 2 3\n");
    Yard yard(profile_in(folder));
    yard.open_text(map_text({}) + entity_text("misc_model", "origin 100,0,0 model wall.obj"));
    const Ray ray{{-100, 40, 40}, {1, 0, 0}};
    CHECK_FALSE(yard.scene().pick(ray));
    CHECK_FALSE(yard.game().models().if_read({"wall.obj"}));

    must(yard.game().models().get({"wall.obj"}));
    CHECK(yard.scene().pick(ray).value().point.x == Approx(100));
    yard.select(1);
    yard.run("selection.move by=64,0,0");
    CHECK(yard.scene().pick_all(ray).at(0).point.x == Approx(164));
    CHECK_FALSE(yard.scene().pick({{-100, -190, 190}, {1, 0, 0}}));
}

TEST_CASE("the keys of both presets") {
    TestMapper mapper;
    mapper.open_text(yard_text());
    const bool radiant = GENERATE(true, false);
    mapper.options.controls = radiant ? Controls::radiant : Controls::trenchbroom;
    mapper.run("select.objects ids=5");
    mapper.press("Shift+E");
    mapper.press(radiant ? "Space" : "Ctrl+D");
    mapper.press("Shift+Space");
    CHECK(values(mapper.document(), "func_door", "targetname") == Texts{"gate", "gate", "gate1"});
    mapper.press(radiant ? "H" : "Ctrl+Alt+I");
    CHECK(mapper.scene().invisible().size() == 2);
    mapper.press(radiant ? "Shift+H" : "Ctrl+Shift+I");
    CHECK(mapper.scene().invisible().empty());
}
