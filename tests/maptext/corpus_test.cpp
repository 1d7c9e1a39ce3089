// Other people's maps, and the inputs that have tripped up other editors.
#include "maps.hpp"

#include "assets/file_system.hpp"
#include "geometry/projection.hpp"
#include "support/test_editor.hpp"

#include <bw/kit/text.hpp>

using namespace bw;
using namespace bw::test;

namespace {

using Row = std::map<std::string, std::string>;

bool same_objects(const Document& a, const Document& b) {
    bool same = a.id_limit() == b.id_limit();
    a.for_each([&](ObjectId id, const Object& object) {
        same = same && b.at(id).kind() == object.kind() && b.at(id).placement == object.placement;
        if (same && object.node())
            same = b.node(id)->pairs == object.node()->pairs;
        else if (same && object.patch())
            same = b.patch(id)->points == object.patch()->points &&
                   b.patch(id)->surface == object.patch()->surface;
        else if (same && object.brush())
            same = std::equal(object.brush()->faces().begin(), object.brush()->faces().end(),
                              b.brush(id)->faces().begin(), b.brush(id)->faces().end());
    });
    return same;
}

/// Returns the dialect.
std::string check_real_map(const std::string& text, const Row& expected) {
    const OpenMap map(text);
    std::size_t entities = 0, faces = 0;
    map.document.for_each([&](ObjectId, const Object& object) {
        entities += object.node() && object.node()->counted;
        faces += object.brush() ? object.brush()->faces().size() : 0;
    });
    CHECK(std::to_string(entities) == expected.at("entities"));
    CHECK(std::to_string(map.count(Kind::brush)) == expected.at("brushes"));
    CHECK(std::to_string(map.count(Kind::patch)) == expected.at("patches"));
    CHECK(std::to_string(faces) == expected.at("faces"));
    CHECK(map.count(Kind::opaque) == 0);
    CHECK_THAT(map.messages, !Catch::Contains("error"));
    CHECK((map.saved() == text));
    CHECK(same_objects(map.document, OpenMap(map.saved({.rewrite = true})).document));
    return map.document.format();
}

std::string reported(const std::string& name) {
    return must(read_file(shared_path("cases/reported/" + name + ".map")));
}

/// Runs `check` on the case as it is, and again once it has been through the writer.
void check_case(const std::string& name, const std::function<void(const OpenMap&)>& check) {
    const OpenMap map(reported(name));
    CHECK(map.messages.empty());
    CHECK(map.saved() == reported(name));
    check(map);
    check(OpenMap(map.saved({.rewrite = true})));
}

const Face& top_of(const Brush& brush) {
    return *std::find_if(brush.faces().begin(), brush.faces().end(),
                         [](const Face& face) { return face.plane().normal.z == 1; });
}

Vec2 uv_at(const Face& face, const Vec3& point) {
    return texture_map(*face.surface, face.plane(), Vec2(1)).at(point);
}

} // namespace

TEST_CASE("the corpus is counted, told apart, saved and rewritten without loss") {
    NEEDS_SHARED();
    const std::map<std::string, std::string> formats = {{"quake", "quake1"},
                                                        {"hexen2", "quake1"},
                                                        {"quake2", "quake2"},
                                                        {"quake3", "quake3"},
                                                        {"quake3-brushdef", "quake3bp"},
                                                        {"quake2-valve", "quake2valve"},
                                                        {"quake3-valve", "quake3valve"},
                                                        {"valve220-quake", "hl"},
                                                        {"valve220-halflife", "hl"},
                                                        {"wolf", "wolf"},
                                                        {"et", "wolf"},
                                                        {"eliteforce", "stvef"}};
    std::size_t checked = 0;
    for (const Row& row : read_table(shared_path("corpus/maps/expected.tsv"))) {
        INFO(row.at("file"));
        const std::string text = must(read_file(shared_path("corpus/maps/" + row.at("file"))));
        if (TestLog log; row.at("dialect") == "doom3") {
            CHECK_THAT(failure_of(read_map(generic_game(), text, "doom.map", log)),
                       Catch::Contains("Doom 3"));
        } else if (formats.contains(row.at("dialect"))) {
            CHECK(check_real_map(text, row) == formats.at(row.at("dialect")));
            ++checked;
        }
    }
    CHECK(checked >= 79);
}

TEST_CASE("Nexuiz's map sources are counted, saved and rewritten without loss") {
    NEEDS_SHARED();
    NEEDS_NEXUIZ();
    TestLog log;
    const std::shared_ptr<Game> nexuiz = load_game("nexuiz", log);
    const std::vector<Row> rows = read_table(shared_path("corpus/nexuiz-expected.tsv"));
    CHECK(rows.size() == 39);
    for (const Row& row : rows) {
        INFO(row.at("file"));
        const std::string text = must(nexuiz->files().read("maps/" + row.at("file") + ".map"));
        CHECK(check_real_map(text, row) ==
              (text.find("brushDef") == std::string::npos ? "quake3" : "quake3bp"));
    }
}

TEST_CASE("reported: braces in texture names") {
    NEEDS_SHARED();
    check_case("brace-in-texture-name", [](const OpenMap& map) {
        CHECK(map.count(Kind::entity) == 4);
        std::map<std::string, int> uses;
        for (const ObjectId id : map.ids(Kind::brush)) {
            for (const Face& face : map.document.brush(id)->faces())
                ++uses[face.surface->texture.text()];
        }
        CHECK(uses == std::map<std::string, int>{{"slab_a", 6}, {"{mesh1", 6}, {"{ivy}2", 6}, {"!pool", 6}});
        CHECK_THAT(map.saved(), Catch::Contains(") {ivy}2 ["));
    });
}

TEST_CASE("reported: exponents, backslashes and repeated keys") {
    NEEDS_SHARED();
    check_case("exponent-in-plane-points", [](const OpenMap& map) {
        CHECK(map.brush(0).corners().size() == 8);
        CHECK(near(map.brush(0).bounds().min, Vec3(0, -32, 0), 0.001));
        CHECK(near(map.brush(0).bounds().max, Vec3(64, 32, 48), 0.001));
        CHECK(near(uv_at(top_of(map.brush(0)), {64, 32, 48}), Vec2(128.25, -32), 0.001));
    });
    check_case("backslashes-in-values", [](const OpenMap& map) {
        CHECK(map.entity(0).value("wad") == R"(gfx\base.wad;..\new\trim.wad)");
        CHECK(map.entity(0).value("message") == R"(Two\\slashes)");
        CHECK_THAT(contents(map.document), Catch::Contains(R"([message]=[North gate\nSouth gate])"));
    });
    check_case("repeated-keys", [](const OpenMap& map) {
        CHECK(map.count(Kind::entity) == 4);
        CHECK_THAT(contents(map.document),
                   Catch::Contains("[lamp]=[0] [siren]=[0.5] [lamp]=[2] [lamp#1]=[4] [origin]"));
    });
}

TEST_CASE("reported: face flags and projections") {
    NEEDS_SHARED();
    check_case("quake2-valve220-face-flags", [](const OpenMap& map) {
        CHECK(map.document.format() == "quake2valve");
        for (const Face& face : map.brush(0).faces())
            CHECK(face.surface->flags == FaceFlags{32, 24, 0});
        for (const Face& face : map.brush(1).faces()) {
            const bool bottom = face.plane().normal.z == -1;
            CHECK(face.surface->flags == FaceFlags{134217728, bottom ? 1 : 0, bottom ? 750.0 : 0});
        }
    });
    check_case("brush-primitives", [](const OpenMap& map) {
        CHECK(map.document.format() == "quake3bp");
        CHECK(map.brush(0).bounds() == Bounds{{0, 0, 0}, {64, 128, 32}});
        CHECK(near(uv_at(top_of(map.brush(0)), {0, 0, 32}), Vec2(0.25, 0.5)));
        CHECK(near(uv_at(top_of(map.brush(0)), {64, 128, 32}), Vec2(1.25, 1.5)));
    });
    check_case("diagonal-face-projection", [](const OpenMap& map) {
        CHECK(near(uv_at(map.brush(0).faces()[4], {0, 64, 64}), Vec2(72, -64)));
        CHECK(near(uv_at(map.brush(0).faces()[4], {64, 0, 0}), Vec2(8, 0)));
        CHECK(near(uv_at(map.brush(1).faces()[4], {192, 64, 0}), Vec2(192, -60)));
    });
}

TEST_CASE("reported: angles survive a move") {
    NEEDS_SHARED();
    TestEditor editor("generic");
    editor.open_text(reported("angles-survive-a-move"));
    editor.run("select.all");
    editor.run("selection.move by=16,0,0");
    const OpenMap map(editor.saved_text());
    CHECK(map.entity(1).pairs == std::vector<Pair>{{"classname", "func_door"}, {"angle", "-1"}});
    CHECK(map.brush(1).bounds() == Bounds{{-16, 0, 0}, {48, 8, 96}});
    CHECK_THAT(contents(map.document), Catch::Contains("[origin]=[16 64 120] [angle]=[-2]") &&
                                           Catch::Contains("[origin]=[-80 -96 80] [mangle]=[20 45 0]") &&
                                           Catch::Contains("[origin]=[80 -64 16] [angles]=[90 90 90]"));
}
