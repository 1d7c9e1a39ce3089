// Moving, turning and stretching the selection.
#include "commands/selecting.hpp"
#include "document/transform_objects.hpp"

namespace bw {
namespace {

enum class Direction { left, right, up, down, away, nearer };

struct TransformArgs {
    Vec3 by{0};
    int axis = 2;
    double degrees = 0;
    std::optional<Vec3> about;
    Vec3 min{0}, max{0};
    Direction direction = Direction::left;
    std::optional<bool> texture_lock;
};

Status apply(Edit& edit, const Workspace& workspace, const Transform& transform, const TransformArgs& args) {
    return transform_objects(edit, selected_bodies(workspace), transform,
                             args.texture_lock.value_or(workspace.options.texture_lock));
}

/// The selection's middle. For a turn it is put on the grid, so that corners on the grid stay there.
Vec3 pivot(const Workspace& workspace, const TransformArgs& args, bool on_grid) {
    if (args.about)
        return *args.about;
    const Bounds& box = workspace.scene().selection().bounds;
    return box.empty() ? Vec3(0) : on_grid ? snapped(box.center(), workspace.options.grid) : box.center();
}

Status move(Edit& edit, const Workspace& workspace, const TransformArgs& args) {
    return apply(edit, workspace, Transform::translation(args.by), args);
}

Status nudge(Edit& edit, const Workspace& workspace, const TransformArgs& args) {
    const View& view = workspace.active_view();
    // In the camera, up and down run over the floor, and away is upward.
    const Vec3 up = view.flat() ? view.up() : cross(Vec3(0, 0, 1), view.right());
    const Vec3 away = view.flat() ? view.forward() : Vec3(0, 0, -1);
    const Vec3 directions[] = {-view.right(), view.right(), up, -up, away, -away};
    const Vec3 direction = directions[static_cast<int>(args.direction)];
    const int axis = dominant_axis(direction);
    const Vec3 step = axis_vector(axis) * std::copysign(workspace.options.grid, direction[axis]);
    return apply(edit, workspace, Transform::translation(step), args);
}

Status rotate(Edit& edit, const Workspace& workspace, const TransformArgs& args) {
    return apply(edit, workspace,
                 Transform::rotation(axis_vector(args.axis), args.degrees, pivot(workspace, args, true)),
                 args);
}

Status scale(Edit& edit, const Workspace& workspace, const TransformArgs& args) {
    return apply(edit, workspace, Transform::scaling(args.by, pivot(workspace, args, false)), args);
}

Status flip(Edit& edit, const Workspace& workspace, const TransformArgs& args) {
    return apply(edit, workspace,
                 Transform::scaling(1.0 - 2.0 * axis_vector(args.axis), pivot(workspace, args, false)), args);
}

Status fit(Edit& edit, const Workspace& workspace, const TransformArgs& args) {
    const Bounds& box = workspace.scene().selection().bounds;
    if (box.empty())
        return Error{"The selection has no size."};
    const Vec3 factors = mix((args.max - args.min) / box.size(), Vec3(1), equal(box.size(), Vec3(0)));
    return apply(edit, workspace,
                 Transform::translation(args.min - box.min) * Transform::scaling(factors, box.min), args);
}

Status shear(Edit& edit, const Workspace& workspace, const TransformArgs& args) {
    const Bounds& box = workspace.scene().selection().bounds;
    if (box.empty() || box.size()[args.axis] == 0)
        return Error{"The selection has no extent along that axis."};
    if (args.by[args.axis] != 0)
        return Error{"A shear slides the far side across the axis: 'by' must be 0 along it."};
    const Vec3 fixed = args.about.value_or(box.min);
    const bool top_fixed = fixed[args.axis] > box.center()[args.axis];
    Mat3 linear(1);
    linear[args.axis] += args.by / (top_fixed ? -box.size()[args.axis] : box.size()[args.axis]);
    return apply(edit, workspace, Transform::about(linear, fixed), args);
}

Status toggle_texture_lock(Workspace& workspace) {
    workspace.options.texture_lock = !workspace.options.texture_lock;
    return {};
}

void add_presets(CommandTable& table) {
    for (const std::string axis : {"x", "y", "z"}) {
        const std::string name(1, static_cast<char>(axis[0] - 'x' + 'X'));
        table.add_alias({.id = "selection.flip_" + axis,
                         .title = "Flip " + name,
                         .menu = "Selection",
                         .section = 1,
                         .icon = "flip-" + axis},
                        "selection.flip axis=" + axis);
        table.add_alias({.id = "selection.turn_" + axis,
                         .title = "Turn 90° about " + name,
                         .menu = "Selection",
                         .section = 2,
                         .icon = "turn-" + axis},
                        "selection.rotate degrees=90 axis=" + axis);
    }
    const std::array<std::string, 3> nudges[] = {
        {"left", "Left", "Left"}, {"right", "Right", "Right"},  {"up", "Up", "Up"},
        {"down", "Down", "Down"}, {"away", "Away", "PageDown"}, {"nearer", "Nearer", "PageUp"}};
    for (const auto& [direction, title, key] : nudges)
        table.add_alias({.id = "selection.nudge_" + direction,
                         .title = "Nudge " + title,
                         .menu = "Selection/Nudge",
                         .section = 3,
                         .keys = "Alt+" + key,
                         .trenchbroom_keys = key},
                        "selection.nudge direction=" + direction);
}

} // namespace

void add_transform_commands(CommandTable& table) {
    using Args = TransformArgs;
    const auto lock =
        option(&Args::texture_lock, "texture_lock", "Carry textures along; else as the switch stands");
    const auto about = option(&Args::about, "about", "The point that stays; else the selection's middle");
    const auto info = [](const char* id, const char* title, const char* help,
                         const char* menu = "Selection") {
        return CommandInfo{.id = id, .title = title, .help = help, .menu = menu, .needs = Needs::objects};
    };

    table.add<move>(info("selection.move", "Move...", "Move the selection by an offset."),
                    required(&Args::by, "by", "Offset in map units"), lock);
    table.add<rotate>(info("selection.rotate", "Rotate...", "Turn the selection about an axis."),
                      axis_choice(&Args::axis, "The axis to turn about"),
                      required(&Args::degrees, "degrees", "Anticlockwise, seen from the axis's tip"), about,
                      lock);
    table.add<scale>(
        info("selection.scale", "Scale...", "Stretch the selection by a factor along each axis."),
        required(&Args::by, "by", "The factors"), about, lock);
    table.add<shear>(info("selection.shear", "Shear...", "Slide one side of the selection past the other."),
                     axis_choice(&Args::axis, "The axis that runs from the fixed side to the sliding one"),
                     required(&Args::by, "by", "How far the sliding side goes"),
                     option(&Args::about, "about", "A point of the fixed side; else the lower one is fixed"),
                     lock);
    table.add<fit>(info("selection.fit", "Fit to Box...", "Stretch the selection until it fills a box."),
                   required(&Args::min, "min", "The lowest corner"),
                   required(&Args::max, "max", "The highest corner"), lock);
    table.add<flip>(info("selection.flip", "Flip...", "Mirror the selection along an axis.", ""),
                    axis_choice(&Args::axis, "The axis that is reversed"), about, lock);
    table.add<nudge>(info("selection.nudge", "Nudge...",
                          "Move the selection one grid step, as the active view sees it.", ""),
                     choice(&Args::direction, "direction", "On the screen",
                            {"left", "right", "up", "down", "away", "nearer"}),
                     lock);
    add_presets(table);
    table.add<toggle_texture_lock>(
        {.id = "texture.lock",
         .title = "Texture Lock",
         .help = "Switch whether textures follow moved faces.",
         .menu = "Texture",
         .section = 9,
         .icon = "texture-lock",
         .keys = "Shift+T",
         .checked = [](const Workspace& workspace) { return workspace.options.texture_lock; }});
}

} // namespace bw
