// The command line's contract, through the real program.
#include "support/files.hpp"

#include <boost/json/parse.hpp>

using namespace bw;
using namespace bw::test;
using Catch::Contains;
namespace json = boost::json;
using Words = std::vector<std::string>;

static ProgramRun cli(const Words& words) {
    return run_program(program_folder() / "brushwork-cli", words);
}

static json::value cli_json(Words words) {
    words.emplace_back("--json");
    const ProgramRun run = cli(words);
    INFO(run.err);
    REQUIRE(run.status == 0);
    return json::parse(run.out);
}

static const json::object& row_where(const json::value& list, const char* field, const char* value) {
    for (const json::value& row : list.as_array()) {
        if (row.as_object().contains(field) && row.at(field) == value)
            return row.as_object();
    }
    throw std::runtime_error(std::string("No row has ") + field + " = " + value);
}

static const std::string sample = source_path("configs/sandbox/base/maps/sample.map");

TEST_CASE("help and version succeed, and wrong usage exits 2") {
    CHECK_THAT(cli({"--help"}).out, Contains("convert"));
    CHECK_THAT(cli({"render", "--help"}).out, Contains("X,Y,Z,PITCH,YAW"));
    CHECK_THAT(cli({"--version"}).out, Contains("Brushwork 0."));
    for (const Words& words :
         {Words{}, Words{"frobnicate"}, Words{"info"}, Words{"vfs"}, Words{"--profile", "none", "materials"},
          Words{"run", "-c", "no.such"}, Words{"convert", sample, "x.map", "--format", "none"},
          Words{"render", sample, "-o", "x.png", "--size", "0x5"},
          Words{"render", sample, "-o", "x.png", "--camera", "1,2,3"}}) {
        const ProgramRun run = cli(words);
        INFO(run.err);
        CHECK(run.status == 2);
        CHECK(run.out.empty());
    }
    CHECK(cli({"info", "none.map"}).status == 1);
}

TEST_CASE("modules lists what is installed, what is active and what was rejected") {
    const TempFolder folder;
    const Path junk = folder.write("junk.so", "not a library");
    const json::value list = cli_json({"--profile", "sandbox", "--module-dir", folder.path(), "modules"});
    CHECK(row_where(list, "version", "pk3").at("active") == true);
    CHECK(row_where(list, "version", "pk3").at("interface") == "filesystem module");
    CHECK(row_where(list, "version", "pk3").at("revision") == 1);
    CHECK(row_where(list, "version", "wal").at("active") == false);
    CHECK(row_where(list, "file", junk.c_str()).contains("error"));
}

TEST_CASE("a profile that leaves a required interface empty exits 2 and says what there is") {
    const TempFolder folder;
    const Path profile =
        folder.write("p.xgc", R"(<game version="1"><use interface="filesystem module" version="stdio"/>
        <use interface="map module" version="doom9"/><use interface="shader module" version="quake3"/></game>)");
    const ProgramRun run = cli({"--profile", profile, "profile", "check"});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Contains("map module") && Contains("doom9") && Contains("quake3bp"));
    CHECK(row_where(cli_json({"profile", "list"}), "name", "sandbox").at("installed") == true);
    CHECK(cli({"profile", "check", "sandbox"}).status == 0);
}

TEST_CASE("the sandbox's files, materials and classes are listed") {
    CHECK(cli_json({"--profile", "sandbox", "vfs", "ls", "scripts/ent"}) ==
          json::array{"scripts/entities.def"});
    CHECK(cli({"--profile", "sandbox", "vfs", "cat", "MAPS\\sample.map"}).out == must(read_file(sample)));
    CHECK(cli_json({"--profile", "sandbox", "vfs", "which", "maps/sample.map"}).at("shadowed") ==
          json::array{});
    CHECK(cli({"--profile", "sandbox", "vfs", "cat", "none"}).status == 1);
    CHECK(row_where(cli_json({"--profile", "sandbox", "materials"}), "name", "textures/common/caulk")
              .at("scripted") == true);
    CHECK(row_where(cli_json({"--profile", "sandbox", "entities"}), "classname", "func_door").at("kind") ==
          "brush");
    CHECK(row_where(cli_json({"entities", source_path("configs/entities/quake.fgd")}), "classname", "light")
              .at("kind") == "point");
    CHECK(row_where(cli_json({"commands"}), "id", "selection.move").at("parameters").at(0).at("name") ==
          "by");
    CHECK(cli_json({"--profile", "sandbox", "info", "maps/sample.map"}).at("missing_textures") ==
          json::array{});
}

TEST_CASE("a cut-off map gives file, line and cause, exits 1, and is kept whole") {
    const TempFolder folder;
    const std::string text =
        "{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"caf\xE9\"\n{\n( 0 0 0 ) ( 1 0";
    const Path map = folder.write("cut.map", text);
    const ProgramRun info = cli({"--json", "info", map});
    CHECK(info.status == 1);
    CHECK_THAT(info.err, Contains("cut.map:7:") && Contains(": error: "));
    CHECK(json::parse(info.out).at("entities") == 2);
    CHECK(cli({"convert", map, folder / "out.map"}).status == 1);
    CHECK(must(read_file(folder / "out.map")) == text);
}

TEST_CASE("convert refuses a loss unless it is allowed, and the extension chooses the format") {
    const TempFolder folder;
    const ProgramRun refused = cli({"convert", sample, folder / "a.map", "--format", "quake1"});
    CHECK(refused.status == 1);
    CHECK_THAT(refused.err, Contains("error: Patch") && Contains("--allow-loss"));
    CHECK_FALSE(exists(folder / "a.map"));
    CHECK(cli_json({"convert", sample, folder / "a.rmf", "--allow-loss"}).at("format") == "rmf");
    CHECK(cli_json({"convert", folder / "a.rmf", folder / "a.map", "--allow-loss"}).at("format") == "hl");
    CHECK(cli_json({"info", folder / "a.map"}).at("brushes") == cli_json({"info", sample}).at("brushes"));
    cli_json({"--profile", "sandbox", "convert", sample, folder / "a.glb"});
    CHECK(must(read_file(folder / "a.glb")).starts_with("glTF"));
}

TEST_CASE("render writes a PNG of the size asked for, from any view") {
    const TempFolder folder;
    std::vector<std::string> pictures;
    for (Words words : {Words{}, Words{"--view", "top"}, Words{"--camera", "-64,-32,200,20,45"}}) {
        words.insert(words.begin(), {"--profile", "sandbox", "render", "maps/sample.map", "-o",
                                     folder / "a.png", "--size", "200x100"});
        cli_json(words);
        const std::string png = must(read_file(folder / "a.png"));
        CHECK(png.substr(12, 12) == std::string("IHDR\0\0\0\xC8\0\0\0\x64", 12));
        CHECK(std::count(pictures.begin(), pictures.end(), png) == 0);
        pictures.push_back(png);
    }
}

TEST_CASE("each Nexuiz map is counted, moved, and restored by undo, straight from its archive") {
    NEEDS_NEXUIZ();
    const TempFolder folder;
    const Path out = folder / "out.map";
    const json::value files = cli_json({"--profile", "nexuiz", "vfs", "ls", "maps/"});
    int maps = 0;
    for (const json::value& file : files.as_array()) {
        const std::string map(file.as_string());
        if (!map.ends_with(".map"))
            continue;
        INFO(map);
        ++maps;
        Words words{"--profile", "nexuiz",     "run", map,
                    "-c",        "select.all", "-c",  "selection.move by=16,-32,64",
                    "-o",        out};
        cli_json(words);
        const json::value before = cli_json({"--profile", "nexuiz", "info", map}),
                          after = cli_json({"info", out});
        for (const char* count : {"format", "entities", "brushes", "patches", "faces", "invalid_brushes"})
            CHECK(after.at(count) == before.at(count));
        const auto height = [](const json::value& info) {
            return info.at("bounds").at("max").at(2).to_number<double>();
        };
        CHECK(height(after) == Approx(height(before) + 64));

        words.insert(words.end(), {"-c", "edit.undo"});
        cli_json(words);
        CHECK((must(read_file(out)) == cli({"--profile", "nexuiz", "vfs", "cat", map}).out));
    }
    CHECK(maps >= 39);
}

TEST_CASE("the manual's command reference is the table's") {
    INFO("Write it again with: brushwork-cli commands --markdown > docs/commands.md");
    CHECK((cli({"commands", "--markdown"}).out == must(read_file(source_path("docs/commands.md")))));
}
