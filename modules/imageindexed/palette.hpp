// Turning palette indices into colours.
#pragma once
#include <bw/image.hpp>

#include <array>

namespace bw::indexed {

using Palette = std::array<Rgba, 256>;

inline constexpr std::size_t palette_bytes = 768;

/// From up to 256 RGB triples. The rest are black.
Palette palette_from(Bytes triples);

/// `path` is a PCX image, or a file of bare triples.
Result<Palette> read_palette(Host host, std::string_view path);

/// Texels of index `hole` become transparent. They take the nearest solid texel's colour, so that filtering
/// shows no fringe.
void paint(Bytes indices, const Palette& palette, std::optional<std::uint8_t> hole, std::size_t width,
           Pixels pixels);

} // namespace bw::indexed
