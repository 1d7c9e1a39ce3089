// A small map to organise, and questions about any.
#pragma once
#include "document/entity_pose.hpp"
#include "support/test_mapper.hpp"

#include <bw/kit/text.hpp>

namespace bw::test {

/// A cube of 32 units whose lowest corner is at (x, 0, 0).
inline Bounds cube(double x) {
    return {{x, 0, 0}, {x + 32, 32, 32}};
}

/// `pairs` is keys and values, with spaces between them and commas for the spaces in a value.
inline std::string entity_text(std::string_view classname, std::string_view pairs,
                               const std::string& brushes = {}) {
    std::string text = "{\n\"classname\" \"" + std::string(classname) + "\"\n";
    for (bool is_key = true; const std::string_view word : split(pairs))
        text += '"' + std::string(word) + (std::exchange(is_key, !is_key) ? "\" " : "\"\n");
    std::replace(text.begin(), text.end(), ',', ' ');
    return text + brushes + "}\n";
}

/// Ids: 0 the world; 1 and 2 walls; 3 a clip brush; 4 a door of 5 and 6; 7 its trigger, of 8; 9 a light.
inline std::string yard_text() {
    return entity_text("worldspawn", "",
                       box_text(cube(0)) + box_text(cube(64)) + box_text(cube(128), "common/clip")) +
           entity_text("func_door", "targetname gate",
                       box_text(cube(192), "wood") + box_text(cube(256), "wood")) +
           entity_text("trigger_multiple", "target gate", box_text(cube(320), "common/trigger")) +
           entity_text("light", "origin 16,16,64 light 300");
}

struct Yard : TestEditor {
    explicit Yard(std::string_view profile = "sandbox") : TestEditor(profile) { open_text(yard_text()); }

    /// `ids` is as `select.objects` takes them.
    void select(const std::string& ids) { run("select.objects ids=" + ids); }
    void select(ObjectId id) { select(std::to_string(id)); }
    std::vector<ObjectId> selected() const { return selection().objects.ids(); }
    std::vector<ObjectId> invisible() const { return scene().invisible().ids(); }
    void reload() { open_text(saved_text()); }
};

using Ids = std::vector<ObjectId>;
using Texts = std::vector<std::string>;

inline Ids entities(const Document& document, std::string_view classname) {
    Ids found = ids_of(document, Kind::entity);
    std::erase_if(found, [&](ObjectId id) { return document.node(id)->classname() != classname; });
    return found;
}

/// Of each entity of the class, in order.
inline Texts values(const Document& document, std::string_view classname, std::string_view key) {
    Texts found;
    for (const ObjectId id : entities(document, classname))
        found.emplace_back(document.node(id)->value(key));
    return found;
}

/// One sorted line for each object, saying what it is and what holds it, without ids.
inline Texts outline(const Document& document) {
    const auto title = [&](ObjectId id) {
        const Object& object = document.at(id);
        if (object.brush())
            return vector_text(round(object.brush()->bounds().center())) +
                   object.brush()->faces()[0].surface->texture.text();
        const Node& node = *object.node();
        std::string text = node.name + node.link + (node.hidden ? " hidden" : "") +
                           (node.locked ? " locked" : "") + (node.omitted ? " omitted" : "") +
                           (node.color ? vector_text(Vec3(*node.color)) : "");
        if (!node.link.empty())
            text += vector_text(node.transform(Vec3(1, 2, 3)));
        for (const Pair& pair : node.pairs)
            text += node.kind == Kind::entity && !pair.bookkeeping ? ' ' + pair.key + '=' + pair.value : "";
        return text;
    };
    Texts lines;
    document.for_each([&](ObjectId id, const Object& object) {
        std::string line = title(id);
        for (ObjectId outer = parent_of(document, object); outer != no_object;
             outer = parent_of(document, document.at(outer)))
            line += " in " + title(outer);
        lines.push_back(line);
    });
    std::sort(lines.begin(), lines.end());
    return lines;
}

inline void check_survives_saving(const TestEditor& editor) {
    CHECK(outline(must(read_map(editor.game(), editor.saved_text(), "saved.map", editor.log()))) ==
          outline(editor.document()));
}

inline void check_undo_restores(TestEditor& editor, const std::string& text = yard_text()) {
    editor.run("edit.undo steps=100000");
    CHECK(editor.saved_text() == text);
}

/// Runs an edit of the test's own as a command would be run.
inline Status change(Workspace& workspace, const std::function<void(Edit&)>& make) {
    const Command command{.info = {.title = "Test"},
                          .edit = [&](Edit& edit, const Workspace&, const Arguments&) {
                              make(edit);
                              return Status();
                          }};
    return run(workspace, {&command});
}

inline void set_key(Workspace& workspace, ObjectId id, std::string_view key, std::string_view value) {
    Node entity = *workspace.document().node(id);
    entity.set(key, value);
    must(change(workspace, [&](Edit& edit) { edit.replace(id, share(entity)); }));
}

/// A copy of the sandbox profile in `folder`, with a prefab folder there and further `rules`.
inline std::string profile_in(const TempFolder& folder, const std::string& rules = {}) {
    std::string text = must(read_file(source_path("configs/sandbox.xgc")));
    const std::size_t start = text.find("<base-path>"), end = text.find("<use ");
    text.replace(start, end - start,
                 "<data-path>.</data-path><data-path>" + to_utf8(source_path("configs/sandbox/base")) +
                     "</data-path><prefab-path>prefabs</prefab-path>");
    text.insert(text.find("</rules>"), rules);
    return to_utf8(folder.write("game.xgc", text));
}

} // namespace bw::test
