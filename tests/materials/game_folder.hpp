// A game made of files given as text, and the bytes of the indexed formats.
#pragma once
#include "support/test_game.hpp"

#include <bw/image.hpp>

namespace bw::test {

using Files = std::map<std::string, std::string>;

/// A shipped profile on a temporary folder. The log holds only what was said after loading.
struct GameFolder {
    struct Setting {
        std::string version, name, value;
    };

    GameFolder(std::string_view profile_name, const Files& files, const std::vector<Setting>& settings = {}) {
        for (const auto& [path, bytes] : files)
            folder.write(path, bytes);
        Profile profile = must(find_profile(profile_name, find_installation().config_folders, log));
        profile.mod_paths.clear();
        profile.data_paths = {to_utf8(folder.path())};
        for (const Setting& setting : settings)
            for (ModuleUse& use : profile.modules)
                if (use.version == setting.version)
                    use.settings.values.emplace_back(setting.name, setting.value);
        game = must(Game::load(installed_modules(), std::move(profile), log));
        log.text.clear();
    }

    const Materials& materials() const { return game->materials(); }
    Material face(std::string_view texture) const { return materials().for_face(texture); }
    Result<Image> read(std::string_view path) const { return read_image(game->source(), path); }

    TempFolder folder;
    TestLog log;
    std::shared_ptr<Game> game;
};

inline Rgba pixel(const Image& image, std::size_t x, std::size_t y) {
    const std::uint8_t* p = &image.rgba.at((y * image.size.width + x) * 4);
    return {p[0], p[1], p[2], p[3]};
}

inline std::string bytes_of(std::initializer_list<int> values) {
    return {values.begin(), values.end()};
}

/// Little-endian, 32 bits each.
inline std::string words(std::initializer_list<std::uint32_t> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * 4};
}

inline Rgba palette_colour(std::uint8_t index, std::uint8_t alpha = 255) {
    return {index, static_cast<std::uint8_t>(255 - index), 7, alpha};
}

inline std::string palette_file() {
    std::string bytes;
    for (int index = 0; index < 256; ++index)
        bytes += bytes_of({index, 255 - index, 7});
    return bytes;
}

/// The size, four offsets, `rest_of_header`, and then four mip levels of a 16-pixel-wide texture.
inline std::string mip_texture(std::uint32_t name_size, const std::string& rest_of_header,
                               const std::string& indices) {
    const auto area = static_cast<std::uint32_t>(indices.size());
    const auto start = static_cast<std::uint32_t>(name_size + 24 + rest_of_header.size());
    return std::string(name_size, '\0') +
           words({16, area / 16, start, start + area, start + area * 20 / 16, start + area * 21 / 16}) +
           rest_of_header + indices + std::string(area * 21 / 64, '\0');
}

inline std::string miptex_file(const std::string& indices = std::string(256, 1)) {
    return mip_texture(16, "", indices);
}

inline std::string wal_file(SurfaceBits bits = {}, const std::string& indices = std::string(256, 1)) {
    return mip_texture(32,
                       std::string(32, '\0') +
                           words({bits.flags, bits.contents, static_cast<std::uint32_t>(bits.value)}),
                       indices);
}

/// 3 by 2, with a padding byte on each row, and a run that crosses rows: 5 200 200, 200 6 7.
inline std::string pcx_file() {
    std::string header = bytes_of({10, 5, 1, 8, 0, 0, 0, 0, 2, 0, 1, 0});
    header.resize(128);
    header[65] = 1;
    header[66] = 4;
    return header + bytes_of({5, 0xC4, 200, 6, 7, 0, 12}) + palette_file();
}

/// Black, with 24 bits a pixel.
inline std::string tga_file(int width = 1, int height = 1) {
    return bytes_of({0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height, 0, 24, 0}) +
           std::string(static_cast<std::size_t>(width * height) * 3, '\0');
}

} // namespace bw::test
