#include "support/test_editor.hpp"

namespace bw::test {

TestEditor::TestEditor(std::string_view profile) : Workspace(load_game(profile, messages), messages) {
    add_builtin_commands(commands);
}

void TestEditor::open_text(std::string_view text) {
    adopt({must(read_map(game(), text, "test.map", log()))});
}

void TestEditor::open(const Path& map) {
    adopt(must(open_map(game(), to_utf8(map), log())));
}

Status TestEditor::attempt(std::string_view line) {
    BW_TRY(invocation, commands.parse(line));
    return bw::run(*this, invocation);
}

std::string TestEditor::saved_text(WriteOptions write_options) const {
    return must(map_bytes(game(), document(), log(), write_options));
}

std::vector<ObjectId> TestEditor::ids(Kind kind) const {
    std::vector<ObjectId> found;
    document().for_each([&](ObjectId id, const Object& object) {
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
