// Presets on their way into and out of a profile.
#include "build/preset_form.hpp"
#include "project.hpp"
#include "registry/preset_import.hpp"
#include "registry/profile_editing.hpp"
#include "registry/words.hpp"

#include <random>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

TEST_CASE("profile check names the tools that are missing") {
    const test::Project project;
    project.set_steps(mock_step(compile) + R"(<step run="no-such-compiler"/>)");
    CHECK_THAT(project.cli({"profile", "check"}).err, Contains("not installed: no-such-compiler."));
}

TEST_CASE("words survive being joined and split") {
    std::mt19937 random(3);
    for (int round = 0; round < 500; ++round) {
        Words words(random() % 4);
        for (std::string& word : words)
            std::generate_n(std::back_inserter(word), random() % 6,
                            [&] { return "a \"'\\\t$"[random() % 7]; });
        CHECK(must(split_words(join_words(words))) == words);
    }
    CHECK(!split_words("a 'b"));
}

TEST_CASE("edited presets are saved into the profile, and the others stay as they were written") {
    const test::Project project;
    const std::string kept = R"(<preset name="kept"><!-- Mine --><step run="a" odd="1"/></preset>)";
    project.set_profile(R"(<use interface="build module" version="all">)" + kept +
                        R"(<preset name="old"><step run="b"/></preset></use>)");
    TestLog log;
    const Profile before = must(read_profile(project / "game.xgc", log));
    std::vector<PresetForm> forms = preset_forms(before, {"all"});
    forms[1] = {"all",
                "new",
                "<Far>",
                "ssh host",
                "tools = /opt",
                "error = ^a=b",
                {{{.action = StepAction::copy, .phase = StepPhase::after, .optional = true}, "'a b' c"},
                 {{.name = "Go", .folder = "x", .local = true}, R"(tool "" ' & ')", "A='1 2'", "1.5"}}};
    const Profile edited = must(with_presets(before, {"all"}, forms));
    const Profile saved = must(save_profile(before, edited, before.file));
    CHECK(saved.modules.back().recipes.presets == edited.modules.back().recipes.presets);
    CHECK(saved.modules.back().recipes.presets.at(1).steps.at(0).arguments == Words{"tool", "", " & "});
    CHECK_THAT(project.read("game.xgc"), Contains(kept) && !Contains("\"old\""));

    forms[1].steps[0].command = "only-one";
    CHECK_THAT(failure_of(with_presets(before, {"all"}, forms)), Contains("a file and its destination"));
}

TEST_CASE("an old project's build commands become presets") {
    const auto lines = [](const std::string& line) {
        Words all;
        for (const BuildStep& step : must(to_preset({"Old", line})).steps)
            all.push_back(join_words(step.arguments));
        return all;
    };
    CHECK(lines(R"(! "C:\Program Files\Radiant\q3map2.exe" -v # -meta $ && !bspc -bsp2aas $.bsp)") ==
          Words{"q3map2 -v -meta ${map}", "bspc -bsp2aas ${stem}.bsp"});
    CHECK(lines(R"("[RadiantPath]q3map2.[ExecutableType]" -connect [MonitorAddress] -vis "[MapFile]")") ==
          Words{"${output}/${name}.bsp ${stem}.bsp", "${output}/${name}.prt ${stem}.prt",
                "${output}/${name}.srf ${stem}.srf", "q3map2 -vis ${map}"});
    CHECK_THAT(failure_of(to_preset({"Old", "q3map $ > log"})), Contains("needs a shell"));

    const test::Project project;
    const Path old =
        project.write("old.qe4", "{\n\"basepath\" \"" + project.file("base") +
                                     "\"\n\"bsp_Full Vis\" \"! q3map $ && ! q3map -vis $\"\n}\n");
    REQUIRE(project.cli({"profile", "import", to_utf8(old), "-o", project.profile()}).status == 0);
    CHECK_THAT(project.cli({"build", "--list"}).out,
               Contains(R"("name":"Full Vis")") && Contains("run q3map -vis ${map}"));
}
