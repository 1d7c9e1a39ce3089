// The module `all` and the host, through the command line.
#include "project.hpp"

#include <unistd.h>

using namespace bw;
using namespace bw::test;
using Catch::Contains;
namespace fs = std::filesystem;

static const std::string awkward = "a b;$(x)'";

TEST_CASE("steps run by phase, with variables, a folder and an environment") {
    const Project project;
    project.write("junk", "x");
    project.set_steps(
        R"(<copy phase="after" from="${bsp}" to="${base}/deploy/"/><delete phase="after" path="${base}/junk"/>)"
        R"(<set name="two" value="append '${bsp}' -${name}-"/>)" +
        mock_step({"${two...}", "append", "a.bsp", "$${x}"}, R"(name="Main" folder="maps")") +
        R"(<step phase="before" run="test-tool"><arg>append-env</arg><arg>${bsp}</arg><arg>WORD</arg>)"
        R"(<env name="WORD" value="${mod}"/></step>)");
    fs::copy_file(program_folder() / "test-builds/mock_compiler", project / "test-tool"); // Beside the game.
    const BuildRun run = project.build({"-o", project.file("out")});
    CHECK(run.status == 0);
    CHECK(run.stages() == "Export test-tool Main Copy a.bsp Delete junk");
    CHECK(run.map().at("ok") == true);
    CHECK(run.map().at("outputs") == boost::json::array{project.file("out/a.bsp")});
    CHECK(project.read("out/a.bsp") == "base-a-${x}");
    CHECK(project.read("deploy/a.bsp") == "base-a-${x}");
    CHECK(!fs::exists(project / "junk"));
    CHECK_THAT(run.err, Contains("has these commands") && Contains("run test-tool append-env"));
}

TEST_CASE("the map is exported in the dialect that the tool reads") {
    const Project project;
    project.set_steps(R"(<set name="formats" value="hl"/>)" + mock_step(compile));
    CHECK(project.build().status == 0);
    CHECK_THAT(project.bsp(), Contains("wall ["));
    CHECK(project.read("base/maps/a.map") == room_text());
}

TEST_CASE("a map's name is never read by a shell, here or through a launcher") {
    const Project project;
    const std::string map = to_utf8(project.write("base/maps/" + awkward + ".map", room_text()));
    SECTION("here") {}
    SECTION("through a launcher") {
        // Like ssh, it gives its last argument to a shell in another folder.
        project.write("far/x", "");
        project.set_steps(
            R"(<launcher run="sh"><arg>-c</arg><arg>cd "$0" &amp;&amp; exec sh -c "$1"</arg><arg>${base}/far</arg></launcher>)"
            R"(<delete path="remote:w ${name}/${name}.bsp"/><copy from="${map}" to="remote:w ${name}/"/>)" +
            mock_step({"append-file", "${name}.bsp", "${name}.map"}, R"(folder="w ${name}")") +
            R"(<copy from="remote:w ${name}/${name}.lin" to="maps" optional="true"/>)"
            R"(<copy from="remote:w ${name}/${name}.bsp" to="maps"/>)");
        CHECK(project.cli({"build", map}).status == 0);
        CHECK(project.read("far/w " + awkward + "/" + awkward + ".bsp") == room_text());
    }
    CHECK(project.cli({"build", map}).status == 0);
    CHECK(project.read("base/maps/" + awkward + ".bsp") == room_text());
}

TEST_CASE("every way of failing ends in a clear state, and leaves the last good map and the source") {
    const Project project;
    REQUIRE(project.build().status == 0);
    const Words spoil{"append", "${bsp}", "half"};
    const auto [steps, said] = GENERATE_COPY(table<std::string, std::string>(
        {{mock_step(spoil) + R"(<step run="no-such-compiler"/>)", "no-such-compiler is not installed"},
         {mock_step(spoil + Words{"crash"}), "mock_compiler crashed"},
         {mock_step(spoil + Words{"give up"}), "exit status 3"},
         {mock_step(spoil + Words{"hang"}, R"(time-limit="0.2")"), "time limit of 0.2 s"},
         {mock_step({"say", "All done."}),
          "without making a.bsp"}, // The earlier output is not taken for its own.
         {R"(<pattern means="error" match="^Fatal"/>)" + mock_step(spoil + Words{"say", "Fatal: no room"}),
          "Fatal: no room"},
         {R"(<pattern means="error" match="("/>)" + mock_step(spoil), "not a regular expression"},
         {mock_step({"say", "${nothing}"}), "${nothing} is neither"},
         {mock_step(spoil, R"(folder="nowhere")"), "no folder"},
         {mock_step(spoil) + R"(<copy from="${bsp}" to="${source-folder}/${name}.map"/>)",
          "the map's source"},
         {mock_step(spoil) + R"(<delete phase="after" path="${source-folder}/../maps/a.map"/>)",
          "the map's source"},
         {R"(<set name="outputs" value=".bsp .map"/>)" + mock_step(spoil), "the map's source"},
         {R"(<set name="snapshot-folder" value="../.."/>)" + mock_step(spoil), "may not lead out"}}));
    project.set_steps(steps);
    const BuildRun run = project.build();
    CHECK(run.status == 1);
    CHECK(run.map().at("ok") == false);
    CHECK(run.map().at("leaked") == false);
    CHECK(run.map().at("state") == "failed");
    CHECK(run.map().at("outputs").as_array().empty());
    CHECK_THAT(run.message(), Contains(said));
    CHECK(project.bsp() == room_text());
    CHECK(project.read("base/maps/a.map") == room_text());
}

TEST_CASE("a flood of warnings is bounded, and the error after it is still told") {
    const Project project;
    project.set_steps(
        R"(<pattern means="warning" match="^WARNING"/><pattern means="error" match="^Fatal"/>)" +
        mock_step(compile + Words{"flood", "100000", "say", "Fatal: at last"}));
    const BuildRun run = project.build();
    CHECK(run.message() == "Fatal: at last");
    CHECK(run.map().at("findings").as_array().size() == 2002);
    CHECK(fs::file_size(run.map().at("log").as_string().c_str()) > 10'000'000);
}

TEST_CASE("a leak fails the build although the tool exits with 0, and its trail is gone once it is sealed") {
    const Project project;
    project.write("base/maps/a.map", room_text(true));
    const auto [suffix, trail] = GENERATE(
        table<std::string, std::string>({{".lin", "400 80 32\n100 80 32\n0 0 33\n"},
                                         {".pts", "0 0 33\r\n100 80 32\r\n100 80 32\r\n400 80 32\r\n"},
                                         {".lin", "0 0 33 - 100 80 32\n100 80 32 - 400 80 32\n"}}));
    project.set_steps(mock_step(compile + Words{"append-file", "${stem}" + suffix,
                                                to_utf8(project.write("trail", trail))}) +
                      mock_step({"crash"}));
    const BuildRun run = project.build();
    CHECK(run.status == 1);
    CHECK(run.map().at("leaked") == true);
    CHECK_THAT(run.message(),
               Contains("info_player_start at 0 0 32") && Catch::Matches(".*gap near 1[345]\\d 80 32\\."));
    CHECK(run.map().at("trail").as_array().size() == 3);
    CHECK(run.map().at("trail").at(0).at(2) == 33.0);
    CHECK(project.bsp().empty());
    CHECK(project.read("base/maps/a" + suffix) == trail);

    project.set_steps(mock_step(compile));
    CHECK(project.build().status == 0);
    CHECK(!fs::exists(project / ("base/maps/a" + suffix)));
}

TEST_CASE("a stage is skipped until one of its inputs changes") {
    const Project project;
    const auto set_light = [&](const std::string& light) {
        project.set_steps(mock_step(compile, R"(name="BSP")") +
                          mock_step({"append", "${bsp}", light}, R"(name="Light")"));
    };
    set_light("dim");
    CHECK(project.build().stages() == "Export BSP Light");
    fs::remove(project / "base/maps/a.bsp");
    CHECK(project.build().stages() == "Export BSP(skipped) Light(skipped)");
    CHECK(project.bsp() == room_text() + "dim");
    set_light("bright");
    CHECK(project.build().stages() == "Export BSP(skipped) Light");
    CHECK(project.bsp() == room_text() + "bright");
    CHECK(project.build({"--force"}).stages() == "Export BSP Light");
    project.write("base/textures/other.tga", "unused");
    CHECK(project.build().stages() == "Export BSP(skipped) Light(skipped)");
    project.write("base/textures/wall.tga", "repainted");
    CHECK(project.build().stages() == "Export BSP Light");
    for (const char* listed : {"mine\n", "mine\nmore\n"}) {
        project.write("base/scripts/shaderlist.txt", listed);
        CHECK(project.build().stages() == "Export BSP Light");
    }
    project.write("base/maps/a.map", room_text(true));
    CHECK(project.build().stages() == "Export BSP Light");
}

TEST_CASE("several maps build at once, and one failure does not hide the others") {
    const Project project;
    const std::string second = to_utf8(project.write("base/maps/b.map", room_text()));
    const std::string broken = to_utf8(project.write("base/maps/c.map", room_text().substr(0, 300)));
    // Neither ends until both have begun.
    project.set_steps(mock_step(
        compile + Words{"append", "${base}/${name}", "x", "await", "${base}/a", "await", "${base}/b"},
        R"(time-limit="60")"));
    const BuildRun run = project.cli({"build", "-j", "2", project.map(), second, "none.map", broken});
    CHECK(run.status == 1);
    REQUIRE(run.json.as_array().size() == 4);
    for (std::size_t index = 0; index < 4; ++index)
        CHECK(run.map(index).at("ok") == (index < 2));
    CHECK(run.map(1).at("map") == second.c_str());

    CHECK(project.cli({"build"}).status == 2);
    CHECK(project.build({"--preset", "none"}).status == 2);
    CHECK(project.build({to_utf8(project.write("other/a.map", "")), "-o", project.file("out")}).status == 2);
}

TEST_CASE("an isolated module works in a child process, on the map and the game's assets") {
    const Project project;
    project.write("base/scripts/a.shader", "// First\ntextures/lamp\n{\n{ map textures/wall.tga }\n}\n");
    project.set_profile(
        R"(<use interface="build module" version="inspector"><preset name="lit"><set name="texture" value="lamp"/></preset></use>)");
    const BuildRun run = project.build();
    CHECK(run.stages() == "Export Inspect");
    CHECK_THAT(project.bsp(), Contains("objects 9\nimage 64\nscript textures/lamp\n{") &&
                                  !Contains("parent " + std::to_string(getpid()) + "\n"));
    const TestEditor editor(project.profile());
    TestLog log;
    const Document map = must(open_map(editor.game(), project.map(), log)).document;
    CHECK_THAT(run.err, Contains("a.map:" + std::to_string(map.line_of(2)) + ": warning: The second brush"));
    CHECK(project.build().stages() == "Export lit(skipped)");

    const std::string good = project.bsp();
    CHECK_THAT(project.build({"--preset", "crash"}).message(), Contains("The inspector crashed"));
    CHECK_THAT(project.build({"--preset", "inspector/refuse"}).message(), Contains("Too many caf"));
    CHECK_THAT(project.build({"--preset", "leak"}).message(), Contains("leaks from the info_player_start"));
    CHECK(project.bsp() == good);
}

TEST_CASE("the SDK's example module builds") {
    const Project project;
    project.set_profile(R"(<use interface="build module" version="entities"/>)");
    CHECK(project.build().status == 0);
    CHECK_THAT(project.read("base/maps/a.ent"), Contains("worldspawn") && Contains(R"("origin" "0 0 32")"));
}

TEST_CASE("the shipped patterns read what each tool chain prints") {
    const auto [profile, printed, state, said] =
        GENERATE(table<std::string, std::string, std::string, std::string>(
            {{"quake3", "0...1...\n************ ERROR ************\nMAX_MAP_PLANES\n", "failed",
              "MAX_MAP_PLANES"},
             {"quake3", "******* leaked *******\n", "leaked", "The map leaks"},
             {"quake", "[ 42%]\r[100%]\r\x1b[33mWARNING: Reached occupant \"light\"\x1b[0m\n", "leaked",
              "The map leaks"},
             {"quake", "************ ERROR ************\r\nline 3: bad\r\n", "failed", "line 3: bad"},
             {"quake2", "**** leaked ****\n", "leaked", "The map leaks"},
             {"halflife", "Warning: === LEAK in hull 0 ===\n", "leaked", "The map leaks"},
             {"halflife", "10%...20%...\nError: Entity 0, Brush 2: outside world", "failed", "outside world"},
             {"halflife", "Warning: no lights\n", "succeeded", "Built"}}));
    const Project project;
    std::string use = shipped_tools(profile);
    use.insert(use.find("<preset"),
               R"(<preset name="test"><set name="formats" value="quake3"/>)" +
                   mock_step(compile + Words{"show", to_utf8(project.write("printed", printed))}) +
                   "</preset>");
    project.set_profile(use);
    const BuildRun run = project.build();
    CHECK(run.map().at("state") == state.c_str());
    CHECK_THAT(run.message(), Contains(said));
}

TEST_CASE("the real ufo2map compiles a map") {
    NEEDS_SHARED();
    NEEDS_PACKAGE("ufoai-tools", "/usr/bin/ufo2map");
    const Project project;
    project.set_steps(
        R"(<set name="snapshot-folder" value="base/maps"/><set name="formats" value="quake2"/>)"
        R"(<pattern means="progress" match="(?&lt;tenths>\d)\.\.\."/><pattern means="error" match="^Error: "/>)"
        R"(<step run="ufo2map"><arg>-t</arg><arg>1</arg><arg>maps/${name}.map</arg>)"
        R"(<env name="HOME" value="${scratch}"/></step>)");
    const BuildRun run = project.cli(
        {"build", to_utf8(shared_path("cases/ufo2map/base/maps/tiny.map")), "-o", project.file("out")});
    CHECK(run.status == 0);
    const std::string bsp = project.read("out/tiny.bsp");
    CHECK(bsp.size() == 323'824);
    CHECK(bsp.starts_with("IBSPN"));
    CHECK_THAT(must(read_file(run.map().at("log").as_string().c_str())),
               Contains("8...9...") && !Contains("\b"));
}
