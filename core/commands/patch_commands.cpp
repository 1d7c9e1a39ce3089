// Making patches, and changing their grids.
#include "commands/brush_editing.hpp"
#include "commands/skins.hpp"
#include "geometry/patch_editing.hpp"
#include "geometry/patch_shapes.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

enum class Lines { columns, rows };

struct ShapeArgs {
    std::optional<int> axis;
    int columns = 3, rows = 3;
    bool remove = false;
};

struct GridArgs {
    Lines lines = Lines::columns;
    std::optional<int> piece;
};

struct ClosingArgs {
    CapKind kind = CapKind::automatic;
    std::optional<double> thickness;
    bool seams = true;
};

Status check_format(const Workspace& workspace) {
    if (!workspace.format().has(BW_MAP_PATCHES))
        return Error{
            fmt::format("A {} map cannot hold patches. They came with Quake 3.", workspace.format().title())};
    return {};
}

Status check_side(const Workspace& workspace, std::uint32_t points) {
    const std::uint32_t most = std::min(
        parse_number<std::uint32_t>(workspace.game().profile().rules.get("max-patch-side")).value_or(31),
        max_patch_side);
    if (points > most)
        return Error{fmt::format("This game takes at most {} control points along a side of a patch.", most)};
    return {};
}

Patch with_natural_texture(const Workspace& workspace, Patch patch) {
    const Vec2 repeat_size = workspace.image_size(patch.surface->texture) * default_texture_scale(workspace);
    return naturalized(std::move(patch), repeat_size);
}

Surface patch_surface(Name texture) {
    return {.texture = texture, .flags = FaceFlags{}};
}

/// Selected, and in the entity, group and layer of `origin`.
Status add_patch(Edit& edit, const Workspace& workspace, ObjectId origin, Patch patch) {
    if (!patch.valid())
        return refusal(workspace, origin, "The new patch would reach outside the world.");
    edit.selection().objects.insert(
        edit.add(share(std::move(patch)), workspace.document().at(origin).placement));
    return {};
}

Status replace_brushes(Edit& edit, const Workspace& workspace,
                       const std::function<Patch(const Bounds&)>& shape) {
    BW_CHECK(check_format(workspace));
    for (const ObjectId id : selected_brushes(workspace)) {
        const Brush& brush = *workspace.document().brush(id);
        const std::string& current = workspace.options.texture;
        Patch patch = shape(brush.bounds());
        patch.surface =
            patch_surface(current.empty() ? brush.faces().front().surface->texture : Name(current));
        BW_CHECK(add_patch(edit, workspace, id, with_natural_texture(workspace, std::move(patch))));
        edit.remove(id);
    }
    return {};
}

template <PatchShape Shape>
Status make_shape(Edit& edit, const Workspace& workspace, const ShapeArgs& args) {
    const View& view = workspace.active_view();
    const int axis = args.axis.value_or(view.flat() ? view.depth_axis() : 2);
    return replace_brushes(edit, workspace,
                           [&](const Bounds& box) { return patch_in_box(Shape, box, axis); });
}

Status make_plane(Edit& edit, const Workspace& workspace, const ShapeArgs& args) {
    if (args.columns % 2 == 0 || args.rows % 2 == 0)
        return Error{"A patch has an odd number of columns and of rows."};
    BW_CHECK(check_side(workspace, std::max(args.columns, args.rows)));
    const View& view = workspace.active_view();
    return replace_brushes(edit, workspace, [&](const Bounds& box) {
        if (args.axis || view.flat())
            return plane_in_box(box, args.axis.value_or(view.depth_axis()), args.columns, args.rows);
        Patch plane = plane_in_box(box, dominant_axis(1.0 / box.size()), args.columns, args.rows);
        return dot(patch_area_vector(plane), view.position - box.center()) < 0 ? inverted(std::move(plane))
                                                                               : plane;
    });
}

Status make_from_faces(Edit& edit, const Workspace& workspace, const ShapeArgs& args) {
    BW_CHECK(check_format(workspace));
    edit.selection() = {};
    ObjectSet brushes;
    for (const FaceId id : selected_skins(workspace)) {
        const Skin face = skin_of(workspace, id);
        if (face.patch || !face.has_shape())
            continue;
        brushes.insert(id.brush);
        for (Patch& patch : patches_on_polygon(face.points())) {
            patch.surface = patch_surface(face.surface.texture);
            Skin skin = patch_skin(patch, face.image_size);
            set_map(skin, texture_map(face.surface, face.plane, face.image_size));
            BW_CHECK(add_patch(edit, workspace, id.brush, std::move(*skin.patch)));
        }
    }
    if (brushes.empty())
        return Error{"Select faces or brushes to make patches from."};
    if (args.remove)
        brushes.for_each([&](ObjectId id) { edit.remove(id); });
    return {};
}

/// Calls `visit` for each selected, valid patch. A failure points to that patch's line.
Status for_each_patch(const Workspace& workspace,
                      const std::function<Status(ObjectId, const Patch&)>& visit) {
    for (const ObjectId id : workspace.selection().objects.ids()) {
        const Patch* patch = workspace.document().patch(id);
        if (const Status status = patch && patch->valid() ? visit(id, *patch) : Status{}; !status)
            return refusal(workspace, id, status.error().message);
    }
    return {};
}

/// `change` works on columns. For rows, it is given the patch transposed.
Status change_patches(Edit& edit, const Workspace& workspace, Lines lines,
                      const std::function<Result<Patch>(const Patch&)>& change) {
    return for_each_patch(workspace, [&](ObjectId id, const Patch& old) -> Status {
        BW_TRY(changed, change(lines == Lines::rows ? transposed(old) : old));
        Patch patch = lines == Lines::rows ? transposed(changed) : std::move(changed);
        if (!patch.valid())
            return Error{"That would take the patch out of the world."};
        if (patch.points != old.points || patch.width != old.width)
            edit.replace(id, share(std::move(patch)));
        return {};
    });
}

Status insert_lines(Edit& edit, const Workspace& workspace, const GridArgs& args) {
    return change_patches(edit, workspace, args.lines, [&](const Patch& patch) -> Result<Patch> {
        BW_CHECK(check_side(workspace, patch.width + 2));
        const std::uint32_t piece = args.piece ? *args.piece : longest_piece(patch);
        if (piece >= column_pieces(patch))
            return Error{
                fmt::format("The patch's pieces in that direction are 0 to {}.", column_pieces(patch) - 1)};
        return with_piece_split(patch, piece);
    });
}

Status delete_lines(Edit& edit, const Workspace& workspace, const GridArgs& args) {
    return change_patches(edit, workspace, args.lines, [&](const Patch& patch) -> Result<Patch> {
        if (patch.width == 3)
            return Error{"A patch keeps at least three columns and three rows."};
        const std::uint32_t piece = args.piece ? *args.piece : easiest_join(patch);
        if (piece + 1 >= column_pieces(patch))
            return Error{fmt::format("The patch has no piece after piece {} to join it to.", piece)};
        return with_pieces_joined(patch, piece);
    });
}

Status redisperse(Edit& edit, const Workspace& workspace, const GridArgs& args) {
    return change_patches(edit, workspace, args.lines, redispersed);
}

Status smooth(Edit& edit, const Workspace& workspace, const GridArgs& args) {
    return change_patches(edit, workspace, args.lines, smoothed);
}

Status invert(Edit& edit, const Workspace& workspace, const GridArgs& args) {
    return change_patches(edit, workspace, args.lines,
                          [](const Patch& patch) { return transposed(inverted(transposed(patch))); });
}

Status transpose(Edit& edit, const Workspace& workspace) {
    return change_patches(edit, workspace, Lines::columns, turned);
}

Status naturalize(Edit& edit, const Workspace& workspace) {
    return change_patches(edit, workspace, Lines::columns,
                          [&](const Patch& patch) { return with_natural_texture(workspace, patch); });
}

Status cap(Edit& edit, const Workspace& workspace, const ClosingArgs& args) {
    return for_each_patch(workspace, [&](ObjectId id, const Patch& patch) -> Status {
        BW_TRY(caps, caps_for(patch, args.kind));
        for (const Patch& flat : caps) {
            // As on a face there, so that the cap continues the floor or wall that it lies in.
            const Plane plane{normalize(patch_area_vector(flat))};
            Skin skin = patch_skin(flat, workspace.image_size(patch.surface->texture));
            set_map(skin,
                    texture_map({.scale = Vec2(default_texture_scale(workspace))}, plane, skin.image_size));
            BW_CHECK(add_patch(edit, workspace, id, std::move(*skin.patch)));
        }
        return {};
    });
}

Status thicken(Edit& edit, const Workspace& workspace, const ClosingArgs& args) {
    return for_each_patch(workspace, [&](ObjectId id, const Patch& patch) -> Status {
        BW_TRY(shell, shell_for(patch, args.thickness.value_or(workspace.options.grid)));
        BW_CHECK(add_patch(edit, workspace, id, std::move(shell.front())));
        for (std::size_t seam = 1; args.seams && seam < shell.size(); ++seam)
            BW_CHECK(add_patch(edit, workspace, id, with_natural_texture(workspace, std::move(shell[seam]))));
        return {};
    });
}

void add_making_commands(CommandTable& table) {
    const auto info = [](const char* id, const char* title, const char* help, const char* keys = "") {
        return CommandInfo{
            .id = id, .title = title, .help = help, .menu = "Patch", .keys = keys, .needs = Needs::brushes};
    };
    const auto axis =
        axis_choice(&ShapeArgs::axis, "As the view along it would make it; else the active view");
    table.add<make_plane>(
        info("patch.plane", "Plane...", "Turn each selected brush into a flat patch.", "Shift+P"),
        option(&ShapeArgs::columns, "columns", "Control points across; odd").within(3, max_patch_side),
        option(&ShapeArgs::rows, "rows", "Control points up; odd").within(3, max_patch_side), axis);
    table.add<make_shape<PatchShape::bevel>>(
        info("patch.bevel", "Bevel", "Turn each selected brush into a quarter of a tube."), axis);
    table.add<make_shape<PatchShape::end_cap>>(
        info("patch.end_cap", "End Cap", "Turn each selected brush into half a tube."), axis);
    table.add<make_shape<PatchShape::cylinder>>(
        info("patch.cylinder", "Cylinder", "Turn each selected brush into a tube."), axis);
    table.add<make_shape<PatchShape::cone>>(
        info("patch.cone", "Cone", "Turn each selected brush into a curved cone."), axis);
    table.add<make_shape<PatchShape::sphere>>(
        info("patch.sphere", "Sphere", "Turn each selected brush into a curved sphere."), axis);
    table.add<make_from_faces>(
        skin_command({.id = "patch.from_faces",
                      .title = "Patches from Faces",
                      .help = "Cover the selected faces with patches that look the same.",
                      .menu = "Patch",
                      .keys = "Ctrl+P"}),
        option(&ShapeArgs::remove, "remove", "Delete their brushes"));
}

CommandInfo patch_command(std::string id, std::string title, std::string help, int section,
                          std::string keys = {}) {
    return {.id = std::move(id),
            .title = std::move(title),
            .help = std::move(help),
            .menu = section == 0 ? "" : "Patch",
            .section = section,
            .keys = std::move(keys),
            .trenchbroom_keys = "",
            .needs = Needs::patches};
}

void add_grid_commands(CommandTable& table) {
    const auto lines = choice(&GridArgs::lines, "lines", "Of control points", {"columns", "rows"});
    const auto piece = [](const char* help) {
        return option(&GridArgs::piece, "piece", help).within(0, max_patch_side);
    };
    table.add<insert_lines>(
        patch_command("patch.insert", "Insert Lines...", "Add two columns or rows, keeping the shape.", 0),
        lines, piece("The one to halve, from 0; else the longest"));
    table.add<delete_lines>(
        patch_command("patch.delete", "Delete Lines...", "Remove two columns or rows.", 0), lines,
        piece("The one to join to the next, from 0; else where least changes"));
    table.add<redisperse>(patch_command("patch.redisperse", "Redisperse Lines...",
                                        "Put each piece's middle line halfway between its ends.", 0),
                          lines);
    table.add<smooth>(
        patch_command("patch.smooth", "Smooth Lines...", "Remove the creases between pieces.", 0), lines);

    struct Preset {
        std::string verb, column_keys, row_keys;
    };
    const Preset presets[] = {{"Insert", "Ctrl+Shift+Insert", "Ctrl+Insert"},
                              {"Delete", "Ctrl+Shift+Delete", "Ctrl+Delete"},
                              {"Redisperse", "Ctrl+Shift+E", "Ctrl+E"},
                              {"Smooth"}};
    for (const auto& [verb, column_keys, row_keys] : presets) {
        const std::string id = "patch." + lower(verb);
        table.add_alias(patch_command(id + "_columns", verb + " Columns", "", 1, column_keys),
                        id + " lines=columns");
        table.add_alias(patch_command(id + "_rows", verb + " Rows", "", 1, row_keys), id + " lines=rows");
    }
    table.add<invert>(patch_command("patch.invert", "Invert", "Show the patch's other side.", 2, "Ctrl+I"),
                      choice(&GridArgs::lines, "lines", "Whose order is reversed", {"columns", "rows"}));
    table.add<transpose>(
        patch_command("patch.transpose", "Transpose", "Swap columns and rows, keeping the visible side.", 2));
}

} // namespace

void add_patch_commands(CommandTable& table) {
    add_making_commands(table);
    add_grid_commands(table);
    table.add<naturalize>(patch_command("patch.naturalize", "Naturalize",
                                        "Space the texture evenly by the surface's length.", 2, "Ctrl+N"));
    table.add<cap>(
        patch_command("patch.cap", "Cap As...", "Close the curved ends of the selected patches.", 3),
        choice(&ClosingArgs::kind, "kind", "Auto closes what lies behind the visible side",
               {"auto", "bevel", "end_cap", "inverted_bevel", "inverted_end_cap", "cylinder"}));
    table.add_alias(patch_command("patch.cap_auto", "Cap", "", 3, "Shift+C"), "patch.cap kind=auto");
    table.add<thicken>(patch_command("patch.thicken", "Thicken...",
                                     "Give the selected patches a back, and seams round it.", 3, "Ctrl+T"),
                       option(&ClosingArgs::thickness, "thickness", "In units; else the grid's size")
                           .within(0.125, world_limit),
                       option(&ClosingArgs::seams, "seams", "Close the gap along each border"));
}

} // namespace bw
