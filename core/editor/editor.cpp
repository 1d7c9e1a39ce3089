#include "editor/editor.hpp"

#include "commands/builds.hpp"
#include "commands/builtin_commands.hpp"
#include "editor/comparison_overlay.hpp"
#include "tools/controls.hpp"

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

/// The region and the open group, since nothing else shows why the rest of the map is out of reach.
void draw_focus(const Workspace& workspace, Overlay& overlay) {
    const auto draw = [&](const Bounds& box, const std::string& title, Color color) {
        if (box.empty())
            return;
        overlay.add_box(box, color, 1.5);
        overlay.labels.push_back({box.max, title, color, {0, -12}});
    };
    draw(workspace.options.region.value_or(Bounds{}), "Region", {240, 190, 70, 255});
    const ObjectId group = workspace.options.open_group;
    if (group == no_object)
        return;
    const Scene& scene = workspace.scene();
    Bounds box;
    for (const ObjectId id : scene.hierarchy().descendants(group)) {
        if (scene.selectable(id))
            box.add(scene.bounds_of(id));
    }
    draw(box.expanded(2), workspace.document().node(group)->name, {90, 210, 200, 255});
}

} // namespace

Editor::Editor(std::shared_ptr<Game> game, Log& log)
    : Workspace(std::move(game), log), interaction_(*this, with_builtin_commands(commands_)) {
    add_filter_switches(commands_, this->game());
    add_comparison(*this);
    builds().listeners.emplace_back([this](BuildState state, const MapLocation& map) {
        extensions_.announce(state == BuildState::running     ? EditorEvent::build_started
                             : state == BuildState::succeeded ? EditorEvent::build_succeeded
                                                              : EditorEvent::build_failed,
                             map.path);
    });
}

Status Editor::run(std::string_view line) {
    BW_TRY(invocation, commands_.parse(line));
    return extensions_.run(invocation);
}

Status Editor::run(std::string_view id, Arguments arguments) {
    BW_TRY(invocation, commands_.bind(id, std::move(arguments)));
    return extensions_.run(invocation);
}

std::string_view Editor::usual_keys_of(const Command& command) const {
    const CommandInfo& info = command.info;
    return options.controls == Controls::trenchbroom && info.trenchbroom_keys ? *info.trenchbroom_keys
                                                                              : info.keys;
}

std::vector<std::string_view> Editor::keys_of(const Command& command) const {
    return bound_to(interaction_.settings(), options.controls, command.info.id, usual_keys_of(command));
}

const Command* Editor::command_for(const KeyEvent& event) const {
    const std::string shortcut = shortcut_text(event);
    const Command* best = nullptr;
    for (const Command& command : commands_.all()) {
        if (is_among(keys_of(command), shortcut) && (!best || check_available(command, *this)))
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
                .theme = theme,
                .filter = texture_filter,
                .decorations = show_decorations};
    if (view.flat() && show_camera)
        draw_camera(camera(), view, frame.overlay);
    entity_overlay_.draw(view, frame.overlay);
    draw_focus(*this, frame.overlay);
    builds().draw(frame.overlay);
    extensions_.draw(view, frame.overlay);
    interaction_.draw(view, frame.overlay);
    return frame;
}

} // namespace bw
