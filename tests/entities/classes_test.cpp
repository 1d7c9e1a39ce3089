#include "definitions.hpp"

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

/// A game whose data is `folder`/game, and whose profile lies away from the shipped ones.
std::shared_ptr<Game> game_with(const TempFolder& folder, const std::string& uses, Log& log) {
    const Path profile = folder.write("mine.xgc", R"(<game version="1"><data-path>game</data-path>
        <use interface="filesystem module" version="stdio"/>)" +
                                                      uses + "</game>");
    Profile read = must(read_profile(profile, log));
    for (const ModuleUse& use :
         must(find_profile("sandbox", find_installation().config_folders, log)).modules) {
        if (use.interface_name == "map module" || use.interface_name == "shader module")
            read.modules.push_back(use);
    }
    return must(Game::load(installed_modules(), std::move(read), log));
}

auto classes_with(const TempFolder& folder, const std::string& uses, Log& log) {
    return game_with(folder, uses, log)->entity_classes();
}

std::string use(const std::string& version, const std::string& setting = "x", const std::string& value = "") {
    return "<use interface='entity module' version='" + version + "'><set name='" + setting + "' value='" +
           value + "'/></use>";
}

ModelChoice evaluated(const std::string& expression, const std::map<std::string, std::string>& keys = {}) {
    const EntityClass definition{.model = expression};
    return model_for(&definition, keys);
}

} // namespace

TEST_CASE_METHOD(Definitions, "includes start at the including file, ignore case, and may form a circle") {
    folder.write("sub/Common.fgd", "@include \"..\\main.fgd\"\n@include \"gone.fgd\"\n"
                                   "@PointClass = lamp : \"Old\" [ glow(integer) ]");
    const EntityClasses classes = read(
        "main.fgd", "@include \"sub/common.FGD\"\n@PointClass base(lamp) = lamp : \"New\" [ hum(sound) ]");
    CHECK(names_of(classes) == "lamp");
    CHECK(class_of(classes, "lamp").description == "New");
    CHECK(class_of(classes, "lamp").keys.size() == 2);
    CHECK_THAT(log.text, Contains("Common.fgd:2") && Contains("\"gone.fgd\" cannot be included"));
    CHECK(classes.files().size() == 3);
}

TEST_CASE_METHOD(Definitions, "missing, circular and endless bases are reported, and the class stays") {
    const EntityClasses classes = read("a.fgd", "@BaseClass base(B) = A [ a(string) ]\n"
                                                "@BaseClass base(A) = B [ b(string) ]\n"
                                                "@PointClass base(A, Gone) = thing []");
    CHECK(class_of(classes, "thing").keys.size() == 2);
    CHECK_THAT(log.text,
               Contains("a.fgd:2") && Contains("each other") && Contains("a.fgd:3") && Contains("Gone"));

    std::string chain = "@PointClass base(b0) = thing []\n";
    for (int i = 0; i < 5000; ++i)
        chain += "@BaseClass base(b" + std::to_string(i + 1) + ") = b" + std::to_string(i) + " []\n";
    CHECK(names_of(read("chain.fgd", chain)) == "thing");
    CHECK_THAT(log.text, Contains("more than 64 deep"));
}

TEST_CASE("a model expression chooses by the entity's keys") {
    const std::string cases =
        R"({{ spawnflags & 2 -> ":big.mdl", style == "red" && !dead -> "red.mdl", 'a.mdl' }})";
    CHECK(evaluated(cases).path == "a.mdl");
    CHECK(evaluated(cases, {{"spawnflags", "7"}}).path == "big.mdl");
    CHECK(evaluated(cases, {{"style", "red"}, {"dead", "0"}}).path == "red.mdl");
    CHECK(
        evaluated(R"({ "path": "m" + n + ".mdl", skin: 1 + 2 * (4 - 1), "frame": f, "scale": [1, 2, 0.5] })",
                  {{"n", "3"}, {"f", "12"}}) == ModelChoice{"m3.mdl", 7, 12, {1, 2, 0.5}});
    CHECK(evaluated(R"({{ n >= 10 -> { "path": "ten", "frame": 1 << 3 }}})", {{"n", "10.0"}}) ==
          ModelChoice{"ten", 0, 8});

    const std::string short_form = R"("a.mdl" 1 2, "b.mdl" style = 3)";
    CHECK(evaluated(short_form) == ModelChoice{"a.mdl", 1, 2});
    CHECK(evaluated(short_form, {{"style", "3"}}).path == "b.mdl");
}

TEST_CASE("the model key serves when the class chooses none, unless it names a brush model") {
    CHECK(evaluated(R"({{ lit -> "a.mdl" }})", {{"model", "own.mdl"}}).path == "own.mdl");
    CHECK(model_for(nullptr, {{"model", "own.mdl"}}).path == "own.mdl");
    CHECK(!model_of(nullptr, [](std::string_view) { return "*3"; }));
    CHECK(!model_of(nullptr, [](std::string_view) { return ""; }));
}

TEST_CASE_METHOD(Definitions, "a bad model expression costs only the model") {
    for (const std::string& expression : {std::string("{ \"path\" 1 }"), std::string(100000, '[')}) {
        const EntityClasses classes = read("a.fgd", "\n@PointClass model(" + expression + ") = thing []");
        CHECK(class_of(classes, "thing").model.empty());
        CHECK_THAT(log.text, Contains("a.fgd:2") && Contains("model expression"));
    }
}

TEST_CASE("each entity module reads its usual files, or those that the profile names") {
    const TempFolder folder;
    TestLog log;
    folder.write("game/scripts/A.DEF", "/*QUAKED from_def (0 0 0) ? */");
    folder.write("game/scripts/old/b.def", "/*QUAKED too_deep (0 0 0) ? */");
    folder.write("game/scripts/c.ent", "<classes><group name='from_ent'/></classes>");
    folder.write("game/scripts/dump.ent", "{ \"classname\" \"worldspawn\" }");
    folder.write("game/mod.fgd", "@include \"lib/base.fgd\"");
    folder.write("game/lib/base.fgd", "@SolidClass = from_fgd []");
    folder.write("source/doors.c", "/*QUAKED from_source (0 0 0) ? */");
    CHECK(names_of(*classes_with(folder, use("def") + use("fgd") + use("ent"), log)) ==
          "from_def from_ent from_fgd");
    CHECK_THAT(log.text, !Contains("dump.ent"));

    const std::string files = to_utf8(folder / "source/*.c") + "; scripts\\old\\b.def; gone.def";
    CHECK(names_of(*classes_with(folder, use("def", "files", files), log)) == "from_source too_deep");
    CHECK_THAT(log.text, Contains("gone.def"));
}

TEST_CASE("a mod's new file is noticed, and wins over the file that it includes") {
    const TempFolder folder;
    TestLog log;
    folder.write("game/base.fgd", "@PointClass = lamp : \"Old\" [] @PointClass = torch []");
    const auto game = game_with(folder, use("fgd"), log);
    CHECK(class_of(*game->entity_classes(), "lamp").description == "Old");

    folder.write("game/mod.fgd", "@include \"base.fgd\" @PointClass = lamp : \"New\" []");
    CHECK(game->reload_changed());
    CHECK(names_of(*game->entity_classes()) == "lamp torch");
    CHECK(class_of(*game->entity_classes(), "lamp").description == "New");
}

TEST_CASE("the fallback supplies only what the game does not define") {
    const TempFolder folder;
    TestLog log;
    folder.write("game/scripts/a.def", "/*QUAKED light (0 0 0) (0 0 0) (1 1 1)\nThe game's own. */");
    const auto classes =
        classes_with(folder, use("def", "fallback", "entities/quake3.fgd") + use("fgd"), log);
    CHECK(class_of(*classes, "light").description == "The game's own.");
    CHECK(class_of(*classes, "func_door").find_key("targetname"));

    classes_with(folder, use("fgd", "fallback", "entities/gone.fgd"), log);
    CHECK_THAT(log.text, Contains("\"entities/gone.fgd\" are not installed"));
}

TEST_CASE("every shipped game has its basic classes, with no complaint") {
    const TempFolder empty;
    for (const std::string profile : {"sandbox", "quake", "librequake", "quake2", "quake3", "teamarena",
                                      "openarena", "halflife", "cstrike", "wolf", "stvef"}) {
        INFO(profile);
        TestLog log;
        const auto game =
            profile == "sandbox" ? load_game(profile, log) : load_game_at(profile, empty.path(), log);
        log.text.clear();
        const auto classes = game->entity_classes();
        CHECK(log.text == "");
        CHECK(class_of(*classes, "worldspawn").brush);
        CHECK(class_of(*classes, "info_player_start").box.size().z >= 56);
        CHECK(!class_of(*classes, "light").description.empty());
        CHECK(key_of(class_of(*classes, "func_door"), "targetname").type == KeyType::link_name);
        CHECK(key_of(class_of(*classes, "trigger_multiple"), "target").type == KeyType::link_target);
    }
}

TEST_CASE("Nexuiz's own definitions load") {
    NEEDS_NEXUIZ();
    TestLog log;
    const auto game = load_game("nexuiz", log);
    log.text.clear();
    const auto classes = game->entity_classes();
    CHECK(log.text == "");
    CHECK(classes->all().size() > 100);
    CHECK(class_of(*classes, "func_door").find_key("speed"));
    CHECK(!model_for(&class_of(*classes, "weapon_nex")).path.empty());
}
