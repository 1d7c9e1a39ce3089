#include "editor/editor.hpp"

#include "commands/builtin_commands.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

CommandTable& with_builtin_commands(CommandTable& table) {
    add_builtin_commands(table);
    return table;
}

/// The camera's place and field of view, for a flat view.
void draw_camera(const View& camera, const View& view, Overlay& overlay) {
    constexpr Color color{110, 170, 255, 255};
    const double reach = 36 / view.zoom, spread = std::tan(glm::radians(camera.field_of_view) / 2);
    for (const double side : {-1, 1}) {
        const Vec3 sideways = view.kind == ViewKind::top ? camera.right() : camera.up();
        const Vec3 edge = normalize(camera.forward() + sideways * spread * side);
        overlay.lines.push_back({camera.position, camera.position + edge * reach, color, 1.5});
    }
    overlay.handles.push_back({camera.position, color});
}

} // namespace

Editor::Editor(std::shared_ptr<Game> game, Log& log)
    : Workspace(std::move(game), log), interaction_(*this, with_builtin_commands(commands_)) {}

Status Editor::run(std::string_view line) {
    BW_TRY(invocation, commands_.parse(line));
    return bw::run(*this, invocation);
}

Status Editor::run(std::string_view id, Arguments arguments) {
    BW_TRY(invocation, commands_.bind(id, std::move(arguments)));
    return bw::run(*this, invocation);
}

std::vector<std::string_view> Editor::keys_of(const Command& command) const {
    const CommandInfo& info = command.info;
    return split(options.controls == Controls::trenchbroom && info.trenchbroom_keys ? *info.trenchbroom_keys
                                                                                    : info.keys);
}

const Command* Editor::command_for(const KeyEvent& event) const {
    const std::string shortcut = shortcut_text(event);
    const Command* best = nullptr;
    for (const Command& command : commands_.all()) {
        const std::vector<std::string_view> keys = keys_of(command);
        if (std::find(keys.begin(), keys.end(), shortcut) != keys.end() &&
            (!best || check_available(command, *this)))
            best = &command;
    }
    return best;
}

Frame Editor::frame(std::size_t index) const {
    const View& view = views.at(index);
    Frame frame{.state = shown(),
                .invisible = scene().invisible(),
                .selection_transform = shown_transform(),
                .grid = options.grid,
                .theme = theme};
    if (view.flat())
        draw_camera(camera(), view, frame.overlay);
    entity_overlay_.draw(view, frame.overlay);
    interaction_.draw(view, frame.overlay);
    return frame;
}

} // namespace bw
