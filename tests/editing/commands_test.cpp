#include "geometry/projection.hpp"
#include "support/random_brushes.hpp"
#include "support/test_editor.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

TEST_CASE("a command line that is wrong says how") {
    TestEditor editor;
    editor.open_text(map_text({{Vec3(0), Vec3(64)}}));
    const auto failure = [&](const char* line) { return failure_of(editor.attempt(line)); };
    CHECK_THAT(failure("selection.mvoe"), Contains("no command 'selection.mvoe'"));
    CHECK_THAT(failure("selection.move"), Contains("needs 'by'"));
    CHECK_THAT(failure("selection.move to=1,2,3"), Contains("It takes by, texture_lock"));
    CHECK_THAT(failure("selection.move by=1,2"), Contains("three numbers"));
    CHECK_THAT(failure("selection.move by=nan,0,0"), Contains("three numbers"));
    CHECK_THAT(failure("selection.rotate degrees=90 axis=w"), Contains("one of x, y, z"));
    CHECK_THAT(failure("selection.move by=\"1 2 3"), Contains("not closed"));
    CHECK_THAT(failure("selection.move by=1,2,3"), Contains("select"));
    CHECK_THAT(failure("grid.set size=0"), Contains("from 0.125 to 4096"));
    editor.run("select.all");
    CHECK_THAT(failure("selection.move by=9e6,0,0"), Contains("out of the world"));
    CHECK_THAT(failure("selection.scale by=1,0,1"), Contains("flatten"));
    CHECK_FALSE(editor.modified());
    editor.run("  selection.move  by='1, 2, 3'  texture_lock=No ");
    CHECK(editor.bounds().min == Vec3(1, 2, 3));
}

TEST_CASE("moving one brush changes that brush's lines alone, and undo restores the bytes") {
    const std::string first = "// first\n" + box_text({Vec3(0), Vec3(64)}),
                      second = box_text({Vec3(64), Vec3(96)});
    const std::string head = "// Kept.\r\n{\n\"classname\"   \"worldspawn\"\n",
                      original = head + first + second + "}";
    TestEditor editor;
    editor.open_text(original);
    editor.run("select.objects ids=1");
    editor.run("selection.move by=0,0,16 texture_lock=false");
    CHECK(editor.saved_text() == head + "// first\n" + box_text({{0, 0, 16}, {64, 64, 80}}) + second + "}");
    editor.run("edit.undo");
    CHECK(editor.saved_text() == original);
    CHECK_FALSE(editor.modified());
    editor.run("edit.redo");
    CHECK(editor.brush(0).bounds().min.z == 16);
}

TEST_CASE("entities turn with the selection, and keep their keys' spelling through a move") {
    TestEditor editor;
    editor.open_text(map_text({}) +
                     "{\n\"classname\" \"a\"\n\"origin\" \"16 0 0\"\n\"angle\" \"-1\"\n}\n"
                     "{\n\"classname\" \"b\"\n\"origin\" \"0 0 0\"\n\"angles\" \"90.0 90 90\"\n}\n"
                     "{\n\"classname\" \"c\"\n\"origin\" \"0 0 0\"\n\"angle\" \"315\"\n}\n"
                     "{\n\"classname\" \"func_door\"\n\"angle\" \"0\"\n" +
                     box_text({Vec3(0), Vec3(8)}) + "}\n");
    const auto value = [&](ObjectId id, const char* key) {
        return std::string(editor.document().node(id)->value(key));
    };
    editor.run("select.all");
    editor.run("selection.move by=16,0,0");
    CHECK(value(2, "angles") == "90.0 90 90");
    editor.run("selection.rotate axis=z degrees=90 about=0,0,0");
    CHECK(value(1, "origin") == "0 32 0");
    CHECK(value(1, "angle") == "-1");
    CHECK(value(3, "angle") == "45");
    CHECK(value(4, "angle") == "90");
    CHECK(editor.document().node(4)->find("origin") == nullptr);
    editor.run("selection.flip axis=x");
    CHECK(value(3, "angle") == "135");
    editor.run("selection.rotate axis=x degrees=90");
    CHECK(value(4, "angle") == "-1");
}

TEST_CASE("a light with its own pitch key tilts, and one with no direction gains none") {
    TestEditor editor;
    editor.open_text(map_text({}) +
                     "{\n\"classname\" \"light_environment\"\n\"pitch\" \"-60\"\n\"angles\" \"0 0 0\"\n}\n"
                     "{\n\"classname\" \"light\"\n}\n");
    editor.run("select.all");
    editor.run("selection.rotate axis=y degrees=20");
    editor.run("selection.rotate axis=z degrees=90");
    CHECK(editor.document().node(1)->value("pitch") == "-80");
    CHECK(editor.document().node(1)->value("angles") == "0 90 0");
    CHECK(editor.document().node(2)->pairs.size() == 1);
}

TEST_CASE("deleting a brush entity's last brush removes the entity") {
    TestEditor editor;
    editor.open_text(map_text({}) + "{\n\"classname\" \"func_door\"\n" + box_text({Vec3(0), Vec3(8)}) +
                     "}\n");
    editor.run("select.all");
    editor.run("selection.delete");
    CHECK(editor.saved_text() == map_text({}));
}

TEST_CASE("each shape fills its box with closed brushes") {
    TestEditor editor;
    const std::string shape = GENERATE("prism", "cone", "sphere", "arch");
    for (const int size : {16, 200, 1024}) {
        for (const int sides : {4, 5, 8, 12, 17, 24}) {
            INFO(shape << " of " << sides << " sides and size " << size);
            editor.run("file.new discard=true");
            editor.run(fmt::format("brush.box min=0,0,0 max={0},{0},{0}", size));
            editor.run(fmt::format("brush.{} sides={} axis=y{}", shape, sides,
                                   shape == "arch" ? " thickness=2" : ""));
            CHECK(Bounds{Vec3(0), Vec3(size)}.expanded(1e-6).contains(editor.bounds()));
            CHECK(all(greaterThan(editor.bounds().size(), Vec3(size * 0.8))));
            for (const ObjectId id : editor.ids(Kind::brush))
                CHECK(is_closed(*editor.document().brush(id)));
            if (shape == "prism")
                CHECK(std::ssize(editor.brush(0).faces()) == sides + 2);
        }
    }
}

TEST_CASE("merge, intersect and snap") {
    TestEditor editor;
    editor.open_text(map_text({{Vec3(0), Vec3(64)}, {{31, 0, 0}, {97, 64, 64}}}));
    editor.run("select.all");
    editor.run("csg.merge");
    CHECK(editor.brush(0).bounds() == Bounds{Vec3(0), {97, 64, 64}});
    CHECK(editor.brush(0).faces().size() == 6);
    editor.run("edit.undo");
    editor.run("csg.intersect");
    CHECK(editor.bounds() == Bounds{{31, 0, 0}, Vec3(64)});
    editor.run("selection.snap");
    CHECK(editor.bounds() == Bounds{{32, 0, 0}, Vec3(64)});
}

/// Any command that edits, with arguments of the right types that may or may not make sense.
static Invocation random_invocation(const TestEditor& editor, Dice& dice) {
    const auto& all = editor.commands.all();
    const Command* command = nullptr;
    while (!command || !command->edit)
        command = &*std::next(all.begin(), dice.whole(0, static_cast<int>(all.size()) - 1));
    Arguments arguments;
    for (const Parameter& parameter : command->parameters) {
        if (!parameter.required && dice.whole(0, 2) != 0)
            continue;
        const double number = std::clamp<double>(dice.whole(1, 12), parameter.least, parameter.most);
        const auto id = static_cast<ObjectId>(dice.whole(0, static_cast<int>(editor.document().id_limit())));
        const Value values[] = {
            dice.whole(0, 1) == 1,
            static_cast<int>(number),
            number,
            Vec2(number),
            dice.grid_point(3, 8),
            std::vector{dice.grid_point(2, 32), dice.grid_point(2, 32), dice.grid_point(2, 32)},
            std::vector{id},
            parameter.choices.empty() ? "word" : parameter.choices[dice.engine() % parameter.choices.size()]};
        arguments[parameter.name] = values[static_cast<int>(std::min(parameter.type, ParameterType::text))];
    }
    return must(editor.commands.bind(command->info.id, arguments));
}

TEST_CASE("any run of commands reloads with the same corners, and fully undone restores the bytes") {
    const unsigned seed = GENERATE(range(1U, 9U));
    Dice dice(seed);
    TestEditor editor, reloaded;
    const std::string original =
        "// A comment.\n" +
        map_text({{Vec3(0), Vec3(64)}, {Vec3(-64), Vec3(32)}, {{0, -64, 0}, {64, 0, 64}}}) +
        "{\n\"classname\" \"light\"\n\"origin\" \"8 8 100\"\n}\n";
    editor.open_text(original);
    editor.run(std::string("map.convert allow_loss=true format=") + (seed % 3 == 0   ? "quake3bp"
                                                                     : seed % 3 == 1 ? "quake3"
                                                                                     : "quake3valve"));
    const auto corners = [](const TestEditor& of) {
        std::vector<std::array<double, 3>> all;
        for (const ObjectId id : of.ids(Kind::brush)) {
            REQUIRE(of.document().brush(id)->valid());
            for (const Vec3& corner : of.document().brush(id)->corners())
                all.push_back({corner.x, corner.y, corner.z});
        }
        std::sort(all.begin(), all.end());
        return all;
    };
    for (int step = 0; step < 400 && editor.document().id_limit() < 3000; ++step) {
        // A hidden or locked layer would leave the rest of the run nothing to edit.
        if (editor.selection().empty()) {
            editor.run("layer.hide layer=default on=false");
            editor.run("layer.lock layer=default on=false");
        }
        if (editor.selection().empty() && dice.whole(0, 1) == 0)
            editor.run(editor.ids(Kind::brush).size() < 3 ? "brush.box min=-32,-32,-32 max=32,32,32"
                                                          : "select.all");
        const Invocation invocation = random_invocation(editor, dice);
        INFO("seed " << seed << ", step " << step << ": " << invocation.command->info.id);
        const MapState before = editor.state();
        if (!run(editor, invocation))
            REQUIRE(editor.state() == before);
        if (step % 20 == 0) {
            reloaded.open_text(editor.saved_text());
            REQUIRE(corners(reloaded) == corners(editor));
        }
    }
    CHECK(reloaded.messages.text.empty());
    CHECK(editor.history().done() > 20);
    editor.run("edit.undo steps=1000");
    CHECK(editor.saved_text() == original);
}

TEST_CASE("the history forgets its oldest steps past its limit, and never reuses an id") {
    History history({}, 100000);
    const auto add = [&] {
        Edit edit = history.edit();
        const ObjectId id = edit.add(share(make_entity("light")));
        history.commit(std::move(edit), "Add");
        return id;
    };
    for (int i = 0; i < 100; ++i)
        add();
    CHECK(history.steps().size() > 5);
    CHECK(history.steps().size() < 50);
    const ObjectId undone = add();
    history.undo();
    CHECK(add() != undone);
    CHECK(history.state().document.find(undone) == nullptr);
}

TEST_CASE("picking follows edits and undo") {
    Dice dice(8);
    std::vector<Bounds> boxes(200);
    for (Bounds& box : boxes) {
        box.min = dice.grid_point(20, 64);
        box.max = box.min + Vec3(dice.whole(8, 200));
    }
    TestEditor editor;
    editor.open_text(map_text(boxes));
    for (int trial = 0; trial < 200; ++trial) {
        editor.run(fmt::format("select.objects ids={}", dice.whole(1, 200)));
        editor.run("selection.move by=" + value_text(dice.grid_point(5, 64) + Vec3(8)));
        const Ray ray{dice.point(3000), Vec3(0)};
        const Ray aimed{ray.origin, normalize(editor.scene().selection().bounds.center() - ray.origin)};
        if (trial % 3 == 0)
            editor.run("edit.undo");
        double nearest = -1;
        for (const ObjectId id : editor.ids(Kind::brush)) {
            if (const auto hit = intersect(aimed, *editor.document().brush(id));
                hit && (nearest < 0 || hit->distance < nearest))
                nearest = hit->distance;
        }
        const std::optional<Hit> hit = editor.scene().pick(aimed);
        REQUIRE((hit ? hit->distance : -1) == nearest);
    }
}
