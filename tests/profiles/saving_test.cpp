#include "base/system.hpp"
#include "registry/installs.hpp"
#include "registry/profile_editing.hpp"
#include "registry/settings_file.hpp"
#include "support/test_game.hpp"

#include <thread>

namespace bw::test {
namespace {

using Catch::Contains;
using Texts = std::vector<std::string>;

constexpr const char* files = "filesystem module";

const std::string by_hand = R"(<?xml version="1.0"?>
<!-- Mine. -->
<game version="1" owner="me">
	<comment>Rock &amp; Roll</comment>
	<data-path medium="disc">cd</data-path> <!-- slow -->
	<data-path>base</data-path>

	<use interface="filesystem module" version="pk3" note="keep">
		<set name="sort" value="bytes"/>
	</use>
	<use interface="filesystem module" version="stdio"/>
	<use interface="map module" version="quake3"/>
	<use interface="shader module" version="quake3"/>
	<use interface="build module" version="unheard-of">
		<preset name="fast">
			<step run="q3map2"><arg>-meta</arg><arg>${map}</arg></step>
		</preset>
	</use>

	<colours sky="blue">text <b>and</b> more</colours>
</game>
)";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

Profile read(const Path& file) {
    TestLog log;
    return must(read_profile(file, log));
}

Profile shipped(std::string_view name) {
    return read(find_installation().shipped_profiles() / (std::string(name) + ".xgc"));
}

Texts enabled(const Profile& profile, std::string_view interface_name) {
    Texts names;
    for (const ModuleChoice& choice : module_choices(profile, installed_modules(), interface_name)) {
        if (choice.enabled)
            names.push_back(choice.version);
    }
    return names;
}

} // namespace

TEST_CASE("saving changes only what was changed in a hand-edited profile") {
    const bool windows = GENERATE(false, true);
    const auto as_saved = [&](const std::string& text) {
        return windows ? "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n") : text;
    };
    const TempFolder folder;
    const Path file = folder.write("rock.xgc", as_saved(by_hand));
    const Profile original = read(file);
    Profile edited = original;
    edited.comment = "<Jazz>";
    edited.executable = "jazz";
    edited.data_paths.emplace_back("extra");
    module_settings(edited, files, "stdio").set("a", "\"b\"");
    must(enable_module(edited, installed_modules(), files, "pk3", false));
    must(save_profile(original, edited, file));

    std::string expected = replaced(by_hand, "Rock &amp; Roll</comment>",
                                    "&lt;Jazz&gt;</comment>\n\t<executable>jazz</executable>");
    expected = replaced(expected, "base</data-path>", "base</data-path>\n\t<data-path>extra</data-path>");
    expected = replaced(expected, R"(note="keep")", R"(note="keep" enabled="false")");
    expected = replaced(expected, R"("stdio"/>)",
                        "\"stdio\">\n\t  <set name=\"a\" value=\"&quot;b&quot;\"/>\n\t</use>");
    CHECK(must(read_file(file)) == as_saved(expected));
    must(save_profile(edited, original, file));
    CHECK(must(read_file(file)) == as_saved(by_hand));
}

TEST_CASE("every shipped profile is written again byte for byte") {
    const TempFolder folder;
    for (const Path& file : list_profiles({source_path("configs")})) {
        const std::string bytes = must(read_file(file));
        const Profile profile = read(folder.write("copy.xgc", bytes));
        must(save_profile(profile, profile, profile.file));
        CHECK(must(read_file(profile.file)) == bytes);
    }
}

TEST_CASE("random edits are read back as they were made") {
    const TempFolder folder;
    Profile profile = read(folder.write("rock.xgc", by_hand));
    std::mt19937 random(5);
    const Texts modules{"pk3", "stdio", "pak", "wad", "absent"};
    for (int round = 0; round < 60; ++round) {
        Profile edited = profile;
        const std::string& module = modules[random() % modules.size()];
        [[maybe_unused]] const Status allowed =
            enable_module(edited, installed_modules(), files, module, random() % 2 != 0);
        move_module(edited, installed_modules(), files, module, random() % 5);
        edited.data_paths.assign(modules.begin(), modules.end());
        std::shuffle(edited.data_paths.begin(), edited.data_paths.end(), random);
        edited.data_paths.resize(random() % 5);
        profile = must(save_profile(profile, edited, profile.file));
        REQUIRE(profile.data_paths == edited.data_paths);
        REQUIRE(enabled(profile, files) == enabled(edited, files));
    }
    CHECK_THAT(must(read_file(profile.file)), Contains("<!-- slow -->") && Contains("<arg>${map}</arg>"));
}

TEST_CASE("a broken profile gives file, line and cause, and is never overwritten") {
    const TempFolder folder;
    const Profile original = read(folder.write("rock.xgc", by_hand));
    const std::string broken = replaced(by_hand, "note=\"keep\"", "note=keep");
    folder.write("rock.xgc", broken);
    const IfPresent mode = GENERATE(IfPresent::merge, IfPresent::replace);
    CHECK_THAT(failure_of(save_profile(original, original, original.file, mode)),
               Contains("rock.xgc:8:") && Contains("quote") && Contains("left as it is"));
    CHECK(must(read_file(original.file)) == broken);
}

TEST_CASE("two editors keep each other's changes to one profile") {
    const TempFolder folder;
    const Profile original = read(folder.write("rock.xgc", by_hand));
    Profile first = original, second = original;
    move_module(first, installed_modules(), files, "stdio", 0);
    module_settings(second, files, "pk3").set("skip", "old*");
    must(save_profile(original, first, original.file));
    Profile both = must(save_profile(original, second, original.file));
    CHECK(enabled(both, files) == Texts{"stdio", "pk3"});
    CHECK(module_settings(both, files, "pk3").get("skip") == "old*");
}

TEST_CASE(
    "an edited shipped profile goes to the user's folder, is used from then on, and still finds its game") {
    const Installation installation = find_installation();
    const Profile original = shipped("sandbox");
    Profile edited = original;
    edited.comment = "Mine";
    const Path own = file_for_changes(original, installation);
    REQUIRE(own == user_config_folder() / "configs/sandbox.xgc");
    must(save_profile(original, edited, own));
    TestLog log;
    const std::shared_ptr<Game> game = load_game("sandbox", log);
    remove(own);
    CHECK(game->profile().comment == "Mine");
    CHECK(game->files().exists("maps/sample.map"));
    CHECK(shipped("sandbox").comment == original.comment);
    CHECK_FALSE(user_profile_file("../escape"));
}

TEST_CASE("the last module of a required interface stays, and a shader module replaces the other") {
    const TempFolder folder;
    Profile profile = read(folder.write("rock.xgc", by_hand));
    const ModuleTable& table = installed_modules();
    must(enable_module(profile, table, files, "absent", true));
    must(enable_module(profile, table, files, "pk3", false));
    CHECK_THAT(failure_of(enable_module(profile, table, files, "stdio", false)),
               Contains("needs a filesystem module"));
    must(enable_module(profile, table, "shader module", "hl", true));
    CHECK(enabled(profile, "shader module") == Texts{"hl"});
    CHECK_FALSE(enable_module(profile, table, "shader module", "absent", true));
}

TEST_CASE("settings files merge by key, even when written at once, and a broken one is left alone") {
    const TempFolder folder;
    const Path file = folder.write(
        "p.xml", "<settings>\n  <!-- mine -->\n  <set name=\"old\" value=\"1\"/>\n</settings>\n");
    {
        std::vector<std::jthread> writers;
        for (const char* name : {"a", "b", "c"})
            writers.emplace_back([name, settings = SettingsFile(file)]() mutable {
                for (int index = 0; index < 8; ++index) {
                    settings.values().set(name + std::to_string(index), "two\nlines");
                    [[maybe_unused]] const Status counted_below = settings.save();
                }
            });
    }
    SettingsFile merged(file);
    CHECK(merged.values().values.size() == 25);
    CHECK(merged.values().get("b7") == "two\nlines");
    CHECK_THAT(must(read_file(file)), Contains("<!-- mine -->"));

    folder.write("p.xml", "<settings>\n<set name=\"a\"");
    merged.values().erase("old");
    CHECK_THAT(failure_of(merged.save()), Contains("p.xml:2:"));
    CHECK(must(read_file(file)) == "<settings>\n<set name=\"a\"");
}

TEST_CASE("games and their mods are found in Steam's libraries and the engine's home folder") {
    const TempFolder home, library;
    const Path real_home = home_folder();
    setenv("HOME", home.path().c_str(), 1);
    const std::string quoted = "\"" + to_utf8(library.path()) + "\"";
    home.write(".local/share/Steam/steamapps/libraryfolders.vdf",
               GENERATE(true, false)
                   ? "\"libraryfolders\"\r\n{\r\n\t\"1\"\r\n\t{\r\n\t\t\"path\"\t\t" + quoted + "\r\n\t}\r\n}"
                   : "\"LibraryFolders\"\n{\n\t\"1\"\t\t" + quoted + "\n}");
    library.write("steamapps/common/Quake 3 Arena/BaseQ3/a.cfg", "base");
    library.write("steamapps/common/Quake 3 Arena/Docs/readme.txt", "");
    home.write(".local/share/Quake3/baseq3/b.cfg", "");
    home.write(".q3a/defrag/maps/a.map", "");
    Profile profile = shipped("quake3"), team_arena = shipped("teamarena");
    for (Profile* each : {&profile, &team_arena}) {
        each->base_path = "/nowhere";
        each->rules.erase("install-folders");
    }
    const std::vector<Install> installs = find_installs(profile), with_its_mod = find_installs(team_arena);
    TestLog log;
    const auto game =
        Game::load(installed_modules(), with_mod(with_install(profile, installs.at(0)), "defrag"), log);
    setenv("HOME", real_home.c_str(), 1);

    REQUIRE(installs.size() == 1);
    CHECK(installs[0].from_steam);
    CHECK(installs[0].mods == Texts{"defrag"});
    CHECK(with_its_mod.empty());
    for (const char* file : {"a.cfg", "b.cfg", "maps/a.map"})
        CHECK(must(game)->files().exists(file));
}

TEST_CASE("a revision of a repository counts as installed, and a Windows path is named as one") {
    const TempFolder folder;
    Profile profile{.file = folder / "p.xgc", .data_paths = {"repo@v1/base"}};
    CHECK_FALSE(is_installed(profile));
    folder.write("repo/.git/HEAD", "");
    CHECK(is_installed(profile));
    CHECK_THAT(failure_of(check_path(profile, GENERATE("C:\\Games", "d:/x", R"(\\Server\Maps)"))),
               Contains("Windows path"));
}

} // namespace bw::test
