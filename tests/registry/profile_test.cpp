#include "base/system.hpp"
#include "support/test_game.hpp"

#include <bw/kit/text.hpp>

#include <cstdlib>

namespace bw::test {
namespace {

using Catch::Contains;
using Strings = std::vector<std::string>;

constexpr std::string_view full_profile = R"(<game version="1">
  <comment> Rock &amp; Roll </comment>
  <base-path>games\rock</base-path>
  <executable>rock.exe</executable>
  <mod-path>roll</mod-path>
  <data-path>
    base
  </data-path>
  <data-path>/media/cdrom/base</data-path>
  <map-source-path>~/maps</map-source-path>
  <prefab-path>~/prefabs</prefab-path>
  <future-item><use/></future-item>
  <use interface="map module" version="xmap" enabled="false"/>
  <use interface="entity module" version="def"><set name="files" value="a.def"/><preset/></use>
  <plugin name="gensurf"><set name="size" value="1"/><set name="size" value="2"/></plugin>
  <rules><set name="player-starts" value="a b"/></rules>
</game>)";

Result<Profile> read_text(const TempFolder& folder, std::string_view text) {
    TestLog log;
    return read_profile(folder.write("rock.xgc", text), log);
}

} // namespace

TEST_CASE("every item of a profile is read, however the file was saved") {
    std::string text(full_profile);
    if (GENERATE(false, true)) {
        text = "\xEF\xBB\xBF";
        for (const char c : full_profile)
            text += c == '\n' ? "\r\n" : std::string(1, c);
    }
    const TempFolder folder;
    const Profile profile = must(read_text(folder, text));
    CHECK(profile.name == "rock");
    CHECK(profile.comment == "Rock & Roll");
    CHECK(profile.executable == "rock.exe");
    CHECK(profile.mod_paths == Strings{"roll"});
    CHECK(profile.data_paths == Strings{"base", "/media/cdrom/base"});
    CHECK(profile.map_source_path == "~/maps");
    CHECK(profile.prefab_path == "~/prefabs");
    REQUIRE(profile.modules.size() == 2);
    CHECK_FALSE(profile.modules[0].enabled);
    CHECK(profile.modules[1].line == 14);
    CHECK(profile.modules[1].settings.get("files") == "a.def");
    CHECK(profile.plugins.at(0).settings.get("size") == "2");
    CHECK(profile.rules.get("player-starts") == "a b");
}

TEST_CASE("paths expand, and start at the base path") {
    const TempFolder folder;
    Profile profile = must(read_text(folder, full_profile));
    const Path here = std::filesystem::canonical(folder.path());
    setenv("BW_TEST_GAMES", "/opt/games", 1);
    CHECK(must(profile.resolve(" base\\maps\\ ")) == here / "games/rock/base/maps");
    CHECK(must(profile.resolve("../other")) == here / "games/other");
    CHECK(must(profile.resolve("~/maps")) == home_folder() / "maps");
    CHECK(must(profile.resolve("~old")) == here / "games/rock/~old");
    CHECK(must(profile.resolve("${BW_TEST_GAMES}/q$3")) == "/opt/games/q$3");
    CHECK_THAT(failure_of(profile.resolve("${BW_TEST_UNSET}/a")),
               Contains("BW_TEST_UNSET") && Contains("rock.xgc"));
    CHECK_THAT(failure_of(profile.resolve("${BW_TEST_GAMES")), Contains("no \"}\""));

    profile.base_path = "${BW_TEST_GAMES}";
    CHECK(must(profile.resolve("base")) == "/opt/games/base");
    profile.base_path.clear();
    CHECK(must(profile.resolve("")) == here);
}

TEST_CASE("a game is installed if a data path exists or leads into an archive") {
    const TempFolder folder;
    Profile profile = must(read_text(folder, full_profile));
    profile.data_paths = {"${BW_TEST_UNSET}", "base", "mods.zip/base"};
    CHECK_FALSE(is_installed(profile));
    folder.write(GENERATE("games/rock/base/a.cfg", "games/rock/mods.zip"), "");
    CHECK(is_installed(profile));
}

TEST_CASE("a bad profile is refused with file, line and cause") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"", "empty"},
        {"\xFF\xFE<", "UTF-16"},
        {"<project/>", ":1: This is not a game profile"},
        {"\n<game version='2'/>", ":2: The profile is of version 2, from a newer Brushwork"},
        {"<game version='one'/>", "not \"one\""},
        {"<game>\n<use version='tga'/></game>", ":2: <use> needs the attribute \"interface\""},
        {"<game>\n\n<plugin name='a' enabled='maybe'/></game>", ":3: \"enabled\" is"},
        {"<game><rules>\n<set name='a'/></rules></game>", ":2: <set> needs the attribute \"value\""},
        {"<game>\n<comment>a</game>", ":2: The profile is not valid XML"},
        {std::string(2 << 20, ' '), "limit"},
    }));
    CHECK_THAT(failure_of(read_text(TempFolder(), text)), Contains("rock.xgc") && Contains(message));
}

TEST_CASE("a cut-off profile is never taken for a whole one") {
    const TempFolder folder;
    for (std::size_t size = 0; size < full_profile.size(); ++size)
        CHECK_FALSE(read_text(folder, full_profile.substr(0, size)));
}

TEST_CASE("profiles are found by path or by name, ignoring case") {
    const TempFolder folder;
    const Path first = folder.write("a/Rock.xgc", full_profile);
    const Path hidden = folder.write("b/rock.xgc", full_profile);
    const Path other = folder.write("b/jazz.1.XGC", full_profile);
    folder.write("b/readme.txt", "");
    const std::vector<Path> folders = {folder / "absent", folder / "a", folder / "b"};
    CHECK(list_profiles(folders) == std::vector{other, first});

    TestLog log;
    CHECK(must(find_profile("ROCK", folders, log)).file == first);
    CHECK(must(find_profile("rock.xgc", folders, log)).file == first);
    CHECK(must(find_profile("jazz.1", folders, log)).file == other);
    CHECK(must(find_profile(to_utf8(hidden), folders, log)).file == hidden);
    CHECK_THAT(failure_of(find_profile("folk", folders, log)), Contains("Available: jazz.1, Rock"));
}

TEST_CASE("every shipped profile activates with no warning, and its definitions exist") {
    const std::vector<Path> files = list_profiles({source_path("configs")});
    CHECK(files.size() >= 13);
    for (const Path& file : files) {
        CAPTURE(file);
        TestLog log;
        const Profile profile = must(read_profile(file, log));
        must(activate(installed_modules(), profile, log));
        CHECK(log.text == "");
        for (const ModuleUse& use : profile.modules) {
            for (const std::string_view fallback : split(use.settings.get("fallback"), ";"))
                CHECK(std::filesystem::exists(source_path("configs") / fallback));
        }
    }
}

TEST_CASE("the generic profile uses every format module but the other games' shaders") {
    TestLog log;
    const Profile profile = must(find_profile("generic", find_installation().config_folders, log));
    for (const ModuleRow& row : installed_modules().rows) {
        const auto names_row = [&](const ModuleUse& use) {
            return use.interface_name == row.interface_name && use.version == row.version;
        };
        CAPTURE(row.interface_name, row.version);
        if (row.interface_name != "shader module" && row.interface_name != "plugin" &&
            row.interface_name != "build module")
            CHECK(std::any_of(profile.modules.begin(), profile.modules.end(), names_row));
    }
}

TEST_CASE("the openarena profile works untouched on Debian's packages") {
    NEEDS_OPENARENA();
    TestLog log;
    CHECK(load_game("openarena", log)->files().exists("maps/oa_dm1.bsp"));
    CHECK(log.text == "");
}

TEST_CASE("the nexuiz profile works untouched on Debian's packages") {
    NEEDS_NEXUIZ();
    TestLog log;
    CHECK(load_game("nexuiz", log)->files().exists("maps/aggressor.map"));
    CHECK(log.text == "");
}

} // namespace bw::test
