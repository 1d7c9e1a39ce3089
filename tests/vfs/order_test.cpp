#include "vfs/mounted.hpp"

#include <bw/kit/text.hpp>

#include <pwd.h>
#include <unistd.h>

#include <random>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

/// Archives that all hold the file "x".
void write_rivals(const TempFolder& folder, const Names& names) {
    for (const std::string& name : names) {
        if (name.ends_with("dir"))
            folder.write("g/" + name + "/x", name);
        else
            folder.write("g/" + name,
                         iends_with(name, ".pak") ? make_pak({{"x", name}}) : make_zip({{"x", name}}));
    }
    folder.write("g/x", "loose");
}

/// Scatters `queries` over loose files, archives and .pk3dir folders of one game folder.
void scatter(const TempFolder& root, const std::string& folder, const Names& queries, std::mt19937& random) {
    const auto some = [&] {
        std::vector<ArchivedFile> files;
        for (const std::string& name : queries) {
            if (random() % 12 == 0)
                files.push_back({name, "x"});
        }
        return files;
    };
    for (const std::string stem :
         {"_x", "zz", "Z", "pak3", "pak2_x", "pak2", "pak2-x", "pak10", "pak0", "B", "a"}) {
        const auto kind = random() % 8;
        if (kind < 2)
            root.write(folder + stem + (kind == 0 ? ".pk3" : ".PK3"), make_zip(some()));
        if (kind == 2)
            root.write(folder + stem + ".zip", make_zip(some()));
        for (const ArchivedFile& file : random() % 8 == 0 ? some() : std::vector<ArchivedFile>{})
            root.write(folder + stem + ".pk3dir/" + file.name, file.bytes);
    }
    for (const ArchivedFile& file : some())
        root.write(folder + file.name, file.bytes);
}

} // namespace

TEST_CASE("each profile orders one folder's archives as its engine does") {
    const TempFolder folder;
    write_rivals(folder, {"_x.pk3", "a.pk3", "a.pk3dir", "B.PK3", "mp_a.pk3", "sp_a.pk3", "tt.pk3", "no.zip",
                          "pak0.pak", "PAK1.PAK", "pak3.pak", "pak02.pak", "extra.pak"});
    const auto order = [&](const char* profile) { return Mounted(profile, {folder / "g"}).sources("x"); };
    CHECK(order("quake3") ==
          Names{"g", "_x.pk3", "tt.pk3", "sp_a.pk3", "mp_a.pk3", "B.PK3", "a.pk3dir", "a.pk3"});
    CHECK(order("wolf") == Names{"_x.pk3", "sp_a.pk3", "tt.pk3", "B.PK3", "a.pk3", "g"});
    CHECK(order("quake") == Names{"PAK1.PAK", "pak0.pak", "g"});
    CHECK(order("quake2") == Names{"pak3.pak", "PAK1.PAK", "pak0.pak", "g"});
    CHECK(order("nexuiz") == Names{"g", "tt.pk3", "sp_a.pk3", "mp_a.pk3", "B.PK3", "a.pk3dir", "a.pk3",
                                   "_x.pk3", "pak3.pak", "PAK1.PAK", "pak02.pak", "pak0.pak", "extra.pak"});
    CHECK(order("halflife").back() == "PAK1.PAK");
}

TEST_CASE("a mod's loose file beats the base's archive, and listing follows that order") {
    const TempFolder folder;
    folder.write("mod/scripts/z.shader", "mod");
    folder.write("base/pak0.pk3",
                 make_zip({{"scripts/a.shader", ""}, {"Scripts/Z.shader", "base"}, {"b", ""}}));
    const Mounted game("wolf", {folder / "base"},
                       [&](Profile& profile) { profile.mod_paths = {to_utf8(folder / "mod")}; });
    CHECK(game.read("SCRIPTS\\z.shader") == "mod");
    CHECK(game->list("Scripts\\") == Names{"scripts/z.shader", "scripts/a.shader"});
    CHECK(game->list().size() == 3);
}

TEST_CASE("a missing data path and a misspelt setting are each reported once") {
    const TempFolder folder;
    const Mounted game("wolf", {folder / "disc", "~/no such folder", folder.path()},
                       [](Profile& profile) { profile.modules.front().settings.values = {{"sort", "up"}}; });
    game->refresh();
    CHECK(split(game.log.text, "\n").size() == 2);
    CHECK_THAT(game.log.text, Contains("disc does not exist") && Contains("upper, lower, bytes"));
}

TEST_CASE("lookups agree with the ioquake3 server") {
    const Path server = "/usr/lib/ioquake3/ioq3ded";
    NEEDS_PACKAGE("ioquake3-server", server);
    for (unsigned seed = 1; seed <= 12; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        const TempFolder root;
        Names queries;
        std::string script;
        for (int i = 0; i < 60; ++i) {
            queries.push_back((i % 2 ? "maps/t" : "t") + std::to_string(i) + ".cfg");
            script += "which " + queries.back() + "\n";
        }
        std::vector<Path> folders;
        for (const std::string folder : {"home/mod/", "base/mod/", "home/g/", "base/g/"}) {
            scatter(root, folder, queries, random);
            folders.push_back(root / folder);
        }
        root.write("base/g/default.cfg", "echo\n");
        root.write("base/g/queries.cfg", script);
        const ProgramRun run = run_program(server, {"+set",  "dedicated",    "1",
                                                    "+set",  "net_enabled",  "0",
                                                    "+set",  "com_basegame", "g",
                                                    "+set",  "fs_game",      "mod",
                                                    "+set",  "fs_basepath",  to_utf8(root / "base"),
                                                    "+set",  "fs_homepath",  to_utf8(root / "home"),
                                                    "+exec", "queries.cfg",  "+quit"});

        Names theirs, ours;
        for (const std::string_view line : split(run.err, "\n")) {
            if (line.starts_with("File not found"))
                theirs.emplace_back("nowhere");
            else if (line.starts_with("File \""))
                theirs.emplace_back(split(line, "\"").back());
        }
        const Mounted game("quake3", folders);
        for (const std::string& query : queries)
            ours.push_back(game->which(query).value_or(FileSources{"nowhere"}).source);
        CHECK(ours == theirs);
    }
}

// Without the registered game's data the engine stops after mounting, so it cannot be asked which copy of a
// file wins. It does name a damaged pak if its numbering reaches it.
TEST_CASE("pak numbering ends where QuakeSpasm's does") {
    const Path engine = "/usr/games/quakespasm";
    NEEDS_PACKAGE("quakespasm", engine);
    const passwd* account = getpwuid(getuid()); // The engine ignores HOME.
    SKIP_UNLESS(account, "this user has no home folder");
    const Path engine_home = Path(account->pw_dir) / ".quakespasm";
    const bool had_home = std::filesystem::exists(engine_home);
    for (const std::string damaged : {"pak2.pak", "pak02.pak", "extra.pak"}) {
        for (const Names& sound : {Names{}, {"pak0.pak"}, {"pak1.pak"}, {"pak0.pak", "pak1.pak"}}) {
            CAPTURE(damaged, sound);
            const TempFolder root;
            root.write("id1/" + damaged, "This is not an archive.");
            for (const std::string& name : sound)
                root.write("id1/" + name, make_pak({{"x", ""}}));
            const ProgramRun run = run_program(
                engine, {"-dedicated", "1", "-noudp", "-nolan", "-basedir", to_utf8(root.path())});
            const bool engine_opens_it = run.err.find(damaged + " is not a packfile") != std::string::npos;
            const Mounted game("quake", {root / "id1"});
            CHECK((game.log.text.find(damaged) != std::string::npos) == engine_opens_it);
            CHECK(engine_opens_it == (damaged == "pak2.pak" && sound.size() == 2));
        }
    }
    if (!had_home) { // The engine makes these, empty, and Quake would then count as installed.
        std::error_code ignored;
        std::filesystem::remove(engine_home / "id1", ignored);
        std::filesystem::remove(engine_home, ignored);
    }
}

TEST_CASE("Nexuiz's archives hold 9,034 distinct files") {
    NEEDS_NEXUIZ();
    const Mounted game("nexuiz", {"/usr/share/games/nexuiz/data"});
    CHECK(game->list().size() == 9034);
    CHECK(Mounted("nexuiz", {"/usr/share/games/nexuiz/data/data.pk3"})->list().size() == 3664);
    CHECK(game.read("maps/aggressor.map") ==
          game.read("/usr/share/games/nexuiz/data/data.pk3/maps/aggressor.map"));
    CHECK(game.log.text.empty());
}

TEST_CASE("OpenArena's archives hold 4,541 distinct files") {
    NEEDS_OPENARENA();
    const Mounted game("openarena", {"/usr/lib/openarena-server/baseoa"});
    const Names paths = game->list();
    const auto archived = [&](const std::string& path) {
        return game->which(path)->source.ends_with(".pk3");
    };
    CHECK(std::count_if(paths.begin(), paths.end(), archived) == 4541);
    for (const std::string& path : game->list("scripts/"))
        game.read(path);
    CHECK(game.log.text.empty());
}

TEST_CASE("the reported pk3 search order") {
    NEEDS_SHARED();
    const Mounted game("quake3", {shared_path("cases/reported/pk3-search-order/baseq3")});
    CHECK(game.sources("textures/order/wall.tga").at(0) == "pak2.pk3");
    CHECK(game.sources("textures/order/floor.tga").at(0) == "pak10.pk3");
    CHECK(game.sources("textures/order/trim.tga").at(0) == "pak1.pk3");
    CHECK(game->list("textures/").size() == 3);
}
