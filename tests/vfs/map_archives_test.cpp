#include "vfs/mounted.hpp"

#include <bw/kit/text.hpp>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

static std::string wad_of(const std::string& brick) {
    return make_wad({{"BRICK", brick}});
}

TEST_CASE("a WAD's lumps are named by their type") {
    const int version = GENERATE(2, 3);
    const TempFolder folder;
    folder.write(
        "a.wad",
        make_wad(
            {{"*water", "w"}, {"PAL", std::string(768, 'p'), 0x40}, {"face", "f", 0x42}, {"font", "t", 0x46}},
            version));
    CHECK(Mounted("halflife", {folder.path()})->list() ==
          Names{"gfx/face.lmp", "gfx/palette.lmp", "lumps/font", "textures/*water.mip"});
    CHECK(Mounted("quake", {folder.path()})->list() == Names{"a.wad"});
}

TEST_CASE("a map's WAD is found however its path has gone stale") {
    const TempFolder folder;
    folder.write("elsewhere/exact.wad", wad_of("exact"));
    folder.write("work/src/maps/beside.wad", wad_of("beside"));
    folder.write("work/src/new/trim.wad", wad_of("sibling"));
    folder.write("work/wads/above.wad", wad_of("long tail"));
    folder.write("work/src/maps/above.wad", wad_of("short tail"));
    folder.write("id1/pak0.pak", make_pak({{"gfx/base.wad", wad_of("packed")}}));
    folder.write("id1/collection/deep.wad", wad_of("by name"));
    const Mounted game("quake", {folder / "id1"});
    const auto brick = [&](const std::string& key) {
        CHECK(game->mount_for_map(key, to_utf8(folder / "work/src/maps")));
        return game.read("textures/brick.mip");
    };
    CHECK(brick(to_utf8(folder / "elsewhere/exact.wad")) == "exact");
    CHECK(brick(" BESIDE.WAD ;") == "beside");
    CHECK(brick("..\\new\\trim.wad") == "sibling");
    CHECK(brick("C:\\Quake\\Wads\\above.wad") == "long tail");
    CHECK(brick("\\Program Files\\quake\\id1\\gfx\\base.wad") == "packed");
    CHECK(brick("/home/gone/deep.wad") == "by name");
    CHECK(game.log.text.empty());
    CHECK_FALSE(game->mount_for_map("deep.wad", to_utf8(folder.path())));
    CHECK(game->mount_for_map("", to_utf8(folder.path())));
    CHECK_FALSE(game->exists("textures/brick.mip"));
}

TEST_CASE("the profile decides which of a map's WADs wins, and each missing one is reported once") {
    const TempFolder folder;
    folder.write("a.wad", wad_of("a"));
    folder.write("b.wad", wad_of("b"));
    folder.write("valve/z.wad", wad_of("z"));
    const Mounted generic("generic", {}), halflife("halflife", {folder / "valve"});
    for (const Mounted* game : {&generic, &halflife}) {
        (*game)->mount_for_map("a.wad;gone.wad;b.wad;lost.wad", to_utf8(folder.path()));
        CHECK((*game)->refresh().empty());
        CHECK(split(game->log.text, "\n").size() == 2);
        CHECK_THAT(game->log.text, Contains("gone.wad") && Contains("lost.wad"));
    }
    CHECK(generic.sources("textures/brick.mip") == Names{"b.wad", "a.wad"});
    CHECK(halflife.sources("textures/brick.mip") == Names{"a.wad", "b.wad", "z.wad"});

    folder.write("lost.wad", wad_of("found"));
    CHECK(generic->refresh() == Names{"textures/BRICK.mip"});
    CHECK(generic.read("textures/brick.mip") == "found");
}

TEST_CASE("the game's palette beats one near the map, which beats one in a WAD") {
    const TempFolder folder;
    folder.write("mod/maps/a.wad", make_wad({{"palette", std::string(768, 'w'), 0x40}}));
    const Mounted game("quake", {folder / "id1"});
    game->mount_for_map("a.wad", to_utf8(folder / "mod/maps"));
    CHECK(game.sources("gfx/palette.lmp") == Names{"a.wad"});
    folder.write("mod/gfx/palette.lmp", "near");
    folder.write("mod/gfx/other.lmp", "");
    CHECK(game->refresh() == Names{"gfx/palette.lmp"});
    CHECK(game.read("gfx/palette.lmp") == "near");
    folder.write("id1/gfx/palette.lmp", "game");
    game->refresh();
    CHECK(game.sources("gfx/palette.lmp") == Names{"id1", "a.wad"});
}

TEST_CASE("a map inside an archive finds the WAD beside it") {
    const TempFolder folder;
    folder.write("src.zip", make_zip({{"maps/a.map", ""}, {"wads/a.wad", wad_of("zipped")}}));
    const Mounted game("generic", {});
    game->mount_for_map("../wads/a.wad", to_utf8(folder / "src.zip/maps"));
    CHECK(game.read("textures/brick.mip") == "zipped");
}

TEST_CASE("the reported WAD search order, and LibreQuake's WADs, need no data path") {
    NEEDS_SHARED();
    const Mounted game("generic", {});
    const std::string folder = to_utf8(shared_path("cases/reported/wad-search-order"));
    game->mount_for_map("zinc.wad;alum.wad", folder);
    CHECK(game.sources("textures/panel.mip") == Names{"alum.wad", "zinc.wad"});
    game->mount_for_map("alum.wad;zinc.wad", folder);
    CHECK(game.sources("textures/panel.mip") == Names{"zinc.wad", "alum.wad"});
    CHECK(game->list("textures/").size() == 2);

    game->mount_for_map("../../../../texture-wads/lq_wood.wad;C:/QUAKE/texture-wads/LQ_dev.wad",
                        to_utf8(shared_path("corpus/games/librequake/lq1/maps/src/dm/")));
    CHECK(game.sources("textures/trigger.mip") == Names{"lq_dev.wad"});
    CHECK(game.read("gfx/palette.lmp").size() == 768);
    CHECK(game.log.text.empty());
}
