// Files that change: on disk while they are mounted, and between the revisions of a repository.
#include "vfs/mounted.hpp"

#include <atomic>
#include <fstream>
#include <thread>

using namespace bw;
using namespace bw::test;
using Catch::Contains;
namespace fs = std::filesystem;

TEST_CASE("a refresh names the game files whose winning copy changed") {
    const TempFolder folder;
    folder.write("g/loose", "1");
    folder.write("g/a.pk3", make_zip({{"kept", "1"}, {"edited", "1"}, {"loose", "hidden"}}));
    const Mounted game("quake3", {folder / "g", folder / "later"});
    CHECK(game->refresh().empty());

    folder.write("g/a.pk3", make_zip({{"kept", "1"}, {"edited", "22"}, {"loose", "still hidden"}}));
    CHECK_THAT(failure_of(game->read("edited")), Contains("changed on disk"));
    CHECK(game->refresh() == Names{"edited"});
    CHECK(game.read("edited") == "22");

    folder.write("g/loose", "22");
    folder.write("later/new/file", "");
    folder.write("g/b.pk3", make_zip({{"kept", "2"}}));
    CHECK(game->refresh() == Names{"kept", "loose", "new/file"});

    fs::remove(folder / "g/loose");
    fs::remove_all(folder / "later");
    CHECK(game->refresh() == Names{"loose", "new/file"});
    CHECK(game.read("loose") == "still hidden");
    CHECK(game->refresh().empty());
}

TEST_CASE("a refresh watches the absolute paths that were read") {
    const TempFolder folder;
    const std::string loose = to_utf8(folder.write("a.fgd", "1")), missing = to_utf8(folder / "b.fgd");
    const std::string packed = to_utf8(folder.write("c.zip", make_zip({{"c.fgd", "1"}})) / "c.fgd");
    const Mounted game("generic", {});
    game.read(loose);
    game.read(packed);
    CHECK_THAT(failure_of(game->read(missing)), Contains("b.fgd"));
    CHECK(game->refresh().empty());

    folder.write("a.fgd", "22");
    folder.write("b.fgd", "");
    folder.write("c.zip", make_zip({{"c.fgd", "22"}}));
    CHECK(game.read(packed) == "22");
    CHECK(game->refresh() == Names{loose, missing, packed});
    CHECK(game->refresh().empty());
}

TEST_CASE("readers get a whole version or an error while an archive is rewritten in place") {
    const TempFolder folder;
    const Names versions{std::string(5000, 'a'), std::string(9000, 'b')};
    const auto zip_of = [](const std::string& text) { return make_zip({{"x", text}}, {.deflate = false}); };
    const Path archive = folder.write("a.pk3", zip_of(versions[0]));
    const Mounted game("quake3", {folder.path()});
    std::atomic<int> mixed = 0;
    const auto read_on = [&](const std::stop_token& stop, const std::string& path) {
        while (!stop.stop_requested()) {
            const auto read = game->read(path);
            mixed += read && *read != versions[0] && *read != versions[1];
        }
    };
    {
        const std::jthread mounted(read_on, "x"), absolute(read_on, to_utf8(archive / "x"));
        for (std::size_t round = 0; round < 100; ++round) {
            std::ofstream(archive, std::ios::binary) << zip_of(versions[round % 2]);
            game->refresh();
        }
    }
    CHECK(mixed == 0);
    CHECK(game.read("x") == versions[1]);
}

TEST_CASE("a data path may name any revision of a git repository") {
    NEEDS_PACKAGE("git", "/usr/bin/git");
    const TempFolder folder;
    const std::string repository = to_utf8(folder / "me@work");
    const auto git = [&](Names arguments) {
        arguments.insert(arguments.begin(),
                         {"-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.invalid",
                          "-c", "commit.gpgsign=false"});
        const ProgramRun run = run_program("git", arguments);
        INFO(run.err);
        REQUIRE(run.status == 0);
    };
    const auto commit = [&](const std::string& text) {
        folder.write("me@work/baseq3/Notes.txt", text);
        git({"add", "--all"});
        git({"commit", "--message", text});
    };
    folder.write("me@work/baseq3/pak0.pk3", make_zip({{"packed", "in a revision"}}));
    fs::create_symlink("../baseq3/Notes.txt", folder / "me@work/baseq3/link");
    fs::create_symlink("../../outside", folder / "me@work/baseq3/escape");
    git({"init"});
    commit("first");
    git({"tag", "--no-sign", "v1.2"});
    git({"checkout", "-b", "feature/lights"});
    commit("second");
    folder.write("me@work/baseq3/Notes.txt", "not committed");

    const Mounted tag("generic", {repository + "@v1.2/baseq3"});
    CHECK(tag->list() == Names{"link", "Notes.txt", "packed"});
    CHECK(tag.read("notes.txt") == "first");
    CHECK(tag.read("link") == "first");
    CHECK(tag.read("packed") == "in a revision");
    CHECK(tag.read(repository + "@HEAD~1/baseq3/notes.txt") == "first");
    CHECK_THAT(failure_of(tag->read(repository + "@v9/x")), Contains("no revision \"v9\""));
    CHECK_THAT(failure_of(tag->read(repository + "/baseq3@HEAD/x")), Contains("git repository"));

    const Mounted branch("generic", {repository + "@feature:lights/baseq3"});
    CHECK(branch.read("notes.txt") == "second");
    CHECK(branch->refresh().empty());
    commit("third");
    CHECK(branch->refresh() == Names{"Notes.txt", "link"});
    CHECK(branch.read("notes.txt") == "third");
    CHECK(tag.log.text + branch.log.text == "");
}
