// A plugin with a canvas on which a drag draws a box, and a command that never ends.
#include <bw/kit/plugin.hpp>

#include <thread>

namespace {

using namespace bw;
using namespace bw::plugin;

Status work_for_ever(Session& session) {
    BW_CHECK(session.add(make_box({Vec3(0), Vec3(8)})));
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(10)))
        BW_CHECK(session.progress(0.5));
}

Status draw_boxes(const Editor& editor, Picture& picture) {
    picture.tiles(editor.textures().at(0), Vec2(20), Vec2(148), 160);
    picture.text({8, 12}, "Drag a box", Color(255));
    return editor.for_each<Brush>(editor.find({.kinds = brush_kind}), [&](const Brush& brush) {
        const std::vector<Vec2> top(brush.faces.back().polygon.begin(), brush.faces.back().polygon.end());
        picture.fill(top, {90, 200, 255, 80});
        picture.outline(top, {90, 200, 255, 255}, 2);
        picture.handle(brush.bounds.max, {255, 210, 60, 255});
        return Status{};
    });
}

struct Sketch {
    static constexpr const char* title = "Sketch";
    static constexpr const char* description = "Draws boxes on a canvas.";

    std::optional<Vec2> start;

    Result<bool> follow(Session& session, const Input& input) {
        if (input.presses(BW_BUTTON_LEFT)) {
            start = input.pixel;
        } else if (start && input.type == BW_INPUT_RELEASE) {
            BW_CHECK(
                session.add(make_box({Vec3(*std::exchange(start, std::nullopt), 0), Vec3(input.pixel, 8)})));
        } else if (input.types("Delete")) {
            BW_CHECK(session.remove(session.find({.kinds = brush_kind})));
        } else {
            return false;
        }
        return true;
    }

    Status activate(Editor editor) {
        editor.add_command(
            {.id = "sketch.work",
             .title = "Endless Work",
             .icon = R"(<svg viewBox="0 0 20 20"><circle cx="10" cy="10" r="6" fill="currentColor"/></svg>)"},
            work_for_ever);
        editor.add_canvas({.id = "sketch.canvas", .title = "Sketch Pad"},
                          {.hint = "Drag a box. Delete removes them all.",
                           .input = std::bind_front(&Sketch::follow, this),
                           .draw = std::bind_front(draw_boxes, editor)});
        return {};
    }
};

} // namespace

BW_MODULE("sketch", bw::provide_plugin<Sketch>("sketch"));
