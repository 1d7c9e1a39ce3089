// An editor with the real modules and no window, for tests.
#pragma once
#include "commands/builtin_commands.hpp"
#include "commands/workspace.hpp"
#include "support/test_game.hpp"

namespace bw::test {

/// A base of its own, so that the log is made before the workspace that reports to it.
struct WithMessages {
    TestLog messages;
};

/// Has the commands that need no tool.
class TestEditor : public WithMessages, public Workspace {
public:
    /// `profile` is the name of a shipped profile, or the path of an .xgc.
    explicit TestEditor(std::string_view profile = "sandbox");

    void open_text(std::string_view text);
    /// A file on disk or in the game.
    void open(const Path& map);

    /// Fails the test if the command fails.
    void run(std::string_view line) { must(attempt(line)); }
    Status attempt(std::string_view line);

    std::string saved_text(WriteOptions write_options = {}) const;
    Bounds bounds() const { return scene().bounds(); }
    /// In file order.
    std::vector<ObjectId> ids(Kind kind) const;
    /// The brush with this number, counting from 0 in file order.
    const Brush& brush(std::size_t number) const { return *document().brush(ids(Kind::brush).at(number)); }

    CommandTable commands;
};

/// A Quake 3 map's text for one box, all of `texture`.
std::string box_text(const Bounds& box, std::string_view texture = "wall");
/// A map of only a world entity with these boxes.
std::string map_text(const std::vector<Bounds>& boxes);

} // namespace bw::test
