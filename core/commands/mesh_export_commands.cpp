#include "commands/declare.hpp"
#include "io/mesh_export.hpp"

namespace bw {
namespace {

struct ExportArgs {
    std::string path;
    bool selection = false;
};

Status export_as_mesh(Workspace& workspace, const ExportArgs& args) {
    const ObjectSet& selected = workspace.selection().objects;
    if (args.selection && selected.empty())
        return Error{"Select the brushes, patches or entities to export."};
    return export_mesh(workspace.game(), workspace.document(), args.selection ? &selected : nullptr,
                       to_path(args.path));
}

} // namespace

void add_mesh_export_commands(CommandTable& table) {
    table.add<export_as_mesh>(
        {.id = "file.export_mesh",
         .title = "Export Mesh...",
         .help = "Write the map or the selection as a textured mesh, such as OBJ or glTF.",
         .menu = "File",
         .section = 2},
        required(&ExportArgs::path, "path", "The file to write; its extension chooses the format")
            .as(ParameterType::file_to_write),
        option(&ExportArgs::selection, "selection", "Export only what is selected"));
}

} // namespace bw
