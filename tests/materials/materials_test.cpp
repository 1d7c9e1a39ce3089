#include "base/parallel.hpp"
#include "game_folder.hpp"

#include <bw/kit/text.hpp>

using namespace bw;
using namespace bw::test;
using Catch::Contains;
using Names = std::vector<std::string>;

namespace {

Names scripted_names(const GameFolder& game) {
    Names names;
    for (const Material& material : game.materials().list())
        if (material.scripted)
            names.push_back(material.name);
    return names;
}

/// The material of a Quake 3 script with this body.
Material scripted(const std::string& body) {
    return GameFolder("quake3", {{"scripts/a.shader", "textures/a\n{\n" + body + "\n}\n"}}).face("a");
}

const std::string hatch_script = "// A comment with a {\n"
                                 "textures/Yard/Hatch /* and\nanother } */\n"
                                 "{ SurfaceParm MetalSteps\n"
                                 "  dp_unknown 1 2 3\n"
                                 "  { map $lightmap }\n"
                                 "  { animMap 4 \"textures/yard/one.tga\" textures/yard/two.tga\n"
                                 "    blendFunc filter } }\n";

} // namespace

TEST_CASE("a script reads the same however it was saved") {
    const std::string line_end = GENERATE("\n", "\r\n", "\r");
    std::string text = "\xEF\xBB\xBF";
    for (const char c : hatch_script)
        text += c == '\n' ? line_end : std::string(1, c);
    const GameFolder game("quake3", {{"Scripts/Yard.SHADER", text + "\x1A"},
                                     {"scripts/old/unread.shader", "textures/unread { }"},
                                     {"textures/yard/one.tga", tga_file(4, 2)}});
    CHECK(scripted_names(game) == Names{"textures/Yard/Hatch"});
    for (const char* spelling : {"yard/hatch", "YARD\\HATCH", "Textures/yard/hatch", "yard/hatch.tga"}) {
        const Material hatch = game.face(spelling);
        CHECK(hatch.face_name == "Yard/Hatch");
        CHECK(iequals(hatch.script_file, "scripts/yard.shader"));
        CHECK(hatch.script_line == 2);
        CHECK(hatch.surface_parameters == Names{"metalsteps"});
        CHECK(hatch.stage_maps == Names{"$lightmap", "textures/yard/one.tga"});
        CHECK(hatch.used_images == Names{"textures/yard/one.tga", "textures/yard/two.tga"});
        CHECK(game.materials().size_for_face(spelling) == ImageSize{4, 2});
    }
    CHECK(game.log.text.empty());
}

TEST_CASE("a bad shader costs only itself, and is reported with file and line") {
    const std::string bad =
        GENERATE("textures/bad\n{\n{\nmap x\n}\n", "textures/bad\n{\n{\nmap x}\n}\n",
                 "textures/bad\ncull none\n{\nmap x\n}\n}\n", "textures/bad{\n}\n", "}\n");
    const std::string last = GENERATE("textures/last\n{\n}\n", "textures/last\n{\n{\nmap x\n}\n}\n");
    const GameFolder game("quake3", {{"scripts/a.shader", "textures/first { }\n" + bad + last}});
    CHECK(scripted_names(game) == Names{"textures/first", "textures/last"});
    CHECK_THAT(game.log.text, Catch::StartsWith("scripts/a.shader:2"));
    CHECK(std::count(game.log.text.begin(), game.log.text.end(), '\n') == 1);
}

TEST_CASE("a cut-off or UTF-16 script costs no other file") {
    Files files{{"scripts/good.shader", "textures/good { }"},
                {"scripts/wide.shader", bytes_of({0xFF, 0xFE, 'a', 0})}};
    for (std::size_t size = 0; size < hatch_script.size() - 1; ++size)
        files["scripts/" + std::to_string(size) + ".shader"] = hatch_script.substr(0, size);
    const GameFolder game("quake3", files);
    CHECK(scripted_names(game) == Names{"textures/good"});
    CHECK_THAT(game.log.text, Contains("scripts/100.shader:2") && Contains("UTF-16"));
}

TEST_CASE("the first duplicate in a file wins, and the setting chooses the file") {
    const Files files{{"scripts/a.shader", "textures/x { }\nTEXTURES/X { }"},
                      {"scripts/b.shader", "textures/x { }\ntextures\\x { }"}};
    for (const std::string choice : {"first", "last"}) {
        const GameFolder game("quake3", files, {{"quake3", "duplicates", choice}});
        const Names order = game.game->files().list("scripts/");
        CHECK(game.face("x").script_file == (choice == "first" ? order.front() : order.back()));
        CHECK(game.face("x").script_line == 1);
        CHECK(scripted_names(game).size() == 1);
    }
}

TEST_CASE("a script is shown by the best image that exists") {
    Files files{{"scripts/a.shader",
                 "textures/name {\n q3map_lightimage light.tga\n qer_editorimage editor.tga\n"
                 "{ map shine.tga\n tcGen environment }\n { map $lightmap }\n { clampmap stage.tga } }"}};
    CHECK(!GameFolder("quake3", files).face("name").missing());
    for (const char* better : {"shine.tga", "stage.jpg", "light.tga", "textures/name.png", "editor.jpg"}) {
        files[better] = "";
        CHECK(GameFolder("quake3", files).face("name").image == better);
    }
}

TEST_CASE("a script's stages and keys say how it is drawn") {
    CHECK(scripted("{ map a\n blendFunc GL_ONE GL_ONE }").blend == Blend::add);
    CHECK(scripted("{ map a\n blendFunc blend }\n{ map $lightmap\n blendFunc filter }").blend ==
          Blend::alpha);
    CHECK(scripted("{ map a\n blendFunc GL_ZERO GL_SRC_COLOR }").blend == Blend::multiply);
    CHECK(scripted("{ map a\n blendFunc GL_ONE GL_ZERO }").blend == Blend::opaque);
    CHECK(scripted("{ map $lightmap }\n{ map a\n blendFunc filter }").blend == Blend::opaque);
    CHECK(scripted("{ map a\n alphaFunc GE128 }").alpha_test == 0.5F);
    CHECK(!scripted("{ map b }\n{ map a\n alphaFunc GE128 }").alpha_test);
    CHECK(scripted("qer_alphafunc gequal 0.25").alpha_test == 0.25F);
    CHECK(scripted("cull disable").two_sided);
    CHECK(!scripted("cull back").two_sided);

    const Material water = scripted("qer_trans .5\nsurfaceparm water");
    CHECK((water.liquid && water.nonsolid && water.blend == Blend::alpha && water.opacity == 0.5F));
    const Material caulk = scripted("surfaceparm nodraw");
    CHECK((caulk.nodraw && !caulk.nonsolid));
}

TEST_CASE("a sky finds the sides of its box") {
    const Material sky =
        GameFolder("quake3", {{"scripts/a.shader", "textures/sky { skyparms env/dusk 512 - }"},
                              {"env/dusk_rt.jpg", ""},
                              {"env/dusk_up.tga", ""}})
            .face("sky");
    CHECK(sky.sky);
    CHECK(sky.sky_box == std::array<std::string, 6>{"env/dusk_rt.jpg", "", "", "", "env/dusk_up.tga", ""});
    CHECK(sky.image == "env/dusk_rt.jpg");
}

TEST_CASE("the list holds scripts and face images once each, and models can name any image") {
    const GameFolder game("quake3", {{"scripts/a.shader", "textures/b { }\nmodels/gun { }"},
                                     {"textures/b.tga", ""},
                                     {"textures/A.tga", ""},
                                     {"textures/A.jpg", ""},
                                     {"textures/notes.txt", ""},
                                     {"models/skin.tga", ""},
                                     {"models/skin.jpg", ""}});
    Names listed;
    for (const Material& material : game.materials().list())
        listed.push_back(material.name + "=" + material.face_name);
    CHECK(listed == Names{"models/gun=", "textures/A=A", "textures/b=b"});
    CHECK(game.materials().named("Models\\Gun.tga").scripted);
    CHECK(game.materials().named("models/skin.jpg").name == "models/skin");
    CHECK(game.materials().named("models/skin.jpg").image == "models/skin.jpg");
    CHECK(game.face("nothing").missing());
    CHECK(!game.materials().size_for_face("nothing"));
    CHECK_THAT(failure_of(game.materials().image(game.face("nothing"))), Contains("textures/nothing"));
}

TEST_CASE("with no image module, every image is missing") {
    GameFolder folder("quake3", {{"textures/a.tga", tga_file()}});
    Profile profile = folder.game->profile();
    std::erase_if(profile.modules,
                  [](const ModuleUse& use) { return use.interface_name == BW_IMAGE_INTERFACE; });
    const auto game = must(Game::load(installed_modules(), profile, folder.log));
    CHECK(game->materials().for_face("a").missing());
    CHECK(game->materials().list().empty());
}

TEST_CASE("Quake's names mark liquids, sky, masks and tools") {
    const GameFolder game("quake", {{"textures/#water1.tga", tga_file()}});
    CHECK(game.face("*water1").image == "textures/#water1.tga");
    CHECK((game.face("*04mwat").liquid && game.face("*04mwat").opacity < 1));
    CHECK(game.face("*LAVA1").surface_parameters == Names{"lava"});
    CHECK(game.face("*slime0").surface_parameters == Names{"slime"});
    CHECK((game.face("*waterskip").liquid && game.face("*waterskip").nodraw));
    CHECK(game.face("sky4").sky);
    CHECK(game.face("{vine").alpha_test);
    CHECK((game.face("CLIP").nodraw && game.face("CLIP").nonsolid));
    CHECK((game.face("skip").nodraw && !game.face("skip").nonsolid));
    for (const char* plain : {"clipboard", "+0button", "!pool", "null"})
        CHECK(game.face(plain).surface_parameters.empty());
    CHECK(game.materials().surface_flags().empty());
}

TEST_CASE("Half-Life's names mark liquids, sky, masks and tools") {
    const GameFolder game("halflife", {});
    CHECK(game.face("!pool").liquid);
    CHECK(game.face("SKY").sky);
    CHECK(game.face("{ladder").alpha_test);
    CHECK(game.face("AAATRIGGER").surface_parameters == Names{"trigger"});
    for (const char* tool : {"clip", "origin", "NULL", "bevel", "hint", "skip"})
        CHECK(game.face(tool).nodraw);
    CHECK(!game.face("null").nonsolid);
    CHECK(game.face("-0brick").surface_parameters.empty());
}

TEST_CASE("a Quake 2 face has its WAL's flags unless it has its own") {
    const SurfaceBits clear_water{.contents = 0x20, .flags = 0x10, .value = 120};
    const GameFolder game("quake2", {{"textures/e1/pool.wal", wal_file(clear_water)},
                                     {"textures/e1/night.wal", wal_file({.flags = 0x84})}});
    const Material pool = game.face("e1/pool");
    CHECK(pool.defaults == clear_water);
    CHECK((pool.liquid && pool.blend == Blend::alpha && pool.opacity == 0.33F));
    CHECK(game.materials().with_face_flags(pool, 0).opacity == 0.33F);
    CHECK(game.materials().with_face_flags(pool, 0x20).opacity == 0.66F);
    CHECK(game.materials().with_face_flags(pool, 0x20).liquid);
    const Material solid = game.materials().with_face_flags(pool, 0x1, 0x1);
    CHECK((!solid.liquid && solid.blend == Blend::opaque && solid.image == pool.image));
    CHECK((game.face("e1/night").sky && !game.face("e1/night").nodraw));
    CHECK(game.face("e1/trigger").nodraw);

    const std::vector<SurfaceFlag> flags = game.materials().surface_flags();
    CHECK(std::count_if(flags.begin(), flags.end(), [](const SurfaceFlag& flag) {
              return flag.name == "detail" && flag.bit == 0x8000000 && flag.contents;
          }) == 1);
}

TEST_CASE("a replacement image is shown at the original's scale") {
    GameFolder folder("quake2",
                      {{"textures/a.wal", wal_file({.flags = 0x4})}, {"textures/a.tga", tga_file(64, 64)}});
    Profile profile = folder.game->profile();
    std::stable_partition(profile.modules.begin(), profile.modules.end(),
                          [](const ModuleUse& use) { return use.version == "tga"; });
    const auto game = must(Game::load(installed_modules(), profile, folder.log));
    CHECK(game->materials().for_face("a").image == "textures/a.tga");
    CHECK(game->materials().for_face("a").sky);
    CHECK(game->materials().size_for_face("a") == ImageSize{16, 16});
}

TEST_CASE("changed images, scripts and palettes are noticed") {
    const GameFolder game("generic", {{"textures/a.tga", tga_file(2, 2)}}, {{"miptex", "palette", "my.pal"}});
    const auto change = [&](std::string_view path, std::string_view bytes) {
        game.folder.write(path, bytes);
        return game.game->reload_changed();
    };
    CHECK(game.materials().size_for_face("a") == ImageSize{2, 2});
    CHECK(!game.materials().size_for_face("b"));
    CHECK(!change("readme.txt", "hello"));
    CHECK(change("textures/a.tga", tga_file(4, 4)));
    CHECK(game.materials().size_for_face("a") == ImageSize{4, 4});
    CHECK(change("scripts/new.shader", "textures/b { qer_editorimage textures/a }"));
    CHECK(game.materials().size_for_face("b") == ImageSize{4, 4});
    CHECK(change("my.pal", palette_file()));

    std::filesystem::remove(game.folder / "scripts/new.shader");
    CHECK(game.game->reload_changed());
    CHECK(game.face("b").missing());
}

TEST_CASE("sizes can be asked for from many threads while they are being forgotten") {
    Files files{{"scripts/a.shader", "textures/x { }"}, {"scripts/b.shader", "textures/y { }"}};
    for (int width = 1; width <= 8; ++width)
        files["textures/" + std::to_string(width) + ".tga"] = tga_file(width);
    const GameFolder game("quake3", files);
    Materials materials(game.game->source());
    std::atomic<int> wrong = 0;
    parallel_for(4000, 1, [&](std::size_t index, std::size_t) {
        if (index % 200 == 0)
            materials.forget_all();
        const auto width = static_cast<std::uint32_t>(1 + index % 8);
        wrong += materials.size_for_face(std::to_string(width)) != ImageSize{width, 1};
    });
    CHECK(wrong == 0);
}
