#include "registry/profile_editing.hpp"
#include "registry/profile_import.hpp"
#include "support/test_game.hpp"

namespace bw::test {
namespace {

using Catch::Contains;
using Catch::VectorContains;
using Texts = std::vector<std::string>;

const std::string two_games = R"({
"game" "Quake2" // The first.
"basepath" "D:\Games\q2\baseq2\"
"modpath" "\\Server\mods\ctf"
"entitypath" "D:\src\game\*.c"
"rshcmd" "D:\tools"
"bsp_Full build" "!qbsp3 $ && !qrad3 $"
}
{ "game" "Quake3" "brush_primit" "1" "basepath" "__QEPROJPATH" }
)";

const std::string project = R"(<?xml version="1.0"?>
<!DOCTYPE project SYSTEM "project.dtd">
<project>
  <key name="basepath" value="$TEMPLATEenginepath$TEMPLATEbasedir/"/>
  <key name="gamename" value="rocks"/>
  <key name="bsp_Fast" value="&quot;$TEMPLATEapppathq3map2&quot; -meta $"/>
</project>)";

Result<ImportedProfile> imported(const Path& file, Log& log, std::string_view game = {}) {
    return import_profile(file, game, find_installation(), installed_modules(), log);
}

ProgramRun cli(const Texts& arguments) {
    return run_program(program_folder() / "brushwork-cli", arguments);
}

} // namespace

TEST_CASE("a .qe4 keeps its Windows paths, flags them, and lists what is left behind") {
    const TempFolder folder;
    const Path file = folder.write("baseq3/scripts/two.qe4", two_games);
    TestLog log;
    ImportedProfile first = must(imported(file, log));
    CHECK(first.example.name == "quake2");
    CHECK(first.profile.data_paths == Texts{R"(D:\Games\q2\baseq2)"});
    CHECK(first.profile.mod_paths == Texts{R"(\\Server\mods\ctf)"});
    CHECK(module_settings(first.profile, "entity module", "def").get("files") == R"(D:\src\game\*.c)");
    CHECK_THAT(log.text, Contains(R"("\\Server\mods\ctf" is a Windows path)"));
    REQUIRE(first.builds.size() == 1);
    CHECK(first.builds[0].name == "Full build");
    CHECK(first.builds[0].line == "!qbsp3 $ && !qrad3 $");
    CHECK_THAT(first.not_carried, VectorContains(std::string(R"(rshcmd = D:\tools)")));
    CHECK_THAT(first.not_carried.back(), Contains("Quake3"));

    const Profile second = must(imported(file, log, "quake3")).profile;
    CHECK(second.data_paths == Texts{to_utf8(folder / "baseq3")});
    CHECK(module_choices(second, installed_modules(), "map module").at(0).version == "quake3bp");
    CHECK_THAT(failure_of(imported(file, log, "doom")), Contains("Quake2, Quake3"));
}

TEST_CASE("a .proj's templates are resolved from where it lies, or else become variables") {
    const TempFolder folder;
    TestLog log;
    const ImportedProfile loose = must(imported(folder.write("loose.proj", project), log));
    CHECK(loose.profile.data_paths == Texts{"${ENGINEPATH}/${BASEDIR}"});
    CHECK(loose.builds.at(0).line == "\"${APPPATH}/q3map2\" -meta $");
    CHECK_THAT(log.text, Contains("warning: $TEMPLATEenginepath cannot be resolved"));

    folder.write("q3/rocks/a.cfg", "mod");
    folder.write("q3/baseq3/a.cfg", "base");
    const std::string output = to_utf8(folder / "out.xgc");
    const ProgramRun run =
        cli({"profile", "import", to_utf8(folder.write("q3/baseq3/scripts/a.proj", project)), "-o", output});
    CHECK(run.status == 0);
    CHECK_THAT(run.out, !Contains("Build command \"Fast\""));
    CHECK_THAT(cli({"--profile", output, "build", "--list"}).out, Contains("Fast"));
    CHECK(cli({"--profile", output, "vfs", "cat", "a.cfg"}).out == "mod");
}

TEST_CASE("a .game brings its folders, formats, definitions and build menu") {
    const TempFolder folder;
    folder.write("rock.game/base/rock.def", "/*QUAKED item_rock (1 0 0) (0 0 0) (8 8 8)\n*/");
    folder.write("rock.game/default_build_menu.xml", R"(<project><var name="q">q3map2 -v</var>
        <build name="All"><command>[q] -meta "[MapFile]"</command><command>[q] -vis</command></build></project>)");
    const Path file =
        folder.write("games/rock.game", R"(<game type="q3" name="Rock" enginepath_linux="/opt/rock/"
        prefix=".rock" basegame="base" texturetypes="dds ktx" entityclasstype="def" default_scale="0.25"/>)");
    TestLog log;
    const ImportedProfile rock = must(imported(file, log));
    const Profile saved = must(save_profile(rock.example, rock.profile, folder / "rock.xgc"));
    CHECK(saved.comment == "Rock");
    CHECK(saved.base_path == "/opt/rock");
    CHECK(saved.data_paths == Texts{"~/.rock/base", "base"});
    CHECK(saved.rules.get("default-texture-scale") == "0.25");
    CHECK(rock.builds.at(0).line == R"(q3map2 -v -meta "[MapFile]" && q3map2 -v -vis)");
    CHECK_THAT(rock.not_carried.at(0), Contains("ktx"));
    CHECK(load_game(to_utf8(saved.file), log)->entity_classes()->find("item_rock"));
}

TEST_CASE("a project file that is cut off is refused with its name") {
    const TempFolder folder;
    const std::string text = GENERATE(two_games.substr(0, two_games.find('}')), project);
    for (std::size_t size = 0; size < text.size(); size += 3) {
        TestLog log;
        CHECK_THAT(failure_of(imported(folder.write("cut.qe4", text.substr(0, size)), log)),
                   Contains("cut.qe4"));
    }
}

TEST_CASE("every real project file gives a usable profile") {
    NEEDS_SHARED();
    const TempFolder folder;
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(shared_path("corpus/projects"))) {
        if (!entry.is_regular_file() || entry.path().extension() == ".tsv" ||
            entry.path().extension() == ".xml")
            continue;
        CAPTURE(entry.path());
        TestLog log;
        const ImportedProfile made = must(imported(entry.path(), log));
        const Profile saved =
            must(save_profile(made.example, made.profile, folder / "out.xgc", IfPresent::replace));
        CHECK(saved.data_paths == made.profile.data_paths);
        CHECK_FALSE(saved.data_paths.empty());
        CHECK_THAT(must(read_file(saved.file)), !Contains("$TEMPLATE"));
        must(activate(installed_modules(), saved, log));
        ++count;
    }
    CHECK(count >= 12);
}

TEST_CASE("profile check names what is missing, and what to do about each") {
    const TempFolder folder;
    folder.write("id1/autoexec.cfg", "");
    const Path file = folder.write("q.xgc", R"(<game><data-path>id1</data-path><data-path>disc</data-path>
        <use interface="filesystem module" version="stdio"/><use interface="map module" version="quake1"/>
        <use interface="shader module" version="quake1"/><use interface="image module" version="ktx"/>
        <rules><set name="palette" value="gfx/palette.lmp"/></rules></game>)");
    const ProgramRun run = cli({"profile", "check", to_utf8(file)});
    CHECK(run.status == 0);
    CHECK_THAT(run.err, Contains("disc does not exist. Correct the path") &&
                            Contains("\"ktx\" is not installed. Install it") &&
                            Contains("gfx/palette.lmp is missing") &&
                            Contains("no entity definitions. Enable"));
    const ProgramRun broken =
        cli({"profile", "check", to_utf8(folder.write("q.xgc", "<game>\n<use/></game>"))});
    CHECK(broken.status == 2);
    CHECK_THAT(broken.err, Contains("q.xgc:2"));
}

} // namespace bw::test
