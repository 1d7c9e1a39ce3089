// A small game in a temporary folder, whose profile builds with what a test gives it.
#pragma once
#include "support/test_editor.hpp"

#include <boost/json/value.hpp>

namespace bw::test {

using Words = std::vector<std::string>;

/// A <step> that runs the mock compiler with these actions.
std::string mock_step(const Words& actions, const std::string& attributes = "");
/// The actions that copy the snapshot into the compiled map.
inline const Words compile{"append-file", "${bsp}", "${map}"};
Words operator+(Words first, const Words& second);

/// A sealed room round the origin, with a player start at 0 0 32. With a gap, the +X wall lacks y from 64
/// to 96.
std::string room_text(bool with_gap = false);

/// The <use> element of a shipped profile's module `all`.
std::string shipped_tools(const std::string& profile);

struct BuildRun : ProgramRun {
    boost::json::value json;

    const boost::json::value& map(std::size_t index = 0) const { return json.at(index); }
    std::string message() const { return map().at("message").as_string().c_str(); }
    /// "Export BSP(skipped)"
    std::string stages() const;
};

struct Project : TempFolder {
    /// Has maps/a.map, the room, under base/.
    Project();

    /// `more` goes at the end of the profile.
    void set_profile(const std::string& more) const;
    /// Of the one preset, "test".
    void set_steps(const std::string& steps, const std::string& module = "all") const;

    std::string profile() const { return to_utf8(*this / "game.xgc"); }
    std::string file(const std::string& relative) const { return to_utf8(*this / relative); }
    /// Empty if there is no such file.
    std::string read(const std::string& relative) const;
    std::string map() const { return file("base/maps/a.map"); }
    std::string bsp() const { return read("base/maps/a.bsp"); }

    BuildRun cli(const Words& words) const;
    BuildRun build(const Words& options = {}) const { return cli(Words{"build", map()} + options); }
};

/// Polls for up to a minute.
void wait_until(const std::function<bool()>& condition);

} // namespace bw::test
