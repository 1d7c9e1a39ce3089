// Making brushes: boxes, and round shapes in place of a box.
#include "commands/brush_editing.hpp"
#include "geometry/reshape.hpp"
#include "geometry/shapes.hpp"

namespace bw {
namespace {

enum class Shape { prism, cone, sphere, arch };

struct BoxArgs {
    Vec3 min{0}, max{0};
};

struct ShapeArgs {
    int sides = 8;
    std::optional<int> axis;
    bool on_grid = false;
    std::optional<double> thickness;
};

Status add_box(Edit& edit, const Workspace& workspace, const BoxArgs& args) {
    std::vector<Face> faces;
    for (const PlanePoints& points : box_points({min(args.min, args.max), max(args.min, args.max)}))
        faces.push_back(
            {points, workspace.new_surface(plane_through(points).value_or(Plane{Vec3(0, 0, 1)}))});
    const Ref<Brush> brush = trimmed_brush(std::move(faces));
    if (!brush)
        return Error{"The box must have a size along each axis, and lie inside the world."};
    edit.selection() = {};
    edit.selection().objects.insert(edit.add(brush, workspace.new_placement(edit, Kind::brush)));
    return {};
}

/// The one that the active 2D view looks along. In the camera, upright, or for an arch through the thin side.
int natural_axis(const Workspace& workspace, Shape shape, const Bounds& box) {
    const View& view = workspace.active_view();
    if (shape == Shape::arch && (!view.flat() || view.depth_axis() == 2))
        return box.size().x < box.size().y ? 0 : 1;
    return view.flat() ? view.depth_axis() : 2;
}

template <Shape Wanted>
Status make_shape(Edit& edit, const Workspace& workspace, const ShapeArgs& args) {
    if (args.on_grid && !can_be_on_grid(args.sides))
        return Error{"A shape on the grid has 12, 24, 48 or 96 sides."};
    for (const ObjectId id : selected_brushes(workspace)) {
        const Brush* brush = workspace.document().brush(id);
        const RoundShape shape{brush->bounds(),
                               args.axis.value_or(natural_axis(workspace, Wanted, brush->bounds())),
                               args.sides, args.on_grid};
        const ShapeCorners parts = Wanted == Shape::prism  ? prism_corners(shape)
                                   : Wanted == Shape::cone ? cone_corners(shape)
                                   : Wanted == Shape::sphere
                                       ? sphere_corners(shape)
                                       : arch_corners(shape, args.thickness.value_or(workspace.options.grid));
        std::vector<Ref<Brush>> pieces;
        for (const std::vector<Vec3>& corners : parts)
            pieces.push_back(brush_round(corners, std::array{brush}));
        if (pieces.empty() || std::find(pieces.begin(), pieces.end(), nullptr) != pieces.end())
            return refusal(workspace, id, "The brush is too small for that shape.");
        replace_with(edit, id, pieces);
    }
    return {};
}

} // namespace

void add_shape_commands(CommandTable& table) {
    table.add<add_box>(
        {.id = "brush.box", .title = "Box...", .help = "Add a box, and select it.", .menu = "Brush"},
        required(&BoxArgs::min, "min", "One corner"), required(&BoxArgs::max, "max", "The opposite corner"));

    const auto info = [](const char* id, const char* title, const char* help) {
        return CommandInfo{.id = id, .title = title, .help = help, .menu = "Brush", .needs = Needs::brushes};
    };
    const auto sides = [](int most) {
        return option(&ShapeArgs::sides, "sides", "Of a whole circle").within(3, most);
    };
    const auto axis = axis_choice(&ShapeArgs::axis, "Through the circle; else as the active view looks");
    const auto on_grid =
        option(&ShapeArgs::on_grid, "on_grid", "With 12, 24, 48 or 96 sides: keep corners on the grid");
    table.add<make_shape<Shape::prism>>(
        info("brush.prism", "Prism...", "Turn each selected brush into a prism."), sides(256), axis, on_grid);
    table.add<make_shape<Shape::cone>>(info("brush.cone", "Cone...", "Turn each selected brush into a cone."),
                                       sides(256), axis, on_grid);
    table.add<make_shape<Shape::sphere>>(
        info("brush.sphere", "Sphere...", "Turn each selected brush into a sphere."), sides(24), axis);
    table.add<make_shape<Shape::arch>>(
        info("brush.arch", "Arch...", "Turn each selected brush into an arch of several."), sides(256), axis,
        on_grid,
        option(&ShapeArgs::thickness, "thickness", "Of the ring; else the grid's size")
            .within(0.125, world_limit));
    for (const char digit : std::string_view("3456789")) {
        const std::string count(1, digit);
        table.add_alias({.id = "brush.prism_" + count,
                         .title = count + "-Sided Prism",
                         .menu = "Brush/Quick Prism",
                         .keys = "Ctrl+" + count,
                         .trenchbroom_keys = ""},
                        "brush.prism sides=" + count);
    }
}

} // namespace bw
