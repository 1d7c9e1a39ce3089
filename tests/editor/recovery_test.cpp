#include "base/system.hpp"
#include "editor/recovery.hpp"
#include "support/test_mapper.hpp"

using namespace bw;
using namespace bw::test;

TEST_CASE("unsaved work that an editor left is offered, and saves to the file that it came from") {
    const TempFolder folder;
    const std::string original = "// A comment.\n" + map_text({{Vec3(0), Vec3(64)}});
    const Path file = folder.write("a\nb.map", original);
    TestMapper crashed;
    crashed.open(file);
    {
        MapKeeper keeper(crashed.log());
        crashed.run("select.all");
        for (int edit = 0; edit < 3; ++edit) {
            crashed.run("selection.move by=16,0,0");
            keeper.follow(crashed);
        }
        CHECK(abandoned_work().empty()); // Its editor is still running.
    }
    std::vector<WorkCopy> copies = abandoned_work();
    REQUIRE(copies.size() == 1);
    CHECK(abandoned_work().empty()); // Nor is it offered twice at once.
    CHECK(copies[0].note.profile == crashed.game().profile().file);
    CHECK(must(read_file(file)) == original);

    TestMapper next;
    {
        MapKeeper keeper(next.log());
        next.adopt(must(keeper.resume(next.game(), std::move(copies[0]))));
        CHECK(next.modified());
        CHECK_FALSE(next.changed_on_disk());
        next.run("file.save");
        keeper.follow(next);
    }
    CHECK(must(read_file(file)) == crashed.saved_text());
    CHECK(is_empty(user_state_folder() / "recovery"));
}

TEST_CASE("work that was undone or given up leaves nothing behind") {
    TestMapper mapper;
    {
        MapKeeper keeper(mapper.log());
        mapper.run("brush.box min=0,0,0 max=8,8,8");
        keeper.follow(mapper);
        if (GENERATE(true, false)) {
            keeper.give_up();
        } else {
            mapper.run("edit.undo");
            keeper.follow(mapper);
        }
    }
    CHECK(abandoned_work().empty());
    CHECK(mapper.messages.text.empty());
}
