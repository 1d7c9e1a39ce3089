// Selecting by number and by place.
#include "commands/selecting.hpp"

#include <fmt/core.h>

namespace bw {
namespace {

struct SelectArgs {
    std::vector<ObjectId> ids;
    std::vector<ObjectId> faces;
    Vec3 min{0}, max{0};
    bool touching = false;
    SelectMode mode = SelectMode::replace;
};

ObjectSet all_bodies(const Workspace& workspace, const ObjectSet& except = {}) {
    ObjectSet bodies;
    workspace.document().for_each([&](ObjectId id, const Object& object) {
        if (workspace.document().is_body(id, object) && !except.contains(id))
            bodies.insert(id);
    });
    return bodies;
}

Status select_all(Edit& edit, const Workspace& workspace) {
    select(edit, workspace, all_bodies(workspace), SelectMode::replace);
    return {};
}

Status select_none(Edit& edit, const Workspace&) {
    edit.selection() = {};
    return {};
}

Status invert_selection(Edit& edit, const Workspace& workspace) {
    select(edit, workspace, all_bodies(workspace, workspace.selection().objects), SelectMode::replace);
    return {};
}

Status select_objects(Edit& edit, const Workspace& workspace, const SelectArgs& args) {
    ObjectSet ids;
    for (const ObjectId id : args.ids) {
        if (!workspace.document().find(id))
            return Error{fmt::format("The map has no object {}.", id)};
        ids.insert(id);
    }
    select(edit, workspace, bodies_for(workspace, ids), args.mode);
    return {};
}

Status select_box(Edit& edit, const Workspace& workspace, const SelectArgs& args) {
    const Bounds box{min(args.min, args.max), max(args.min, args.max)};
    const Scene& scene = workspace.scene();
    ObjectSet ids;
    for (const ObjectId id : scene.touching(box)) {
        if (scene.selectable(id) &&
            (args.touching || box.expanded(weld_epsilon).contains(scene.bounds_of(id))))
            ids.insert(id);
    }
    select(edit, workspace, bodies_for(workspace, ids), args.mode);
    return {};
}

Status select_faces(Edit& edit, const Workspace& workspace, const SelectArgs& args) {
    std::vector<FaceId> named;
    for (const ObjectId id : args.ids) {
        const Brush* brush = workspace.document().brush(id);
        if (!brush || !workspace.scene().selectable(id))
            return Error{fmt::format("Object {} is not a brush that can be selected.", id)};
        for (const std::uint32_t face : args.faces) {
            if (face >= brush->faces().size())
                return Error{fmt::format("Brush {} has no face {}.", id, face)};
            named.push_back({id, face});
        }
        for (std::uint32_t face = 0; args.faces.empty() && face < brush->faces().size(); ++face)
            named.push_back({id, face});
    }
    std::sort(named.begin(), named.end());
    select(edit, workspace, named, args.mode);
    return {};
}

} // namespace

void add_select_commands(CommandTable& table) {
    table.add<select_all>({.id = "select.all",
                           .title = "Select All",
                           .help = "Select all that is shown and not locked.",
                           .menu = "Select",
                           .keys = "Ctrl+A"});
    table.add<select_none>({.id = "select.none",
                            .title = "Select None",
                            .help = "Clear the selection.",
                            .menu = "Select",
                            .keys = "Esc",
                            .trenchbroom_keys = "Ctrl+Shift+A Esc"});
    table.add<invert_selection>({.id = "select.invert",
                                 .title = "Invert Selection",
                                 .help = "Select what is not selected.",
                                 .menu = "Select",
                                 .keys = "I",
                                 .trenchbroom_keys = "Ctrl+Alt+A"});
    table.add<select_objects>(
        {.id = "select.objects",
         .title = "Select Objects...",
         .help = "Select objects by id, with the rest of their closed groups."},
        required(&SelectArgs::ids, "ids", "Numbered from 0 in file order, entities included"),
        select_mode(&SelectArgs::mode));
    table.add<select_faces>(
        {.id = "select.faces", .title = "Select Faces...", .help = "Select faces of brushes."},
        required(&SelectArgs::ids, "ids", "The brushes"),
        option(&SelectArgs::faces, "faces", "Numbered from 0; all of them if left out"),
        select_mode(&SelectArgs::mode));
    table.add<select_box>(
        {.id = "select.box", .title = "Select in Box...", .help = "Select what lies inside a box."},
        required(&SelectArgs::min, "min", "One corner"),
        required(&SelectArgs::max, "max", "The opposite corner"),
        option(&SelectArgs::touching, "touching", "Also what only reaches into it"),
        select_mode(&SelectArgs::mode));
}

} // namespace bw
