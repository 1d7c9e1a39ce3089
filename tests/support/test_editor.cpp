#include "support/test_editor.hpp"

namespace bw::test {

CommandWorkspace::CommandWorkspace(std::shared_ptr<Game> game, Log& log) : Workspace(std::move(game), log) {
    add_builtin_commands(commands);
    add_filter_switches(commands, this->game());
}

Status CommandWorkspace::run(std::string_view line) {
    BW_TRY(invocation, commands.parse(line));
    return bw::run(*this, invocation);
}

std::vector<ObjectId> ids_of(const Document& document, Kind kind) {
    std::vector<ObjectId> found;
    document.for_each([&](ObjectId id, const Object& object) {
        if (object.kind() == kind)
            found.push_back(id);
    });
    return found;
}

std::string box_text(const Bounds& box, std::string_view texture) {
    std::string text = "{\n";
    for (const PlanePoints& points : box_points(box)) {
        for (const Vec3& point : points)
            text += "( " + vector_text(point) + " ) ";
        text += std::string(texture) + " 0 0 0 0.5 0.5 0 0 0\n";
    }
    return text + "}\n";
}

std::string map_text(const std::vector<Bounds>& boxes) {
    std::string text = "{\n\"classname\" \"worldspawn\"\n";
    for (const Bounds& box : boxes)
        text += box_text(box);
    return text + "}\n";
}

} // namespace bw::test
