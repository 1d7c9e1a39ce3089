// Undo, redo and delete.
#include "commands/selecting.hpp"

namespace bw {
namespace {

struct StepArgs {
    int steps = 1;
};

Status undo(Workspace& workspace, const StepArgs& args) {
    for (int left = args.steps; left > 0 && workspace.undo();)
        --left;
    return {};
}

Status redo(Workspace& workspace, const StepArgs& args) {
    for (int left = args.steps; left > 0 && workspace.redo();)
        --left;
    return {};
}

Status delete_selection(Edit& edit, const Workspace& workspace) {
    selected_bodies(workspace).for_each([&](ObjectId id) { edit.remove(id); });
    edit.selection() = {};
    return {};
}

} // namespace

void add_edit_commands(CommandTable& table) {
    const auto steps = option(&StepArgs::steps, "steps", "How many, at most").within(1, 1e9);
    table.add<undo>({.id = "edit.undo",
                     .title = "Undo",
                     .help = "Take back the last change.",
                     .menu = "Edit",
                     .icon = "undo",
                     .keys = "Ctrl+Z",
                     .enabled = [](const Workspace& workspace) { return workspace.history().done() > 0; }},
                    steps);
    table.add<redo>({.id = "edit.redo",
                     .title = "Redo",
                     .help = "Make the undone change again.",
                     .menu = "Edit",
                     .icon = "redo",
                     .keys = "Ctrl+Shift+Z Ctrl+Y",
                     .enabled =
                         [](const Workspace& workspace) {
                             return workspace.history().done() < workspace.history().steps().size();
                         }},
                    steps);
    table.add<delete_selection>({.id = "selection.delete",
                                 .title = "Delete",
                                 .help = "Remove the selected objects.",
                                 .menu = "Edit",
                                 .section = 2,
                                 .icon = "delete",
                                 .keys = "Backspace Delete",
                                 .needs = Needs::objects});
}

} // namespace bw
