// Building from the editor: the monitor, leaks, regions, cancelling, playing and trust.
#include "build/trust.hpp"
#include "commands/builds.hpp"
#include "document/entity_pose.hpp"
#include "project.hpp"

#include <random>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

struct Mapper : TestEditor {
    explicit Mapper(const Project& project) : TestEditor(project.profile()) { open(project.map()); }

    BuildReport report() const { return builds().latest()->report(); }
    /// As in the window.
    void build_in_background() {
        builds().ask_approval = [](const std::string&) { return true; };
    }
    Status finish() {
        wait_until([&] { return !builds().latest()->running(); });
        return builds().follow();
    }
};

std::string frame(const std::string& text) {
    const auto size = static_cast<std::uint32_t>(text.size());
    return std::string(reinterpret_cast<const char*>(&size), sizeof size) + text;
}

const std::string opening = frame(R"(<?xml version="1.0"?><q3map_feedback version="1">)");

void replay(const Project& project, const Path& stream, int longest_piece) {
    project.set_steps(mock_step(compile + Words{"replay", to_utf8(stream), std::to_string(longest_piece)}),
                      "quake3");
}

/// It notes each start in the file "played".
void set_mock_game(const Project& project) {
    project.set_profile(
        "<executable>" + to_utf8(program_folder() / "test-builds/mock_compiler") + "</executable>" +
        R"(<use interface="build module" version="all"><preset name="test">)" + mock_step(compile) +
        "</preset></use>" +
        R"(<rules><set name="launch-arguments" value="append played '${mod} ${name}'"/></rules>)");
}

std::vector<const Node*> starts_in(const Document& document) {
    std::vector<const Node*> starts;
    for (const ObjectId id : ids_of(document, Kind::entity)) {
        if (document.node(id)->classname().starts_with("info_player"))
            starts.push_back(document.node(id));
    }
    return starts;
}

} // namespace

TEST_CASE("q3map2's recorded streams are understood in pieces of any size") {
    NEEDS_SHARED();
    const int longest = GENERATE(3, 61, 100'000);
    const Project project;
    const auto build = [&](const std::string& map, const std::string& stream) {
        const Path cases = shared_path("cases/q3map2-feedback");
        project.write("base/maps/a.map", must(read_file(cases / (map + ".map"))));
        replay(project, cases / (stream + ".bin"), longest);
        auto mapper = std::make_unique<Mapper>(project);
        static_cast<void>(mapper->attempt("build.start"));
        return mapper;
    };
    for (const char* stream : {"clean", "clean-vis", "clean-light"})
        CHECK(build("clean", stream)->report().state == BuildState::succeeded);

    const auto leaky = build("leak", "leak");
    CHECK(leaky->report().state == BuildState::leaked);
    REQUIRE(leaky->builds().leak());
    CHECK(
        leaky->builds().leak()->trail ==
        std::vector<Vec3>{{-128, 0, 192}, {-32, 144, 128}, {0, 144, 128}, {256, 224, 128}, {264, 280, 128}});
    CHECK(leaky->builds().leak()->entity == leaky->ids(Kind::entity).at(2));

    const BuildReport vis = build("leak", "leak-vis")->report();
    CHECK(vis.state == BuildState::failed);
    CHECK_THAT(vis.summary, Catch::StartsWith("Error opening"));

    const auto faulty = build("badbrush", "badbrush");
    std::vector<ObjectId> named;
    for (const BuildFinding& finding : faulty->report().findings) {
        if (finding.object != no_object)
            named.push_back(finding.object);
    }
    const std::vector<ObjectId> brushes = faulty->ids(Kind::brush);
    CHECK(named == std::vector(brushes.begin() + 7, brushes.end()));
}

TEST_CASE("a finding selects its brush, or shows its point or winding, after the map has been edited") {
    const Project project;
    replay(
        project,
        project.write(
            "stream",
            opening + frame("<select level=\"2\">Caf\xE9<brush>0 ") +
                frame(std::string("6</brush></select>") + '\0') +
                frame(R"(<pointmsg level="2">Here<point>1 2 3</point></pointmsg>)") +
                frame(
                    R"(<windingmsg level="2">Face<winding>3 (0 0 0)(64 0 0)(0 64 0)</winding></windingmsg>)")),
        GENERATE(1, 1000));
    Mapper mapper(project);
    const std::vector<ObjectId> brushes = mapper.ids(Kind::brush);
    mapper.run("select.objects ids=" + std::to_string(brushes[0]));
    mapper.run("selection.duplicate");
    mapper.run("selection.move by=0,0,-64");
    mapper.run("select.objects ids=" + std::to_string(brushes[1]));
    mapper.run("selection.delete");
    const ObjectId copy = mapper.ids(Kind::brush).back();
    mapper.run("build.start");
    CHECK(mapper.report().findings.at(0).text == "Caf\xE9");

    mapper.run("select.objects ids=" + std::to_string(brushes[2]));
    mapper.run("selection.delete");
    mapper.run("select.all");
    mapper.run("selection.move by=512,0,0");
    mapper.run("build.show number=1");
    CHECK(mapper.selection().objects.ids() == std::vector{copy});
    mapper.run("selection.delete");
    mapper.run("build.show number=1");
    CHECK_THAT(mapper.messages.text, Contains("has been deleted"));

    mapper.run("build.show number=2");
    CHECK(mapper.views[1].position == Vec3(1, 2, 3));
    mapper.run("build.show number=3");
    Overlay overlay;
    mapper.builds().draw(overlay);
    CHECK(overlay.lines.size() == 3);
    mapper.run("file.new discard=true");
    CHECK(!mapper.attempt("build.show number=1"));
}

TEST_CASE("a damaged or cut-off stream does not stop the build") {
    const Project project;
    const std::string whole =
        opening + frame(R"(<select level="2">Odd<brush>99 4000000000</brush></select>)");
    for (const std::string& stream : {whole, whole.substr(0, 2), whole.substr(0, whole.size() - 9),
                                      whole + frame("</nothing>"), std::string(999, '\xff')}) {
        replay(project, project.write("stream", stream), 50);
        Mapper mapper(project);
        CHECK(mapper.attempt("build.start"));
    }
}

TEST_CASE("a leak is drawn unasked, and keys walk the camera along it") {
    const Project project;
    project.write("base/maps/a.map", room_text(true));
    project.set_steps(mock_step(compile + Words{"append", "${stem}.lin", "400 80 32\n100 80 32\n0 0 33\n"}));
    Mapper mapper(project);
    CHECK(!mapper.attempt("leak.next"));
    CHECK_THAT(failure_of(mapper.attempt("build.repeat")), Contains("leaks from the info_player_start"));
    Overlay overlay;
    mapper.builds().draw(overlay);
    CHECK(overlay.lines.size() == 2);
    CHECK(overlay.labels.size() == 2);

    mapper.run("leak.next");
    CHECK(near(mapper.camera().position, Vec3(0, 0, 37)));
    for (int step = 0; step < 20; ++step)
        mapper.run("leak.next");
    CHECK(near(mapper.camera().position, Vec3(400, 80, 36)));
    mapper.run("leak.previous");
    CHECK(mapper.camera().position.x == 325);
    mapper.run("leak.gap");
    CHECK(mapper.camera().position.x < 128);
    mapper.run("file.new");
    CHECK(!mapper.builds().leak());
}

TEST_CASE("editing goes on during a build, and cancelling ends every process that it started") {
    const Project project;
    const std::string id_file = project.file("grandchild");
    project.set_steps(R"(<pattern means="progress" match="(?&lt;tenths>\d)\.\.\."/>)" +
                      mock_step(compile + Words{"show", to_utf8(project.write("printed", "0...|\b1...4...")),
                                                "family", id_file, "hang"}));
    Mapper mapper(project);
    mapper.build_in_background();
    mapper.run("build.repeat");
    wait_until(
        [&] { return !project.read("grandchild").empty() && mapper.report().stages.back().fraction == 0.4; });
    mapper.run("select.all");
    mapper.run("selection.move by=8,0,0");
    CHECK(!mapper.attempt("build.repeat"));

    mapper.run("build.cancel");
    CHECK(mapper.finish());
    CHECK(mapper.report().state == BuildState::cancelled);
    CHECK(project.bsp().empty());
    wait_until([&] { // Gone, or dead and waiting to be collected.
        std::error_code gone;
        return std::filesystem::read_symlink("/proc/" + project.read("grandchild") + "/exe", gone).empty();
    });
}

TEST_CASE("a region is built sealed, with a player start, under a name of its own") {
    const Project project;
    Mapper mapper(project);
    mapper.run("region.set min=40,-200,-100 max=200,40,200");
    mapper.run("build.start");
    CHECK(project.bsp().empty());
    CHECK(mapper.saved_text() == room_text());

    TestEditor built(project.profile());
    built.open_text(project.read("base/maps/a_test.bsp"));
    CHECK(built.ids(Kind::brush).size() == 4 + 6);
    const std::vector<const Node*> starts = starts_in(built.document());
    REQUIRE(starts.size() == 2);
    CHECK(Bounds{{32, -112, 24}, {112, 48, 96}}.contains(origin_of(*starts[0])));
    std::mt19937 random(7);
    std::normal_distribution<double> any;
    for (int ray = 0; ray < 200; ++ray)
        CHECK(built.scene().pick(
            {origin_of(*starts[0]), normalize(Vec3{any(random), any(random), any(random)})},
            [&](ObjectId id) { return built.document().brush(id) != nullptr; }));
}

TEST_CASE("a layer that is left out of builds stays out") {
    const Project project;
    project.write("base/maps/a.map", room_text() +
                                         "{\n\"classname\" \"func_group\"\n\"_tb_type\" "
                                         "\"_tb_layer\"\n\"_tb_name\" \"Notes\"\n\"_tb_id\" \"1\"\n"
                                         "\"_tb_layer_omit_from_export\" \"1\"\n" +
                                         box_text({Vec3(0), Vec3(8)}, "scribble") +
                                         "}\n{\n\"classname\" \"info_note\"\n\"_tb_layer\" \"1\"\n}\n");
    Mapper mapper(project);
    mapper.run("build.start");
    CHECK_THAT(project.bsp(),
               Contains("info_player_start") && !Contains("scribble") && !Contains("info_note"));
}

TEST_CASE("a map without a player start is played from inside, wherever the camera is") {
    const Project project;
    set_mock_game(project);
    const std::string room = room_text();
    project.write("base/maps/a.map", room.substr(0, room.rfind('{')));
    Mapper mapper(project);
    mapper.camera().position = {64, 0, 76};
    mapper.run("build.start play=true");
    CHECK_THAT(project.read("base/maps/a_test.bsp"), Contains(R"("origin" "64 0 50")"));
    wait_until([&] { return project.read("played") == "base a_test"; });
    mapper.camera().position = {-500, -500, 500};
    mapper.run("build.repeat");
    CHECK_THAT(project.read("base/maps/a_test.bsp"), Contains(R"("origin" "0 0 64")"));
    wait_until([&] { return project.read("played") == "base a_testbase a_test"; });

    mapper.open(project.write("base/maps/floor.map", map_text({Bounds{{-144, -144, -16}, {144, 144, 0}}})));
    CHECK_THAT(failure_of(mapper.attempt("build.repeat")), Contains("Add a player start"));
}

TEST_CASE("the game is started on the result, with the player at the camera") {
    const Project project;
    set_mock_game(project);
    Mapper mapper(project);
    mapper.open(project.write("elsewhere/b.map", room_text()));
    mapper.camera().position = {64, 0, 76};
    mapper.camera().yaw = 90;
    mapper.run("build.start play=true at_camera=true");
    wait_until([&] { return project.read("played") == "base b_test"; });
    CHECK(!mapper.modified());
    CHECK_THAT(project.read("base/maps/b_test.bsp"),
               Contains(R"("origin" "64 0 50")") && Contains(R"("angle" "90")") && !Contains("\"0 0 32\""));

    mapper.open(project.write("elsewhere/b;quit.map", room_text()));
    CHECK_THAT(failure_of(mapper.attempt("build.repeat")), Contains("cannot be given"));
}

TEST_CASE("a profile's commands are shown before they first run, and again when they change") {
    const Project project;
    std::string shown;
    const auto build = [&](bool answer) {
        shown.clear();
        Mapper mapper(project);
        mapper.builds().ask_approval = [&](const std::string& commands) {
            shown = commands;
            return answer;
        };
        return mapper.attempt("build.repeat") && mapper.finish();
    };
    project.set_steps(mock_step(compile + Words{"append", project.file("ran"), "x"}));
    CHECK(project.cli({"profile", "check"}).status == 0);
    CHECK(!build(false));
    CHECK_THAT(shown, Contains("mock_compiler append-file ${bsp} ${map} append"));
    CHECK(project.read("ran").empty());
    CHECK(build(true));
    CHECK(build(false));
    CHECK(shown.empty());
    project.set_steps(mock_step(compile));
    CHECK(!build(false));

    TestLog log;
    const std::shared_ptr<Game> shipped = load_game("quake", log);
    CHECK(!needs_approval(shipped->profile(),
                          commands_text(must(find_build_choice(*shipped, shipped->profile(), "")))));
}
