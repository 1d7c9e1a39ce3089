#include "document/compare.hpp"
#include "document/merge.hpp"
#include "support/random_brushes.hpp"
#include "support/test_mapper.hpp"

#include <fmt/core.h>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

Bounds block(int number) {
    return {{number * 128, 0, 0}, {number * 128 + 64, 64, 64 + number}};
}

const std::string lamp = "{\n\"classname\" \"light\"\n\"origin\" \"0 0 100\"\n\"light\" \"300\"\n}\n";
const std::string door = "{\n\"classname\" \"func_door\"\n\"speed\" \"100\"\n" + box_text(block(9)) + "}\n";
const std::string base_text = map_text({block(0), block(1), block(2)}) + lamp + door;

struct Team {
    TestEditor editor;
    std::string conflicts;

    Document read(const std::string& text) {
        return must(read_map(editor.game(), text, "test.map", editor.log()));
    }

    std::string after(const std::string& text, std::initializer_list<std::string> commands) {
        editor.open_text(text);
        for (const std::string& line : commands)
            editor.run(line);
        return editor.saved_text();
    }

    std::string differences(const std::string& old_text, const std::string& new_text) {
        const Version old(read(old_text)), now(read(new_text));
        std::string text;
        for (const Change& change : compare(old, now)) {
            if (change.before == no_object || change.after == no_object) {
                text += change.before == no_object ? "+" + object_name(now.document, change.after)
                                                   : "-" + object_name(old.document, change.before);
            } else {
                for (const std::string& detail : change_details(old, now, change))
                    text += detail;
            }
            text += ";";
        }
        return text;
    }

    std::string merged(const std::string& ours, const std::string& theirs,
                       const std::string& base = base_text) {
        const Merged result = merge(read(base), read(ours), read(theirs), true);
        conflicts.clear();
        for (const Conflict& conflict : result.conflicts)
            conflicts += conflict.what + "\n";
        return must(map_bytes(editor.game(), result.document, editor.log()));
    }
};

} // namespace

TEST_CASE("a diff is blind to comments, spelling and order, and names what changed") {
    Team team;
    std::string respelt = "// entity 7\n" + map_text({block(2), block(0), block(1)}) + door +
                          replaced(lamp, "0 0 100", "-0 0.0 1e2");
    CHECK(team.differences(base_text, replaced(respelt, "( 0 64 64 )", "( 0.000 6.4e1 64.0 )")).empty());

    CHECK(team.differences(base_text,
                           team.after(base_text, {"select.objects ids=2", "selection.move by=16,0,0"})) ==
          "moved by 16 0 0;");
    CHECK(team.differences(base_text, team.after(base_text, {"select.objects ids=2",
                                                             "brush.resize by=0,0,8"})) == "reshaped;");
    CHECK(team.differences(base_text, replaced(base_text, "wall", "floor")) == "retextured;");
    CHECK(team.differences(base_text, replaced(base_text, "\"100\"", "\"200\"")) ==
          "\"speed\" \"100\" is now \"200\";");
    CHECK(team.differences(base_text, replaced(base_text, lamp, "")) == "-light at 0 0 100;");
    CHECK(team.differences(replaced(base_text, door, ""), base_text) ==
          "+func_door;+brush at 1184 32 37 of func_door;");
}

TEST_CASE("changes to different things merge, and each side keeps its text") {
    Team team;
    const auto our_edit = [](const std::string& text) {
        return replaced(replaced(text, "\"300\"", "\"250\""), "wall", "floor");
    };
    const auto their_edit = [](std::string text) {
        text = replaced(text, "\"0 0 100\"", "\"8 0 100\"");
        text = replaced(text, "( 64 64 64 ) wall", "( 64 64 64 ) trim"); // Another face of the same brush.
        return replaced(text, box_text(block(2)),
                        "// Mind this one.\n" + box_text({Vec3(-9), Vec3(-1)}, "new")) +
               "{\n\"classname\"   \"item\"\n}\n";
    };
    CHECK(team.merged(our_edit(base_text), their_edit(base_text)) == our_edit(their_edit(base_text)));
    CHECK(team.conflicts.empty());
    CHECK(team.merged(their_edit(base_text), their_edit(base_text)) == their_edit(base_text));
    CHECK(team.merged(base_text, replaced(base_text, door, "")) == replaced(base_text, door, ""));
    CHECK(team.conflicts.empty());
}

TEST_CASE("a conflict names the object and keeps both sides") {
    Team team;
    const auto moved = [&](const char* by) {
        return team.after(base_text, {"select.objects ids=2", std::string("selection.move by=") + by});
    };
    const std::string up = moved("0,0,256"), down = moved("0,0,-256");
    CHECK(team.differences(up, team.merged(up, down)) == "+brush at 160 32 -223;");
    CHECK_THAT(team.conflicts, Contains("brush at 160 32 289 was changed in both"));

    const std::string without = replaced(base_text, box_text(block(1)), "");
    CHECK(team.merged(up, without) == up);
    CHECK_THAT(team.conflicts, Contains("removed in theirs"));
    CHECK(team.differences(up, team.merged(without, up)).empty());
    CHECK_THAT(team.conflicts, Contains("removed in ours"));

    const std::string fast = replaced(base_text, "\"100\"", "\"400\"");
    CHECK_THAT(team.merged(replaced(base_text, "\"100\"", "\"50\""), fast),
               Contains("\"speed\" \"50\"\n\"_theirs_speed\" \"400\""));
    CHECK_THAT(team.conflicts, Contains("func_door was changed in both: \"speed\""));
    CHECK(team.differences(fast, team.merged(replaced(base_text, door, ""), fast)).empty());
    CHECK_THAT(team.conflicts, Contains("func_door was removed in ours"));
    CHECK(team.differences(fast, team.merged(fast, replaced(base_text, door, ""))).empty());
    CHECK_THAT(team.conflicts, Contains("func_door was changed in ours"));
}

TEST_CASE("edits to separate brushes merge into the map that has them all") {
    Team team;
    Dice dice(GENERATE(range(1U, 21U)));
    std::vector<Bounds> blocks;
    for (int i = 0; i < 30; ++i)
        blocks.push_back(block(i));
    const std::string base = map_text(blocks);
    std::array<TestEditor, 3> editors; // Ours, theirs, and both.
    for (TestEditor& editor : editors)
        editor.open_text(base);
    for (int id = 1; id <= 30; ++id) {
        const std::string edits[] = {
            "selection.delete", "selection.move by=0,256,0", "brush.resize by=0,0,8",
            "brush.prism sides=5 axis=z",
            fmt::format("brush.box min={0},0,900 max={1},9,{1}", id * 128, id * 128 + 1000)};
        const int side = dice.whole(0, 3), edit = dice.whole(0, 4);
        for (const int who : side < 2 ? std::vector{side, 2} : std::vector<int>{}) {
            editors[who].run(fmt::format("select.objects ids={}", id));
            editors[who].run(edits[edit]);
        }
    }
    CHECK(team.differences(editors[2].saved_text(),
                           team.merged(editors[0].saved_text(), editors[1].saved_text(), base))
              .empty());
    CHECK(team.conflicts.empty());
}

TEST_CASE("git merges and shows maps through the drivers") {
    const TempFolder folder;
    const std::string cli = to_utf8(program_folder() / "brushwork-cli");
    const auto git = [&](std::vector<std::string> words) {
        words.insert(words.begin(),
                     {"-C", folder.path(), "-c", "user.name=Test", "-c", "user.email=test@example.invalid",
                      "-c", "merge.map.driver='" + cli + "' merge %O %A %B -o %A", "-c",
                      "diff.map.command='" + cli + "' diff"});
        return run_program("git", words);
    };
    const auto commit = [&](const char* branch, const std::string& text) {
        git({"checkout", "-q", "-B", branch, "start"});
        folder.write("a.map", text);
        REQUIRE(git({"commit", "-qam", branch}).status == 0);
    };
    folder.write(".gitattributes", "*.map diff=map merge=map\n");
    folder.write("a.map", base_text);
    git({"init", "-q", "-b", "start"});
    git({"add", "."});
    git({"commit", "-qm", "start"});
    commit("theirs", replaced(base_text, "\"300\"", "\"250\""));
    commit("rival", replaced(base_text, "0 0 100", "0 0 1"));
    commit("ours",
           replaced(base_text, "0 0 100", "0 0 200")); // The line next to theirs, which git alone refuses.

    CHECK(git({"merge", "-q", "--no-edit", "theirs"}).status == 0);
    CHECK(must(read_file(folder / "a.map")) ==
          replaced(replaced(base_text, "\"300\"", "\"250\""), "0 0 100", "0 0 200"));
    CHECK(git({"status", "--short"}).out.empty());
    CHECK_THAT(git({"diff", "start"}).out,
               Contains("changed light at 0 0 200") && Contains("\"light\" \"300\" is now \"250\""));
    const ProgramRun refused = git({"merge", "--no-edit", "rival"});
    CHECK(refused.status == 1);
    CHECK_THAT(refused.err, Contains("light at 0 0 200 was changed in both"));
}

TEST_CASE("the views show a comparison, and it follows edits") {
    const TempFolder folder;
    TestMapper mapper;
    mapper.open_text(base_text);
    const std::size_t plain = mapper.frame(camera_view).overlay.lines.size();
    const auto extra_lines = [&] { return mapper.frame(camera_view).overlay.lines.size() - plain; };
    mapper.run("diff.show path=" + to_utf8(folder.write("old.map", replaced(base_text, lamp, ""))));
    CHECK_THAT(mapper.messages.text, Contains("1 added (green), 0 changed (yellow), 0 removed"));
    CHECK(extra_lines() == 12);
    for (const char* line : {"select.objects ids=1", "selection.move by=0,256,0", "select.none"})
        mapper.run(line);
    CHECK(extra_lines() == 36); // The brush where it was, and where it is.
    mapper.run("diff.hide");
    CHECK(extra_lines() == 0);
}
