// Maps that are cut off, malformed, or no maps at all.
#include "maps.hpp"

#include <random>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

std::size_t understood(const OpenMap& map) {
    return map.count(Kind::brush) + map.count(Kind::patch) + map.count(Kind::entity);
}

std::string refusal_of(std::string_view text) {
    TestLog log;
    return failure_of(read_map(generic_game(), text, "test.map", log));
}

/// It saves as it came, and new objects survive beside the damage.
void check_damaged(const std::string& text) {
    INFO(text);
    OpenMap map(text);
    REQUIRE(map.saved() == text);
    const std::size_t brushes = map.count(Kind::brush);
    REQUIRE(OpenMap(map.saved({.rewrite = true})).count(Kind::brush) == brushes);

    if (const std::vector<ObjectId> entities = map.ids(Kind::entity); !entities.empty())
        map.add_box("added", {entities.back()});
    map.add_box("added");
    map.edit([](Edit& edit) {
        Node entity = make_entity("info_null");
        entity.set("targetname", "added");
        edit.add(share(entity));
    });
    INFO(map.saved());
    const OpenMap read(map.saved());
    REQUIRE(read.count(Kind::brush) == map.count(Kind::brush));
    REQUIRE(read.document.node(read.named("added"))->pairs.size() == 2);
}

} // namespace

TEST_CASE("a fault is reported with its line, column and cause") {
    const std::string text = fixture("maps/untidy.map");
    const auto messages = [&](std::string_view from, std::string_view to) {
        return OpenMap(replaced(text, from, to)).messages;
    };
    CHECK_THAT(messages("( 64 0 64 )", "( 64 0 64"),
               Contains("test.map:11:24: error: Expected \")\", but found \"(\""));
    CHECK_THAT(messages("( 64 0 64 )", "( 64 0,5 64 )"),
               Contains("11:19: error: Expected a number, but found \"0,5\""));
    CHECK_THAT(messages("( 64 0 64 )", "( 64 nan 64 )"), Contains("Expected a number"));
    CHECK_THAT(messages("\"gate\"", "\"gate"), Contains("48:14: error: Expected a closing quote"));
    CHECK_THAT(messages("( 3 3 0", "( 3 2000000001 0"), Contains("error: Expected \"(\""));
    CHECK_THAT(messages("( 3 3 0", "( 4 3 0"), Contains("odd patch size"));
    CHECK_THAT(messages("// The end", "/* The end"), Contains("62:1: error: This comment has no closing"));
    CHECK_THAT(OpenMap(text.substr(0, text.find("64 0 64"))).messages,
               Contains("11:16: error: Expected a number, but the file ends"));
}

TEST_CASE("a missing or extra bracket costs at most one object") {
    const std::string text = replaced(fixture("maps/untidy.map"), "{ below }", "below");
    const std::size_t whole = understood(OpenMap(text));
    for (std::size_t i = text.find('{'); i != std::string::npos; i = text.find_first_of("{}()", i + 1)) {
        if (text[i + 1] == 'g') // {grate
            continue;
        for (const std::string& damaged :
             {std::string(text).erase(i, 1), std::string(text).insert(i, {text[i], ' '})}) {
            INFO(damaged);
            const OpenMap map(damaged);
            REQUIRE_THAT(map.messages, Contains("error"));
            REQUIRE(understood(map) + 1 >= whole);
            REQUIRE(map.count(Kind::entity) == 3);
            check_damaged(damaged);
        }
    }
}

TEST_CASE("a brush that is not closed leaves the keys after it alone") {
    const OpenMap map(replaced(fixture("maps/untidy.map"), "} // the gatehouse", ""));
    CHECK(map.count(Kind::opaque) == 1);
    CHECK(map.entity(0).value("between") == "brushes");
}

TEST_CASE("a map that is cut off anywhere keeps what it has") {
    const std::string text = with_line_ends(fixture("maps/untidy.map"), "\r\n");
    std::size_t before = 0;
    for (std::size_t size = text.find("worldspawn") + 11; size <= text.size(); ++size) {
        check_damaged(text.substr(0, size));
        const std::size_t now = understood(OpenMap(text.substr(0, size)));
        REQUIRE(now >= before);
        before = now;
    }
}

TEST_CASE("a map with random damage still saves byte for byte") {
    const std::string original =
        fixture(GENERATE("maps/untidy.map", "maps/group_keys.map", "maps/layer_comments.map"));
    constexpr std::string_view alphabet("{}()[]\"\\/*;#\n\r \t.-e0179x\0", 25);
    std::mt19937 random(3);
    for (int round = 0; round < 600; ++round) {
        std::string text = original;
        for (auto changes = 1 + random() % 4; changes > 0; --changes) {
            const std::size_t place = random() % text.size();
            const std::string piece = random() % 3
                                          ? std::string(random() % 2, alphabet[random() % alphabet.size()])
                                          : text.substr(random() % text.size(), random() % 60);
            text.replace(place, random() % 8 ? random() % 2 : random() % 80, piece);
        }
        if (TestLog log; read_map(generic_game(), text, "test.map", log))
            check_damaged(text);
    }
}

TEST_CASE("an entity's missing brace is supplied once it is edited") {
    const std::string text = GENERATE("{\n\"classname\" \"worldspawn\"", "\"classname\" \"worldspawn\"\n}\n");
    OpenMap map(text);
    CHECK_THAT(map.messages, Contains("error"));
    map.add_box("added");
    const OpenMap read(map.saved());
    CHECK(read.messages.empty());
    CHECK(contents(read.document) == contents(map.document));
}

TEST_CASE("an unknown primitive is kept, with a warning") {
    const std::string text =
        replaced(fixture("maps/untidy.map"), "\t; a pipe",
                 "{\nterrainDef\n{\n9 9 0\n{\n0 0 ( grass 0 0 )\n}\n{\n16 ( ) ( )\n}\n}\n}\n");
    const OpenMap map(text);
    CHECK(map.messages ==
          "test.map:28:1: warning: A terrainDef cannot be shown or edited. Its text is kept.\n");
    CHECK(map.count(Kind::opaque) == 1);
    CHECK(map.count(Kind::patch) == 1);
    CHECK_THAT(map.saved({.rewrite = true}), Contains("{\n16 ( ) ( )\n}\n}\n}\n"));
}

TEST_CASE("brushes in no entity are the world's") {
    const std::string text = fixture("maps/group_keys.map");
    const std::size_t start = text.find("{\n(");
    const std::string bare = text.substr(start, text.find('}') + 2 - start);
    const OpenMap map(bare + bare);
    CHECK(map.count(Kind::brush) == 2);
    CHECK(map.placement(map.brush_id(1)).entity == map.document.world());
    check_damaged(bare + bare);
}

TEST_CASE("the list of problems is capped") {
    std::string text = "{\n\"classname\" \"worldspawn\"\n";
    for (int i = 0; i < 5000; ++i)
        text += "{\n( 1 2 )\n}\n";
    const OpenMap map(text + "}\n");
    CHECK(map.count(Kind::opaque) == 5000);
    CHECK(std::count(map.messages.begin(), map.messages.end(), '\n') == 51);
    CHECK_THAT(map.messages, Contains("4950 more"));
    CHECK_THAT(refusal_of(text + std::string(200'000, '{')),
               Contains("test.map:4:7") && Contains("over 100000"));
}

TEST_CASE("a file with nothing but comments is an empty map") {
    const std::string text =
        GENERATE("", "\n", "\xEF\xBB\xBF", "// Game: Quake\n// to do", "; nothing\r\n/* yet */");
    const OpenMap map(text);
    CHECK(map.messages.empty());
    CHECK(map.document.id_limit() == 0);
    check_damaged(text);
}

TEST_CASE("other files are refused, by name where they have one") {
    CHECK_THAT(refusal_of("Version 2\n// entity 0\n{\n}\n"), Contains("Doom 3"));
    CHECK_THAT(refusal_of("iwmap 4\n{\n}\n"), Contains("Call of Duty"));
    CHECK_THAT(refusal_of("versioninfo\n{\n}\n"), Contains("VMF"));
    CHECK_THAT(refusal_of({"\xFF\xFE{\0\n\0", 6}), Contains("UTF-16"));
    CHECK_THAT(refusal_of("{\"version\": 3, \"sources\": []}"),
               Contains("test.map:1:") && Contains("Nothing in this file"));
    CHECK_THAT(refusal_of("Dear diary,\n"), Contains("not a map"));
}
