#include "studio.hpp"

#include "document/transform_objects.hpp"
#include "scene/start_view.hpp"

#include <random>

using namespace bw;
using namespace bw::test;

namespace {

struct Dice {
    int below(int limit) { return static_cast<int>(engine() % limit); }
    Vec3 within(int reach) {
        return Vec3{below(2 * reach), below(2 * reach), below(2 * reach)} - Vec3(reach);
    }

    std::mt19937 engine;
};

/// Boxes of every size and material, with entities between them.
void open_clutter(Studio& studio, Dice& dice, int count, int reach) {
    constexpr const char* textures[] = {"red",   "blue",      "quarters", "white",
                                        "grate", "red_glass", "boxed_sky"};
    std::string brushes, entities;
    for (int i = 0; i < count; ++i) {
        // No two share a plane: which of those shows is a matter of chance.
        const Vec3 corner = dice.within(reach) + i / (count + 1.0);
        brushes += box_text({corner, corner + abs(dice.within(i % 16 == 0 ? reach / 2 : 32)) + 1.0},
                            textures[dice.below(7)]);
        if (i % 8 == 0)
            entities += entity_text("crate", dice.within(reach),
                                    i % 16 == 0 ? R"("model" "models/sign.obj")" : R"("angle" "30")");
    }
    studio.open(brushes,
                entities + "{\n\"classname\" \"func_door\"\n" + box_text({Vec3(0), Vec3(64)}) + "}\n");
}

MapState edited_at_random(const MapState& state, Dice& dice) {
    Edit edit(state);
    const auto id = static_cast<ObjectId>(dice.below(static_cast<int>(state.document.id_limit())));
    const Object* object = state.document.find(id);
    if (!object || !state.document.is_body(id, *object))
        return state;
    edit.selection().objects.set(id, dice.below(3) != 0);
    if (const int choice = dice.below(4); choice == 0)
        edit.remove(id);
    else if (choice == 1)
        edit.add(object->record, object->placement);
    const Transform turn = Transform::rotation({0, 0, 1}, dice.below(2) * 30, Vec3(0));
    MapState next = std::move(edit).finish();
    Edit move(next);
    must(transform_objects(move, next.selection.objects, Transform::translation(dice.within(32)) * turn,
                           true));
    return std::move(move).finish();
}

/// From several places: within `reach` of `start`, and then far outside.
void check_culling(Renderer& renderer, const Offscreen& offscreen, const View& start, Frame frame,
                   int reach) {
    Dice dice;
    for (int round = 0; round < 6; ++round) {
        View view = start;
        view.pitch = dice.below(90) - 30;
        view.yaw = dice.below(360);
        view.position += round < 4 ? dice.within(reach) : view.forward() * (-6.0 * reach * (round - 3));
        const auto picture = [&](bool cull) {
            frame.cull = cull;
            must(renderer.draw(view, frame));
            return offscreen.read();
        };
        CAPTURE(round);
        CHECK(different_pixels(picture(true), picture(false), 24) < view.size.x * view.size.y / 200);
    }
}

} // namespace

TEST_CASE("after any edits and undos the picture is the one that a new renderer draws") {
    Studio studio;
    Dice dice{std::mt19937(GENERATE(1, 2))};
    open_clutter(studio, dice, 40, 100);
    studio.view.position = {-250, 0, 0};
    studio.view.zoom = 0.4;
    std::vector<MapState> history{studio.frame.state};
    for (int step = 1; step <= 24; ++step) {
        const MapState& from = dice.below(5) == 0 ? history[dice.below(step)] : history.back();
        history.push_back(edited_at_random(from, dice));
        studio.frame.state = history.back();
        studio.frame.invisible.set(dice.below(40), dice.below(2) == 0);
        studio.frame.selection_transform =
            step % 3 == 0 ? std::optional(Transform::translation(dice.within(32))) : std::nullopt;
        for (const ViewKind kind : {ViewKind::camera, ViewKind::side}) {
            studio.view.kind = kind;
            const Image followed = studio.picture();
            if (step % 8 == 0)
                CHECK(different_pixels(followed, studio.fresh_picture()) == 0);
        }
    }
}

TEST_CASE("a brush entity changes colour with its class") {
    Studio studio;
    studio.view.kind = ViewKind::top;
    studio.open("", "{\n\"classname\" \"func_door\"\n" + box_text({Vec3(-64), Vec3(64)}) + "}\n");
    CHECK(hue_at(studio.picture(), 32, 50) == "blue");
    Edit edit(studio.frame.state);
    edit.replace(1, share(make_entity("crate")));
    studio.frame.state = std::move(edit).finish();
    CHECK(hue_at(studio.picture(), 32, 50) == "green");
}

TEST_CASE("a preview looks like the edit that it promises") {
    Studio studio;
    studio.open(box_text({{-160, -40, -40}, {-96, 0, 40}}, "quarters"), entity_text("crate", {-100, 40, 0}));
    studio.view.kind = GENERATE(ViewKind::camera, ViewKind::top);
    studio.view.zoom = 0.25;
    studio.frame.state.selection.objects.insert(1);
    studio.frame.state.selection.objects.insert(2);
    const Image before = studio.picture();
    const Transform move = Transform::translation({256, 8, 0});
    studio.frame.selection_transform = move;
    const Image preview = studio.picture();

    Edit edit(studio.frame.state);
    must(transform_objects(edit, studio.frame.state.selection.objects, move, true));
    studio.frame.state = std::move(edit).finish();
    studio.frame.selection_transform.reset();
    CHECK(different_pixels(preview, before, 8) > 100);
    CHECK(different_pixels(preview, studio.picture(), 48) ==
          0); // A resting entity's fill is a shade stronger.
}

TEST_CASE("culling changes nothing that can be seen") {
    Studio studio;
    Dice dice;
    open_clutter(studio, dice, 3000, 512);
    studio.picture();
    check_culling(*studio.renderer, *studio.offscreen, studio.view, studio.frame, 256);
}

TEST_CASE("culling leaves no hole in a real map") {
    NEEDS_NEXUIZ();
    TestEditor editor("nexuiz");
    editor.open("maps/dieselpower.map");
    const std::unique_ptr<Offscreen> offscreen = must(Offscreen::create({320, 180}));
    Renderer renderer(load_game("nexuiz", editor.messages), {});
    renderer.prefetch(editor.document());
    renderer.wait_for_assets();
    View view{.size{320, 180}};
    show_start(view, editor.scene(), editor.game().profile());
    check_culling(renderer, *offscreen, view, {.state = editor.scene().state()}, 300);
}

TEST_CASE("the first picture does not wait for textures, and the renderer calls when they are in") {
    Studio studio;
    studio.open(wall_text(64, "red"));
    must(studio.renderer->draw(studio.view, studio.frame));
    const bool lacked = studio.renderer->loading();
    CHECK((hue_at(studio.offscreen->read()) != "red") == lacked);
    CHECK(hue_at(studio.picture()) == "red");
    CHECK(studio.wakes == 1);
}

TEST_CASE("textures, models and classes that change on disk change in the picture") {
    Studio studio;
    studio.open(wall_text(64, "red"),
                entity_text("crate", {48, 32, 0}) +
                    entity_text("misc_model", {48, -32, 0}, R"("model" "models/new.obj")"));
    const auto hues = [&] {
        const Image picture = studio.picture();
        return hue_at(picture, 64, 120) + " " + hue_at(picture, 16, 64) + " " + hue_at(picture, 108, 64);
    };
    CHECK(hues() == "red green red");
    constexpr Color cyan{0, 255, 255, 255};
    studio.write_image("textures/red", 64, {cyan, cyan, cyan, cyan});
    studio.folder.write("scripts/entities.def", "/*QUAKED crate (1 0 1) (-16 -16 -16) (16 16 16)\n*/");
    studio.folder.write("models/new.obj",
                        "v 0 -16 -16\nv 0 -16 16\nv 0 32 0\nusemtl textures/blue\nf 1 2 3\n");
    REQUIRE(studio.game->reload_changed());
    CHECK(hues() == "cyan magenta blue");
}

TEST_CASE("absurd numbers in entities and previews harm nothing else") {
    Studio studio;
    studio.open(
        wall_text(64, "red"),
        entity_text("misc_model", {300, 0, 0}, "\"model\" \"models/sign.obj\"\n\"modelscale\" \"1e308\"") +
            entity_text("misc_model", {200, 0, 0}, "\"model\" \"models/sign.obj\"\n\"modelscale\" \"0\"") +
            entity_text("crate", Vec3(1e300), R"("angles" "1e300 nan -inf")") + entity_text("", {900, 0, 0}));
    studio.frame.state.selection.objects.insert(3);
    studio.frame.selection_transform = Transform::scaling(Vec3(0), {200, 0, 0});
    CHECK(hue_at(studio.picture(), 10, 10) == "red");
    studio.view.kind = ViewKind::top;
    CHECK(hue_at(studio.picture(), 96, 10) == "white");
}

TEST_CASE("a picture comes back from its PNG unchanged, and a size of nothing is refused") {
    Studio studio;
    studio.open(wall_text(64, "quarters"));
    studio.renderer.reset();
    studio.offscreen.reset();
    studio.view.size = {50, 31};
    const Image picture = must(render_picture(studio.game, studio.view, studio.frame));
    CHECK(picture.size == ImageSize{50, 31});
    must(write_png(picture, studio.folder / "shot.png"));
    studio.game->reload_changed();
    CHECK(must(read_image(studio.game->source(), "shot.png")).rgba == picture.rgba);
    CHECK_THAT(failure_of(Offscreen::create({0, 10})), Catch::Contains("from 1 to 16384"));
}
