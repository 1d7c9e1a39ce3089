#include "plugged_editor.hpp"

#include <random>

namespace bw::test {
namespace {

p::Patch flat_patch() {
    p::Patch patch(3, 3, {"floor"});
    for (std::size_t column = 0; column < 3; ++column) {
        for (std::size_t row = 0; row < 3; ++row)
            patch.at(column, row) = {Vec3(column, row, 0) * 32.0, Vec2(column, row) / 2.0};
    }
    return patch;
}

} // namespace

TEST_CASE("a plugin's edits and commands are one undo step") {
    PluggedEditor editor;
    const std::string original = map_text({cube(0)});
    editor.open_text(original);
    must(editor.transact([](p::Session& edit) -> Status {
        BW_TRY(box, edit.add(p::make_box(cube(128), {"trim"})));
        BW_CHECK(edit.select(box));
        BW_CHECK(edit.run("selection.move", {{"by", Vec3(0, 0, 16)}}));
        BW_CHECK(edit.run("selection.move by=0,8,0"));
        BW_TRY(moved, edit.brush(box));
        CHECK(moved.bounds.min == Vec3(128, 8, 16));
        CHECK(moved.selected);
        CHECK(moved.corners().size() == 8);
        CHECK(moved.faces[5].polygon.size() == 4);
        BW_CHECK(edit.add(flat_patch()));
        return edit.remove(edit.find({.kinds = p::brush_kind}).front());
    }));
    CHECK(editor.history().steps().size() == 1);
    CHECK(editor.history().steps()[0].title == "Probe");
    CHECK(editor.ids(Kind::brush).size() == 1);
    CHECK(editor.brush(0).faces()[0].surface->texture.text() == "trim");
    CHECK(editor.document().patch(editor.ids(Kind::patch).at(0))->at(2, 1).uv == Vec2(1, 0.5));
    editor.run("edit.undo");
    CHECK(editor.saved_text() == original);
}

TEST_CASE("a plugin that fails or throws is named, and leaves the map and its history alone") {
    PluggedEditor editor;
    editor.run("brush.box min=0,0,0 max=8,8,8");
    editor.run("brush.box min=16,0,0 max=24,8,8");
    editor.run("edit.undo");
    const MapState before = editor.state();
    const bool throws = GENERATE(false, true);
    CHECK(failure_of(editor.transact([&](p::Session& edit) -> Status {
              BW_CHECK(edit.run("select.all"));
              BW_CHECK(edit.run("selection.delete"));
              BW_CHECK(edit.add(p::make_box(cube(0))));
              if (throws)
                  throw std::runtime_error("No luck.");
              return Error{"No luck."};
          })) == "probe: No luck.");
    CHECK(editor.state() == before);
    editor.run("edit.redo");
    CHECK(editor.ids(Kind::brush).size() == 2);
}

TEST_CASE("what a plugin writes back unchanged keeps its text") {
    PluggedEditor editor;
    editor.open("maps/sample.map");
    const Document before = editor.document();
    must(editor.transact([](p::Session& edit) -> Status {
        const std::vector<p::Id> primitives = edit.find({.kinds = p::primitive_kinds});
        CHECK(primitives.size() > 20);
        BW_CHECK(edit.for_each<p::Brush>(primitives, [&](p::Brush& brush) { return edit.replace(brush); }));
        BW_TRY(patches, edit.patches(primitives));
        BW_CHECK(edit.replace(patches));
        BW_TRY(entities, edit.entities(edit.find({.kinds = p::entity_kind})));
        return edit.replace(entities);
    }));
    CHECK(editor.document() == before);
}

TEST_CASE("a plugin maps textures in texels, in every dialect") {
    PluggedEditor editor("generic");
    const std::string format = GENERATE("quake1", "quake2", "quake3", "quake3bp", "hl");
    Edit start = editor.history().edit();
    start.set_format(format);
    editor.commit(std::move(start), "Format");
    const p::TextureMap wanted{{0, 2, 0, 5}, {4, 0, 0, -7}};
    must(editor.transact([&](p::Session& edit) -> Status {
        p::Brush box =
            p::make_box(cube(0), {.texture = "wall", .numbers = {.shift = {8, 0}, .scale = {2, 2}}});
        box.faces[5].new_map = wanted;
        BW_TRY(id, edit.add(box));
        BW_TRY(read, edit.brush(id));
        for (const Vec3& corner : read.faces[5].polygon)
            CHECK(near(read.faces[5].map.at(corner), wanted.at(corner), 1e-4));
        CHECK(near(read.faces[4].map.at({64, 0, 0}), Vec2(40, 0), 1e-4));
        return {};
    }));
    for (const Face& face : editor.brush(0).faces())
        CHECK(face.surface->projection == editor.format().projection());
    CHECK_THAT(editor.saved_text(), Contains("wall"));
}

TEST_CASE("a plugin makes, finds, empties and removes brush entities") {
    PluggedEditor editor;
    editor.open_text(map_text({cube(0), cube(128), cube(256)}));
    const std::vector<ObjectId> boxes = editor.ids(Kind::brush);
    p::Id door = p::no_id;
    must(editor.transact([&](p::Session& edit) -> Status {
        p::Entity entity("func_door");
        entity.set("angle", "90");
        door = must(edit.add(entity));
        BW_CHECK(edit.place(std::span(boxes).first(2), {.entity = door}));
        return edit.select(door);
    }));
    CHECK(editor.selection().objects.size() == 2);
    CHECK(editor.sdk.selected(p::entity_kind) == std::vector{door});
    CHECK(editor.sdk.find({.classname = "FUNC_DOOR"}) == std::vector{door});
    CHECK(editor.sdk.find({.entity = door}) == std::vector{boxes[0], boxes[1]});
    CHECK(editor.sdk.find({.touching = cube(200, 100)}) == std::vector{boxes[2]});
    CHECK(must(editor.sdk.entity(door)).value("Angle") == "90");

    must(editor.transact([&](p::Session& edit) { return edit.place(boxes, {}); }));
    CHECK_FALSE(editor.document().find(door));
    editor.run("edit.undo");
    must(editor.transact([&](p::Session& edit) { return edit.remove(std::vector{boxes[0], door, door}); }));
    CHECK(editor.ids(Kind::brush) == std::vector{boxes[2]});
}

TEST_CASE("a plugin picks what it has just added, takes hulls and selects faces") {
    PluggedEditor editor;
    editor.open_text(map_text({cube(0)}));
    must(editor.transact([](p::Session& edit) -> Status {
        const std::vector<Vec3> corners{{0, 0, 128}, {64, 0, 128}, {0, 64, 128}, {0, 0, 192}, {1, 1, 130}};
        CHECK_FALSE(edit.hull(std::span(corners).first(3)));
        const p::Brush spike = edit.hull(corners).value();
        CHECK(spike.faces.size() == 4);
        BW_TRY(id, edit.add(spike));
        const p::Ray down{{16, 16, 1000}, {0, 0, -5}};
        const p::Hit hit = edit.pick(down).value();
        CHECK(hit.id == id);
        CHECK(near(hit.point, Vec3(16, 16, 160)));
        CHECK(edit.pick(down, p::brush_kind, std::array{id}).value().point.z == 64);
        CHECK_FALSE(edit.pick(down, p::patch_kind));
        BW_CHECK(edit.select_faces(std::array{p::FaceId{id, hit.face}}));
        CHECK(edit.selected_faces().at(0).face == hit.face);
        return {};
    }));
    CHECK(editor.selection().faces.size() == 1);
}

TEST_CASE("stale ids and impossible objects are errors that change nothing") {
    PluggedEditor editor;
    editor.open_text(map_text({cube(0), cube(128)}));
    const ObjectId world = editor.document().world(), kept = editor.ids(Kind::brush)[0];
    p::Brush gone = must(editor.sdk.brush(editor.ids(Kind::brush)[1]));
    must(editor.transact([&](p::Session& edit) { return edit.remove(gone.id); }));
    const Document before = editor.document();

    must(editor.transact([&](p::Session& edit) {
        CHECK_THAT(failure_of(edit.brush(gone.id)), Contains("has no object"));
        CHECK_THAT(failure_of(edit.replace(gone)), Contains("has no object"));
        CHECK_THAT(failure_of(edit.remove(std::vector{kept, gone.id})), Contains("has no object"));
        CHECK_THAT(failure_of(edit.select(p::no_id)), Contains("has no object"));
        CHECK_THAT(failure_of(edit.entity(kept)), Contains("is a brush, where an entity"));
        CHECK_THAT(failure_of(edit.remove(world)), Contains("world"));
        CHECK_THAT(failure_of(edit.place(std::array{kept}, {.group = kept})), Contains("a group"));
        CHECK_THAT(failure_of(edit.select_faces(std::array{p::FaceId{kept, 6}})), Contains("no face 6"));
        CHECK_THAT(failure_of(edit.add(p::Entity())), Contains("classname"));
        CHECK_THAT(failure_of(edit.add(p::Patch(4, 3))), Contains("odd"));
        CHECK_THAT(failure_of(edit.run("no.such")), Contains("no command"));
        p::Brush open = p::make_box(cube(0));
        open.faces.pop_back();
        CHECK_THAT(failure_of(edit.add(std::vector{p::make_box(cube(0)), open})), Contains("not closed"));
        open.faces[0].points[0].x = std::nan("");
        CHECK_THAT(failure_of(edit.add(open)), Contains("not finite"));
        p::Patch torn = flat_patch();
        torn.points.pop_back();
        CHECK_THAT(failure_of(edit.add(torn)), Contains("does not fit together"));
        std::thread([&] { CHECK_THAT(failure_of(edit.remove(kept)), Contains("own thread")); }).join();
        return Status{};
    }));
    CHECK_THAT(failure_of(p::Edit(&editor.sdk.c()).remove(kept)), Contains("only by a command"));
    CHECK(editor.document() == before);
}

TEST_CASE("batches with random indices are refused or give a map that can be saved") {
    PluggedEditor editor;
    std::mt19937 random(6);
    int accepted = 0;
    must(editor.transact([&](p::Session& edit) {
        const p::Brush box = p::make_box(cube(0));
        const p::Patch patch = flat_patch();
        for (int round = 0; round < 300; ++round) {
            p::detail::Packed packed;
            packed.pack(box);
            packed.pack(patch);
            bw_primitive& victim = packed.primitives[random() % 2];
            std::uint32_t* numbers[] = {
                &victim.kind,   &victim.first,   &victim.count,           &victim.width,
                &victim.height, &victim.surface, &packed.faces[3].surface};
            *numbers[random() % std::size(numbers)] =
                random() % 2 ? random() % 12 : UINT32_MAX - random() % 4;
            const bw_primitive_edit batch{packed.records()};
            accepted += edit.c().document->write_primitives(edit.c().context, &batch, nullptr, nullptr);
        }
        return Status{};
    }));
    CHECK((accepted > 0 && accepted < 300));
    editor.open_text(editor.saved_text());
    CHECK(std::ssize(editor.ids(Kind::brush)) == accepted);
    CHECK(editor.messages.text.empty());
}

TEST_CASE("a plugin's command may save one map and go on in another") {
    const TempFolder folder;
    PluggedEditor editor;
    const std::string other = to_utf8(folder.write("other.map", map_text({cube(0), cube(128)})));
    must(editor.transact([&](p::Session& edit) -> Status {
        BW_CHECK(edit.add(p::make_box(cube(0))));
        BW_CHECK(edit.run("file.save_as", {{"path", to_utf8(folder / "first.map")}}));
        BW_CHECK(edit.run("file.open", {{"path", other}}));
        CHECK(view(edit.state().path) == other);
        BW_CHECK(edit.write_file(to_utf8(folder / "notes.txt"), "Two boxes."));
        return edit.remove(edit.find({.kinds = p::brush_kind}).at(0));
    }));
    CHECK(must(read_file(folder / "notes.txt")) == "Two boxes.");
    CHECK(editor.ids(Kind::brush).size() == 1);
    editor.run("edit.undo");
    CHECK(editor.ids(Kind::brush).size() == 2);
    CHECK(editor.history().done() == 0);
    editor.open(folder / "first.map");
    CHECK(editor.ids(Kind::brush).size() == 1);
}

TEST_CASE("a plugin reads the game's textures, images and rules") {
    const PluggedEditor editor;
    const std::vector<std::string> textures = editor.sdk.textures();
    REQUIRE_FALSE(textures.empty());
    CHECK(editor.sdk.texture("no/such").missing);
    CHECK(editor.sdk.texture("common/caulk").nodraw);
    CHECK(editor.sdk.rule("no-such-rule", "fallback") == "fallback");
    const auto pictured = std::find_if(textures.begin(), textures.end(), [&](const std::string& name) {
        return !editor.game().materials().for_face(name).image.empty();
    });
    const p::Image image = must(editor.sdk.read_image(editor.game().materials().for_face(*pictured).image));
    CHECK(image.width == editor.sdk.texture(*pictured).width);
    CHECK(image.rgba.size() == std::size_t{4} * image.width * image.height);
}

} // namespace bw::test
