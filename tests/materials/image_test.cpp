#include "game_folder.hpp"

#include <stb_image_write.h>

#include <random>

using namespace bw;
using namespace bw::test;
using Catch::Contains;

namespace {

/// Encoded by a library that shares no code with the readers of TGA, PNG and JPEG.
std::string encoded(const Image& image, std::string_view extension) {
    std::string bytes;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data),
                                               static_cast<std::size_t>(size));
    };
    const int width = static_cast<int>(image.size.width), height = static_cast<int>(image.size.height);
    if (extension == "tga")
        stbi_write_tga_to_func(append, &bytes, width, height, 4, image.rgba.data());
    else if (extension == "png")
        stbi_write_png_to_func(append, &bytes, width, height, 4, image.rgba.data(), width * 4);
    else if (extension == "bmp")
        stbi_write_bmp_to_func(append, &bytes, width, height, 4, image.rgba.data());
    else
        stbi_write_jpg_to_func(append, &bytes, width, height, 4, image.rgba.data(), 100);
    return bytes;
}

/// Has runs of equal pixels.
Image random_image(std::mt19937& random) {
    Image image{
        {1 + static_cast<std::uint32_t>(random() % 24), 1 + static_cast<std::uint32_t>(random() % 12)}};
    std::uint32_t colour = 0xFF000000;
    for (std::uint32_t index = 0; index < image.size.width * image.size.height; ++index) {
        if (random() % 3 == 0)
            colour = static_cast<std::uint32_t>(random()) | 0x01000000;
        for (const char byte : words({colour}))
            image.rgba.push_back(static_cast<std::uint8_t>(byte));
    }
    return image;
}

std::string dds_header(std::uint32_t width, std::uint32_t height, const std::string& pixel_format) {
    std::string header =
        "DDS " + words({124, 0x1007, height, width}) + std::string(56, '\0') + words({32}) + pixel_format;
    header.resize(128);
    return header;
}

const std::string red_block = bytes_of({0, 0xF8, 0, 0, 0, 0, 0, 0});
const std::string blue_block = bytes_of({0x1F, 0, 0, 0, 0, 0, 0, 0});
const std::string half_life_palette = bytes_of({0, 1}) + palette_file();
const Files palettes{{"gfx/palette.lmp", palette_file()}, {"pics/colormap.pcx", pcx_file()}};

Files with_palettes(Files files) {
    files.insert(palettes.begin(), palettes.end());
    return files;
}

Files one_of_each_format() {
    std::mt19937 random(5);
    const Image image = random_image(random);
    Files files{{"plain.tga", tga_file(3, 3)},
                {"a.pcx", pcx_file()},
                {"a.mip", miptex_file()},
                {"a.wal", wal_file().substr(0, 100 + 256)},
                {"a.lmp", words({2, 2}) + "abcd"},
                {"a.dds", dds_header(6, 3, words({4}) + "DXT1") + red_block + blue_block}};
    for (const std::string extension : {"tga", "png", "bmp", "jpg"})
        files["a." + extension] = encoded(image, extension);
    return files;
}

} // namespace

TEST_CASE("random images survive being written and read") {
    std::mt19937 random(1);
    std::map<std::string, Image> images;
    Files files;
    for (int round = 0; round < 20; ++round) {
        for (const std::string extension : {"tga", "png", "bmp", "jpg"}) {
            const std::string path = std::to_string(round) + "." + extension;
            files[path] = encoded(images[path] = random_image(random), extension);
        }
    }
    const GameFolder game("generic", files);
    for (const auto& [path, original] : images) {
        CAPTURE(path);
        const Image image = must(game.read(path));
        REQUIRE(image.size == original.size);
        CHECK(must(read_image_header(game.game->source(), path)).size == original.size);
        CHECK(image.fullbright.empty());
        const bool lossy = path.ends_with("jpg");
        int worst = 0;
        for (std::size_t index = 0; index < image.rgba.size(); ++index)
            worst = std::max(
                worst, std::abs(image.rgba[index] - (lossy && index % 4 == 3 ? 255 : original.rgba[index])));
        CHECK(worst <= (lossy ? 6 : 0));
    }
}

TEST_CASE("a cut-off image is refused with its file and an offset") {
    const Files whole = one_of_each_format();
    Files cut;
    for (const auto& [path, bytes] : whole) {
        const std::size_t needed = bytes.size() - (path == "a.png"   ? 12
                                                   : path == "a.jpg" ? 2
                                                                     : 0); // End markers.
        for (std::size_t size = 0; size < needed; size += size < 20 || size + 10 > needed ? 1 : 7)
            cut[std::to_string(size) + path] = bytes.substr(0, size);
    }
    Files files = with_palettes(cut);
    files.insert(whole.begin(), whole.end());
    const GameFolder game("generic", files);
    for (const auto& file : whole)
        must(game.read(file.first));
    for (const auto& file : cut) {
        CAPTURE(file.first);
        const Result<Image> image = game.read(file.first);
        REQUIRE(!image);
        CHECK(image.error().file == file.first);
        CHECK(image.error().offset);
    }
}

TEST_CASE("a damaged image fails, or has the size that its header gives") {
    std::mt19937 random(2);
    Files damaged;
    for (const auto& [path, bytes] : one_of_each_format()) {
        for (int round = 0; round < 60; ++round) {
            std::string& copy = damaged[std::to_string(round) + path] = bytes;
            for (int change = 0; change < 3; ++change)
                copy[random() % std::min<std::size_t>(copy.size(), 200)] = static_cast<char>(random());
        }
    }
    const GameFolder game("generic", with_palettes(damaged));
    for (const auto& file : damaged) {
        CAPTURE(file.first);
        if (const Result<Image> image = game.read(file.first))
            CHECK(image->size == must(read_image_header(game.game->source(), file.first)).size);
        else
            CHECK(image.error().file == file.first);
    }
}

TEST_CASE("a size past the limit, or past the file's length, is refused") {
    std::string huge_tga = tga_file();
    huge_tga.replace(12, 4, bytes_of({0, 0x20, 0, 0x20}));
    const GameFolder game("generic", with_palettes({{"wide.lmp", words({16385, 1}) + std::string(16385, 0)},
                                                    {"widest.lmp", words({16384, 1}) + std::string(16384, 0)},
                                                    {"empty.lmp", words({0, 4})},
                                                    {"huge.tga", huge_tga}}));
    CHECK(game.read("widest.lmp"));
    CHECK_THAT(failure_of(game.read("wide.lmp")), Contains("16385 by 1") && Contains("limit is 16384"));
    CHECK_THAT(failure_of(read_image_header(game.game->source(), "wide.lmp")), Contains("limit"));
    CHECK_THAT(failure_of(game.read("empty.lmp")), Contains("no pixels"));
    CHECK_THAT(failure_of(game.read("huge.tga")), Contains("no room for the pixels"));
}

TEST_CASE("each corner of a TGA can come first") {
    Files files;
    for (const int descriptor : {0x00, 0x10, 0x20, 0x30})
        files[std::to_string(descriptor) + ".tga"] =
            bytes_of({0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 8, descriptor, 1, 2, 3, 4});
    const GameFolder game("generic", files);
    CHECK(pixel(must(game.read("0.tga")), 0, 0).r == 3);
    CHECK(pixel(must(game.read("16.tga")), 0, 0).r == 4);
    CHECK(pixel(must(game.read("32.tga")), 0, 0).r == 1);
    CHECK(pixel(must(game.read("48.tga")), 0, 0).r == 2);
}

TEST_CASE("DDS images are read compressed or plain") {
    const std::string half_alpha = bytes_of({128, 0, 0, 0, 0, 0, 0, 0});
    const GameFolder game(
        "generic",
        {{"dxt1.dds", dds_header(6, 3, words({4}) + "DXT1") + red_block + blue_block},
         {"dxt3.dds", dds_header(4, 4, words({4}) + "DXT3") + std::string(8, 0x55) + red_block},
         {"dxt5.dds", dds_header(4, 4, words({4}) + "DXT5") + half_alpha + red_block},
         {"bc1.dds", dds_header(1, 1, words({4}) + "DX10") + words({71, 3, 0, 1, 0}) + blue_block},
         {"bc7.dds", dds_header(1, 1, words({4}) + "DX10") + words({98, 3, 0, 1, 0}) + blue_block},
         {"bgra.dds", dds_header(1, 1, words({0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000})) +
                          bytes_of({1, 2, 3, 4})},
         {"565.dds", dds_header(1, 1, words({0x40, 0, 16, 0xF800, 0x7E0, 0x1F, 0})) + bytes_of({0xE0, 7})}});
    CHECK(pixel(must(game.read("dxt1.dds")), 3, 2) == Rgba{255, 0, 0});
    CHECK(pixel(must(game.read("dxt1.dds")), 5, 2) == Rgba{0, 0, 255});
    CHECK(pixel(must(game.read("dxt3.dds")), 1, 1) == Rgba{255, 0, 0, 0x55});
    CHECK(pixel(must(game.read("dxt5.dds")), 1, 1) == Rgba{255, 0, 0, 128});
    CHECK(pixel(must(game.read("bc1.dds")), 0, 0) == Rgba{0, 0, 255});
    CHECK(pixel(must(game.read("bgra.dds")), 0, 0) == Rgba{3, 2, 1, 4});
    CHECK(pixel(must(game.read("565.dds")), 0, 0) == Rgba{0, 255, 0});
    CHECK_THAT(failure_of(game.read("bc7.dds")), Contains("DXGI format 98"));
}

TEST_CASE("a PCX uses its own palette, or the one that the profile names") {
    const Files files{{"a.pcx", pcx_file()}, {"white.pal", std::string(768, '\xFF')}};
    const Image image = must(GameFolder("generic", files).read("a.pcx"));
    CHECK(image.size == ImageSize{3, 2});
    CHECK(pixel(image, 0, 1) == palette_colour(200));
    CHECK(pixel(image, 2, 1) == palette_colour(7));
    CHECK(pixel(must(GameFolder("generic", files, {{"pcx", "palette", "white.pal"}}).read("a.pcx")), 0, 0) ==
          Rgba{255, 255, 255});
}

TEST_CASE("holes take their neighbours' colour, and only Quake has fullbrights") {
    std::string indices(256, '\xFF');
    indices[0] = 10;
    indices[8 * 16 + 8] = '\xE0';
    const GameFolder game("generic", with_palettes({{"{fence.mip", miptex_file(indices)},
                                                    {"solid.mip", miptex_file(indices)},
                                                    {"{ivy.mip", miptex_file(indices) + half_life_palette},
                                                    {"dull.mip", miptex_file()},
                                                    {"grate.wal", wal_file({}, indices)}}));
    for (const char* path : {"{fence.mip", "{ivy.mip", "grate.wal"}) {
        const Image image = must(game.read(path));
        CHECK(pixel(image, 0, 0) == palette_colour(10));
        CHECK(pixel(image, 15, 15) == palette_colour(10, 0)); // Across the corner.
        CHECK(pixel(image, 6, 7) == palette_colour(224, 0));
    }
    const Image fence = must(game.read("{fence.mip")), solid = must(game.read("solid.mip"));
    CHECK(std::count(fence.fullbright.begin(), fence.fullbright.end(), 255) == 1);
    CHECK(fence.fullbright.at(8 * 16 + 8) == 255);
    CHECK(pixel(solid, 1, 0) == palette_colour(255));
    CHECK(std::count(solid.fullbright.begin(), solid.fullbright.end(), 255) == 255);
    for (const char* path : {"{ivy.mip", "dull.mip", "grate.wal"})
        CHECK(must(game.read(path)).fullbright.empty());
}

TEST_CASE("a missing palette is named once, and sizes do not need it") {
    const Files files{{"textures/a.mip", miptex_file()},
                      {"textures/b.mip", miptex_file()},
                      {"textures/c.wal", wal_file()},
                      {"other.pal", palette_file()}};
    const GameFolder game("generic", files);
    for (const char* texture : {"a", "b"}) {
        const Rgba grey = pixel(must(game.materials().image(game.face(texture))), 0, 0);
        CHECK(grey == Rgba{grey.r, grey.r, grey.r});
    }
    CHECK_THAT(game.log.text, Contains("gfx/palette.lmp") && Contains("palette is missing"));
    CHECK(std::count(game.log.text.begin(), game.log.text.end(), '\n') == 1);
    CHECK_THAT(failure_of(game.read("textures/c.wal")), Contains("pics/colormap.pcx"));
    CHECK(game.materials().size_for_face("c") == ImageSize{16, 16});

    const GameFolder set_up("generic", files, {{"miptex", "palette", "other.pal"}});
    CHECK(pixel(must(set_up.read("textures/a.mip")), 0, 0) == palette_colour(1));
}

TEST_CASE("the written extension is tried first, then the profile's in order") {
    const GameFolder game("quake3", {{"a.tga", ""},
                                     {"a.png", ""},
                                     {"b.png", ""},
                                     {"b.jpeg", ""},
                                     {"d/trim_1.5.jpg", ""},
                                     {"d/trim_1.tga", ""},
                                     {"e.wal", ""}});
    const auto find = [&](std::string_view name) {
        return find_image(game.game->source(), name).value_or("none");
    };
    CHECK(find("a") == "a.tga");
    CHECK(find("a.png") == "a.png");
    CHECK(find("b.tga") == "b.jpeg");
    CHECK(find("a.webp") == "a.tga");
    CHECK(find("d\\trim_1.5") == "d/trim_1.5.jpg");
    CHECK(find("e") == "none");
    CHECK_THAT(failure_of(game.read("e.wal")), Contains("no image module"));
}
