// Changing brushes by their faces, edges and corners, and patches by their control points.
#include "commands/brush_editing.hpp"
#include "document/entity_pose.hpp"
#include "geometry/reshape.hpp"

namespace bw {
namespace {

struct FaceArgs {
    Vec3 by{0};
    std::vector<Vec3> sides;
    std::vector<Vec3> through;
};

struct CornerArgs {
    std::vector<Vec3> points;
    Vec3 by{0};
};

struct ChamferArgs {
    std::optional<double> width;
    int segments = 1;
    std::optional<int> axis;
    std::vector<Vec3> edges;
};

constexpr const char* invalid_result = "That would not leave a valid brush.";

/// The selected faces, or else those of the selected brushes that lie on the planes that `args` names.
Result<std::map<ObjectId, std::vector<std::uint32_t>>> faces_named(const Workspace& workspace,
                                                                   const FaceArgs& args) {
    std::map<ObjectId, std::vector<std::uint32_t>> faces;
    for (const FaceId& face : workspace.selection().faces)
        faces[face.brush].push_back(face.face);

    const std::vector<ObjectId> brushes = selected_brushes(workspace);
    std::vector<Plane> planes;
    for (const Vec3& side : args.sides.empty() ? std::vector{args.by} : args.sides) {
        Plane plane{normalize(side), -world_limit * 2};
        for (const ObjectId id : brushes) {
            for (const Vec3& corner : workspace.document().brush(id)->corners())
                plane.distance = std::max(plane.distance, dot(plane.normal, corner));
        }
        if (planes.size() < args.through.size())
            plane.distance = dot(plane.normal, args.through[planes.size()]);
        planes.push_back(plane);
    }
    for (const ObjectId id : brushes) {
        const Brush& brush = *workspace.document().brush(id);
        for (std::uint32_t face = 0; face < brush.faces().size(); ++face) {
            if (std::any_of(planes.begin(), planes.end(),
                            [&](const Plane& plane) { return lies_on(brush, face, plane); }))
                faces[id].push_back(face);
        }
    }
    if (faces.empty())
        return Error{"No face of the selection lies on that side."};
    return faces;
}

Status resize(Edit& edit, const Workspace& workspace, const FaceArgs& args) {
    BW_TRY(moving, faces_named(workspace, args));
    for (const auto& [id, indices] : moving) {
        const Brush& brush = *workspace.document().brush(id);
        std::vector<Face> faces(brush.faces().begin(), brush.faces().end());
        for (const std::uint32_t index : indices) {
            Face& face = faces[index];
            const Plane plane = face.plane();
            // The part of the offset that lies in an axial face would only move its points about.
            const Transform move =
                Transform::translation(mix(args.by, Vec3(0), equal(plane.normal, Vec3(0))));
            for (Vec3& point : face.points)
                point = move(point);
        }
        if (std::equal(faces.begin(), faces.end(), brush.faces().begin()))
            continue;
        const Ref<Brush> resized = trimmed_brush(std::move(faces));
        if (!resized)
            return refusal(workspace, id, invalid_result);
        if (resized->faces().size() != brush.faces().size())
            edit.selection().faces.clear(); // Their numbers have changed.
        edit.replace(id, resized);
    }
    return {};
}

Status extrude(Edit& edit, const Workspace& workspace, const FaceArgs& args) {
    BW_TRY(moving, faces_named(workspace, args));
    edit.selection() = {};
    for (const auto& [id, indices] : moving) {
        for (const std::uint32_t index : indices) {
            if (const Ref<Brush> added = extruded(*workspace.document().brush(id), index, args.by))
                edit.selection().objects.insert(edit.add(added, workspace.document().at(id).placement));
        }
    }
    if (edit.selection().empty())
        return Error{"A face can only be extruded outward."};
    return {};
}

/// Moves each corner and control point of the selection to where `target` says.
Status remap_points(Edit& edit, const Workspace& workspace, const std::function<Vec3(const Vec3&)>& target) {
    for (const ObjectId id : workspace.selection().objects.ids()) {
        const Object& object = workspace.document().at(id);
        if (const Brush* brush = object.brush()) {
            std::vector<Vec3> corners(brush->corners().size());
            std::transform(brush->corners().begin(), brush->corners().end(), corners.begin(), target);
            if (std::equal(corners.begin(), corners.end(), brush->corners().begin()))
                continue;
            const Ref<Brush> reshaped = with_corners(*brush, corners);
            if (!reshaped)
                return refusal(workspace, id, invalid_result);
            edit.replace(id, reshaped);
        } else if (object.patch()) {
            Patch patch = *object.patch();
            for (ControlPoint& point : patch.points)
                point.position = target(point.position);
            if (object.patch()->valid() && !patch.valid())
                return refusal(workspace, id, "That would take the patch out of the world.");
            if (patch.points != object.patch()->points)
                edit.replace(id, share(std::move(patch)));
        }
    }
    return {};
}

bool is_named(const CornerArgs& args, const Vec3& corner) {
    return std::any_of(args.points.begin(), args.points.end(),
                       [&](const Vec3& point) { return same_corner(point, corner); });
}

Status move_corners(Edit& edit, const Workspace& workspace, const CornerArgs& args) {
    bool found = false;
    BW_CHECK(remap_points(edit, workspace, [&](const Vec3& corner) {
        const bool named = is_named(args, corner);
        found |= named;
        return named ? Transform::translation(args.by)(corner) : corner;
    }));
    return found ? Status{} : Error{"The selection has no corner there."};
}

/// Makes each selected brush the hull of what `change` leaves of its corners.
Status change_corners(Edit& edit, const Workspace& workspace,
                      const std::function<void(const Brush&, std::vector<Vec3>&)>& change) {
    for (const ObjectId id : selected_brushes(workspace)) {
        const Brush* brush = workspace.document().brush(id);
        std::vector<Vec3> corners(brush->corners().begin(), brush->corners().end());
        change(*brush, corners);
        if (std::equal(corners.begin(), corners.end(), brush->corners().begin(), brush->corners().end()))
            continue;
        const Ref<Brush> reshaped = brush_round(corners, std::array{brush});
        if (!reshaped)
            return refusal(workspace, id, invalid_result);
        edit.replace(id, reshaped);
    }
    return {};
}

Status add_corners(Edit& edit, const Workspace& workspace, const CornerArgs& args) {
    BW_CHECK(change_corners(edit, workspace, [&](const Brush& brush, std::vector<Vec3>& corners) {
        const auto outside = [&](const Vec3& point) {
            return std::any_of(brush.faces().begin(), brush.faces().end(), [&](const Face& face) {
                return face.plane().height_of(point) > weld_epsilon;
            });
        };
        for (const Vec3& point : args.points) {
            if ((args.by == Vec3(0) || !outside(point)) && outside(point + args.by))
                corners.push_back(tidy(point + args.by));
        }
    }));
    return edit.document() != workspace.document() ? Status{}
                                                   : Error{"A new corner must lie outside the brush."};
}

Status remove_corners(Edit& edit, const Workspace& workspace, const CornerArgs& args) {
    BW_CHECK(change_corners(edit, workspace, [&](const Brush&, std::vector<Vec3>& corners) {
        std::erase_if(corners, [&](const Vec3& corner) { return is_named(args, corner); });
    }));
    return edit.document() != workspace.document() ? Status{}
                                                   : Error{"The selected brushes have no corner there."};
}

Status snap(Edit& edit, const Workspace& workspace) {
    const double grid = workspace.options.grid;
    BW_CHECK(change_corners(edit, workspace, [&](const Brush&, std::vector<Vec3>& corners) {
        for (Vec3& corner : corners)
            corner = snapped(corner, grid);
    }));
    workspace.selection().objects.for_each([&](ObjectId id) {
        if (const Node* entity = workspace.document().node(id)) {
            const Vec3 origin = origin_of(*entity);
            if (snapped(origin, grid) != origin)
                edit.replace(
                    id, share(transformed(*entity, Transform::translation(snapped(origin, grid) - origin),
                                          false)));
        } else if (const Patch* old = workspace.document().patch(id)) {
            Patch patch = *old;
            for (ControlPoint& point : patch.points)
                point.position = snapped(point.position, grid);
            if (patch.points != old->points)
                edit.replace(id, share(std::move(patch)));
        }
    });
    return {};
}

Status chamfer(Edit& edit, const Workspace& workspace, const ChamferArgs& args) {
    if (args.edges.size() % 2 != 0)
        return Error{"'edges' takes both ends of each edge."};
    std::vector<Edge> named;
    for (std::size_t i = 0; i < args.edges.size(); i += 2)
        named.push_back({args.edges[i], args.edges[i + 1]});
    for (const ObjectId id : selected_brushes(workspace)) {
        const Brush& brush = *workspace.document().brush(id);
        std::vector<Edge> edges = named.empty() ? edges_of(brush) : named;
        std::erase_if(edges, [&](const Edge& edge) {
            return args.axis && dominant_axis(edge[1] - edge[0]) != *args.axis;
        });
        const Ref<Brush> cut =
            chamfered(brush, edges, args.width.value_or(workspace.options.grid), args.segments);
        if (!cut)
            return refusal(workspace, id, "A chamfer that wide leaves nothing of the brush.");
        edit.replace(id, cut);
    }
    return edit.document() != workspace.document() ? Status{}
                                                   : Error{"The selected brushes have no such edge."};
}

} // namespace

void add_reshape_commands(CommandTable& table) {
    const auto by = required(&FaceArgs::by, "by", "Offset in map units");
    const auto sides =
        option(&FaceArgs::sides, "sides", "The faces' normals; else the direction of the offset");
    const auto through =
        option(&FaceArgs::through, "through", "A point on each of those planes; else the outermost");
    table.add<resize>(
        {.id = "brush.resize",
         .title = "Move Faces...",
         .help = "Move the selected faces, or one side of the selected brushes with all faces on its plane.",
         .menu = "Brush",
         .section = 1,
         .needs = Needs::selection},
        by, sides, through);
    table.add<extrude>(
        {.id = "brush.extrude",
         .title = "Extrude...",
         .help = "Pull new brushes out of the selected faces, or out of one side of the selected brushes.",
         .menu = "Brush",
         .section = 1,
         .needs = Needs::selection},
        by, sides, through);
    table.add<chamfer>(
        {.id = "brush.chamfer",
         .title = "Chamfer...",
         .help = "Bevel or round edges of the selected brushes.",
         .menu = "Brush",
         .section = 1,
         .needs = Needs::brushes},
        option(&ChamferArgs::width, "width", "Taken from each face; else the grid's size")
            .within(0.125, world_limit),
        option(&ChamferArgs::segments, "segments", "More than one rounds the edge").within(1, 16),
        axis_choice(&ChamferArgs::axis, "Only the edges that run along it"),
        option(&ChamferArgs::edges, "edges", "Both ends of each edge; else all edges"));

    const auto points = required(&CornerArgs::points, "points", "Where they are");
    table.add<move_corners>(
        {.id = "vertex.move",
         .title = "Move Vertices...",
         .help = "Move corners of the selected brushes and control points of the selected patches.",
         .needs = Needs::objects},
        points, required(&CornerArgs::by, "by", "Offset in map units"));
    table.add<add_corners>(
        {.id = "vertex.add",
         .title = "Add Vertices...",
         .help = "Give the selected brushes new corners.",
         .needs = Needs::brushes},
        points, option(&CornerArgs::by, "by", "Pull them this far out of the brushes that they lie on"));
    table.add<remove_corners>({.id = "vertex.remove",
                               .title = "Remove Vertices...",
                               .help = "Take corners off the selected brushes.",
                               .needs = Needs::brushes},
                              points);
    table.add<snap>({.id = "selection.snap",
                     .title = "Snap to Grid",
                     .help = "Put the selection's corners, control points and origins on the grid.",
                     .menu = "Selection",
                     .section = 3,
                     .keys = "Ctrl+G",
                     .trenchbroom_keys = "Ctrl+Alt+Shift+V",
                     .needs = Needs::objects});
}

} // namespace bw
