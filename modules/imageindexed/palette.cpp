#include "palette.hpp"

#include <bw/kit/path.hpp>

namespace bw::indexed {
namespace {

/// Breadth first from the solid texels, and across the edges, since textures repeat.
void bleed_into_holes(Pixels pixels, std::size_t width) {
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

} // namespace

Palette palette_from(Bytes triples) {
    Palette palette;
    for (std::size_t index = 0; index < std::min(palette.size(), triples.size() / 3); ++index)
        palette[index] = {triples[index * 3], triples[index * 3 + 1], triples[index * 3 + 2]};
    return palette;
}

Result<Palette> read_palette(Host host, std::string_view path) {
    const Result<std::string> file = host.read_file(path);
    if (!file)
        return Error{"The game's palette is missing or unreadable. Check the profile's data paths, or name "
                     "another file in the image module's \"palette\" setting.",
                     std::string(path)};
    if (file->size() < palette_bytes)
        return Error{"The file is too short for a palette of 256 colours.", std::string(path)};
    const Bytes bytes = as_bytes(*file);
    return palette_from(iequals(extension_of(path), "pcx") ? bytes.last(palette_bytes) : bytes);
}

void paint(Bytes indices, const Palette& palette, std::optional<std::uint8_t> hole, std::size_t width,
           Pixels pixels) {
    Palette colours = palette;
    if (hole)
        colours[*hole].a = 0;
    std::transform(indices.begin(), indices.end(), pixels.begin(),
                   [&](std::uint8_t index) { return colours[index]; });
    if (hole && std::find(indices.begin(), indices.end(), *hole) != indices.end())
        bleed_into_holes(pixels, width);
}

} // namespace bw::indexed
