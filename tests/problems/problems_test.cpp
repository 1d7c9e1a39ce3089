#include "document/entity_pose.hpp"
#include "scene/live_check.hpp"
#include "support/test_entities.hpp"

#include <random>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

using Names = std::vector<std::string>;

constexpr Bounds room_floor{{-256, -256, -64}, {256, 256, 0}};

std::string solid(const Bounds& box) {
    return box_text(box, "sandbox/brick");
}

/// A map with no problem but those of the added text. The floor is object 1.
std::string map_with(const std::string& brushes, const std::string& entities = {}) {
    return entity_text("worldspawn", {}, solid(room_floor) + brushes) + entities +
           entity_text("info_player_start", {{"origin", "0 0 24"}});
}

std::string light_at(const std::string& origin) {
    return entity_text("light", {{"origin", origin}});
}

std::string open_brush() {
    const std::string text = solid({Vec3(0), Vec3(64)});
    return "{" + text.substr(text.find('\n', 2));
}

std::string far_patch() {
    const std::string column = "( ( 0 0 0 0 0 ) ( 0 8 0 0 0 ) ( 0 9000000 0 0 0 ) )\n";
    return "{\npatchDef2\n{\nsandbox/brick\n( 3 3 0 0 0 )\n(\n" + column + column + column + ")\n}\n}\n";
}

const Problems& problems_of(const TestEditor& editor) {
    return editor.check().finish(editor.document());
}

Names rules_broken(const TestEditor& editor) {
    Names names;
    for (const Problem& problem : problems_of(editor))
        names.emplace_back(info_of(problem.rule).name);
    return names;
}

Names rules_broken(const std::string& text, std::string_view profile = "sandbox") {
    TestEditor editor(profile);
    editor.open_text(text);
    return rules_broken(editor);
}

} // namespace

TEST_CASE("each problem is found, and its fix is one undo step") {
    const std::pair<std::string, std::string> cases[] = {
        {"unreadable", map_with("{\n( 1 2 oops\n}\n")},
        {"invalid-brush", map_with(open_brush())},
        {"invalid-patch", map_with(far_patch())},
        {"no-player-start", entity_text("worldspawn")},
        {"dangling-link", map_with("", entity_text("target_delay", {{"target", "nobody"}}))},
        {"buried-entity", map_with("", light_at("0 0 -16"))},
        {"duplicate-brush", map_with(solid(room_floor))},
        {"tiny-brush", map_with(solid({Vec3(0), Vec3(0.5)}))},
        {"off-grid", map_with(solid({Vec3(0), {64, 64, 63.7}}))},
    };
    for (const auto& [rule, text] : cases) {
        INFO(rule);
        TestEditor editor;
        editor.open_text(text);
        CHECK(rules_broken(editor) == Names{rule});
        editor.run("problems.fix rule=" + rule);
        CHECK(rules_broken(editor).empty());
        CHECK(rules_broken(editor.saved_text()).empty());
        editor.run("edit.undo");
        CHECK(editor.saved_text() == text);
        CHECK(rules_broken(editor) == Names{rule});
    }
}

TEST_CASE("a missing name is one problem, however many use it") {
    TestEditor editor;
    const std::string rock = entity_text("misc_model", {{"model", "models/rock.md3"}});
    const std::string text =
        map_with(box_text({Vec3(0), Vec3(8)}, "lost") + box_text({Vec3(8), Vec3(16)}, "lost"),
                 rock + rock + entity_text("my_own"));
    editor.open_text(text);
    REQUIRE(rules_broken(editor) == Names{"missing-texture", "missing-model", "unknown-class"});
    CHECK_THAT(problems_of(editor)[0].message, Contains("'lost'") && Contains("2 objects"));
    CHECK(problems_of(editor)[0].sharing.ids() == std::vector<ObjectId>{2, 3});
    CHECK_THAT(failure_of(editor.attempt("problems.fix rule=missing-model")), Contains("no automatic fix"));
    CHECK(rules_broken(text, "generic").empty()); // It has no files to look in.
}

TEST_CASE("what mappers do on purpose is no problem") {
    const Bounds block{Vec3(64), Vec3(128)};
    const std::string inside = light_at("96 96 96");
    CHECK(rules_broken(map_with(solid(block) + box_text(block, "common/clip"))).empty());
    CHECK(rules_broken(map_with(box_text(block, "sandbox/water"), inside)).empty());
    CHECK(rules_broken(map_with("", entity_text("func_door", {}, solid(block)) + inside)).empty());
    CHECK(rules_broken(map_with(box_text(block, "*04mwat1"), inside), "generic").empty());
    CHECK(rules_broken(map_with("", entity_text("ai_trigger", {{"target", "event"}})), "generic").empty());
    CHECK(rules_broken(map_with("", light_at("64 0 0"))).empty());
    CHECK(rules_broken(map_with("", entity_text("info_null", {{"origin", "0 0 -8"}}))).empty());
}

TEST_CASE("an entity on the seam of two walls is buried, and leaves by the shortest way") {
    TestEditor editor;
    editor.open_text(map_with(solid({{0, 0, 0}, {64, 256, 256}}) + solid({{64, 0, 0}, {80, 256, 256}}),
                              light_at("64 128 128") + light_at("-128 0 -8")));
    CHECK(rules_broken(editor) == Names{"buried-entity", "buried-entity"});
    editor.run("problems.fix rule=buried-entity ids=4");
    CHECK(origin_of(*editor.document().node(4)) == Vec3(88, 128, 128));
    CHECK(rules_broken(editor) == Names{"buried-entity"});
    CHECK(!editor.attempt("problems.fix rule=buried-entity ids=4"));
}

TEST_CASE("an edit that changes no problem keeps the list") {
    TestEditor editor;
    editor.open_text(map_with(solid({Vec3(64), Vec3(128)}), light_at("0 0 -16")));
    Checker checker(editor.game());
    const auto before = checker.check(editor.document());
    editor.run("select.objects ids=2");
    editor.run("selection.move by=8,0,0");
    CHECK(checker.check(editor.document()) == before);
}

TEST_CASE("following edits gives what a fresh check gives") {
    std::mt19937 random(GENERATE(1U, 2U, 3U, 4U));
    const auto one_of = [&](const Names& names) { return names[random() % names.size()]; };
    std::string brushes, entities;
    for (int i = 0; i < 10; ++i) {
        const Vec3 corner(32.0 * static_cast<double>(random() % 2), 0, 0);
        brushes += box_text({corner, corner + 32.0}, one_of({"sandbox/brick", "sandbox/brick", "lost"}));
        entities += light_at(one_of({"16 16 16", "32 16 16", "80 16 16"}));
    }
    TestEditor editor;
    editor.open_text(map_with(brushes, entities));
    std::size_t most = 0;
    for (int step = 0; step < 150; ++step) {
        (void)editor.attempt("select.objects ids=" + std::to_string(random() % editor.document().id_limit()));
        (void)editor.attempt(one_of({
            "selection.move by=" + one_of({"32", "-32", "0.5", "-0.5"}) + ",0,0",
            "selection.move by=" + one_of({"32", "-32"}) + ",0,0",
            "entity.set follow=false key=" + one_of({"target", "targetname"}) +
                " value=" + one_of({"a", "A", "b"}),
            "entity.create class=" + one_of({"func_door", "func_group", "light at=16,16,16", "my_own"}),
            "entity.set key=" + one_of({"model value=lost.md3", "classname value=func_group"}),
            one_of({"selection.delete", "entity.to_world", "problems.fix rule=duplicate-brush"}),
            one_of({"edit.undo", "edit.undo steps=3", "edit.redo"}),
        }));
        editor.check().poll(editor.document()); // May be overtaken by the next edit.
        if (random() % 3 == 0)
            continue;
        REQUIRE(problems_of(editor) == *Checker(editor.game()).check(editor.document()));
        most = std::max(most, problems_of(editor).size());
    }
    CHECK(most > 10);
}

TEST_CASE("the command line fails only for errors, and gives lines") {
    const TempFolder folder;
    const auto check = [&](std::string text) {
        // On a bare floor, any entity but one at the origin is a leak.
        if (const std::size_t at = text.find("0 0 24"); at != std::string::npos)
            text.replace(at, 6, "0 0 0");
        return run_program(program_folder() / "brushwork-cli",
                           {"--profile", "sandbox", "--json", "check", to_utf8(folder.write("a.map", text))});
    };
    const ProgramRun clean = check(map_with(""));
    CHECK(clean.status == 0);
    CHECK(clean.out == "[]\n");

    const ProgramRun warned = check(map_with(solid(room_floor)));
    CHECK(warned.status == 0);
    CHECK_THAT(warned.out,
               Contains(R"({"severity":"warning","rule":"duplicate-brush",)") && Contains(R"("line":11)"));

    const ProgramRun invalid = check(map_with(open_brush()));
    CHECK(invalid.status == 1);
    CHECK_THAT(invalid.out, Contains(R"("rule":"invalid-brush")") && !Contains("syntax"));

    for (const std::string& broken : {map_with("{\n( 1 2 oops\n}\n"), std::string("not a map")}) {
        const ProgramRun run = check(broken);
        CHECK(run.status == 1);
        CHECK_THAT(run.out, Contains(R"({"severity":"error","rule":"syntax",)"));
    }
}

TEST_CASE("the sample map has no problems") {
    TestEditor editor;
    editor.open("maps/sample.map");
    for (const Problem& problem : problems_of(editor))
        CHECK(problem.message.empty());
}

TEST_CASE("Nexuiz's maps have no errors") {
    NEEDS_NEXUIZ();
    TestEditor editor("nexuiz");
    editor.open(GENERATE("maps/dieselpower.map", "maps/aggressor.map", "maps/downer.map"));
    for (const Problem& problem : problems_of(editor))
        CHECK(info_of(problem.rule).severity != Severity::error);
}
