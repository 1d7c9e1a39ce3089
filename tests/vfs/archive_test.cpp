#include "vfs/mounted.hpp"

#include <bw/kit/path.hpp>

#include <random>

using namespace bw;
using namespace bw::test;
using Catch::Contains;
namespace fs = std::filesystem;

TEST_CASE("zip archives read as the engines read them") {
    const ZipOptions options{
        .deflate = GENERATE(false, true), .zip64 = GENERATE(false, true), .comment = "PK\5\6!"};
    const std::string prepended = GENERATE("", "#!/bin/sh\n");
    const TempFolder folder;
    folder.write("empty.pk3", "");
    folder.write("a.pk3", prepended + make_zip({{"Maps\\A b.map", "map"},
                                                {"maps/", ""},
                                                {"twice", "first"},
                                                {"TWICE", "last"},
                                                {"nothing", ""},
                                                {"./dot", "x"},
                                                {"/root", "x"},
                                                {"../up", "x"}},
                                               options));
    const Mounted game("quake3", {folder.path()});
    CHECK(game->list() == Names{"Maps/A b.map", "nothing", "TWICE"});
    CHECK(game.read("maps/a B.MAP") == "map");
    CHECK(game.read("twice") == "last");
    CHECK(game.read("nothing").empty());
    CHECK_FALSE(game->exists("dot"));
    CHECK_FALSE(game->exists("maps"));
    CHECK_THAT(game.log.text, Contains("../up") && !Contains("empty.pk3"));
}

TEST_CASE("a pak's first duplicate wins, and only Quake minds the case") {
    const TempFolder folder;
    folder.write("pak0.pak", make_pak({{"a/B", "first"}, {"a/B", "last"}}));
    CHECK(Mounted("quake2", {folder.path()}).read("A/b") == "first");
    const Mounted quake("quake", {folder.path()});
    CHECK(quake.read("a/B") == "first");
    CHECK_FALSE(quake->exists("a/b"));
}

TEST_CASE("loose files ignore case, follow links and stay inside their folder") {
    const TempFolder folder;
    folder.write("secret", "outside");
    folder.write("g/t/Wall", "upper");
    folder.write("g/t/wall", "lower");
    folder.write("g/.git/config", "");
    folder.write("art/floor", "linked");
    fs::create_directory_symlink("../art", folder / "g/art");
    fs::create_directory_symlink("../g", folder / "art/back");
    fs::create_directory_symlink("..", folder / "g/up");
    fs::create_symlink("self", folder / "g/self");
    const Mounted game("quake3", {folder / "g"});
    CHECK(game->list() == Names{"art/floor", "t/Wall"});
    CHECK(game.read("t/wall") == "lower");
    CHECK(game.read("T/WALL") == "upper");
    CHECK(game.read("t/..//art/./floor") == "linked");
    CHECK_FALSE(game->exists("../secret"));
    CHECK_THAT(failure_of(game->read("t/../../secret")), Contains("no such file"));
}

TEST_CASE("nested archives open when a path names them, and never unasked") {
    const ZipOptions options{.deflate = GENERATE(false, true)};
    const std::string pak = make_pak({{"gfx/base.wad", make_wad({{"brick", "pixels"}})}});
    const std::string inner = make_zip({{"deep.pak", pak}, {"inner.txt", "inner"}}, options);
    const TempFolder folder;
    folder.write("mods.zip", make_zip({{"baseq3/pak0.pk3", make_zip({{"inner.pk3", inner}}, options)},
                                       {"baseq3/loose.txt", "loose"},
                                       {"other.txt", ""}},
                                      options));
    const Mounted game("generic", {folder / "mods.zip/BaseQ3"});
    CHECK(game->list() == Names{"loose.txt", "inner.pk3"});
    CHECK(game.read("loose.txt") == "loose");
    CHECK(game.read("inner.pk3/inner.txt") == "inner");
    CHECK(game.sources("inner.pk3/inner.txt") == Names{"inner.pk3"});
    const std::string deep = "inner.pk3/deep.pak/gfx/base.wad/textures/brick.mip";
    CHECK(game.read(deep) == "pixels");
    CHECK(game.read(to_utf8(folder / "mods.zip/baseq3/pak0.pk3" / deep)) == "pixels");
    CHECK_THAT(failure_of(game->read("loose.txt/x")), Contains("not a folder"));
    CHECK(game.log.text.empty());
}

TEST_CASE("nesting stops at eight archives") {
    const TempFolder folder;
    const Mounted game("generic", {});
    std::string bytes = "core", path;
    for (int depth = 1; depth <= 9; ++depth) {
        bytes = make_zip({{"a.zip", bytes}});
        path += "/a.zip";
        const auto read = game->read(to_utf8(folder.write(std::to_string(depth) + ".zip", bytes)) + path);
        if (depth <= 8)
            CHECK(must(read) == "core");
        else
            CHECK_THAT(failure_of(read), Contains("limit of 8"));
    }
}

TEST_CASE("a file that packs very well unpacks, and a false size or checksum is an error") {
    const TempFolder folder;
    const Mounted game("generic", {});
    const std::string flat(40 << 20, 'x');
    CHECK((game.read(to_utf8(folder.write("flat.zip", make_zip({{"a", flat}})) / "a")) == flat));

    const auto failure_with = [&](const std::string& name, std::size_t field, std::string_view value) {
        std::string zip = make_zip({{"a", "some text"}});
        zip.replace(zip.find("PK\1\2") + field, value.size(), value);
        return failure_of(game->read(to_utf8(folder.write(name, zip) / "a")));
    };
    CHECK_THAT(failure_with("size.zip", 24, "\xF0\xFF\xFF\x3F"),
               Contains("size.zip") && Contains("stated size"));
    CHECK_THAT(failure_with("packed.zip", 20, "\xF0\xFF\xFF\x3F"), Contains("no room"));
    CHECK_THAT(failure_with("crc.zip", 16, "1234"), Contains("checksum"));
    CHECK_THAT(failure_with("method.zip", 10, "\x0C"), Contains("method 12"));
    CHECK_THAT(failure_with("locked.zip", 8, "\x01"), Contains("encrypted"));
}

TEST_CASE("a damaged archive is named with an offset, and the others still mount") {
    const std::vector<ArchivedFile> files{{"textures/a.mip", "the first file"}, {"b", "the second"}};
    const std::vector<ArchivedFile> archives{{"a.pk3", make_zip(files)},
                                             {"b.pk3", make_zip(files, {.zip64 = true})},
                                             {"a.pak", make_pak(files)},
                                             {"a.wad", make_wad({{"a", files[0].bytes}})}};
    std::mt19937 random(1);
    for (const ArchivedFile& archive : archives) {
        CAPTURE(archive.name);
        const TempFolder folder;
        folder.write("sound.pk3", make_zip({{"sound", ""}}));
        const auto name_of = [&](std::size_t number) { return std::to_string(number) + "-" + archive.name; };
        for (std::size_t size = 1; size < archive.bytes.size(); ++size)
            folder.write(name_of(size), archive.bytes.substr(0, size));
        const Mounted game("halflife", {folder.path()});
        CHECK(game->list("sound") == Names{"sound"});
        CHECK_FALSE(game->exists("textures/a.mip"));
        const auto lines = split(game.log.text, "\n");
        CHECK(lines.size() == archive.bytes.size() - 1);
        for (const std::string_view line : lines)
            CHECK_THAT(std::string(line), Contains(archive.name) && Contains("offset"));

        for (std::size_t trial = 0; trial < 300; ++trial) {
            std::string bytes = archive.bytes;
            bytes[random() % bytes.size()] = static_cast<char>(random());
            const auto read =
                game->read(to_utf8(folder.write("changed/" + name_of(trial), bytes) / files[0].name));
            if (!read)
                CHECK_THAT(failure_of(read), Contains(name_of(trial)));
            else if (archive.name.ends_with("pk3") && *read != files[0].bytes)
                FAIL("The checksum let a change through.");
        }
    }
}

TEST_CASE("the sample paks and WADs hold what is expected") {
    NEEDS_SHARED();
    int checked = 0;
    for (const auto& row : read_table(shared_path("corpus/assets/expected.tsv"))) {
        const std::string& name = row.at("file");
        if (!name.starts_with("pak/") && !name.starts_with("wad"))
            continue;
        CAPTURE(name);
        std::map<std::string_view, std::string> facts;
        for (const std::string_view fact : split(row.at("facts"), ";"))
            facts[fact.substr(0, fact.find('='))] = fact.substr(fact.find('=') + 1);
        const Mounted archive("generic", {shared_path("corpus/assets/" + name)});
        CHECK(std::to_string(archive->list().size()) == facts["entries"]);
        if (name.starts_with("pak/")) {
            CHECK(crc_text(archive.read(facts["first"])) == facts["first_crc"]);
            CHECK(archive->exists(facts["last"]));
        } else if (facts.contains("first")) {
            constexpr std::size_t miptex_header_size = 40;
            const std::size_t pixels = std::stoul(facts["width"]) * std::stoul(facts["height"]);
            const std::string miptex = archive.read("textures/" + facts["first"] + ".mip");
            CHECK(crc_text(miptex.substr(miptex_header_size, pixels)) == facts["index_crc"]);
        } else {
            CHECK(archive.read("gfx/conchars.lmp").size() == 128 * 128);
            CHECK(archive->list("textures/").empty());
        }
        ++checked;
    }
    CHECK(checked == 11);
    const Mounted mod("quake", {shared_path("corpus/assets/pak/mod1"), shared_path("corpus/assets/pak/id1")});
    CHECK(mod.sources("mod1_pak0_2.txt") == Names{"pak1.PAK", "pak0.pak"});
    CHECK(crc_text(mod.read("id1_pak0_2.txt")) == "df96f98e");
}
