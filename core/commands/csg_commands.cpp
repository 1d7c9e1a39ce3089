// Clipping, and constructive solid geometry.
#include "commands/brush_editing.hpp"
#include "geometry/csg.hpp"
#include "geometry/reshape.hpp"

namespace bw {
namespace {

/// The hull's cost grows with the square of this.
constexpr std::size_t max_merged_corners = 8192;

enum class Keep { back, front, both };

struct ClipArgs {
    std::vector<Vec3> points;
    Keep keep = Keep::back;
};

struct SubtractArgs {
    bool keep = false;
};

struct HollowArgs {
    std::optional<double> thickness;
    bool outward = false;
    bool caulk = false;
};

Status clip(Edit& edit, const Workspace& workspace, const ClipArgs& args) {
    const std::optional<Plane> plane = args.points.size() == 3
                                           ? plane_through({args.points[0], args.points[1], args.points[2]})
                                           : std::nullopt;
    if (!plane)
        return Error{"Clipping takes three points that do not lie on a line."};
    for (const ObjectId id : selected_brushes(workspace)) {
        const Brush* brush = workspace.document().brush(id);
        std::vector<Ref<Brush>> pieces;
        for (const Keep side : {Keep::back, Keep::front}) {
            Face face{{args.points[0], args.points[1], args.points[2]}};
            face = side == Keep::back ? face : flipped(face);
            face.surface = surface_like(std::array{brush}, face.plane());
            if (const Ref<Brush> piece =
                    args.keep == side || args.keep == Keep::both ? clipped(*brush, face) : nullptr)
                pieces.push_back(piece);
        }
        replace_with(edit, id, pieces);
    }
    return {};
}

Status subtract(Edit& edit, const Workspace& workspace, const SubtractArgs& args) {
    const Scene& scene = workspace.scene();
    const std::vector<ObjectId> cutters = selected_brushes(workspace);
    std::map<ObjectId, std::vector<Ref<Brush>>> pieces_of;
    for (const ObjectId cutter_id : cutters) {
        const Brush& cutter = *workspace.document().brush(cutter_id);
        for (const ObjectId id : scene.touching(cutter.bounds())) {
            const Brush* brush = workspace.document().brush(id);
            if (!brush || !scene.selectable(id) || workspace.selection().objects.contains(id))
                continue;
            std::vector<Ref<Brush>>& pieces = pieces_of.try_emplace(id, 1, brush).first->second;
            for (const Ref<Brush>& piece : std::exchange(pieces, {})) {
                const std::vector<Ref<Brush>> rest = difference(*piece, cutter);
                pieces.insert(pieces.end(), rest.begin(), rest.end());
            }
        }
    }
    for (const auto& [id, pieces] : pieces_of)
        replace_with(edit, id, pieces);
    if (edit.document() == workspace.document())
        return Error{"The selected brushes cut into no other brush."};
    for (const ObjectId id : args.keep ? std::vector<ObjectId>{} : cutters)
        edit.remove(id);
    return {};
}

void replace_all_with(Edit& edit, const std::vector<ObjectId>& ids, const Ref<Brush>& brush) {
    edit.replace(ids.front(), brush);
    for (const ObjectId id : std::span(ids).subspan(1))
        edit.remove(id);
}

Status merge(Edit& edit, const Workspace& workspace) {
    const std::vector<ObjectId> ids = selected_brushes(workspace);
    if (ids.size() < 2)
        return Error{"Select at least two brushes to merge."};
    std::vector<const Brush*> brushes;
    std::vector<Vec3> corners;
    for (const ObjectId id : ids) {
        const Brush* brush = brushes.emplace_back(workspace.document().brush(id));
        corners.insert(corners.end(), brush->corners().begin(), brush->corners().end());
    }
    if (corners.size() > max_merged_corners)
        return Error{"That is too many brushes to merge at once."};
    const Ref<Brush> merged = brush_round(corners, brushes);
    if (!merged)
        return Error{"Those brushes do not merge into a valid one."};
    replace_all_with(edit, ids, merged);
    return {};
}

Status intersect_selection(Edit& edit, const Workspace& workspace) {
    const std::vector<ObjectId> ids = selected_brushes(workspace);
    if (ids.size() < 2)
        return Error{"Select at least two brushes to intersect."};
    Ref<Brush> shared = workspace.document().brush(ids.front());
    for (const ObjectId id : ids)
        shared = shared ? intersection(*shared, *workspace.document().brush(id)) : nullptr;
    if (!shared)
        return Error{"The selected brushes have no volume in common."};
    replace_all_with(edit, ids, shared);
    return {};
}

/// Every face that does not look into the room gets `texture`.
Ref<Brush> caulked(const Brush& wall, const Vec3& room_center, Name texture) {
    std::vector<Face> faces(wall.faces().begin(), wall.faces().end());
    for (Face& face : faces) {
        if (face.plane().height_of(room_center) > weld_epsilon)
            continue;
        Surface surface = *face.surface;
        surface.texture = texture;
        face.surface = surface;
    }
    return Brush::make(faces);
}

Status hollow(Edit& edit, const Workspace& workspace, const HollowArgs& args) {
    std::map<ObjectId, std::vector<std::uint32_t>> open_faces_of;
    for (const ObjectId id : selected_brushes(workspace))
        open_faces_of[id];
    for (const FaceId& face : workspace.selection().faces)
        open_faces_of[face.brush].push_back(face.face);
    if (open_faces_of.empty())
        return Error{"Select brushes to hollow, or the faces that are to stay open."};

    const double thickness = args.thickness.value_or(workspace.options.grid);
    const Name caulk(workspace.game().profile().rules.get("caulk-texture", "common/caulk"));
    edit.selection().faces.clear();
    for (const auto& [id, open_faces] : open_faces_of) {
        const Brush& brush = *workspace.document().brush(id);
        std::vector<Ref<Brush>> walls = hollowed(brush, args.outward ? -thickness : thickness, open_faces);
        if (walls.empty())
            return refusal(workspace, id, "Walls that thick leave no room in the brush.");
        Vec3 center(0);
        for (const Vec3& corner : brush.corners())
            center += corner / static_cast<double>(brush.corners().size());
        for (Ref<Brush>& wall : walls)
            wall = args.caulk ? caulked(*wall, center, caulk) : wall;
        edit.selection().objects.insert(id);
        replace_with(edit, id, walls);
    }
    return {};
}

} // namespace

void add_csg_commands(CommandTable& table) {
    table.add<clip>({.id = "brush.clip",
                     .title = "Clip...",
                     .help = "Cut the selected brushes along a plane.",
                     .needs = Needs::brushes},
                    required(&ClipArgs::points, "points", "Three, clockwise seen from the front"),
                    choice(&ClipArgs::keep, "keep", "Which side stays", {"back", "front", "both"}));
    table.add<subtract>({.id = "csg.subtract",
                         .title = "Subtract",
                         .help = "Cut the selected brushes out of all others.",
                         .menu = "Brush",
                         .section = 2,
                         .icon = "csg-subtract",
                         .keys = "Shift+U",
                         .trenchbroom_keys = "Ctrl+K",
                         .needs = Needs::brushes},
                        option(&SubtractArgs::keep, "keep", "Leave the selected brushes in the map"));
    table.add<merge>({.id = "csg.merge",
                      .title = "Merge",
                      .help = "Replace the selected brushes with the one round them.",
                      .menu = "Brush",
                      .section = 2,
                      .icon = "csg-merge",
                      .keys = "Ctrl+U",
                      .trenchbroom_keys = "Ctrl+J",
                      .needs = Needs::brushes});
    table.add<intersect_selection>({.id = "csg.intersect",
                                    .title = "Intersect",
                                    .help = "Keep only what the selected brushes share.",
                                    .menu = "Brush",
                                    .section = 2,
                                    .icon = "csg-intersect",
                                    .keys = "Ctrl+Shift+U",
                                    .trenchbroom_keys = "Ctrl+L",
                                    .needs = Needs::brushes});
    table.add<hollow>(
        {.id = "csg.hollow",
         .title = "Hollow...",
         .help = "Turn each selected brush into walls. If faces are selected, those sides stay open.",
         .menu = "Brush",
         .section = 2,
         .needs = Needs::selection},
        option(&HollowArgs::thickness, "thickness", "Of the walls; else the grid's size")
            .within(0.125, world_limit),
        option(&HollowArgs::outward, "outward", "Build the walls round the brush, which becomes the room"),
        option(&HollowArgs::caulk, "caulk", "Caulk the faces that do not look into the room"));
    table.add_alias({.id = "csg.hollow_grid",
                     .title = "Hollow",
                     .help = "Turn each selected brush into walls as thick as the grid.",
                     .menu = "Brush",
                     .section = 2,
                     .icon = "csg-hollow",
                     .keys = "Ctrl+H",
                     .trenchbroom_keys = "Ctrl+Shift+K"},
                    "csg.hollow");
}

} // namespace bw
