// Reading well-formed text, and changing no more of it than an edit needs.
#include "maps.hpp"

#include "document/transform_objects.hpp"
#include "io/convert.hpp"
#include "support/test_editor.hpp"

#include <bw/kit/text.hpp>

#include <random>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

std::string untidy() {
    return fixture("maps/untidy.map");
}

/// A world with one brush of one face, which ends in `surface`.
std::string one_face(const std::string& surface, const std::string& keys = {}) {
    return "{\n\"classname\" \"worldspawn\"\n" + keys + "{\n( 0 0 0 ) ( 0 64 0 ) ( 0 0 64 ) " + surface +
           "\n}\n}\n";
}

void move(OpenMap& map, ObjectId id, const Vec3& by) {
    ObjectSet bodies;
    bodies.insert(id);
    map.edit([&](Edit& edit) { must(transform_objects(edit, bodies, Transform::translation(by), false)); });
}

void convert(OpenMap& map, std::string_view format) {
    map.edit([&](Edit& edit) {
        convert_map(edit, generic_game(), must(find_map_format(generic_game(), format)));
    });
}

} // namespace

TEST_CASE("every kind of token is read") {
    const OpenMap map(untidy());
    CHECK(map.messages.empty());
    CHECK(map.entity(0).pairs == std::vector<Pair>{{"classname", "worldspawn"},
                                                   {"message", "Caf\xE9 \\\"Ost\\\""},
                                                   {"path", "c:\\maps\\"},
                                                   {"between", "brushes"},
                                                   {"after", "brushes"}});
    CHECK(map.entity(1).pairs.size() == 5);
    CHECK(*map.brush(1).faces()[5].surface == Surface{.texture = Name("{grate"),
                                                      .shift = {1e-5, 0.5},
                                                      .scale = {1, 1.5},
                                                      .flags = FaceFlags{134217728, 4294967295, 0}});
    CHECK(map.brush(2).faces()[0].surface->projection == Projection::matrix);
    CHECK(map.document.patch(map.ids(Kind::patch).at(0))->at(1, 2) == ControlPoint{{32, 64, 128}, {0.5, 1}});
}

TEST_CASE("however a file was saved, it reads the same and saves byte for byte") {
    const std::string text = untidy();
    const OpenMap clean(text);
    const std::string variant = GENERATE_COPY(
        as<std::string>{}, text, with_line_ends(text, "\r\n"), with_line_ends(text, "\r"),
        "\xEF\xBB\xBF" + text, text.substr(0, text.size() - 1), text.substr(0, text.rfind('}') + 1),
        text + '\0', text + '\x1A', with_line_ends(text.substr(0, 700), "\r\n") + text.substr(700),
        with_line_ends(text, " \t\n"));
    const OpenMap map(variant);
    CHECK(map.messages.empty());
    CHECK(contents(map.document) == contents(clean.document));
    CHECK(map.document.line_of(map.named("gate")) == clean.document.line_of(clean.named("gate")));
    CHECK(map.saved() == variant);
    CHECK(contents(OpenMap(map.saved({.rewrite = true})).document) == contents(clean.document));
}

TEST_CASE("numbers are rounded as the standard library rounds them") {
    std::mt19937_64 random(1);
    for (int i = 0; i < 400; ++i) {
        std::string number = std::to_string(random()).substr(0, 1 + random() % 19);
        number.insert(random() % (number.size() + 1), ".");
        number.insert(0, random() % 2, '-');
        INFO(number);
        CHECK(OpenMap(one_face("a " + number + " 0 0 1 1")).brush(0).faces()[0].surface->shift.x ==
              parse_number(number));
    }
}

TEST_CASE("the dialect is told from the content") {
    const auto format_of = [](const std::string& text) { return OpenMap(text).document.format(); };
    const std::string axes = " [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1";
    CHECK(format_of(one_face("wall 0 0 0 1 1")) == "quake1");
    CHECK(format_of(one_face("e1u1/wall 0 0 0 1 1")) == "quake2");
    CHECK(format_of(one_face("mine/water 0 0 0 1 1 32 8 0")) == "quake2");
    CHECK(format_of(one_face("common/caulk 0 0 0 1 1 0 4 0")) == "quake3");
    CHECK(format_of("// Format: Quake2\n" + one_face("common/caulk 0 0 0 1 1 0 4 0")) == "quake2");
    CHECK(format_of(one_face("wall" + axes)) == "hl");
    CHECK(format_of(one_face("common/caulk" + axes)) == "hl");
    CHECK(format_of(one_face("e1u1/wall" + axes + " 0 0 0")) == "quake2valve");
    CHECK(format_of(one_face("common/caulk" + axes + " 0 0 0")) == "quake3valve");
    CHECK(format_of(one_face("common/caulk 0 0 0 1 1 0 0 0") + "{ \"classname\" \"ai_soldier\" }") == "wolf");
    CHECK(format_of(one_face("common/caulk 0 0 0 1 1 0 0 0") + "{ \"classname\" \"NPC_borg\" }") == "stvef");
}

TEST_CASE("new faces in a Wolfenstein map take the syntax that it has") {
    const std::string soldier = "{ \"classname\" \"ai_soldier\" }";
    TestEditor editor("generic");
    editor.open_text("{ \"classname\" \"worldspawn\" { brushDef {\n"
                     "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) ( ( 1 0 0 ) ( 0 1 0 ) ) wall 0 0 0\n} } }" +
                     soldier);
    CHECK(editor.document().format() == "wolf");
    CHECK(editor.new_surface({{0, 0, 1}}).projection == Projection::matrix);
    editor.open_text(one_face("wall 0 0 0 0.5 0.5 0 0 0") + soldier);
    CHECK(editor.new_surface({{0, 0, 1}}).projection == Projection::standard);
}

TEST_CASE("words after a face's numbers are kept") {
    const std::string extra = GENERATE("-1", "0 0 0 255 128 0", "0 0 0 +surfaceparm detail");
    OpenMap map(one_face("wall 0 0 0 1 1 " + extra));
    CHECK(map.brush(0).faces()[0].surface->extra.text() == (extra == "-1" ? extra : extra.substr(6)));
    map.change_faces(0,
                     [](auto& faces) { faces.push_back({{Vec3(1), Vec3(2), Vec3(3)}, faces[0].surface}); });
    CHECK_THAT(map.saved(),
               Contains(extra + "\n( 1 1 1 ) ( 2 2 2 ) ( 3 3 3 ) wall 0 0 0 1 1 " + extra + "\n"));
}

TEST_CASE("a value may run over several lines, until it is changed") {
    const std::string text = one_face("wall 0 0 0 1 1", "\"message\" \"one\ntwo\"\n");
    OpenMap map(text);
    CHECK(map.entity(0).value("message") == "one\ntwo");
    CHECK(map.document.line_of(map.brush_id(0)) == 5);
    CHECK(map.saved({.rewrite = true}) == text);
    map.change_node(map.document.world(), [](Node& world) { world.set("message", "one\nthree"); });
    CHECK_THAT(failure_of(map.try_saving()),
               Contains("worldspawn") && Contains("\"message\"") && Contains("line break"));
}

TEST_CASE("an edit changes only the text that it must") {
    const std::string line_end = GENERATE("\n", "\r\n", "\r");
    std::string expected = untidy();
    OpenMap map(with_line_ends(expected, line_end));

    SECTION("one number, and one texture") {
        map.change_faces(0, [](auto& faces) {
            change_surface(faces[0], [](Surface& surface) { surface.shift.y = 2.5; });
            change_surface(faces[1], [](Surface& surface) { surface.texture = Name("yard/old wall"); });
        });
        expected = replaced(expected, "wall 0 0 0 0.500000 0.500000 0 0 0 //",
                            "wall 0 2.5 0 0.500000 0.500000 0 0 0 //");
        expected = replaced(expected, "( 64 64 0 ) yard/wall", "( 64 64 0 ) \"yard/old wall\"");
    }
    SECTION("a face gives way to another") {
        map.change_faces(0, [](auto& faces) {
            faces.erase(faces.begin() + 1);
            faces.push_back({{Vec3(32, 0, 0), Vec3(32, 0, 1), Vec3(32, 1, 0)}, Surface{.scale = Vec2(1)}});
        });
        expected = replaced(
            expected, "\t\t( 64 0 0 ) ( 64 0 64 ) ( 64 64 0 ) yard/wall 0 0 0 0.500000 0.500000 0 0 0\n", "");
        expected = replaced(expected, "\t} // the",
                            "\t\t( 32 0 0 ) ( 32 0 1 ) ( 32 1 0 ) __TB_empty 0 0 0 1 1\n\t} // the");
    }
    SECTION("a control point") {
        const ObjectId id = map.ids(Kind::patch).at(0);
        Patch patch = *map.document.patch(id);
        patch.at(1, 1).position.z = 130;
        map.edit([&](Edit& edit) { edit.replace(id, share(patch)); });
        expected = replaced(expected, "32 32 128", "32 32 130");
    }
    SECTION("keys") {
        map.change_node(map.document.world(), [](Node& world) {
            world.set("message", "Yard");
            world.erase("path");
            world.set("between", "two");
            world.set("gravity", "400");
        });
        move(map, map.named("lamp"), {0, 0, 8});
        expected = replaced(expected, "Caf\xE9 \\\"Ost\\\"", "Yard");
        expected = replaced(expected, "\t\"path\" \"c:\\maps\\\"\n", "");
        expected = replaced(expected, "\"between\" \"brushes\"", "\"between\" \"two\"");
        expected =
            replaced(expected, "\"after\" \"brushes\"\n", "\"after\" \"brushes\"\n\t\"gravity\" \"400\"\n");
        expected = replaced(expected, "32 32 200", "32 32 208");
    }
    SECTION("a deleted brush takes its comments along, but no key") {
        map.edit([&](Edit& edit) { edit.remove(map.brush_id(1)); });
        const std::size_t start = expected.find("\t/* brush 1");
        expected.erase(start, expected.find("\t; a pipe") - start);
    }
    SECTION("a new entity") {
        map.edit([](Edit& edit) { edit.add(share(make_entity("info_null"))); });
        expected =
            replaced(expected, "// The end", "// entity 3\n{\n\t\"classname\" \"info_null\"\n}\n// The end");
    }
    CHECK(map.saved() == with_line_ends(expected, line_end));
}

TEST_CASE("a new brush goes inside its entity, in the manner of the others") {
    OpenMap map(with_line_ends(untidy(), "\r\n"));
    map.add_box("new");
    CHECK_THAT(map.saved(),
               Contains("// brush 3\r\n\t{\r\n\t\t( ") && Contains("new 0 0 0 1 1\r\n\t}\r\n\t\"after\""));
    CHECK(contents(OpenMap(map.saved()).document) == contents(map.document));
}

TEST_CASE("rewriting spells numbers plainly and keeps comments") {
    CHECK_THAT(OpenMap(untidy()).saved({.rewrite = true}),
               Contains("yard/wall 0 0 0 0.5 0.5 0 0 0 // west") && !Contains("0.50") &&
                   Contains("{grate 0.00001 0.5 0 1 1.5 134217728 4294967295 0\n"));
}

TEST_CASE("what would read back differently is refused") {
    OpenMap map(untidy());
    SECTION("a bare quote") {
        map.change_node(map.named("lamp"), [](Node& lamp) { lamp.set("message", "a \"b\" c"); });
        CHECK_THAT(failure_of(map.try_saving()), Contains("light entity at 32 32 200") && Contains("quote"));
    }
    SECTION("a texture name with a space and a quote") {
        map.change_faces(
            0, [](auto& faces) { change_surface(faces[0], [](Surface& s) { s.texture = Name("a \"b"); }); });
        CHECK_THAT(failure_of(map.try_saving()), Contains("brush from line 9"));
    }
    SECTION("a number that is none") {
        map.change_faces(0,
                         [](auto& faces) { change_surface(faces[0], [](Surface& s) { s.rotation = NAN; }); });
        CHECK_THAT(failure_of(map.try_saving()), Contains("undefined"));
    }
    SECTION("but not a final backslash in the middle of a line") {
        map.change_node(map.named("lamp"), [](Node& lamp) { lamp.set("light", "c:\\"); });
        CHECK(contents(OpenMap(map.saved()).document) == contents(map.document));
    }
}

TEST_CASE("QuArK's mark stays while the points still place the texture") {
    const std::string text = replaced(untidy(), "// west", "//TX1");
    OpenMap map(text);
    move(map, map.brush_id(0), {8, 0, 0});
    CHECK_THAT(map.saved(), Contains("0 0 0 //TX1\n"));

    map = OpenMap(text);
    map.change_faces(0, [](auto& faces) { change_surface(faces[0], [](Surface& s) { s.shift.x = 4; }); });
    CHECK_THAT(map.saved(), !Contains("TX1"));
}

TEST_CASE("converting keeps comments, and corrects mapversion and the format line") {
    const std::string text = "// Format: Standard\n" + one_face("wall 0 0 0 1 1 // west");
    OpenMap map(text);
    convert(map, "hl");
    CHECK(map.saved() == "// Format: Valve\n" + one_face("wall [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1 // west",
                                                         "\"mapversion\" \"220\"\n"));
    map = OpenMap(map.saved());
    convert(map, "quake1");
    CHECK(map.saved() == text);

    map = OpenMap(untidy());
    for (const std::string_view format : {"quake3bp", "quake3valve"}) {
        convert(map, format);
        map.change_node(map.document.world(), [&](Node& world) {
            if (format == "quake3valve")
                world.set("mapversion", "220");
        });
        const OpenMap read(map.saved());
        CHECK(read.document.format() == format);
        CHECK(contents(read.document) == contents(map.document));
        CHECK_THAT(map.saved(), Contains("// west") && Contains("// the gatehouse"));
        map = read;
    }
}

TEST_CASE("what is written in any dialect reads back the same") {
    const std::string name = GENERATE("quake1", "quake2", "quake3", "quake3bp", "wolf", "stvef", "hl",
                                      "quake2valve", "quake3valve");
    const MapFormat format = must(find_map_format(generic_game(), name));
    std::mt19937_64 random(7);
    const auto number = [&] {
        const double whole = static_cast<double>(random() % 8192) - 4096;
        return random() % 2 ? whole : whole / 7 * std::pow(10.0, -static_cast<double>(random() % 20));
    };
    const auto vector = [&] { return Vec3{number(), number(), number()}; };
    const auto pick = [&](std::initializer_list<const char*> texts) {
        return texts.begin()[random() % texts.size()];
    };
    const auto surface = [&](bool of_patch) {
        Surface s{Name(pick(
            {"a/b", "{fence", "*lava", "+0on", "-1", "two words", "//x", ";", "}", "(", "a\"b", "\xFF"}))};
        if (of_patch || (format.has(BW_MAP_FACE_FLAGS) && random() % 4))
            s.flags = FaceFlags{static_cast<std::int32_t>(random()), static_cast<std::uint32_t>(random()),
                                number()};
        if (of_patch)
            return s;
        s.projection = format.projection();
        if (s.projection != Projection::standard)
            std::tie(s.u, s.v) = std::pair(vector(), vector());
        if (s.projection != Projection::matrix)
            std::tie(s.shift, s.scale, s.rotation) = std::tuple(Vec2(vector()), Vec2(vector()), number());
        return s;
    };

    OpenMap map("");
    map.edit([&](Edit& edit) {
        edit.set_format(name);
        for (int i = 0; i < 700; ++i) { // More than the writer formats in one piece.
            Node entity = make_entity("func_" + std::to_string(i));
            entity.pairs.push_back(
                {pick({"a", "", "a b", "{"}), pick({"", "c:\\", "\\\"x\\\"", "// x", "}", "/*", "\xE9"})});
            const Placement placement{i % 8 == 0 ? edit.add(share(entity)) : edit.world()};
            if (format.has(BW_MAP_PATCHES) && i % 10 == 0) {
                Patch patch;
                patch.width = 3 + 2 * (random() % 3);
                patch.height = 3 + 2 * (random() % 3);
                patch.surface = surface(true);
                while (patch.points.size() < std::size_t{patch.width} * patch.height)
                    patch.points.push_back({vector(), vector()});
                edit.add(share(patch), placement);
                continue;
            }
            std::vector<Face> faces(4);
            for (Face& face : faces)
                face = {{vector(), vector(), vector()}, surface(false)};
            edit.add(Brush::make(faces), placement);
        }
    });
    const OpenMap read(map.saved());
    CHECK(read.entity(0).classname() == "worldspawn");
    CHECK((read.entity(0).value("mapversion") == "220") == format.stores(Projection::axes));
    if (format.stores(Projection::axes))
        map.change_node(map.document.world(), [](Node& world) { world.set("mapversion", "220"); });
    CHECK((contents(read.document) == contents(map.document)));
}
