#include "support/files.hpp"

#include <bw/kit/text.hpp>

#include <boost/json/parse.hpp>
#include <fmt/core.h>

namespace bw::test {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;

const Path cli = program_folder() / "brushwork-cli";
const std::string clang = "/usr/bin/clang-19";

/// What it printed.
std::string succeed(const Path& program, const std::vector<std::string>& arguments) {
    const ProgramRun run = run_program(program, arguments);
    INFO(run.out << run.err);
    REQUIRE(run.status == 0);
    return run.out;
}

/// One pixel high.
std::string farbfeld_of_width(char width) {
    return std::string("farbfeld\0\0\0", 11) + width + std::string("\0\0\0\1", 4) +
           std::string(std::size_t{8} * width, '\xff');
}

void use_examples(const TempFolder& folder) {
    folder.write("base/textures/white.ff", farbfeld_of_width(2));
    const std::string profile = to_utf8(folder.write("examples.xgc", R"(<game version="1">
        <data-path>base</data-path>
        <use interface="filesystem module" version="stdio"/>
        <use interface="map module" version="planelist"/>
        <use interface="map module" version="quake3"/>
        <use interface="shader module" version="quake3"/>
        <use interface="image module" version="farbfeld"/>
        <plugin name="pillars"/>
        <rules><set name="default-texture" value="white"/></rules>
    </game>)"));
    const auto run = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(),
                         {"--profile", profile, "--module-dir", to_utf8(folder / "lib"), "--json"});
        return run_program(cli, arguments);
    };
    const std::string map = to_utf8(folder / "ring.planes");
    const ProgramRun made = run({"run", "-c", "brush.box min=0,0,0 max=256,256,512", "-c", "pillars.heights",
                                 "-c", "pillars.ring count=6 width=8", "-o", map});
    REQUIRE(made.err.empty());
    CHECK_THAT(must(read_file(map)), Catch::StartsWith("planelist\nentity\n"));

    const boost::json::value info = boost::json::parse(run({"info", map}).out);
    CHECK(info.at("format") == "planelist");
    CHECK(info.at("brushes") == 6);
    CHECK(info.at("invalid_brushes") == 0);
    CHECK(info.at("missing_textures").as_array().empty());
    CHECK_THAT(run({"check", map}).out, Contains("\"pillars.spindly\""));
    CHECK_THAT(run({"run", "-c", "brush.box min=0,0,0 max=8,8,8", "-c", "pillars.ring"}).err,
               Contains("pillars: The pillars are wider than the brush."));
}

} // namespace

TEST_CASE("clang builds each example against the installed SDK, and this editor loads it") {
    NEEDS_PACKAGE("clang-19", clang);
    const TempFolder folder;
    const std::string prefix = to_utf8(folder / "prefix");
    succeed(BW_CMAKE, {"--install", BW_BUILD_FOLDER, "--component", "sdk", "--prefix", prefix});

    int examples = 0;
    for (const fs::directory_entry& example :
         fs::directory_iterator(folder / "prefix/share/brushwork/sdk/examples")) {
        const std::string name = to_utf8(example.path().filename()),
                          build = to_utf8(folder / ("build/" + name));
        const bool uses_kit =
            must(read_file(example.path() / "CMakeLists.txt")).find("kit") != std::string::npos;
        succeed(BW_CMAKE,
                {"-S", to_utf8(example.path()), "-B", build, "-G", "Ninja", "-DCMAKE_PREFIX_PATH=" + prefix,
                 "-DCMAKE_C_COMPILER=" + clang, "-DCMAKE_CXX_COMPILER=/usr/bin/clang++-19",
                 "-DCMAKE_LIBRARY_OUTPUT_DIRECTORY=" + to_utf8(folder / "lib"),
                 fmt::format("-DCMAKE_DISABLE_FIND_PACKAGE_glm={}", !uses_kit)});
        succeed(BW_CMAKE, {"--build", build});
        CHECK_THAT(succeed(cli, {"modules", "--verify", to_utf8(folder / ("lib/" + name + ".so"))}),
                   Contains("has every member"));
        ++examples;
    }
    CHECK(examples >= 3);
    use_examples(folder);
}

TEST_CASE("every shipped library keeps the rules of its interfaces") {
    for (const char* kind : {"modules", "plugins"}) {
        for (const fs::directory_entry& file : fs::directory_iterator(program_folder() / kind)) {
            if (file.path().extension() == ".so")
                succeed(cli, {"modules", "--verify", to_utf8(file.path())});
        }
    }
}

TEST_CASE("verifying names each broken rule, and survives a crash") {
    const ProgramRun run = run_program(cli, {"--json", "modules", "--verify", BW_FAULTY_LIBRARY});
    CHECK(run.status == 1);
    std::map<std::string, std::string> problems;
    const boost::json::value verdicts = boost::json::parse(run.out);
    for (const boost::json::value& verdict : verdicts.as_array()) {
        if (!verdict.at("ok").as_bool())
            problems[std::string(verdict.at("module").as_string())] = verdict.at("message").as_string();
    }
    CHECK_THAT(problems["image module \"mute\""], Contains("without filling in `error`"));
    CHECK_THAT(problems["image module \"dotted\""], Contains("`extensions`"));
    CHECK_THAT(problems["image module \"Two Words\""], Contains("lower-case"));
    CHECK_THAT(problems["map module \"hollow\""], Contains("`recognizes` is missing"));
    CHECK_THAT(problems["plugin \"nameless\""], Contains("no function to run"));
    CHECK_THAT(problems["plugin \"fatal\""], Contains("crashed"));
    CHECK(problems.size() == 6);

    const TempFolder folder;
    const ProgramRun text =
        run_program(cli, {"modules", "--verify", to_utf8(folder.write("text.so", "Words."))});
    CHECK(text.status == 1);
    CHECK_THAT(text.out, Contains("FAILED"));
}

TEST_CASE("the headers are C, and their records and constants lie where libraries expect them") {
    NEEDS_PACKAGE("clang-19", clang);
    SKIP_UNLESS(sizeof(void*) == 8, "the layout is that of 64-bit systems");
    std::string source;
    for (const fs::directory_entry& file : fs::directory_iterator(source_path("sdk/include/bw"))) {
        if (file.path().extension() == ".h")
            source += "#include <bw/" + to_utf8(file.path().filename()) + ">\n";
    }
    int pinned = 0;
    const auto pin = [&](const std::string& claim) {
        source += fmt::format("_Static_assert({0}, \"{0}\");\n", claim);
        ++pinned;
    };
    const std::string layout = fixture("abi_layout.txt");
    for (const std::string_view line : split(layout, "\r\n")) {
        const std::vector<std::string_view> words = split(line, " =");
        if (line.starts_with('#'))
            continue;
        const bool constants = line.starts_with("BW_");
        for (std::size_t index = 0; index < words.size(); index += 2) {
            if (constants)
                pin(fmt::format("{} == {}", words[index], words.at(index + 1)));
            else if (index > 0)
                pin(fmt::format("offsetof({}, {}) == {}", words[0], words[index], words.at(index + 1)));
            else
                pin(fmt::format("sizeof({}) {} {}", words[0],
                                words.at(2) == "struct_size" ? ">=" : "==", words[1]));
        }
    }
    CHECK(pinned > 400);
    const TempFolder folder;
    succeed(clang, {"-std=c11", "-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only",
                    "-I" + to_utf8(source_path("sdk/include")), to_utf8(folder.write("layout.c", source))});
}

} // namespace bw::test
