#include "canvas.hpp"

namespace bw::textool {
namespace {

using namespace plugin;

struct TexTool {
    static constexpr const char* title = "TexTool";
    static constexpr const char* description = "Edits the texture coordinates of faces and patches by hand.";

    Canvas canvas;

    Status activate(Editor editor) {
        editor.add_canvas(
            {.id = "textool.show",
             .title = "TexTool",
             .help = "Show the selected faces and patches over their texture, to drag them about.",
             .menu = "Plugins"},
            {.input = [this](Session& session, const Input& input) { return canvas.input(session, input); },
             .draw = [this, editor](Picture& picture) { return canvas.draw(editor, picture); }});
        editor.add_listener([this](std::uint32_t event, std::string_view) {
            if (event == BW_EVENT_OPENED)
                canvas.forget();
            return Status{};
        });
        return {};
    }
};

} // namespace
} // namespace bw::textool

BW_MODULE("textool", bw::provide_plugin<bw::textool::TexTool>("textool"));
