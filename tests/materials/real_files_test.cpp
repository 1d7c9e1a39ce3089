// Other people's files: the reference folder, and Debian's games.
#include "base/parallel.hpp"
#include "game_folder.hpp"

#include <bw/kit/path.hpp>

#include <zlib.h>

using namespace bw;
using namespace bw::test;
using Names = std::vector<std::string>;

namespace {

std::string shared_file(const std::string& relative) {
    return must(read_file(shared_path(relative)));
}

/// `hole` is the colour that transparent texels had before their neighbours bled into them.
unsigned long rgb_crc(const Image& image, std::string_view hole) {
    unsigned long crc = 0;
    for (std::size_t index = 0; index < image.rgba.size(); index += 4)
        crc = crc32(
            crc, !hole.empty() && image.rgba[index + 3] == 0 ? as_bytes(hole).data() : &image.rgba[index], 3);
    return crc;
}

std::map<std::string, std::string> parse_facts(std::string_view text) {
    std::map<std::string, std::string> facts;
    for (const std::string_view fact : split(text, ";"))
        facts.emplace(fact.substr(0, fact.find('=')), fact.substr(fact.find('=') + 1));
    return facts;
}

void check_facts(const Image& image, std::map<std::string, std::string> facts, std::string_view hole) {
    if (facts.contains("width"))
        CHECK(std::to_string(image.size.width) + "x" + std::to_string(image.size.height) ==
              facts["width"] + "x" + facts["height"]);
    if (facts.contains("rgb_crc"))
        CHECK(rgb_crc(image, hole) == std::stoul(facts["rgb_crc"], nullptr, 16));
    if (facts.contains("index255_pixels")) {
        int holes = 0;
        for (std::size_t index = 3; index < image.rgba.size(); index += 4)
            holes += image.rgba[index] == 0;
        CHECK(holes == (hole.empty() ? 0 : std::stoi(facts["index255_pixels"])));
    }
    if (facts.contains("top_left_rgb_approx")) {
        const auto channels = split(facts["top_left_rgb_approx"], ",");
        for (std::size_t channel = 0; channel < 3; ++channel)
            CHECK(image.rgba[channel] == Approx(parse_number(channels[channel]).value()).margin(4));
    }
}

void mount_wads(Game& game, const std::string& names, const Path& folder) {
    game.mount_for_map([&](std::string_view) -> std::string_view { return names; }, to_utf8(folder));
}

void check_stock_game(const char* profile, std::ptrdiff_t script_count, std::ptrdiff_t face_script_count) {
    TestLog log;
    const auto game = load_game(profile, log);
    log.text.clear();
    const std::vector<Material> all = game->materials().list();
    CHECK(std::count_if(all.begin(), all.end(), [](const Material& one) { return one.scripted; }) ==
          script_count);
    CHECK(std::count_if(all.begin(), all.end(), [](const Material& one) {
              return one.scripted && !one.face_name.empty();
          }) == face_script_count);

    Names images = game->files().list();
    std::erase_if(images, [&](const std::string& path) { return !is_image(game->source(), path); });
    CHECK(images.size() > 1000);
    parallel_for(images.size(), 1, [&](std::size_t index, std::size_t) {
        const Result<ImageHeader> header = read_image_header(game->source(), images[index]);
        if (!header)
            return log.error(header.error());
        if (index % 40 != 0)
            return;
        const Result<Image> image = read_image(game->source(), images[index]);
        if (!image || image->size != header->size)
            log.error(image ? Error{"The sizes differ.", images[index]} : image.error());
    });
    CHECK(log.text == "");
}

} // namespace

TEST_CASE("the corpus's images have their recorded sizes and checksums") {
    NEEDS_SHARED();
    const std::string quake = shared_file("corpus/assets/lmp/palette.lmp"),
                      quake2 = shared_file("corpus/assets/wal/colormap.pcx");
    const GameFolder folder("generic", {{"gfx/palette.lmp", quake}, {"pics/colormap.pcx", quake2}});
    int checked_rows = 0;
    for (const auto& row : read_table(shared_path("corpus/assets/expected.tsv"))) {
        const std::string& name = row.at("file");
        const Path file = shared_path("corpus/assets/" + name);
        auto facts = parse_facts(row.at("facts"));
        CAPTURE(name);
        if (name.ends_with(".wad") && facts.contains("first")) {
            mount_wads(*folder.game, to_utf8(file.filename()), file.parent_path());
            check_facts(must(folder.materials().image(folder.face(facts["first"]))), facts,
                        facts["first"].starts_with('{') ? quake.substr(765) : "");
        } else if (name.ends_with(".wal")) {
            check_facts(must(folder.read(to_utf8(file))), facts, quake2.substr(quake2.size() - 3));
            const SurfaceBits bits = must(read_image_header(folder.game->source(), to_utf8(file))).defaults;
            CHECK(Names{std::to_string(bits.contents), std::to_string(bits.flags),
                        std::to_string(bits.value)} ==
                  Names{facts["contents"], facts["flags"], facts["value"]});
        } else if (is_image(folder.game->source(), name)) {
            check_facts(must(folder.read(to_utf8(file))), facts, "");
        } else {
            continue;
        }
        ++checked_rows;
    }
    CHECK(checked_rows >= 34);
    CHECK(folder.log.text == "");
}

TEST_CASE("every texture and picture in the corpus's WADs decodes") {
    NEEDS_SHARED();
    const GameFolder folder("generic", {{"gfx/palette.lmp", palette_file()}});
    mount_wads(*folder.game, "wad2/gfx.wad;wad2/lq_dev_legacy.wad;wad3/sdhlt.wad",
               shared_path("corpus/assets"));
    const Names paths = folder.game->files().list();
    CHECK(paths.size() > 500);
    for (const std::string& path : paths)
        must(folder.read(path));
}

TEST_CASE("reported: braces share a line") {
    NEEDS_SHARED();
    const GameFolder game("quake3",
                          {{"scripts/yard.shader", shared_file("cases/reported/braces-share-a-line.shader")},
                           {"textures/yard/grate_ed.tga", ""},
                           {"textures/yard/grate.tga", ""}});
    const std::vector<Material> all = game.materials().list();
    CHECK(std::count_if(all.begin(), all.end(), [](const Material& one) { return one.scripted; }) == 3);
    CHECK(game.face("yard/grate").stage_maps.size() == 2);
    CHECK(game.face("yard/grate").image == "textures/yard/grate_ed.tga");
    CHECK(game.face("yard/blocker").stage_maps.empty());
    CHECK(game.face("yard/blocker").opacity == 0.4F);
    CHECK(game.face("yard/blocker").surface_parameters == Names{"nodraw", "playerclip"});
    CHECK(game.face("yard/last").stage_maps == Names{"textures/yard/last_d.tga"});
    CHECK(game.log.text == "");
}

TEST_CASE("reported: textures come from the winning pk3") {
    NEEDS_SHARED();
    TestLog log;
    const auto game = load_game_at("quake3", shared_path("cases/reported/pk3-search-order/baseq3"), log);
    const Materials& materials = game->materials();
    const auto check = [&](const char* texture, std::uint32_t side, Rgba colour) {
        CHECK(materials.size_for_face(texture) == ImageSize{side, side});
        CHECK(pixel(must(materials.image(materials.for_face(texture))), 1, 1) == colour);
    };
    CHECK(materials.list().size() == 3);
    check("order/wall", 32, {255, 0, 0});
    check("order/floor", 16, {0, 0, 255});
    check("order/trim", 8, {255, 255, 0});
}

TEST_CASE("reported: textures come from the later WAD") {
    NEEDS_SHARED();
    const GameFolder folder(GENERATE("quake", "generic"), {{"gfx/palette.lmp", palette_file()}});
    const auto check = [&](const char* texture, std::uint32_t side, std::uint8_t index) {
        CHECK(folder.materials().size_for_face(texture) == ImageSize{side, side});
        CHECK(pixel(must(folder.materials().image(folder.face(texture))), 1, 1) == palette_colour(index));
        CHECK(folder.materials().list().size() == 2);
    };
    mount_wads(*folder.game, "zinc.wad;alum.wad", shared_path("cases/reported/wad-search-order"));
    check("panel", 32, 40);
    check("rivet", 16, 20);
    mount_wads(*folder.game, "alum.wad;zinc.wad", shared_path("cases/reported/wad-search-order"));
    check("panel", 16, 10);
    check("rivet", 16, 20);
}

TEST_CASE("OpenArena's shaders and images load without a message") {
    NEEDS_OPENARENA();
    check_stock_game("openarena", 1960, 1222);
}

TEST_CASE("Nexuiz's shaders and images load without a message") {
    NEEDS_NEXUIZ();
    check_stock_game("nexuiz", 770, 705);
}
