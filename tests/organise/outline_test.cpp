#include "editor/outline.hpp"
#include "editor/wireframe.hpp"
#include "maps.hpp"
#include "scene/entity_index.hpp"

using namespace bw;
using namespace bw::test;

namespace {

/// Indented with dots; a star marks what holds the selection.
Texts lines_of(Outline& outline, const Workspace& workspace) {
    const Scene& scene = workspace.scene();
    outline.update(scene);
    Texts lines;
    for (const OutlineRow& row : outline.rows()) {
        const auto [title, detail] = outline.text(scene, workspace.entities().rules(), row);
        lines.push_back(std::string(row.depth, '.') + title + (detail.empty() ? "" : " " + detail) +
                        (outline.holds_selection(row) ? "*" : ""));
    }
    return lines;
}

} // namespace

TEST_CASE("the outline follows the map, the selection and a search") {
    Yard yard;
    Outline outline;
    yard.select(1);
    CHECK(lines_of(outline, yard) == Texts{"Default*", ".World brushes 3*", ".func_door gate",
                                           ".trigger_multiple → gate", ".light 16 16 64"});

    yard.run("layer.add name=Roof");
    yard.select("4,9");
    yard.run("group.create name=Porch");
    yard.run("layer.move_selection");
    yard.run("group.duplicate_linked");
    outline.update(yard.scene());
    outline.expand(yard.scene(), OutlineRow(outline.rows()[1]), false);
    CHECK(lines_of(outline, yard) == Texts{"Roof*", "Default"});

    yard.run("group.open");
    yard.run("select.class name=light");
    outline.update(yard.scene());
    CHECK(outline.reveal_selection(yard.scene(), yard.options.open_group) == 4U);
    CHECK(lines_of(outline, yard) == Texts{"Roof*", ".Porch linked ×2", ".Porch linked ×2*",
                                           "..func_door gate1", "..light 16 16 64*", "Default"});

    outline.search(yard.scene(), "DOOR te1");
    outline.expand(yard.scene(), OutlineRow(outline.rows()[2]), true);
    CHECK(lines_of(outline, yard) == Texts{"Roof*", ".Porch linked ×2*", "..func_door gate1", "...Brush wood",
                                           "...Brush wood", "Default"});
    yard.run("file.new discard=true");
    CHECK(lines_of(outline, yard) == Texts{"Default"});
}

TEST_CASE("a wireframe shows the near faces, and fills its square") {
    Yard yard;
    const Wireframe drawing = wireframe_of(yard.document(), yard.scene().classes());
    CHECK(drawing.primitives == 6);
    CHECK(drawing.entities == 3);
    CHECK(drawing.lines.size() == 7 * 3 * 4);
    double reach = 0;
    for (const Wireframe::Line& line : drawing.lines)
        reach = std::max({reach, std::abs(line.from.x), std::abs(line.from.y)});
    CHECK(reach == Approx(1));
}
