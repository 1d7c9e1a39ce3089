#include "base/system.hpp"
#include "geometry/reshape.hpp"
#include "gui/window_driver.hpp"
#include "support/test_editor.hpp"

namespace bw::test {

TEST_CASE("a room is drawn, hollowed, given a doorway and a corridor, in the real window") {
    NEEDS_DISPLAY_TOOLS();
    const TempFolder folder;
    const Path map = folder.write("room.map", map_text({}));
    WindowDriver window({"--profile", "sandbox", map});
    window.wait_for_title("room.map ");
    const std::vector<ScreenArea> areas = window.views();
    // The window frames an empty map as the editor does, so these say where a point of the world is shown.
    const auto pixel = [&](std::size_t index, const Vec3& point) {
        View view{index == 1 ? ViewKind::top : ViewKind::front};
        view.size = areas[index].size;
        view.frame({Vec3(-256), Vec3(256)});
        return areas[index].corner + Pixel(view.project(point).value());
    };
    // Saving after each step shows that the editor has caught up.
    const auto settle = [&] {
        window.wait_for_title("room.map* ");
        window.key("ctrl+s");
        window.wait_for_title("room.map ");
    };
    const auto drag = [&](std::size_t index, const Vec3& from, const Vec3& to, const std::string& held = {}) {
        window.drag(pixel(index, from), pixel(index, to), held);
        settle();
    };
    window.point_at(areas[1].center());
    window.key("6"); // Grid 32.
    drag(1, {-192, -192, 0}, {128, 192, 0});
    drag(2, {0, 0, 96}, {0, 0, 224});
    window.key("ctrl+h");
    settle();
    window.key("Escape");
    drag(1, {64, -64, 0}, {192, 64, 0});
    drag(2, {128, 0, 224}, {128, 0, 160});
    drag(2, {128, 0, -64}, {128, 0, -32});
    window.key("shift+u");
    settle();
    window.click(pixel(2, {0, 0, 16}));
    drag(2, {160, 0, 16}, {288, 0, 16}, "ctrl+shift");

    TestEditor saved;
    saved.open(map);
    double volume = 0;
    for (const ObjectId id : saved.ids(Kind::brush))
        volume += volume_of(*saved.document().brush(id));
    const double walls = 320 * 384 * 192 - 256 * 320 * 128, doorway = 32 * 128 * 96,
                 corridor = 128 * 384 * 32;
    CHECK(volume == walls - doorway + corridor);
    CHECK(saved.bounds() == Bounds{{-192, -192, 0}, {256, 192, 192}});
}

TEST_CASE("after the editor is killed, the next start offers the unsaved work") {
    NEEDS_DISPLAY_TOOLS();
    const TempFolder folder;
    const Path map = folder.write("room.map", map_text({{Vec3(0), Vec3(64)}}));
    WindowDriver window({"--profile", "sandbox", map});
    window.wait_for_title("room.map ");
    window.command("brush.box min=64,0,0 max=128,64,64");
    window.wait_until("the copy", [] {
        std::error_code ignored;
        const std::filesystem::directory_iterator copies(user_state_folder() / "recovery", ignored);
        return std::any_of(begin(copies), end(copies),
                           [](const auto& copy) { return exists(copy.path() / "work"); });
    });
    window.kill_editor();

    window.restart({});
    window.wait_for_title("Recover Unsaved Work");
    window.key("alt+r");
    window.wait_for_title("room.map* ");
    window.key("ctrl+s");
    window.wait_for_title("room.map ");
    TestEditor saved;
    saved.open(map);
    CHECK(saved.bounds() == Bounds{Vec3(0), {128, 64, 64}});
}

} // namespace bw::test
