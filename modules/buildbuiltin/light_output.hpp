// Light as the file stores it: pages of lightmaps, and the grid.
#pragma once
#include "light_samples.hpp"

namespace bw::compiler {

/// At least `least` in each channel. Light that is too bright keeps its hue.
std::array<std::uint8_t, 3> light_bytes(glm::vec3 color, const glm::vec3& least);

/// Makes black pages, and gives each surface that has a lightmap size its place in one. Lightmap coordinates
/// change from the surface's texels to shares of the page.
void pack_pages(Bsp& bsp);

/// Fails if the grid would be too large.
Status light_grid(Bsp& bsp, const Entity& world, const OpenSpace& space, const Gatherer& gatherer);

} // namespace bw::compiler
