#include "helpers.hpp"

#include <bit>

using namespace bw;
using namespace bw::test;

namespace {

std::string words(std::initializer_list<std::int32_t> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * 4};
}

std::int32_t bits(double number) {
    return std::bit_cast<std::int32_t>(static_cast<float>(number));
}

/// Solid below z = 0. Above it, the east sees only its own square; the west sees that and its own patch.
std::string two_room_bsp() {
    std::array<std::string, 17> lumps;
    const std::string no_bounds(24, '\0');
    lumps[2] = words({0, 0, bits(1), 0, bits(1), 0, 0, 0});
    lumps[3] = words({0, 1, -3}) + no_bounds + words({1, -1, -2}) + no_bounds;
    for (const int cluster : {0, 1, -1})
        lumps[4] += words({cluster, 0}) + no_bounds + words({std::max(cluster, 0), cluster >= 0, 0, 0});
    lumps[5] = words({0, 1});
    std::vector<Vec3> points{{0, 0, 0}, {0, 64, 0}, {64, 64, 0}, {64, 0, 0}};
    for (const int y : {0, 32, 64})
        points.insert(points.end(), {Vec3(-96, y, 0), Vec3(-64, y, 32), Vec3(-32, y, 0)});
    for (const Vec3& point : points)
        lumps[10] += words({bits(point.x), bits(point.y), bits(point.z)}) + std::string(32, '\0');
    lumps[11] = words({0, 1, 2, 0, 2, 3});
    lumps[13] = words({0, -1, 1, 0, 4, 0, 6}) + std::string(76, '\0') + words({0, -1, 2, 4, 9, 0, 0}) +
                std::string(68, '\0') + words({3, 3});
    lumps[16] = words({2, 4, 1, 3});
    std::string header = "IBSP" + words({46}), body;
    for (const std::string& lump : lumps) {
        header += words({static_cast<int>(144 + body.size()), static_cast<int>(lump.size())});
        body += lump;
    }
    return header + body;
}

const std::string wall = "(0 0 0 ) (0 64 0 ) (0 64 64 ) (0 0 64 ) \n";
const std::string slope = "(0 0 0) (64 0 32) (64 64.5 32)\n";
const std::string quake3_portals =
    "PRT1\n3\n2\n1\n4 0 1 1 " + wall + "3 1 2 2 " + slope + "3 0 (9 9 9) (8 8 8) (7 7 0)\n";

} // namespace

TEST_CASE("a jump's arc peaks at its target, and follows it if it is live") {
    TestMapper editor;
    editor.open_text(
        world_text(box_text({{-64, -64, -64}, {64, 64, -32}})) +
        entity_text({"classname", "trigger_push", "target", "peak"},
                    box_text({{-16, -16, -8}, {16, 16, 8}})) +
        entity_text({"classname", "target_position", "targetname", "peak", "origin", "200 0 100"}));
    const Drawn drawn(editor, camera_view);
    const auto raise_target = [&] {
        editor.run("select.class name=target_position");
        editor.run("selection.move by=0,0,50");
        editor.run("select.none");
    };
    editor.run("bobtoolz.plot_jumps points=4");
    CHECK(drawn.lines().size() == 4);
    for (const Vec3& point : {Vec3(0), Vec3(100, 0, 75), Vec3(200, 0, 100), Vec3(400, 0, 0)})
        CHECK(drawn.reaches(point));
    raise_target();
    CHECK(drawn.reaches({200, 0, 150}));

    editor.run("bobtoolz.plot_jumps points=3 length=3 gravity=-200 bounds=true live=false");
    raise_target();
    CHECK(drawn.reaches({600, 0, -450}));
    CHECK(drawn.reaches({216, -16, 150}));
    editor.run("bobtoolz.hide_jumps");
    CHECK(!drawn.reaches({216, -16, 150}));
}

TEST_CASE("a chain is linked, and its splines bend towards their controls") {
    TestMapper editor("wolf");
    editor.run("bobtoolz.chain count=3 at=0,0,0 by=100,0,0 name=ride");
    const std::vector<ObjectId> points = of_class(editor, "info_train_spline_main");
    const std::vector<ObjectId> controls = of_class(editor, "info_train_spline_control");
    REQUIRE(points.size() == 3);
    REQUIRE(controls.size() == 2);
    CHECK(value_of(editor, points[2], "origin") == "200 0 0");
    CHECK(value_of(editor, points[1], "target") == value_of(editor, points[2], "targetname"));
    CHECK(value_of(editor, points[1], "control") == value_of(editor, controls[1], "targetname"));

    const Drawn drawn(editor, camera_view);
    editor.run("bobtoolz.plot_splines");
    editor.run("select.objects ids=" + std::to_string(controls[1]));
    editor.run("selection.move by=0,80,0");
    CHECK(drawn.reaches({50, 0, 0}));
    CHECK(drawn.reaches({150, 40, 0}));
    editor.run("bobtoolz.plot_splines");
    CHECK(!drawn.reaches({150, 40, 0}));

    editor.run("bobtoolz.chain count=2 name=ride");
    CHECK(value_of(editor, of_class(editor, "info_train_spline_main").at(3), "targetname") == "ride_4");
}

TEST_CASE("the vis viewer outlines what a place may see") {
    TempFolder folder;
    TestMapper editor;
    editor.open(folder.write("rooms.map", map_text({{{8, 8, 8}, {24, 24, 24}}})));
    CHECK_THAT(failure_of(editor.attempt("bobtoolz.show_vis")), Contains("no rooms.bsp"));
    folder.write("rooms.bsp", two_room_bsp());
    editor.run("select.all");
    const Drawn drawn(editor, camera_view);
    editor.run("bobtoolz.show_vis");
    CHECK(drawn.lines().size() == 4); // Without the square's diagonal.
    CHECK(drawn.reaches({64, 64, 0}));
    editor.run("bobtoolz.show_vis at=-8,0,8");
    CHECK(drawn.reaches({-64, 64, 16}));
    CHECK_THAT(editor.messages.text, Contains("1 of 2 surfaces") && Contains("2 of 2 surfaces"));
    CHECK_THAT(failure_of(editor.attempt("bobtoolz.show_vis at=0,0,-8")), Contains("inside a wall"));
    editor.run("bobtoolz.hide_vis");
    CHECK(drawn.lines().empty());
}

TEST_CASE("the vis viewer refuses cut-off files, and survives damaged ones") {
    TempFolder folder;
    TestMapper editor;
    const std::string whole = two_room_bsp();
    const auto show = [&](const std::string& bytes) {
        return editor.attempt("bobtoolz.show_vis at=-8,0,8" + path_argument(folder.write("a.bsp", bytes)));
    };
    for (std::size_t offset = 0; offset < whole.size(); offset += 4) {
        CHECK(!show(whole.substr(0, offset)));
        for (const std::int32_t word : {0, -1, INT32_MAX}) {
            if (show(std::string(whole).replace(offset, 4, words({word}))))
                editor.frame(camera_view);
        }
    }
    CHECK_THAT(editor.messages.text, !Contains("error"));
}

TEST_CASE("every compiler's portal file gives the same portals") {
    const std::string plain = "4 0 1 " + wall + "3 1 2 " + slope;
    std::string from_windows = "\xEF\xBB\xBF";
    for (const char c : quake3_portals)
        from_windows += c == '\n' ? "\r\n" : std::string(1, c);
    TempFolder folder;
    TestMapper editor;
    const Drawn drawn(editor, camera_view);
    for (const std::string& text :
         {"PRT1\n3\n2\n" + plain, quake3_portals, from_windows,
          "PRT2\n5\n3\n2\n" + plain + "0 1 -1\n2 -1\n3 4 -1\n",
          "PRT1-AM\n3\n2\n5\n" + plain + "0\n0\n1\n2\n2\n", "3\n2\n1\n1\n4\n" + plain}) {
        CAPTURE(text);
        editor.run("prtview.open" + path_argument(folder.write("a.prt", text)));
        CHECK(drawn.lines().size() == 7);
        CHECK(drawn.reaches({0, 64, 64}));
        CHECK(drawn.reaches({64, 64.5, 32}));
        editor.run("prtview.unload");
        CHECK(drawn.lines().empty());
    }
}

TEST_CASE("a broken portal file is refused with its line, and the old portals stay") {
    TempFolder folder;
    TestMapper editor;
    const Drawn drawn(editor, camera_view);
    const auto open = [&](const std::string& text) {
        return editor.attempt("prtview.open" + path_argument(folder.write("a.prt", text)));
    };
    must(open(quake3_portals));
    for (std::size_t size = 0; size < quake3_portals.find(slope) + slope.size() - 1; ++size)
        CHECK(!open(quake3_portals.substr(0, size)));
    CHECK_THAT(failure_of(open("PRT1\n2\n1\n3 0 1 (0 0 0) (1 x 0)")), Contains("a.prt:4:18"));
    CHECK_THAT(failure_of(open("PRT1\n2\n4000000000\n4 0 1 " + wall)), Contains("after 1 of its 4000000000"));
    CHECK_THAT(failure_of(open("{ \"classname\"")), Contains("not a portal file"));
    CHECK(drawn.lines().size() == 7);
}

TEST_CASE("portals follow their switches and style, a build, and the open map") {
    TempFolder folder;
    TestMapper editor;
    const Path map = folder.write("a.map", map_text({{{8, 8, 8}, {24, 24, 24}}}));
    editor.open(map);
    editor.look({-100, 32, 32}, {0, 32, 32});
    const Drawn deep(editor, camera_view), flat(editor, top_view);
    folder.write("a.prt", quake3_portals);
    editor.run("prtview.load");
    CHECK(flat.lines().size() == 4); // The wall is one line from above.
    CHECK(editor.frame(camera_view).overlay.triangles.size() == 3);

    editor.run("prtview.hints_only");
    CHECK(deep.lines().size() == 4);
    editor.run("prtview.style color_2d=1,2,3 width_2d=5 color_3d=200,0,0 depth_cue=true cue_color=0,100,0 "
               "reach=200 transparency=0");
    CHECK(flat.lines().at(0).color == Color(1, 2, 3, 255));
    CHECK(flat.lines().at(0).width == 5);
    CHECK(deep.lines().at(0).color == Color(100, 50, 0, 255));
    CHECK(editor.frame(camera_view).overlay.triangles.at(0).color.a == 255);
    editor.run("prtview.style reach=64");
    CHECK(deep.lines().empty());
    editor.run("prtview.style reach=64 clip=false polygons=false");
    CHECK(deep.lines().size() == 4);
    CHECK(editor.frame(camera_view).overlay.triangles.empty());

    editor.run("prtview.show_3d");
    CHECK(deep.lines().empty());
    CHECK(flat.lines().size() == 1);
    editor.run("prtview.show_2d");
    CHECK(flat.lines().empty());
    editor.run("prtview.show_2d");

    folder.write("a.prt", "PRT1\n2\n1\n0\n3 0 1 1 " + slope);
    editor.extensions().announce(EditorEvent::build_succeeded, to_utf8(map));
    CHECK(flat.lines().size() == 3);
    editor.run("file.new");
    CHECK(!flat.reaches({64, 64.5, 32}));
}

TEST_CASE("the portal viewer reads q3map2's own file") {
    NEEDS_SHARED();
    TestMapper editor;
    editor.run("prtview.open" + path_argument(shared_path("cases/q3map2-feedback/clean.prt")));
    CHECK_THAT(editor.messages.text, Contains("Portals: 8. From hints: 0."));
}
