#include "editor/comparison_overlay.hpp"

#include "document/compare.hpp"
#include "geometry/reshape.hpp"

#include <fmt/core.h>

namespace bw {
namespace {

constexpr Color added{90, 220, 110, 255}, changed{250, 215, 70, 255}, removed{255, 90, 90, 255};
/// More lines than this would slow the views, and show nothing but a tangle.
constexpr std::size_t max_lines = 60000;

void outline(const Document& document, ObjectId id, const EntityClasses& classes, Color color,
             Overlay& overlay) {
    const Object& object = document.at(id);
    if (overlay.lines.size() >= max_lines || !document.is_body(id, object))
        return;
    if (const Brush* brush = object.brush()) {
        for (const auto& [from, to] : edges_of(*brush))
            overlay.lines.push_back({from, to, color, 2});
    } else if (const Bounds box = body_bounds(object, classes); !box.empty()) {
        overlay.add_box(box, color, 2);
    }
}

struct Comparison {
    std::optional<Version> other;
    std::string subject; // The path of the map that it was started on.
    Document compared;
    std::vector<Change> changes;
    Overlay picture;

    bool applies_to(const Workspace& workspace) const {
        return other && subject == workspace.location().path;
    }

    void follow(const Workspace& workspace) {
        if (std::exchange(compared, workspace.document()) == workspace.document())
            return;
        const Version now(compared);
        const EntityClasses& classes = workspace.scene().classes();
        changes = compare(*other, now);
        picture = {};
        for (const auto& [before, after] : changes) {
            if (before != no_object &&
                (after == no_object || other->prints[before].place != now.prints[after].place))
                outline(other->document, before, classes, removed, picture);
            if (after != no_object)
                outline(compared, after, classes, before == no_object ? added : changed, picture);
        }
    }

    Status start(Workspace& workspace, const std::string& path) {
        BW_TRY(map, open_map(workspace.game(), path, workspace.log()));
        *this = {Version(map.document), workspace.location().path};
        follow(workspace);
        const auto count = [&](ObjectId Change::* side) {
            return std::count_if(changes.begin(), changes.end(),
                                 [&](const Change& change) { return change.*side == no_object; });
        };
        const auto gained = count(&Change::before), lost = count(&Change::after);
        workspace.log().note(
            {fmt::format("Since this file: {} added (green), {} changed (yellow), {} removed (red).", gained,
                         std::ssize(changes) - gained - lost, lost),
             path});
        return {};
    }
};

} // namespace

void add_comparison(Editor& editor) {
    const auto comparison = std::make_shared<Comparison>();
    editor.commands().add({.info = {.id = "diff.show",
                                    .title = "Compare With...",
                                    .help = "Draw how the open map differs from a file.",
                                    .menu = "File",
                                    .section = 3},
                           .parameters = {{"path", "The other version", ParameterType::file_to_read, true}},
                           .act = [comparison](Workspace& workspace, const Arguments& arguments) {
                               return comparison->start(workspace, value_text(arguments.at("path")));
                           }});
    editor.commands().add(
        {.info = {.id = "diff.hide",
                  .title = "Stop Comparing",
                  .help = "Take the comparison off the views.",
                  .menu = "File",
                  .section = 3,
                  .enabled =
                      [comparison](const Workspace& workspace) { return comparison->applies_to(workspace); }},
         .act = [comparison](Workspace&, const Arguments&) {
             *comparison = {};
             return Status{};
         }});
    editor.extensions().add_overlay("diff", [comparison, &editor](const View&, Overlay& overlay) {
        if (comparison->applies_to(editor)) {
            comparison->follow(editor);
            overlay.lines.insert(overlay.lines.end(), comparison->picture.lines.begin(),
                                 comparison->picture.lines.end());
        }
        return Status{};
    });
}

} // namespace bw
