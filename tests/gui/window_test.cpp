#include "gui/fuzzy.hpp"
#include "gui/window_driver.hpp"
#include "support/test_editor.hpp"

namespace bw::test {
namespace {

const Path sample_map = source_path("configs/sandbox/base/maps/sample.map");

std::size_t brushes_in(const Path& map) {
    TestEditor editor;
    editor.open(map);
    return editor.ids(Kind::brush).size();
}

/// Where the camera, at the map's start and this size, sees the upright side of a brush.
Pixel wall_pixel(TestEditor& editor, Pixel view_size) {
    View camera = editor.camera();
    camera.size = view_size;
    for (Pixel at(view_size.x / 4, view_size.y / 2); at.x < view_size.x; at.x += 8) {
        const std::optional<Hit> hit = editor.scene().pick(camera.ray(at));
        if (hit && hit->normal.z == 0 && editor.document().brush(hit->id) &&
            editor.document().at(hit->id).placement == Placement{editor.document().world()})
            return at;
    }
    throw std::runtime_error("The camera sees no wall.");
}

void draw_brush(WindowDriver& window) {
    const Pixel middle = window.views().at(1).center();
    window.drag(middle - 40, middle + 40);
}

} // namespace

TEST_CASE("a wall is selected, dragged, undone, redone and saved in a copy that differs in it alone") {
    NEEDS_DISPLAY_TOOLS();
    const TempFolder folder;
    const Path copy = folder / "copy.map";
    WindowDriver window({});
    window.wait_for_title("Choose a Game");
    window.key("alt+s");
    window.wait_for_title("sample.map - Sandbox");

    const std::vector<ScreenArea> views = window.views();
    TestEditor before, after;
    before.open(sample_map);
    window.click(views[0].corner + wall_pixel(before, views[0].size));
    window.key("f"); // Puts the wall in the middle of each view.
    window.drag(views[1].center(), views[1].center() + Pixel(60, 0));
    window.wait_for_title("sample.map* ");
    window.key("ctrl+z");
    window.wait_for_title("sample.map ");
    window.key("ctrl+y");
    window.wait_for_title("sample.map* ");
    window.key("ctrl+shift+s");
    window.choose_file("Save Map As", copy);
    window.wait_for_title("copy.map ");
    after.open(copy);
    const std::vector<ObjectId> brushes = before.ids(Kind::brush);
    REQUIRE(after.ids(Kind::brush) == brushes);
    std::vector<ObjectId> moved;
    std::copy_if(brushes.begin(), brushes.end(), std::back_inserter(moved),
                 [&](ObjectId id) { return before.scene().bounds_of(id) != after.scene().bounds_of(id); });
    REQUIRE(moved.size() == 1);
    const Vec3 offset = after.scene().bounds_of(moved[0]).min - before.scene().bounds_of(moved[0]).min;
    CHECK(offset.x > 0);
    CHECK(offset == Vec3(8 * std::round(offset.x / 8), 0, 0));

    for (TestEditor* editor : {&before, &after}) {
        editor->run("select.objects ids=" + std::to_string(moved[0]));
        editor->run("selection.delete");
    }
    CHECK(before.saved_text() == after.saved_text());
}

TEST_CASE("edits are not lost without a question") {
    NEEDS_DISPLAY_TOOLS();
    const TempFolder folder;
    const Path map = folder / "room.map";
    WindowDriver window({"--profile", "sandbox"});
    window.wait_for_title("Untitled ");
    draw_brush(window);
    window.wait_for_title("Untitled* ");

    window.key("ctrl+q");
    window.wait_for_title("Unsaved Changes");
    window.key("Escape");
    window.wait_for_title("Untitled* ");

    window.key("ctrl+alt+n");
    window.wait_for_title("Unsaved Changes");
    window.key("alt+d");
    window.wait_for_title("Untitled ");

    draw_brush(window);
    window.key("ctrl+q");
    window.wait_for_title("Unsaved Changes");
    window.key("alt+s");
    window.choose_file("Save Map As", map);
    CHECK(window.wait_for_exit() == 0);
    CHECK(brushes_in(map) == 1);
}

TEST_CASE("a save asks before it replaces another program's changes, and says when it fails") {
    NEEDS_DISPLAY_TOOLS();
    const TempFolder folder;
    const std::string theirs = map_text({{Vec3(0), Vec3(8)}, {Vec3(16), Vec3(32)}, {Vec3(48), Vec3(64)}});
    const Path map = folder.write("maps/room.map", map_text({{Vec3(0), Vec3(64)}}));
    WindowDriver window({"--profile", "sandbox", to_utf8(map)});
    window.wait_for_title("room.map ");
    window.key("ctrl+a");
    window.command("selection.move by=0,0,16");
    window.wait_for_title("room.map* ");

    folder.write("maps/room.map", theirs);
    window.key("ctrl+s");
    window.wait_for_title("Changed on Disk");
    window.key("Escape");
    window.wait_for_title("room.map* ");
    CHECK(must(read_file(map)) == theirs);

    std::filesystem::rename(folder / "maps", folder / "away");
    window.key("ctrl+s");
    window.wait_for_title("Error");
    window.key("Escape");
    window.wait_for_title("room.map* ");

    std::filesystem::rename(folder / "away", folder / "maps");
    window.key("ctrl+s");
    window.wait_for_title("Changed on Disk");
    window.key("alt+o");
    window.wait_for_title("room.map ");
    CHECK(brushes_in(map) == 1);
}

TEST_CASE("a command's dialog runs it with what was typed, and remembers that, as the layout is remembered") {
    NEEDS_DISPLAY_TOOLS();
    const TempFolder folder;
    const Path map = folder.write("room.map", map_text({{Vec3(0), Vec3(64)}}));
    const std::vector<std::string> arguments{"--profile", "sandbox", to_utf8(map)};
    WindowDriver window(arguments);
    const auto move_and_save = [&](const std::string& typed) {
        window.wait_for_title("room.map ");
        window.key("ctrl+a");
        window.command("selection.move");
        window.wait_for_title("Move");
        window.type(typed + "\r");
        window.wait_for_title("room.map* ");
        window.key("ctrl+s");
        window.wait_for_title("room.map ");
    };
    move_and_save("16\t\t-8");
    window.key("alt+2");
    window.key("ctrl+q");
    REQUIRE(window.wait_for_exit() == 0);

    window.restart(arguments);
    move_and_save("");
    const std::vector<ScreenArea> views = window.views(2);
    CHECK(views[0].size.y == views[1].size.y);
    TestEditor saved;
    saved.open(map);
    CHECK(saved.bounds().min == Vec3(32, 0, -16));
}

TEST_CASE("an unusable profile leads to the chooser") {
    NEEDS_DISPLAY_TOOLS();
    WindowDriver window({"--profile", "no-such-game"});
    window.wait_for_title("Choose a Game");
    window.key("Escape");
    CHECK(window.wait_for_exit() == 2);
}

TEST_CASE("help and version need no display") {
    unsetenv("DISPLAY");
    const Path program = program_folder() / "brushwork";
    CHECK_THAT(run_program(program, {"--help"}).out, Catch::Contains("--profile"));
    CHECK_THAT(run_program(program, {"--version"}).out, Catch::StartsWith("Brushwork "));
    CHECK(run_program(program, {"--no-such-option"}).status == 2);
}

TEST_CASE("a search prefers whole words, then pieces, then scattered letters") {
    using gui::fuzzy_score;
    CHECK(fuzzy_score("save", "Save") > fuzzy_score("save", "Save As..."));
    CHECK(fuzzy_score("grid", "Finer Grid") > fuzzy_score("grid", "Offgrid"));
    CHECK(fuzzy_score("grid", "Offgrid") > fuzzy_score("grid", "Group Inside"));
    CHECK(fuzzy_score("ALL sel", "Select All"));
    CHECK_FALSE(fuzzy_score("evas", "Save"));
    CHECK(fuzzy_score("", "Undo") == fuzzy_score("", "Select All"));
}

TEST_CASE("a script runs at the start, and the Lua panel completes and recalls lines") {
    NEEDS_DISPLAY_TOOLS();
    const TempFolder folder;
    const Path script = folder.write("box.lua", "bw.doc.add_box({0, 0, 0}, {64, 64, 64})");
    const Path counts = folder.write("counts.txt", "");
    WindowDriver window({"--profile", "sandbox", "--script", script});
    window.wait_for_title("Untitled* ");
    const int height = window.views().back().size.y;
    window.key("ctrl+alt+l");
    window.wait_until("the panel", [&] { return window.views().back().size.y < height; });
    window.type("io.open('" + to_utf8(counts) + "', 'a'):write(#bw.doc.bru");
    window.key("Tab");
    window.type("()):close()");
    for (const char* key : {"Return", "Up", "Return"})
        window.key(key);
    window.wait_until("both counts", [&] { return must(read_file(counts)) == "11"; });
}

} // namespace bw::test
