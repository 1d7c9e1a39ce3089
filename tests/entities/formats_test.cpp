#include "definitions.hpp"

#include <random>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

constexpr std::string_view sample_def = R"(void lamp_think() {}
/*QUAKED Glowing
{ choice "tint" ( (0, "White") (1, "Red, deep") ); }
*/
/*QUAKED item_lamp(1 .5 0) (-8 -8 0) (8 8 24) START_OFF x "Flickers a lot" unused1 - LOUD
{ base("Glowing"); default("spawnflags", "1"); }
A lamp.
Note: it is hot.
-------- KEYS --------
glow : Brightness (default 200).
"_color" - Default: 1 .5 0. Warm is best.
"target"	what to fire
  when it breaks
-------- SPAWNFLAGS --------
START_OFF : Dark at first.
-------- NOTES --------
warning : not a key
model="models/lamp.md3"*/
/*QUAKED func_gate (0 .5 .8) ? LOCKED
"speed" how fast (100 default)
*/
/*QUAKED misc_model (1 0 0) (-16 -16 -16) (16 16 16)
model : The file.
*/
)";

constexpr std::string_view sample_fgd = R"(// A comment with @PointClass in it
@mapsize(-4096, 4096)
@BaseClass color(255 0 0) = Light [
  targetname(target_source) : "Name"
  spawnflags(flags) = [ 1 : "Start off" : 0  4 : "Flicker" : 1 : "Like a candle" ]
]
@BaseClass color(0 0 255) size(16 16 32) = Boxed [ glow(integer) : "Other" : 1 ]
@PointClass base(Light, Boxed) flags(Angle) halfgridsnap iconsprite("a(.spr") studio("models/lamp.mdl")
  = light : "A \"big\" " + "lamp" : "https://example.org"
[
  glow(Integer) readonly : "Brightness" : 200 : "Longer help"
  folder(string) : : "sound\" // Not an escape.
  empty(string) : "Empty" :
  tint(choices) : "Tint" : -1 = [ -1 : "White" "red" : "Red" ]
  input TurnOn(void) : "An event"
  spawnflags(flags) = [ 2 : "Loud" 1 : "Dark" : 1 ]
]
@SolidClass = func_gate []
@PointClass sprite() = env_sprite [ model(sprite) : "Sprite" : "sprites/glow.spr" ]
)";

constexpr std::string_view sample_ent = R"(<?xml version="1.0"?>
<classes>
<!-- <point name="commented_out"/> -->
<point name="item_lamp" color="1 .5 0" box="-8 -8 0 8 8 24" model="models/lamp.md3">
Light &amp; heat.
-------- KEYS --------
<real key="glow" name="Brightness" value="200">How bright.</real>
<tint key="tint" name="Tint"/>
<flag key="START_OFF" name="Start off" bit="3">Dark at first.</flag>
</point>
<list name="tint"><item name="White" value="0"/><item name="Red" value="1"/></list>
<group name="func_gate" color="0 .5 .8"/>
</classes>
)";

const std::map<std::string, std::string_view> samples{
    {"a.def", sample_def}, {"a.fgd", sample_fgd}, {"a.ent", sample_ent}};

std::string all_text_of(const EntityClasses& classes) {
    std::string text;
    for (const EntityClass& definition : classes.all()) {
        text += definition.name + "|" + definition.description + "|" + definition.model + "\n";
        for (const KeyDefinition& key : definition.keys)
            text +=
                key.key + "|" + key.help + "|" + key.default_value + "|" + options_of(definition, key.key);
    }
    return text;
}

} // namespace

TEST_CASE_METHOD(Definitions, "QUAKED comments give classes, and their prose gives keys") {
    const EntityClasses classes = read("lamp.qc", sample_def);
    CHECK(log.text.empty());
    CHECK(names_of(classes) == "func_gate item_lamp misc_model");
    const EntityClass& lamp = class_of(classes, "ITEM_LAMP");
    CHECK(!lamp.brush);
    CHECK(lamp.color == glm::vec3(1, 0.5, 0));
    CHECK(lamp.box == Bounds{{-8, -8, 0}, {8, 8, 24}});
    CHECK(options_of(lamp) == "1=START_OFF* 4=Flickers a lot 32=LOUD");
    CHECK(key_of(lamp, "spawnflags").options[0].help == "Dark at first.");
    CHECK(options_of(lamp, "tint") == "0=White 1=Red, deep");
    CHECK(key_of(lamp, "glow").default_value == "200");
    CHECK(key_of(lamp, "_color").default_value == "1 .5 0");
    CHECK(key_of(lamp, "target").help == "what to fire\nwhen it breaks");
    CHECK(key_of(lamp, "target").type == KeyType::link_target);
    CHECK(lamp.keys.size() == 5);
    CHECK(lamp.description.starts_with("A lamp.\n"));
    CHECK(model_for(&lamp).path == "models/lamp.md3");
    CHECK(class_of(classes, "func_gate").brush);
    CHECK(key_of(class_of(classes, "func_gate"), "speed").default_value == "100");
    CHECK(model_for(classes.find("misc_model"), {{"model", "a\\b.md3"}}) == ModelChoice{"a/b.md3"});
}

TEST_CASE_METHOD(Definitions, "an FGD class inherits from its bases, and the nearer definition wins") {
    const EntityClasses classes = read("a.fgd", sample_fgd);
    CHECK(log.text.empty());
    CHECK(names_of(classes) == "env_sprite func_gate light");
    const EntityClass& light = class_of(classes, "light");
    CHECK(light.description == "A \"big\" lamp");
    CHECK(light.color == glm::vec3(1, 0, 0));
    CHECK(light.box == Bounds{{-8, -8, -16}, {8, 8, 16}});
    CHECK(options_of(light) == "1=Dark* 2=Loud 4=Flicker*");
    CHECK(options_of(light, "tint") == "-1=White red=Red");
    CHECK(key_of(light, "targetname").type == KeyType::link_name);
    CHECK(key_of(light, "glow").default_value == "200");
    CHECK(key_of(light, "glow").read_only);
    CHECK(key_of(light, "folder").default_value == "sound\\");
    CHECK(key_of(light, "empty").default_value.empty());
    CHECK(!light.find_key("TurnOn"));
    CHECK(model_for(&light, {{"skin", "2"}}) == ModelChoice{"models/lamp.mdl", 2});
    CHECK(model_for(classes.find("env_sprite")).path == "sprites/glow.spr");
    CHECK(model_for(classes.find("env_sprite"), {{"model", "b.spr"}}).path == "b.spr");
}

TEST_CASE_METHOD(Definitions, "an ENT file gives typed keys, lists and flags by index") {
    const EntityClasses classes = read("a.ent", sample_ent);
    CHECK(log.text.empty());
    CHECK(names_of(classes) == "func_gate item_lamp");
    const EntityClass& lamp = class_of(classes, "item_lamp");
    CHECK(lamp.description == "Light & heat.");
    CHECK(lamp.box == Bounds{{-8, -8, 0}, {8, 8, 24}});
    CHECK(key_of(lamp, "glow").type == KeyType::number);
    CHECK(key_of(lamp, "glow").help == "How bright.");
    CHECK(options_of(lamp, "tint") == "0=White 1=Red");
    CHECK(options_of(lamp) == "8=Start off");
    CHECK(model_for(&lamp).path == "models/lamp.md3");
    CHECK(class_of(classes, "func_gate").brush);
}

TEST_CASE_METHOD(Definitions, "a bad class costs that class, with file, line and cause") {
    const auto check = [&](const std::string& file, const std::string& text, const char* cause) {
        INFO(text);
        CHECK(names_of(read(file, text)) == "a c");
        CHECK_THAT(log.text, Contains(file + ":2") && Contains(cause));
    };
    for (const auto& [bad, cause] : std::map<std::string, const char*>{
             {"b (1 red 0) ? */", "colour"}, {"b (1 0 0) (1 2 3) (4) */", "box"}, {"(1 0 0) ? */", "name"}})
        check("x.def", "/*QUAKED a (0 0 0) ? */\n/*QUAKED " + bad + "\n/*QUAKED c (0 0 0) ? */", cause);
    for (const auto& [bad, cause] :
         std::map<std::string, const char*>{{"size(1 2) = b []", "\"b\" is left out"},
                                            {"= b : \"open []", "quote is never closed"},
                                            {"base(a = b []", "never closed"},
                                            {"= b [ speed : \"Speed\" ]", "type of the key 'speed'"},
                                            {"= b [ f(flags) = [ one : \"One\" ] ]", "value of its bit"}})
        check("x.fgd", "@SolidClass = a []\n@PointClass " + bad + "\n  @SolidClass = c : \"C\" []", cause);
    for (const auto& [bad, cause] :
         std::map<std::string, const char*>{{"<point name='b'><real key='k'></point>", "XML"},
                                            {"<point name='b' box='1'/>", "six numbers"},
                                            {"<point name='b'><flag key='F' bit='32'/></point>", "0 to 31"}})
        check("x.ent", "<classes><group name='a'/>\n" + bad + "\n<group name='c'/></classes>", cause);
}

TEST_CASE_METHOD(Definitions, "a QUAKED comment that is left open ends at the next one") {
    CHECK(names_of(read("x.def", "/*QUAKED a (0 0 0) ?\n/*QUAKED b (0 0 0) ? */\n/*QUAKED c (0 0 0) ?")) ==
          "a b");
    CHECK_THAT(log.text, Contains("x.def:1: warning") && Contains("x.def:3: error: The file ends"));
}

TEST_CASE_METHOD(Definitions, "line ends, byte-order marks and file names do not change the result") {
    for (const auto& [name, text] : samples) {
        const std::string clean = all_text_of(read(name, text));
        std::string windows = "\xEF\xBB\xBF", wide = "\xFF\xFE";
        for (const char c : text) {
            windows += c == '\n' ? "\r\n" : std::string(1, c);
            wide += {c, '\0'};
        }
        CHECK(all_text_of(read(name, windows)) == clean);
        CHECK(all_text_of(read("renamed.txt", text)) == clean);
        CHECK_THAT(failure_of(try_read(folder.write(name, wide))), Contains(name) && Contains("UTF-16"));
    }
    CHECK_THAT(failure_of(try_read(folder.write("dump.ent", "{\n\"classname\" \"worldspawn\"\n}"))),
               Contains("no entity definitions"));
}

TEST_CASE_METHOD(Definitions, "a cut-off file keeps the classes before the cut") {
    for (const auto& [name, text] : samples) {
        const std::size_t gate_end = text.find(name == "a.def" ? "*/" : "\n", text.find("func_gate")) + 2;
        for (std::size_t size = 0; size < text.size(); ++size) {
            const Result<EntityClasses> classes = try_read(folder.write(name, text.substr(0, size)));
            INFO(name << " cut at " << size);
            if (size >= gate_end)
                REQUIRE((classes && classes->find("func_gate")));
        }
    }
}

TEST_CASE_METHOD(Definitions, "a damaged file gives sound classes") {
    std::mt19937 random(11);
    constexpr std::string_view damage("()[]{}<>\"@=:,/*+\\\n 9x\0\xFF", 23);
    for (const auto& [name, original] : samples) {
        for (int round = 0; round < 400; ++round) {
            std::string text(original);
            for (int edit = 0; edit < 4; ++edit)
                text.replace(random() % text.size(), random() % 3, random() % 2,
                             damage[random() % damage.size()]);
            const Result<EntityClasses> classes = try_read(folder.write(name, text));
            if (!classes)
                continue;
            for (const EntityClass& definition : classes->all()) {
                INFO(text);
                REQUIRE((!definition.name.empty() && !definition.box.empty()));
                REQUIRE(classes->find(definition.name) == &definition);
                REQUIRE(model_for(&definition, {{"model", "m"}}).skin >= 0);
            }
        }
    }
}

TEST_CASE_METHOD(Definitions, "every definition file of the corpus has the expected classes") {
    NEEDS_SHARED();
    for (const auto& row : read_table(shared_path("corpus/entities/expected.tsv"))) {
        const EntityClasses classes = read(shared_path("corpus/entities/" + row.at("file")));
        INFO(row.at("file") << "\n" << log.text);
        const auto brushes = std::count_if(classes.all().begin(), classes.all().end(),
                                           [](const EntityClass& definition) { return definition.brush; });
        CHECK(std::to_string(brushes) == row.at("brush_classes"));
        CHECK(std::to_string(std::ssize(classes.all()) - brushes) == row.at("point_classes"));
        CHECK_THAT(log.text, !Contains("error:") && !Contains("model expression"));
    }
}

TEST_CASE_METHOD(Definitions, "the reported FGD and DEF cases give their stated results") {
    NEEDS_SHARED();
    const EntityClasses fgd = read(shared_path("cases/reported/mixed-case-and-joined-strings.fgd"));
    CHECK(names_of(fgd) == "func_shutter item_lantern");
    const EntityClass &lantern = class_of(fgd, "item_lantern"), &shutter = class_of(fgd, "func_shutter");
    CHECK(lantern.description == "A lantern that can be carried.");
    CHECK(lantern.box == Bounds{{-8, -8, 0}, {8, 8, 24}});
    CHECK(round(lantern.color * 255.0F) == glm::vec3(255, 128, 0));
    CHECK(options_of(lantern) == "1=Starts lit* 4=Hangs 65536=Never runs out");
    CHECK(key_of(lantern, "fuel").default_value == "30");
    CHECK(key_of(lantern, "fuel").help == "Seconds of light.");
    CHECK(key_of(shutter, "speed").default_value == "75");
    CHECK((shutter.brush && shutter.find_key("targetname") && lantern.find_key("targetname")));

    const EntityClasses def = read(shared_path("cases/reported/dash-as-unused-flag.def"));
    CHECK(names_of(def) == "func_hatch item_flask");
    CHECK(class_of(def, "item_flask").box == Bounds{{-12, -12, -4}, {12, 12, 20}});
    CHECK(options_of(class_of(def, "item_flask")) == "1=FLOATING 2=TURNS 8=RETURNS 64=QUIET");
    CHECK(options_of(class_of(def, "func_hatch")) == "2=STARTS_OPEN 8=HEAVY");
    CHECK(class_of(def, "func_hatch").brush);
}
