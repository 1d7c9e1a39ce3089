#include "map_bench.hpp"
#include "support/test_editor.hpp"

namespace bw::test {
namespace {

using Catch::Contains;

std::string brush_xml(const std::string& projection = "<texdef>8 0 90 0.5 0.25</texdef>") {
    std::string text = "<brush>";
    for (const PlanePoints& points : box_points({Vec3(0), Vec3(64)}))
        text += "<plane><shader>textures/stone</shader><planepts>" + vector_text(points[0]) + " " +
                vector_text(points[1]) + " " + vector_text(points[2]) + "</planepts>" + projection +
                "<flags>134217728 0 0</flags></plane>";
    return text + "</brush>";
}

/// 3 wide and 5 high. A point's x is its place in the file.
std::string patch_xml() {
    std::string text = "<patch><shader>noshader</shader><matrix width='3' height='5'>";
    for (int i = 0; i < 15; ++i)
        text += std::to_string(i) + " 0 0 0.5 1\n";
    return text + "</matrix></patch>";
}

std::string xmap(const std::string& primitives, const std::string& prolog = "",
                 const std::string& root = "mapq3") {
    return prolog + "<" + root +
           ">\n<entity><epair key='classname' value='worldspawn'/>\n<!-- not a <brush> -->" + primitives +
           "\n</entity><camera x='1'/>\n<entity><epair key='classname' value='light'/><epair key='message' "
           "value='a &amp; \xC3\xA9'/></entity></" +
           root + ">\n";
}

} // namespace

TEST_CASE("each variant of XMAP is read, saved byte for byte, and rewritten without loss") {
    const auto [prolog, root, second_row] = GENERATE(table<std::string, std::string, double>({
        {"", "mapq3", 3},
        {"\xEF\xBB\xBF<?xml version='1.0'?>\r\n", "mapdoom3", 3},
        {"<?xml version='1.0'?>\n<!DOCTYPE mapq3 SYSTEM 'dtds/mapq3.dtd'>\n", "mapq3", 1},
    }));
    MapBench bench;
    const std::string text =
        xmap(brush_xml() + brush_xml("<bpmatrix>1 2 3 4 5 6</bpmatrix><new/>") + patch_xml(), prolog, root);
    CHECK(bench.saved(bench.read(text)) == text);

    const std::string rewritten = bench.saved(bench.read(text), {.rewrite = true});
    CHECK_THAT(rewritten, Contains("<shader>noshader<") && Contains("<!-- not a <brush> -->") &&
                              Contains("<camera x='1'/>"));
    for (const Document& map : {bench.read(text), bench.read(rewritten)}) {
        CHECK(map.format() == "xmap");
        CHECK(counts_text(map) == "2 2 1 12");
        CHECK(map.node(entity_with(map, "classname", "light"))->value("message") == "a & \xC3\xA9");
        const std::vector<ObjectId> brushes = ids_of(map, Kind::brush);
        CHECK(map.brush(brushes[0])->bounds() == Bounds{Vec3(0), Vec3(64)});
        CHECK(*map.brush(brushes[0])->faces()[5].surface == Surface{.texture = Name("stone"),
                                                                    .shift = {8, 0},
                                                                    .scale = {0.5, 0.25},
                                                                    .rotation = 90,
                                                                    .flags = FaceFlags{134217728}});
        CHECK(map.brush(brushes[1])->faces()[0].surface->projection == Projection::matrix);
        CHECK(map.brush(brushes[1])->faces()[0].surface->v == Vec3(4, 5, 6));
        CHECK(map.patch(ids_of(map, Kind::patch).at(0))->at(0, 1).position.x == second_row);
    }
    CHECK(bench.log.text == "");
}

TEST_CASE("an edit rewrites only its own element of an XMAP") {
    MapBench bench;
    const std::string text = xmap(brush_xml());
    const Document map = bench.read(text);
    const ObjectId light = entity_with(map, "classname", "light");
    const std::string value = "<\"a\"\t&\n\xE2\x82\xAC>";
    const std::string saved = bench.saved(with_key(map, light, "message", value));
    CHECK(saved.starts_with(text.substr(0, text.rfind("<entity>"))));
    CHECK(bench.read(saved).node(light)->value("message") == value);
    for (const char* unfit : {"\xE9", "\x01"})
        CHECK_THAT(failure_of(map_bytes(*bench.game, with_key(map, light, "message", unfit), bench.log)),
                   Contains("XML cannot store"));
}

TEST_CASE("a key after a brush outlives that brush") {
    MapBench bench;
    const Document map = bench.read(xmap(brush_xml() + "<epair key='late' value='1'/>" + brush_xml()));
    const Document emptied =
        bench.changed(map, [&](Edit& edit) { edit.remove(ids_of(map, Kind::brush)[1]); });
    CHECK(keys_text(*bench.read(bench.saved(emptied)).node(0)) == "classname=worldspawn;late=1;");
}

TEST_CASE("a text map converts to XMAP and back") {
    MapBench bench;
    const Document map = bench.read(map_text({{Vec3(0), Vec3(64.5)}, {Vec3(-8), Vec3(0)}}));
    const Document as_xmap = bench.read(bench.saved(bench.converted(map, "xmap")));
    const Document back = bench.read(bench.saved(bench.converted(as_xmap, "quake3")));
    for (const ObjectId id : ids_of(map, Kind::brush)) {
        const auto before = map.brush(id)->faces(), after = back.brush(id)->faces();
        CHECK(std::equal(before.begin(), before.end(), after.begin(), after.end()));
    }
    CHECK(counts_text(as_xmap) == "1 2 0 12");
}

TEST_CASE("a bad brush or patch in an XMAP is reported and kept") {
    const auto [primitive, message] = GENERATE(table<std::string, std::string>({
        {brush_xml("<texdef>1 2</texdef>"), "2 numbers instead of 5"},
        {brush_xml("<texdef>0 0 0 0,5 0,5</texdef>"), "\"0,5\", which is not a number"},
        {brush_xml(""), "<texdef> is missing"},
        {"<patch><matrix width='60000' height='60000'>1</matrix></patch>", "1 numbers instead of"},
    }));
    MapBench bench;
    const std::string text = xmap(primitive + brush_xml());
    const Document map = bench.read(text);
    CHECK(counts_text(map) == "2 1 0 6");
    CHECK_THAT(bench.log.text, Contains("sample:3: error:") && Contains(message));
    CHECK(bench.saved(map) == text);
}

TEST_CASE("a cut-off XMAP is reported, and keeps every byte") {
    MapBench bench;
    const std::string whole = xmap(brush_xml() + patch_xml());
    for (std::size_t size = 1; size < whole.size() - 1; ++size) {
        CAPTURE(size);
        const std::size_t errors = bench.log.error_count();
        const Result<Document> map = bench.attempt(whole.substr(0, size));
        REQUIRE(static_cast<bool>(map) == (size >= whole.find("<epair")));
        if (map) {
            CHECK(bench.log.error_count() == errors + 1);
            CHECK(bench.saved(*map) == whole.substr(0, size));
        }
    }
}

TEST_CASE("XML entities and endless nesting are refused") {
    MapBench bench;
    CHECK_THAT(failure_of(bench.attempt(xmap("&a;", "<!DOCTYPE mapq3 [<!ENTITY a 'b'>]>"))),
               Contains("XML entity"));
    std::string nest;
    for (int depth = 0; depth < 100; ++depth)
        nest += "<a>";
    CHECK_THAT(failure_of(bench.attempt(xmap(nest))), Contains("limit of 64"));
}

} // namespace bw::test
