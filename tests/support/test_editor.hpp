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

/// In file order.
std::vector<ObjectId> ids_of(const Document& document, Kind kind);

/// A Workspace or an Editor, with what tests ask of either.
template <class Base>
class Inspectable : public WithMessages, public Base {
public:
    /// `profile` is the name of a shipped profile, or the path of an .xgc.
    explicit Inspectable(std::string_view profile) : Base(load_game(profile, messages), messages) {}

    void open_text(std::string_view text) {
        this->adopt({must(read_map(this->game(), text, "test.map", messages))});
    }
    /// A file on disk or in the game.
    void open(const Path& map) { this->adopt(must(open_map(this->game(), to_utf8(map), messages))); }

    /// Fails the test if the command fails.
    void run(std::string_view line) { must(attempt(line)); }
    Status attempt(std::string_view line) { return Base::run(line); }

    std::string saved_text(WriteOptions write_options = {}) const {
        return must(map_bytes(this->game(), this->document(), this->log(), write_options));
    }
    Bounds bounds() const { return this->scene().bounds(); }
    std::vector<ObjectId> ids(Kind kind) const { return ids_of(this->document(), kind); }
    /// The brush with this number, counting from 0 in file order.
    const Brush& brush(std::size_t number) const {
        return *this->document().brush(ids(Kind::brush).at(number));
    }
};

/// Has the commands that need no tool.
struct CommandWorkspace : Workspace {
    CommandWorkspace(std::shared_ptr<Game> game, Log& log);
    Status run(std::string_view line);

    CommandTable commands;
};

struct TestEditor : Inspectable<CommandWorkspace> {
    explicit TestEditor(std::string_view profile = "sandbox") : Inspectable(profile) {}
};

/// A Quake 3 map's text for one box, all of `texture`.
std::string box_text(const Bounds& box, std::string_view texture = "wall");
/// A map of only a world entity with these boxes.
std::string map_text(const std::vector<Bounds>& boxes);

} // namespace bw::test

template <>
struct Catch::StringMaker<bw::Bounds> {
    static std::string convert(const bw::Bounds& box) {
        return bw::vector_text(box.min) + " to " + bw::vector_text(box.max);
    }
};
