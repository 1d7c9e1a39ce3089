#include "gui/window_driver.hpp"
#include "support/test_editor.hpp"

namespace bw::test {

TEST_CASE("a plugin's canvas docks and takes the mouse and keys, and its long command can be cancelled") {
    NEEDS_DISPLAY_TOOLS();
    const TempFolder folder;
    const Path map = folder.write("pad.map", map_text({{Vec3(0), Vec3(64)}, {Vec3(128), Vec3(192)}}));
    const Path profile =
        folder.write("sketch.xgc", R"(<game version="1"><data-path>)" +
                                       to_utf8(source_path("configs/sandbox/base")) + R"(</data-path>
        <use interface="filesystem module" version="stdio"/>
        <use interface="map module" version="quake3"/>
        <use interface="shader module" version="quake3"/>
        <plugin name="sketch"/></game>)");
    WindowDriver window({"--profile", to_utf8(profile), "--module-dir", BW_SKETCH_FOLDER, to_utf8(map)});
    window.wait_for_title("pad.map");
    const Pixel corner = window.views().at(0).corner;
    window.command("sketch.canvas");
    window.wait_until("the canvas to dock", [&] { return window.views().at(0).corner.x > corner.x + 150; });

    window.click(corner + 100);
    window.key("Delete");
    window.drag(corner + 50, corner + Pixel(150, 110));
    window.command("sketch.work");
    window.wait_for_title("Endless Work");
    window.key("Escape");
    window.wait_for_title("pad.map*");
    window.key("ctrl+s");
    window.wait_for_title("pad.map -");

    TestEditor saved;
    saved.open(map);
    REQUIRE(saved.ids(Kind::brush).size() == 1);
    CHECK(saved.bounds().size() == Vec3(100, 60, 8));
}

} // namespace bw::test
