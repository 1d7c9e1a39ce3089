// Going to an object that a compiler, a text editor or the problem list names.
#include "commands/go_to.hpp"
#include "commands/selecting.hpp"
#include "io/file_positions.hpp"

#include <fmt/core.h>

namespace bw {
namespace {

struct GoToArgs {
    std::vector<ObjectId> ids;
    int entity = 0;
    std::optional<int> brush;
    int line = 1;
};

/// An invalid brush or patch has no bounds, so its points stand in.
Bounds whereabouts(const Scene& scene, ObjectId id) {
    Bounds box = scene.bounds_of(id);
    if (!box.empty())
        return box;
    const auto add = [&](const Vec3& point) { box.add(clamp(point, -world_limit, world_limit)); };
    if (const Brush* brush = scene.document().brush(id)) {
        for (const Face& face : brush->faces())
            std::for_each(face.points.begin(), face.points.end(), add);
    } else {
        for (const ControlPoint& point : scene.document().patch(id)->points)
            add(point.position);
    }
    return box;
}

Status go_to_objects(Workspace& workspace, const GoToArgs& args) {
    const Document document = workspace.document();
    ObjectSet bodies, holders;
    for (const ObjectId id : args.ids) {
        if (!document.find(id))
            return Error{fmt::format("The map has no object {}.", id)};
        if (id != document.world())
            (document.is_body(id, document.at(id)) ? bodies : holders).insert(id);
    }
    // Opening its group lets the very object be selected, and not all the rest with it.
    if (args.ids.size() == 1)
        workspace.options.open_group = document.at(args.ids.front()).placement.group;
    bodies_for(workspace, holders).for_each([&](ObjectId id) { bodies.insert(id); });

    Bounds box;
    Edit showing = workspace.history().edit();
    bodies.for_each([&](ObjectId id) {
        box.add(whereabouts(workspace.scene(), id));
        showing.hidden().erase(id);
    });
    workspace.commit(std::move(showing), "Show");
    Edit selecting = workspace.history().edit();
    select(selecting, workspace, bodies_for(workspace, bodies), SelectMode::replace);
    workspace.commit(std::move(selecting), "Select");
    for (View& view : workspace.views)
        view.frame(box);
    if (!bodies.empty() && workspace.selection().empty())
        workspace.log().note({"It is filtered out, or on a hidden or locked layer, so it is not selected."});
    return {};
}

/// `find` looks into the map as its file has it; a map with no file counts as it would be saved.
Status go_to_in_file(Workspace& workspace, const std::function<Result<ObjectId>(const Document&)>& find) {
    if (workspace.changed_on_disk())
        return Error{"Another program changed the map's file, so its numbers no longer fit. Open it again."};
    const bool has_file = !workspace.location().path.empty();
    const Document written = has_file ? workspace.saved() : workspace.document();
    Document read = written;
    if (!written.source() || !workspace.file_as_opened() || written != workspace.saved()) {
        Log quiet([](const Diagnostic&) {});
        BW_TRY(bytes, map_bytes(workspace.game(), written, quiet));
        BW_TRY(again, read_map(workspace.game(), bytes, workspace.location().path, quiet));
        read = again;
    }
    BW_TRY(found, find(read));
    const ObjectId id = read == written ? found : counterpart(read, found, written);
    if (id == no_object)
        return Error{"That part of the file cannot be matched to the open map. Open the file again."};
    if (!workspace.document().find(id))
        return Error{"That object was deleted after the map was last saved."};
    if (workspace.document().at(id).kind() == Kind::opaque)
        return Error{"That part of the file could not be read, so there is nothing to show."};
    return go_to_objects(workspace, {.ids = {id}});
}

Status go_to_brush(Workspace& workspace, const GoToArgs& args) {
    return go_to_in_file(workspace, [&](const Document& read) {
        return object_by_number(read, static_cast<std::uint32_t>(args.entity), args.brush);
    });
}

Status go_to_line(Workspace& workspace, const GoToArgs& args) {
    return go_to_in_file(workspace, [&](const Document& read) {
        return object_at_line(read, static_cast<std::uint32_t>(args.line));
    });
}

} // namespace

Status go_to(Workspace& workspace, const std::vector<ObjectId>& ids) {
    return go_to_objects(workspace, {.ids = ids});
}

void add_go_to_commands(CommandTable& table) {
    table.add<go_to_brush>({.id = "go.brush",
                            .title = "Go to Brush Number...",
                            .help = "Select and show an entity or brush by a compiler's numbers for it.",
                            .menu = "Select",
                            .section = 8,
                            .keys = "Ctrl+Shift+B"},
                           option(&GoToArgs::entity, "entity", "From 0, the world").within(0, 1e9),
                           option(&GoToArgs::brush, "brush", "From 0; else the whole entity").within(0, 1e9));
    table.add<go_to_line>({.id = "go.line",
                           .title = "Go to File Line...",
                           .help = "Select and show the object on a line of the map's file.",
                           .menu = "Select",
                           .section = 8},
                          required(&GoToArgs::line, "line", "From 1, as last saved").within(1, 1e9));
    table.add<go_to_objects>(
        {.id = "go.objects", .title = "Go to Objects...", .help = "Select and show objects by id."},
        required(&GoToArgs::ids, "ids", "As select.objects takes them"));
}

} // namespace bw
