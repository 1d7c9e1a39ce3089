#include "base/system.hpp"
#include "gui/window_driver.hpp"
#include "registry/profile_editing.hpp"
#include "support/archives.hpp"
#include "support/test_game.hpp"

namespace bw::test {
namespace {

using Catch::Contains;
using Texts = std::vector<std::string>;

void press(WindowDriver& window, const std::string& key, std::size_t times) {
    for (std::size_t count = 0; count < times; ++count)
        window.key(key);
}

/// A page that has just been made ignores its mnemonics until it is on the screen.
void press_until(WindowDriver& window, const std::string& key, const std::function<bool()>& holds) {
    int polls = 0;
    window.wait_until("the effect of " + key, [&] {
        const bool done = holds();
        if (!done && polls++ % 60 == 0)
            window.key(key);
        return done;
    });
}

void fill_in(WindowDriver& window, const std::string& mnemonic, const std::string& text) {
    window.key("alt+" + mnemonic);
    window.key("ctrl+a");
    window.type(text);
}

void add_by_name(WindowDriver& window, const std::string& names) {
    fill_in(window, "a", names);
    window.key("Return");
}

/// Leaves the keyboard on the page.
void open_preferences(WindowDriver& window, const std::string& search) {
    window.key("ctrl+comma");
    window.wait_for_title("Preferences");
    window.type(search);
    window.key("Return");
}

struct Example {
    std::string shipped, comment, base, mod, build_modules, plugins;
};

std::string map_saying(const std::string& message) {
    return "{\n\"classname\" \"worldspawn\"\n\"message\" \"" + message + "\"\n}\n";
}

const std::string small_profile = R"(<game version="1">
  <!-- Written by hand. -->
  <comment>Rock</comment>
  <data-path>base</data-path>
  <use interface="filesystem module" version="stdio"/>
  <use interface="filesystem module" version="pk3"/>
  <use interface="map module" version="quake3"/>
  <use interface="shader module" version="quake3"/>
  <weather kind="rain"/>
  <plugin name="surveyor"/>
</game>
)";

} // namespace

TEST_CASE("Team Arena and Counter-Strike are set up in the profile dialog, and their mods' files win") {
    NEEDS_DISPLAY_TOOLS();
    const Example example =
        GENERATE(Example{"quake3", "Quake III: Team Arena", "BaseQ3", "MissionPack", "quake3,all",
                         "bobtoolz,gensurf,prtview,textool,future"},
                 Example{"halflife", "Counter-Strike", "Valve", "CStrike", "all", "bobtoolz,gensurf,future"});
    const TempFolder game;
    game.write(example.base + "/both.txt", "base");
    game.write(example.base + "/pak0.pk3", make_zip({{"packed.txt", "base"}, {"base.txt", "base"}}));
    game.write(example.mod + "/both.txt", "mod");
    game.write(example.mod + "/pak0.pk3", make_zip({{"packed.txt", "mod"}}));
    const std::vector<Path> shipped = list_profiles({source_path("configs")});
    const std::string disc = "D:\\Game\\" + example.base;

    WindowDriver window({});
    window.wait_for_title("Choose a Game");
    window.key("alt+n");
    window.wait_for_title("New Profile");
    // Labels get their mnemonics when the dialog is first idle, which another dialog brings about.
    press_until(window, "alt+i", [&] { return window.title().starts_with("Import a Project"); });
    press_until(window, "Escape", [&] { return window.title().starts_with("New Profile"); });
    window.key("alt+f");
    window.key("Home");
    press(window, "Down",
          std::find(shipped.begin(), shipped.end(), source_path("configs/" + example.shipped + ".xgc")) -
              shipped.begin());
    fill_in(window, "n", "mine");
    fill_in(window, "c", example.comment);
    fill_in(window, "b", to_utf8(game.path()));
    fill_in(window, "x", "GAME.EXE");
    fill_in(window, "m", example.mod + ";E:\\Game\\" + example.mod);
    fill_in(window, "d", example.base + "," + disc);
    fill_in(window, "r", R"(\\MyServer\MapDevelopment)");
    fill_in(window, "p", R"(\\MyServer\MapDevelopment\Prefabs)");
    window.key("ctrl+Next");
    window.key("alt+e");
    press(window, "Down", 6);
    add_by_name(window, example.build_modules);
    window.key("ctrl+Next");
    add_by_name(window, example.plugins);
    window.key("alt+s");
    window.wait_for_title("Choose a Game");
    window.key("alt+t");
    window.wait_for_title("Untitled - " + example.comment);

    TestLog log;
    const std::shared_ptr<Game> made = load_game("mine", log);
    const Profile& profile = made->profile();
    CHECK(profile.file == user_config_folder() / "configs/mine.xgc");
    CHECK(profile.data_paths == Texts{example.base, disc});
    CHECK(profile.map_source_path == R"(\\MyServer\MapDevelopment)");
    CHECK(must(made->files().read("both.txt")) == "mod");
    CHECK(must(made->files().read("packed.txt")) == "mod");
    CHECK(must(made->files().read("base.txt")) == "base");
    CHECK(made->modules().of("shader module").at(0)->row.version ==
          (example.shipped == "quake3" ? "quake3" : "hl"));
    CHECK_THAT(must(read_file(profile.file)), Contains(R"(interface="build module" version="all")") &&
                                                  Contains(R"(<plugin name="gensurf")"));
    CHECK_THAT(log.text, Contains("warning: The plugin \"future\" is not installed") &&
                             Contains("is a Windows path") && !Contains("error"));
}

TEST_CASE("reordering stdio and pk3 in the preferences changes which file loads") {
    NEEDS_DISPLAY_TOOLS();
    const TempFolder game;
    game.write("base/maps/which.map", map_saying("loose"));
    game.write("base/pak0.pk3", make_zip({{"maps/which.map", map_saying("packed")}}));
    const Path profile = game.write("rock.xgc", small_profile);
    WindowDriver window({"--profile", to_utf8(profile)});
    const auto loaded_text = [&](const Path& copy) {
        window.command("file.open path=maps/which.map");
        window.command("file.export path=" + to_utf8(copy));
        window.wait_until("the copy", [&] { return exists(copy); });
        return must(read_file(copy));
    };
    window.wait_for_title("Untitled - Rock");
    CHECK_THAT(loaded_text(game / "first.map"), Contains("loose"));

    std::string edited = small_profile; // The new title tells when the game has been loaded again.
    game.write("rock.xgc", edited.replace(edited.find("Rock"), 4, "Roll"));
    open_preferences(window, "filesystem modules");
    press_until(window, "alt+w", [&] { return must(read_file(profile)) != edited; });
    window.key("Escape");
    window.wait_for_title("which.map - Roll");
    CHECK_THAT(loaded_text(game / "second.map"), Contains("packed"));
    CHECK_THAT(must(read_file(profile)),
               Contains("<!-- Written by hand. -->") && Contains(R"(<weather kind="rain"/>)"));
}

TEST_CASE("a plugin that needs configuring gets its page, and without that the chooser comes back") {
    NEEDS_DISPLAY_TOOLS();
    const TempFolder game;
    WindowDriver window({"--profile", to_utf8(game.write("rock.xgc", small_profile)), "--module-dir",
                         to_utf8(program_folder().parent_path() / "test-plugins")});
    window.wait_for_title("Preferences");
    window.key("Escape");
    window.wait_for_title("Choose a Game");
    window.key("Return");
    window.wait_for_title("Preferences");
    window.type("Ada");
    window.key("Escape");
    window.wait_for_title("Untitled - Rock");
    CHECK_THAT(must(read_file(user_config_folder() / "plugins/surveyor.xml")),
               Contains(R"(name="author" value="Ada")"));
}

TEST_CASE("a rebound key works at once, and the last profile is loaded when the mapper asks for that") {
    NEEDS_DISPLAY_TOOLS();
    WindowDriver window({});
    window.wait_for_title("Choose a Game");
    window.key("alt+x");
    window.key("alt+s");
    window.wait_for_title("sample.map - Sandbox");
    open_preferences(window, "file.quit");
    press_until(window, "alt+h", [&] { return window.title().starts_with("Press a Key"); });
    window.key("ctrl+alt+j");
    window.wait_for_title("Preferences");
    window.key("Escape");
    for (const char* title : {"sample.map - Sandbox", "Untitled - Sandbox"}) {
        window.wait_for_title(title);
        window.key("ctrl+alt+j");
        REQUIRE(window.wait_for_exit() == 0);
        window.restart({});
    }
}

} // namespace bw::test
