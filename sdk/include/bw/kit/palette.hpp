// Turning palette indices into colours.
#pragma once
#include <bw/image.hpp>
#include <bw/kit/path.hpp>

#include <array>

namespace bw::indexed {

using Palette = std::array<Rgba, 256>;

inline constexpr std::size_t palette_bytes = 768;
inline constexpr std::uint8_t masked_index = 255, first_fullbright = 224;

/// Breadth first from the solid texels, and across the edges, since textures repeat.
inline void bleed_into_holes(Pixels pixels, std::size_t width) {
    const std::size_t count = pixels.size();
    std::vector<bool> coloured(count);
    std::vector<std::uint32_t> queue;
    queue.reserve(count);
    const auto enqueue = [&](std::size_t index) {
        coloured[index] = true;
        queue.push_back(static_cast<std::uint32_t>(index));
    };
    for (std::size_t index = 0; index < count; ++index)
        if (pixels[index].a != 0)
            enqueue(index);

    for (std::size_t next = 0; next < queue.size() && queue.size() < count; ++next) {
        const std::size_t from = queue[next], x = from % width, row = from - x;
        for (const std::size_t to : {row + (x + 1) % width, row + (x + width - 1) % width,
                                     (from + width) % count, (from + count - width) % count}) {
            if (coloured[to])
                continue;
            pixels[to] = {pixels[from].r, pixels[from].g, pixels[from].b, 0};
            enqueue(to);
        }
    }
}

/// From up to 256 RGB triples. The rest are black.
inline Palette palette_from(Bytes triples) {
    Palette palette;
    for (std::size_t index = 0; index < std::min(palette.size(), triples.size() / 3); ++index)
        palette[index] = {triples[index * 3], triples[index * 3 + 1], triples[index * 3 + 2]};
    return palette;
}

/// `path` is a PCX image, or a file of bare triples.
inline Result<Palette> read_palette(Host host, std::string_view path) {
    const Result<std::string> file = host.read_file(path);
    if (!file)
        return Error{"The game's palette is missing or unreadable. Check the profile's data paths, or name "
                     "another file in the module's \"palette\" setting.",
                     std::string(path)};
    if (file->size() < palette_bytes)
        return Error{"The file is too short for a palette of 256 colours.", std::string(path)};
    const Bytes bytes = as_bytes(*file);
    return palette_from(iequals(extension_of(path), "pcx") ? bytes.last(palette_bytes) : bytes);
}

/// Texels of index `hole` become transparent. They take the nearest solid texel's colour, so that filtering
/// shows no fringe.
inline void paint(Bytes indices, const Palette& palette, std::optional<std::uint8_t> hole, std::size_t width,
                  Pixels pixels) {
    Palette colours = palette;
    if (hole)
        colours[*hole].a = 0;
    std::transform(indices.begin(), indices.end(), pixels.begin(),
                   [&](std::uint8_t index) { return colours[index]; });
    if (hole && std::find(indices.begin(), indices.end(), *hole) != indices.end())
        bleed_into_holes(pixels, width);
}

/// Quake's palette is rows of 16 shades: eight that brighten, six that darken, then the fullbrights.
inline Palette greys_for_quake() {
    Palette palette;
    for (std::size_t index = 0; index < palette.size(); ++index) {
        const bool darkens = index >= 128 && index < first_fullbright;
        const auto grey = static_cast<std::uint8_t>(15 * (darkens ? 16 - index % 16 : 1 + index % 16));
        palette[index] = {grey, grey, grey};
    }
    return palette;
}

/// A WAD or a model is often opened without its game, and greys say more than a placeholder does.
inline Palette quake_palette(Host host) {
    Result<Palette> palette = read_palette(host, host.setting("palette", "gfx/palette.lmp"));
    if (palette)
        return *palette;
    palette.error().message += " Until then, textures are shown in grey.";
    host.warn(palette.error());
    return greys_for_quake();
}

} // namespace bw::indexed
