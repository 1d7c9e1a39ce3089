#pragma once
#include "geometry/reshape.hpp"
#include "support/test_mapper.hpp"

namespace bw::test {

using Catch::Contains;

inline std::string world_text(const std::string& primitives) {
    return "{\n\"classname\" \"worldspawn\"\n" + primitives + "}\n";
}

/// `pairs` are keys and values in turn.
inline std::string entity_text(const std::vector<std::string>& pairs, const std::string& primitives = {}) {
    std::string text = "{\n";
    for (std::size_t index = 0; index < pairs.size(); index += 2)
        text += '"' + pairs[index] + "\" \"" + pairs[index + 1] + "\"\n";
    return text + primitives + "}\n";
}

inline void open_selected(TestMapper& editor, const std::string& text) {
    editor.open_text(text);
    editor.run("select.all");
}

inline std::vector<ObjectId> of_class(const TestMapper& editor, std::string_view classname) {
    std::vector<ObjectId> ids = editor.ids(Kind::entity);
    std::erase_if(ids, [&](ObjectId id) { return editor.document().node(id)->classname() != classname; });
    return ids;
}

inline std::string value_of(const TestMapper& editor, ObjectId id, std::string_view key) {
    return std::string(editor.document().node(id)->value(key));
}

inline std::string path_argument(const Path& file) {
    return " path=\"" + to_utf8(file) + '"';
}

/// The lines that a command adds to a view, for as long as it lives.
class Drawn {
public:
    Drawn(TestMapper& editor, ViewIndex view)
        : editor_(editor), view_(view), before_(editor.frame(view).overlay) {}

    std::vector<Overlay::Line> lines() const {
        std::vector<Overlay::Line> now = editor_.frame(view_).overlay.lines;
        std::erase_if(now, [&](const Overlay::Line& line) {
            return std::find(before_.lines.begin(), before_.lines.end(), line) != before_.lines.end();
        });
        return now;
    }

    bool reaches(const Vec3& point) const {
        const std::vector<Overlay::Line> all = lines();
        return std::any_of(all.begin(), all.end(), [&](const Overlay::Line& line) {
            return near(line.from, point) || near(line.to, point);
        });
    }

private:
    TestMapper& editor_;
    ViewIndex view_;
    Overlay before_;
};

} // namespace bw::test
