// New, open, save, export and change of format.
#include "commands/declare.hpp"
#include "document/layers.hpp"
#include "io/convert.hpp"

namespace bw {
namespace {

struct OpenArgs {
    std::string path;
    bool discard = false;
};

struct SaveArgs {
    std::string path;
    std::string format;
    bool allow_loss = false;
    bool overwrite = false;
    bool omit_layers = false;
};

Status check_nothing_unsaved(const Workspace& workspace, bool discard) {
    if (workspace.modified() && !discard)
        return Error{"The map has unsaved changes. Save them, or give discard=true."};
    return {};
}

Status new_file(Workspace& workspace, const OpenArgs& args) {
    BW_CHECK(check_nothing_unsaved(workspace, args.discard));
    workspace.adopt({new_map(workspace.game())});
    return {};
}

Status open_file(Workspace& workspace, const OpenArgs& args) {
    BW_CHECK(check_nothing_unsaved(workspace, args.discard));
    BW_TRY(map, open_map(workspace.game(), args.path, workspace.log()));
    workspace.adopt(std::move(map));
    return {};
}

Status convert(Edit& edit, const Workspace& workspace, const SaveArgs& args) {
    BW_TRY(format, args.format.empty()
                       ? format_for_saving(workspace.game(), edit.document().format(), args.path)
                       : find_map_format(workspace.game(), args.format));
    const std::vector<Loss> losses = convert_map(edit, workspace.game(), format);
    return report_losses(losses, workspace.document(), workspace.location().path, args.allow_loss,
                         workspace.log());
}

bool is_own_file(const Workspace& workspace, const std::string& path) {
    std::error_code ignored;
    return equivalent(to_path(path), to_path(workspace.location().path), ignored);
}

Status save_as(Workspace& workspace, const SaveArgs& args) {
    if (is_own_file(workspace, args.path) && workspace.changed_on_disk() && !args.overwrite)
        return Error{"Another program changed the file since it was opened. Save under another name, or give "
                     "overwrite=true.",
                     args.path};
    Edit edit = workspace.history().edit();
    BW_CHECK(convert(edit, workspace, args));
    BW_CHECK(workspace.save(Edit(edit).finish().document, to_path(args.path)));
    const bool converted = edit.document() != workspace.document();
    if (converted)
        workspace.commit(std::move(edit), "Convert Format");
    return {};
}

Status save(Workspace& workspace, const SaveArgs& args) {
    if (!workspace.location().on_disk)
        return Error{"The map has no file of its own yet. Use file.save_as."};
    return save_as(workspace, {.path = workspace.location().path, .overwrite = args.overwrite});
}

Status export_map(Workspace& workspace, const SaveArgs& args) {
    // The map would still count as saved, while its file held only what the copy keeps.
    if (is_own_file(workspace, args.path))
        return Error{"That is the open map's own file. Export the copy under another name.", args.path};
    Edit edit = workspace.history().edit();
    if (args.omit_layers)
        remove_omitted_layers(edit);
    BW_CHECK(convert(edit, workspace, args));
    return save_map(workspace.game(), std::move(edit).finish().document, to_path(args.path), workspace.log());
}

} // namespace

void add_file_commands(CommandTable& table) {
    const auto discard = option(&OpenArgs::discard, "discard", "Drop unsaved changes");
    const auto path = required(&SaveArgs::path, "path", "The file to write").as(ParameterType::file_to_write);
    const auto format =
        option(&SaveArgs::format, "format", "A map module's name; else the extension decides");
    const auto allow_loss =
        option(&SaveArgs::allow_loss, "allow_loss", "Go on if the format cannot hold everything");
    const auto overwrite =
        option(&SaveArgs::overwrite, "overwrite", "Go on if another program changed the file");

    table.add<new_file>({.id = "file.new",
                         .title = "New",
                         .help = "Start an empty map.",
                         .menu = "File",
                         .icon = "new",
                         .keys = "Ctrl+Alt+N",
                         .trenchbroom_keys = "Ctrl+N"},
                        discard);
    table.add<open_file>({.id = "file.open",
                          .title = "Open...",
                          .help = "Open a map from the disk or the game's files.",
                          .menu = "File",
                          .icon = "open",
                          .keys = "Ctrl+O"},
                         required(&OpenArgs::path, "path", "The map").as(ParameterType::file_to_read),
                         discard);
    table.add<save>({.id = "file.save",
                     .title = "Save",
                     .help = "Save the map, keeping the old file as a backup.",
                     .menu = "File",
                     .section = 1,
                     .icon = "save",
                     .keys = "Ctrl+S"},
                    overwrite);
    table.add<save_as>({.id = "file.save_as",
                        .title = "Save As...",
                        .help = "Save the map under a new name.",
                        .menu = "File",
                        .section = 1,
                        .keys = "Ctrl+Shift+S"},
                       path, format, allow_loss, overwrite);
    table.add<export_map>(
        {.id = "file.export",
         .title = "Export Map...",
         .help = "Write a copy in any map format.",
         .menu = "File",
         .section = 2},
        path, format, allow_loss,
        option(&SaveArgs::omit_layers, "omit_layers", "Leave out the layers that builds leave out"));
    table.add<convert>({.id = "map.convert",
                        .title = "Convert Format...",
                        .help = "Change the open map's format.",
                        .menu = "File",
                        .section = 2},
                       required(&SaveArgs::format, "format", "A map module's name"), allow_loss);
}

} // namespace bw
