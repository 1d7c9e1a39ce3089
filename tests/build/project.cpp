#include "project.hpp"

#include <boost/json/parse.hpp>

#include <thread>

namespace bw::test {

std::string mock_step(const Words& actions, const std::string& attributes) {
    std::string xml =
        "<step " + attributes + " run=\"" + to_utf8(program_folder() / "test-builds/mock_compiler") + "\">";
    for (const std::string& action : actions)
        xml += "<arg><![CDATA[" + action + "]]></arg>";
    return xml + "</step>";
}

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string room_text(bool with_gap) {
    std::vector<Bounds> walls{{{-144, -144, -16}, {144, 144, 0}},
                              {{-144, -144, 128}, {144, 144, 144}},
                              {{-144, -144, 0}, {144, -128, 128}},
                              {{-144, 128, 0}, {144, 144, 128}},
                              {{-144, -128, 0}, {-128, 128, 128}},
                              {{128, -128, 0}, {144, 64, 128}},
                              {{128, with_gap ? 96 : 64, 0}, {144, 128, 128}}};
    return map_text(walls) + "{\n\"classname\" \"info_player_start\"\n\"origin\" \"0 0 32\"\n}\n";
}

std::string shipped_tools(const std::string& profile) {
    const std::string text = must(read_file(source_path("configs/" + profile + ".xgc")));
    const std::size_t start = text.rfind("<use interface=\"build module\" version=\"all\"");
    return text.substr(start, text.find("</use>", start) - start) + "</use>";
}

std::string BuildRun::stages() const {
    std::string text;
    for (const boost::json::value& stage : map().at("stages").as_array())
        text.append(text.empty() ? "" : " ")
            .append(stage.at("name").as_string())
            .append(stage.at("skipped").as_bool() ? "(skipped)" : "");
    return text;
}

Project::Project() {
    write("base/maps/a.map", room_text());
    write("base/textures/wall.tga",
          must(read_file(source_path("configs/sandbox/base/textures/common/caulk.tga"))));
    set_steps(mock_step(compile));
}

void Project::set_profile(const std::string& more) const {
    std::string xml = "<game><data-path>base</data-path>";
    for (const auto& [interface_name, versions] :
         std::map<std::string, Words>{{"filesystem", {"stdio", "pk3", "pak"}},
                                      {"map", {"quake3", "quake2", "quake1", "hl", "xmap"}},
                                      {"shader", {"quake3"}},
                                      {"image", {"tga", "jpg"}},
                                      {"model", {"obj"}}}) {
        for (const std::string& version : versions)
            xml.append("<use interface=\"")
                .append(interface_name)
                .append(" module\" version=\"")
                .append(version)
                .append("\"/>\n");
    }
    write("game.xgc", xml + more + "</game>");
}

void Project::set_steps(const std::string& steps, const std::string& module) const {
    set_profile(R"(<use interface="build module" version=")" + module + R"("><preset name="test">)" + steps +
                "</preset></use>");
}

std::string Project::read(const std::string& relative) const {
    const Result<std::string> bytes = read_file(*this / relative);
    return bytes ? *bytes : "";
}

BuildRun Project::cli(const Words& words) const {
    const Words options{"--profile", profile(), "--json", "--module-dir",
                        to_utf8(program_folder() / "test-builds/modules")};
    BuildRun run{run_program(program_folder() / "brushwork-cli", options + words)};
    UNSCOPED_INFO(run.err.substr(0, 4000));
    if (!run.out.empty())
        run.json = boost::json::parse(run.out);
    return run;
}

void wait_until(const std::function<bool()>& condition) {
    for (int tries = 0; !condition(); ++tries) {
        if (tries == 6000)
            FAIL("It never happened.");
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

} // namespace bw::test
