#include "project.hpp"
#include "support/archives.hpp"

using namespace bw;
using namespace bw::test;
using Catch::Contains;
namespace fs = std::filesystem;

namespace {

/// A built map that uses something of every kind, of its own and from the stock game.
struct Release : Project {
    Release() {
        const std::string image = read("base/textures/wall.tga");
        write("base/pak0.pk3",
              make_zip({{"textures/stock.tga", image},
                        {"textures/mine/overridden.tga", image},
                        {"sound/stock.wav", "wav"},
                        {"scripts/stock.shader", "textures/flawed\n{\n{ map textures/never.tga }\n}\n"}}));
        write("base/friend.pk3", make_zip({{"textures/mine/flame2.jpg", "jpg"}}));
        write("base/scripts/mine.shader",
              "textures/mine/fire\n{\nqer_editorimage textures/mine/icon.tga\n"
              "{ animMap 4 textures/mine/flame1.tga textures/mine/flame2.tga }\n{ map $lightmap }\n}\n");
        for (const char* name : {"textures/mine/flame1", "textures/mine/icon", "textures/mine/overridden",
                                 "textures/mine/unused", "levelshots/a", "models/bark", "maps/a/lm_0000"})
            write("base/" + std::string(name) + ".tga", image);
        for (const char* model : {"base/models/tree.obj", "base/models/door.obj"})
            write(model, "usemtl models/bark\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        for (const char* name :
             {"sound/hum.ogg", "music/intro.ogg", "music/loop.ogg", "maps/a.aas", "maps/a.prt"})
            write("base/" + std::string(name), name);
        set_entities("");
        write("base/maps/a.bsp", std::string(5000, 'B'));
    }

    void set_entities(const std::string& more) const {
        std::string text = "{\n\"classname\" \"worldspawn\"\n\"music\" \"music/intro.ogg music/loop.ogg\"\n";
        for (const char* texture : {"wall", "stock", "flawed", "mine/fire", "mine/overridden"})
            text += box_text({Vec3(0), Vec3(64)}, texture);
        text += "}\n";
        for (const char* keys :
             {R"("target_speaker" "noise" "sound\hum.wav")", R"("target_speaker" "noise" "sound/stock.wav")",
              R"("target_speaker" "noise" "*falling1.wav")", R"("misc_model" "model" "models/tree.obj")",
              R"("func_door" "model2" "models/door.obj")"})
            text.append("{\n\"classname\" ").append(keys).append("\n}\n");
        write("base/maps/a.map", text + more);
    }

    BuildRun package(const std::string& archive) const {
        return cli({"package", map(), "-o", file(archive)});
    }
};

const Words expected{"levelshots/a.tga",
                     "maps/a.aas",
                     "maps/a.bsp",
                     "maps/a/lm_0000.tga",
                     "models/bark.tga",
                     "models/door.obj",
                     "music/intro.ogg",
                     "music/loop.ogg",
                     "scripts/mine.shader",
                     "sound/hum.ogg",
                     "textures/mine/flame1.tga",
                     "textures/mine/flame2.jpg",
                     "textures/mine/overridden.tga",
                     "textures/wall.tga"};

} // namespace

TEST_CASE("a package holds what the map needs and the stock game lacks, each with its reason") {
    const Release release;
    const std::string archive = GENERATE("out.pk3", "out.pak");
    const BuildRun run = release.package(archive);
    REQUIRE(run.status == 0);
    std::map<std::string, std::string> reasons;
    Words paths;
    for (const boost::json::value& row : run.json.as_array())
        reasons[paths.emplace_back(row.at("path").as_string())] = row.at("reason").as_string();
    CHECK(paths == expected);
    CHECK(reasons["sound/hum.ogg"] == "noise of target_speaker");
    CHECK(reasons["textures/mine/flame2.jpg"] == "image of the shader textures/mine/fire");

    const TestEditor editor(release.profile());
    for (const std::string& path : expected)
        CHECK(must(editor.game().files().read(release.file(archive) + "/" + path)) ==
              must(editor.game().files().read(path)));
}

TEST_CASE("the same files give the same package, whenever and wherever they were written") {
    const Release first, second;
    fs::last_write_time(second / "base/maps/a.bsp",
                        fs::file_time_type::clock::now() + std::chrono::hours(50));
    REQUIRE(first.package("out.pk3").status == 0);
    TestEditor editor(second.profile());
    editor.open(second.map());
    editor.run("build.package path=" + second.file("out.pk3"));
    CHECK(first.read("out.pk3") == second.read("out.pk3"));
}

TEST_CASE("a missing file fails the package, and nothing is written") {
    const Release release;
    std::string named = GENERATE("maps/a.bsp", "textures/wall", "textures/mine/flame1", "models/door.obj",
                                 "models/bark", "music/loop.ogg");
    REQUIRE((fs::remove(release / ("base/" + named)) || fs::remove(release / ("base/" + named + ".tga"))));
    const BuildRun run = release.package("out.pk3");
    CHECK(run.status == 1);
    CHECK_THAT(run.err, Contains(named) && Contains("missing"));
    CHECK(!fs::exists(release / "out.pk3"));
}

TEST_CASE("a map cannot draw a file from outside the game into its package") {
    const Release release;
    const std::string secret = to_utf8(release.write("private.wav", "private"));
    for (const std::string& value : {secret, std::string("../private.wav")}) {
        release.set_entities("{\n\"classname\" \"target_speaker\"\n\"noise\" \"" + value + "\"\n}\n");
        CHECK(release.package("out.pk3").status == 1);
    }
}

TEST_CASE("an archive that cannot be written is refused") {
    const Release release;
    CHECK_THAT(release.package("out.rar").err, Contains("writes archives with that extension"));
    const std::string long_name = "sound/" + std::string(60, 'x') + ".wav";
    release.write("base/" + long_name, "wav");
    release.set_entities("{\n\"classname\" \"target_speaker\"\n\"noise\" \"" + long_name + "\"\n}\n");
    CHECK_THAT(release.package("out.pak").err, Contains("at most 55 bytes"));
    CHECK(!fs::exists(release / "out.pak"));
}
