#include "commands/brush_editing.hpp"

namespace bw {

std::vector<ObjectId> selected_brushes(const Workspace& workspace) {
    std::vector<ObjectId> ids = workspace.selection().objects.ids();
    std::erase_if(ids, [&](ObjectId id) {
        return !workspace.document().brush(id) || !workspace.document().brush(id)->valid();
    });
    return ids;
}

void replace_with(Edit& edit, ObjectId id, const std::vector<Ref<Brush>>& pieces) {
    if (pieces.empty())
        return edit.remove(id);
    edit.replace(id, pieces.front());
    const Placement placement = edit.document().at(id).placement;
    for (const Ref<Brush>& piece : std::span(pieces).subspan(1))
        edit.selection().objects.set(edit.add(piece, placement), edit.selection().objects.contains(id));
}

Error refusal(const Workspace& workspace, ObjectId id, std::string message) {
    return {.message = std::move(message), .line = workspace.document().line_of(id)};
}

} // namespace bw
