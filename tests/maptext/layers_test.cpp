// Layers and groups, as TrenchBroom's keys and as NetRadiant-custom's comments.
#include "maps.hpp"

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

ObjectId add_holder(Edit& edit, Kind kind, std::string_view name, const Placement& placement = {}) {
    Node node(kind);
    node.name = name;
    return edit.add(share(node), placement);
}

OpenMap check_reads_back(const OpenMap& map) {
    const OpenMap read(map.saved());
    CHECK(read.messages.empty());
    CHECK(contents(read.document) == contents(map.document));
    return read;
}

void set_layer(OpenMap& map, ObjectId id, ObjectId layer) {
    map.edit([&](Edit& edit) { edit.place(id, {map.placement(id).entity, no_object, layer}); });
}

} // namespace

TEST_CASE("func_groups with _tb_ keys arrive as layers and groups") {
    const std::string text = fixture("maps/group_keys.map");
    const OpenMap map(text);
    const ObjectId world = map.document.world(), roof = map.named("Roof"), tower = map.named("Tower");
    CHECK(map.count(Kind::entity) == 3);
    CHECK(map.document.node(world)->locked);
    CHECK(map.document.node(roof)->hidden);
    CHECK(map.document.node(roof)->color == glm::u8vec3(255, 128, 0));
    CHECK(map.document.node(tower)->link == "{copies}");
    CHECK(map.document.node(tower)->transform == Transform::translation({256, 0, 0}));
    CHECK(map.placement(map.brush_id(0)) == Placement{world});
    CHECK(map.placement(map.brush_id(1)) == Placement{world, no_object, roof});
    CHECK(map.placement(map.brush_id(2)) == Placement{world, tower, roof});
    CHECK(map.placement(map.brush_id(3)) == Placement{map.named("hatch"), no_object, roof});
    CHECK(map.placement(map.named("lamp")) == Placement{no_object, map.named("Belfry"), roof});
    CHECK(map.document.node(map.named("lamp"))->pairs.back().bookkeeping);
    CHECK(map.saved() == text);
    CHECK(map.saved({.rewrite = true}) == text);
}

TEST_CASE("the _tb_ keys follow the outline") {
    const std::string text = fixture("maps/group_keys.map");
    OpenMap map(text);
    SECTION("a layer's state") {
        map.change_node(map.named("Roof"), [](Node& roof) {
            roof.name = "Attic";
            roof.hidden = false;
        });
        CHECK(map.saved() == replaced(replaced(text, "Roof", "Attic"), "\"_tb_layer_hidden\" \"1\"\n", ""));
    }
    SECTION("a linked group's frame") {
        map.change_node(map.named("Tower"),
                        [](Node& tower) { tower.transform = Transform::translation({256, 8, 0}); });
        CHECK(map.saved() == replaced(text, "256 0 1 0 0", "256 0 1 0 8"));
    }
    SECTION("objects that change layers") {
        set_layer(map, map.brush_id(0), map.named("Roof"));
        set_layer(map, map.brush_id(1), no_object);
        set_layer(map, map.named("lamp"), map.named("Roof"));
        CHECK_THAT(map.saved(), !Contains("\"_tb_group\" \"9\""));
    }
    SECTION("new layers and groups") {
        Placement inside;
        map.edit([&](Edit& edit) {
            inside.layer = add_holder(edit, Kind::layer, "Cellar");
            inside.group = add_holder(edit, Kind::group, "Racks", inside);
            inside.group = add_holder(edit, Kind::group, "Barrel", inside);
            edit.add(share(make_entity("light")), inside);
        });
        map.add_box("oak", inside);
        CHECK_THAT(map.saved(),
                   Contains("\"_tb_name\" \"Cellar\"\n\"_tb_id\" \"10\"\n\"_tb_layer_sort_index\" \"1\""));
    }
    SECTION("a copied group gets an id of its own, and keeps its other keys") {
        Placement inside;
        map.edit([&](Edit& edit) { inside.group = edit.add(map.document.at(map.named("Tower")).record); });
        map.add_box("brick", inside);
        CHECK_THAT(map.saved(), Contains("\"_tb_id\" \"10\"\n\"_tb_linked_group_id\" \"{copies}\""));
    }
    check_reads_back(map);
}

TEST_CASE("broken ids are harmless, and stay until the groups are worked on") {
    const auto [from, to] = GENERATE(table<std::string, std::string>(
        {{"\"7\"\n\"_tb_layer\" \"4\"", "\"7\"\n\"_tb_group\" \"9\""}, // A cycle.
         {"\"_tb_group\" \"7\"", "\"_tb_group\" \"9\""},               // Its own parent.
         {"\"_tb_group\" \"9\"", "\"_tb_group\" \"10\""},              // No such group.
         {"\"_tb_id\" \"9\"", "\"_tb_id\" \"7\""},
         {"\"_tb_id\" \"7\"\n", ""},
         {"0 0 0 1\"", "0 0 0 2\""}, // No affine transform.
         {"worldspawn", "func_wall"}}));
    const std::string text = replaced(fixture("maps/group_keys.map"), from, to);
    OpenMap map(text);
    CHECK(map.saved() == text);
    CHECK(map.saved({.rewrite = true}) == text);

    Placement inside;
    map.edit([&](Edit& edit) { inside.group = add_holder(edit, Kind::group, "New"); });
    map.add_box("oak", inside);
    map.add_box("oak");
    check_reads_back(map);
}

TEST_CASE("layer comments arrive as layers that are no entities") {
    const std::string text = fixture("maps/layer_comments.map");
    const OpenMap map(text);
    std::string layers;
    for (const ObjectId id : map.ids(Kind::brush))
        layers += map.document.node(map.placement(id).layer)->name + " ";
    CHECK(layers == "Ground Roof Roof Gutters Roof ");
    CHECK(map.placement(map.named("lamp")).layer == map.named("Gutters"));
    CHECK(map.placement(map.named("hatch")).layer == map.named("Roof"));
    CHECK(map.document.node(map.named("Roof"))->color == glm::u8vec3(255, 0, 0));
    CHECK_FALSE(map.document.node(map.named("Roof"))->counted);
    CHECK(map.saved() == text);
}

TEST_CASE("layer comments follow the outline") {
    OpenMap map(with_line_ends(fixture("maps/layer_comments.map"), GENERATE("\n", "\r\n")));
    const auto dissolve = [&](std::string_view name, ObjectId heir) {
        const ObjectId layer = map.named(name);
        Document(map.document).for_each([&](ObjectId id, const Object& object) {
            if (object.placement.layer == layer)
                set_layer(map, id, heir);
        });
        map.edit([&](Edit& edit) { edit.remove(layer); });
    };
    SECTION("deleting the brush that carries a switch") {
        map.edit([&](Edit& edit) { edit.remove(map.brush_id(GENERATE(1, 3))); });
    }
    SECTION("moving one brush") {
        set_layer(map, map.brush_id(GENERATE(0, 1, 2, 3)), map.named(GENERATE("Ground", "Gutters")));
    }
    SECTION("a new layer") {
        Placement inside;
        map.edit([&](Edit& edit) { inside.layer = add_holder(edit, Kind::layer, "Cellar"); });
        map.add_box("oak", inside);
        CHECK_THAT(map.saved(), Contains("layerdef \"Cellar\" -1") && !Contains("_tb_"));
    }
    SECTION("a new group") {
        Placement inside{.layer = map.named("Gutters")};
        map.edit([&](Edit& edit) { inside.group = add_holder(edit, Kind::group, "Spout", inside); });
        map.add_box("lead", inside);
    }
    SECTION("deleting a layer renumbers the others, and their parents") {
        dissolve("Ground", map.named("Gutters"));
        CHECK_THAT(map.saved(), Contains("layerdef \"Gutters\" 0 0 0 255"));
    }
    SECTION("deleting them all leaves no comment") {
        for (const char* name : {"Gutters", "Roof", "Ground"})
            dissolve(name, no_object);
        CHECK_THAT(map.saved(), !Contains("@$&"));
    }
    check_reads_back(map);
}
