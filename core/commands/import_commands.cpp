// Other files in the open map: imports, prefabs and instances.
#include "commands/prefabs.hpp"
#include "commands/selecting.hpp"
#include "commands/transfer.hpp"
#include "document/linked_groups.hpp"
#include "document/transform_objects.hpp"

#include <bw/kit/path.hpp>

namespace bw {
namespace {

namespace fs = std::filesystem;

struct ImportArgs {
    std::string path;
    Vec3 by{0};
    std::optional<Vec3> at;
    Names names = Names::unique;
    bool instance = false;
    bool overwrite = false;
};

/// Where a prefab's or an instance's relative name may start.
std::vector<Path> source_folders(const Workspace& workspace) {
    std::vector<Path> folders;
    if (const Result<Path> prefabs = prefab_folder(workspace.game().profile()))
        folders.push_back(*prefabs);
    if (workspace.location().on_disk)
        folders.push_back(to_path(workspace.location().path).parent_path());
    return folders;
}

Result<MapLocation> find_source(const Workspace& workspace, std::string_view name) {
    for (const Path& folder : source_folders(workspace)) {
        std::error_code ignored;
        if (const Path file = folder / to_path(with_forward_slashes(name));
            fs::is_regular_file(file, ignored))
            return locate_map(workspace.game(), to_utf8(file));
    }
    return locate_map(workspace.game(), name);
}

/// Relative where it can be, so that the map and its sources can move together.
std::string source_name(const Workspace& workspace, const MapLocation& location) {
    const Path file = to_path(location.path).lexically_normal();
    for (const Path& folder : source_folders(workspace)) {
        const Path relative = file.lexically_relative(folder.lexically_normal());
        if (!relative.empty() && *relative.begin() != "..")
            return with_forward_slashes(to_utf8(relative));
    }
    return with_forward_slashes(to_utf8(file));
}

Result<ObjectSet> merge_file(Edit& edit, const Workspace& workspace, const MapLocation& location,
                             const MergeOptions& options) {
    BW_TRY(map, read_map(workspace.game(), location, workspace.log()));
    return merge_map(edit, workspace, map, location.path, options);
}

Status import_map(Edit& edit, const Workspace& workspace, const ImportArgs& args) {
    BW_TRY(location, locate_map(workspace.game(), args.path));
    BW_TRY(bodies, merge_file(edit, workspace, location, {args.names}));
    edit.selection() = {bodies};
    return transform_objects(edit, bodies, Transform::translation(args.by), true);
}

Status make_instance(Edit& edit, const Workspace& workspace, ObjectId id, const MapLocation& location) {
    BW_CHECK(check_format_holds(workspace, BW_MAP_TEXT, "instances"));
    Node group = *edit.document().node(id);
    group.link = fresh_link();
    group.set(instance_source_key, source_name(workspace, location));
    BW_CHECK(check_name(group.value(instance_source_key)));
    edit.replace(id, share(std::move(group)));
    return {};
}

/// The offset, in whole grid steps, that puts the middle of the bodies' underside at `point`.
Vec3 offset_to_stand_at(const Workspace& workspace, const Bounds& box, const Vec3& point) {
    return box.empty() ? point : snapped(point - Vec3(Vec2(box.center()), box.min.z), workspace.options.grid);
}

Status insert_prefab(Edit& edit, const Workspace& workspace, const ImportArgs& args) {
    BW_TRY(location, find_source(workspace, args.path));
    const std::string_view stem = without_extension(file_name(location.path));
    const ObjectId group = workspace.format().has(BW_MAP_GROUPS)
                               ? add_group(edit, workspace, std::string(check_name(stem) ? stem : "Prefab"))
                               : no_object;
    if (args.instance)
        BW_CHECK(make_instance(edit, workspace, group, location));
    BW_TRY(bodies, merge_file(edit, workspace, location, {args.names, group}));
    const Bounds box = workspace.scene().bounds_of(edit.document(), bodies);
    const Vec3 offset =
        args.at ? offset_to_stand_at(workspace, box, *args.at) : offset_to_pointer(workspace, box);
    edit.selection() = {bodies};
    return transform_objects(edit, bodies, Transform::translation(offset), true);
}

Status insert_instance(Edit& edit, const Workspace& workspace, const ImportArgs& args) {
    return insert_prefab(edit, workspace, {.path = args.path, .at = args.at, .instance = true});
}

Status save_prefab(Workspace& workspace, const ImportArgs& args) {
    Path file = to_path(with_forward_slashes(args.path));
    if (!file.has_filename())
        return Error{"The prefab needs a name."};
    if (!file.has_extension())
        file += ".map";
    if (file.is_relative()) {
        BW_TRY(folder, prefab_folder(workspace.game().profile()));
        file = folder / file;
    }
    std::error_code ignored; // Saving reports a folder that cannot be made.
    if (fs::exists(file, ignored) && !args.overwrite)
        return Error{"There is such a prefab already. Choose another name, or give overwrite=true.",
                     to_utf8(file)};
    BW_TRY(map, selection_as_map(workspace, to_utf8(file)));
    fs::create_directories(file.parent_path(), ignored);
    return save_map(workspace.game(), map, file, workspace.log());
}

/// Of the selection, or of the map if nothing is selected.
std::map<std::string, ObjectId> instances_by_link(const Workspace& workspace) {
    const Document& document = workspace.document();
    std::map<std::string, ObjectId> instances;
    const auto consider = [&](ObjectId id, const Object& object) {
        if (object.kind() == Kind::group && !object.node()->link.empty() &&
            object.node()->find(instance_source_key))
            instances.emplace(object.node()->link, id);
    };
    if (workspace.selection().empty())
        document.for_each(consider);
    else
        selected_with_holders(workspace).for_each([&](ObjectId id) { consider(id, document.at(id)); });
    return instances;
}

Status reload_instances(Edit& edit, const Workspace& workspace) {
    const Document& before = workspace.document();
    const Scene& scene = workspace.scene();
    const std::map<std::string, ObjectId> instances = instances_by_link(workspace);
    if (instances.empty())
        return Error{workspace.selection().empty() ? "The map has no instance." : "No instance is selected."};

    // Each file is read into a scratch group, which the copies then follow.
    std::map<std::string_view, ObjectId> scratch;
    edit.world();
    const ObjectId first_scratch = edit.document().id_limit();
    for (const auto& [link, id] : instances) {
        const auto [row, added] = scratch.try_emplace(before.node(id)->value(instance_source_key));
        if (!added)
            continue;
        BW_TRY(location, find_source(workspace, row->first));
        row->second = edit.add(share(Node(Kind::group)));
        BW_CHECK(merge_file(edit, workspace, location, {Names::keep, row->second}));
    }
    const ObjectId scratch_end = edit.document().id_limit();
    GroupMirror mirror(edit, before, scene.hierarchy(), workspace.links_in(edit.document()));
    for (const auto& [link, id] : instances)
        BW_CHECK(mirror.mirror(scratch[before.node(id)->value(instance_source_key)],
                               scene.hierarchy().copies(link)));
    const Document filled = edit.document();
    for (ObjectId id = first_scratch; id < scratch_end; ++id) {
        if (const Object* object = filled.find(id); object && object->members == 0)
            edit.remove(id);
    }
    edit.selection() = {};
    return {};
}

} // namespace

void add_import_commands(CommandTable& table) {
    using Args = ImportArgs;
    const auto source =
        required(&Args::path, "path", "A map; the name may start in the prefab folder or the map's")
            .as(ParameterType::file_to_read);
    const auto at = option(&Args::at, "at", "Where the middle of its underside goes; else at the pointer");
    table.add<import_map>({.id = "file.import",
                           .title = "Import Map...",
                           .help = "Add another map, in any format, to this one.",
                           .menu = "File",
                           .section = 2},
                          required(&Args::path, "path", "The map").as(ParameterType::file_to_read),
                          option(&Args::by, "by", "An offset"), names_choice(&Args::names));
    table.add<insert_prefab>({.id = "prefab.insert",
                              .title = "Insert Prefab...",
                              .help = "Add a map as a group.",
                              .menu = "File/Prefabs",
                              .section = 2},
                             source, at, names_choice(&Args::names));
    table.add<save_prefab>(
        {.id = "prefab.save",
         .title = "Save Selection as Prefab...",
         .help = "Write the selection as a map in the prefab folder.",
         .menu = "File/Prefabs",
         .section = 2,
         .needs = Needs::objects},
        required(&Args::path, "path", "Its name, such as lamps/tall; an extension chooses the format"),
        option(&Args::overwrite, "overwrite", "Replace a prefab of that name"));
    table.add<insert_instance>({.id = "instance.insert",
                                .title = "Insert Instance...",
                                .help = "Add a map as a linked group that remembers its file.",
                                .menu = "File/Prefabs",
                                .section = 3},
                               source, at);
    table.add<reload_instances>({.id = "instance.reload",
                                 .title = "Reload Instances",
                                 .help = "Read the selected instances, or all, from their files again.",
                                 .menu = "File/Prefabs",
                                 .section = 3});
}

} // namespace bw
