// The grid, and where the views look.
#include "commands/declare.hpp"
#include "scene/start_view.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

constexpr double min_grid = 0.125, max_grid = 4096;

struct GridArgs {
    double size = 8;
};

struct CameraArgs {
    Vec3 position{0};
    std::optional<double> pitch, yaw;
};

Status set_grid(Workspace& workspace, const GridArgs& args) {
    workspace.options.grid = std::clamp(args.size, min_grid, max_grid);
    return {};
}

Status finer_grid(Workspace& workspace) {
    return set_grid(workspace, {workspace.options.grid / 2});
}

Status coarser_grid(Workspace& workspace) {
    return set_grid(workspace, {workspace.options.grid * 2});
}

Status frame_selection(Workspace& workspace) {
    const Scene& scene = workspace.scene();
    const Bounds box = workspace.selection().empty() ? scene.bounds() : scene.selection().bounds;
    for (View& view : workspace.views)
        view.frame(box);
    return {};
}

Status center_on_camera(Workspace& workspace) {
    for (View& view : workspace.views)
        view.position = workspace.camera().position;
    return {};
}

Status go_to_start(Workspace& workspace) {
    for (View& view : workspace.views)
        show_start(view, workspace.scene(), workspace.game().profile());
    return {};
}

Status place_camera(Workspace& workspace, const CameraArgs& args) {
    View& camera = workspace.camera();
    camera.position = clamp(args.position, -world_limit, world_limit);
    camera.pitch = args.pitch.value_or(camera.pitch);
    camera.yaw = args.yaw.value_or(camera.yaw);
    return {};
}

Status next_axis(Workspace& workspace) {
    View& view = workspace.active_view().flat() ? workspace.active_view() : workspace.views[1];
    view.kind = view.kind == ViewKind::top     ? ViewKind::front
                : view.kind == ViewKind::front ? ViewKind::side
                                               : ViewKind::top;
    if (!workspace.selection().empty() && !workspace.scene().selection().bounds.empty())
        view.position = workspace.scene().selection().bounds.center();
    return {};
}

} // namespace

void add_view_commands(CommandTable& table) {
    table.add<frame_selection>({.id = "view.frame",
                                .title = "Frame Selection",
                                .help = "Show the selection, or the whole map, in every view.",
                                .menu = "View",
                                .icon = "frame",
                                .keys = "F",
                                .trenchbroom_keys = "Ctrl+U"});
    table.add<center_on_camera>({.id = "view.center",
                                 .title = "Centre on Camera",
                                 .help = "Put the camera in the middle of each 2D view.",
                                 .menu = "View",
                                 .keys = "Ctrl+Shift+Tab"});
    table.add<go_to_start>({.id = "view.start",
                            .title = "Go to Player Start",
                            .help = "Put the camera at the first player start.",
                            .menu = "View",
                            .keys = "Home"});
    table.add<place_camera>({.id = "view.camera",
                             .title = "Place Camera...",
                             .help = "Move and turn the camera.",
                             .menu = "View"},
                            required(&CameraArgs::position, "position", "Of the eye"),
                            option(&CameraArgs::pitch, "pitch", "Degrees; down is positive").within(-90, 90),
                            option(&CameraArgs::yaw, "yaw", "Degrees, anticlockwise from +X"));
    table.add<next_axis>({.id = "view.next_axis",
                          .title = "Next 2D Axis",
                          .help = "Turn the active 2D view to top, front or side.",
                          .menu = "View",
                          .keys = "Ctrl+Tab",
                          .trenchbroom_keys = "Space"});

    table.add<set_grid>({.id = "grid.set", .title = "Set Grid...", .help = "Set the grid's size."},
                        required(&GridArgs::size, "size", "In map units").within(min_grid, max_grid));
    for (int power = 0; power < 9; ++power) {
        const double size = 1 << power;
        const std::string text = number_text(size);
        table.add_alias(
            {.id = "grid.size_" + text,
             .title = "Grid " + text,
             .menu = "Grid",
             .keys = number_text(power + 1),
             .checked = [size](const Workspace& workspace) { return workspace.options.grid == size; }},
            "grid.set size=" + text);
    }
    table.add<finer_grid>({.id = "grid.finer",
                           .title = "Finer Grid",
                           .help = "Halve the grid.",
                           .menu = "Grid",
                           .section = 1,
                           .icon = "grid-finer",
                           .keys = "[",
                           .trenchbroom_keys = "-"});
    table.add<coarser_grid>({.id = "grid.coarser",
                             .title = "Coarser Grid",
                             .help = "Double the grid.",
                             .menu = "Grid",
                             .section = 1,
                             .icon = "grid-coarser",
                             .keys = "]",
                             .trenchbroom_keys = "+ ="});
}

} // namespace bw
