// Images made ready for the graphics driver. [any thread]
#pragma once
#include "assets/image.hpp"

#include <array>
#include <memory>

namespace bw::render {

class Font;

/// A larger image is halved until it fits.
inline constexpr std::uint32_t max_texture_side = 1024;
inline constexpr std::uint32_t max_skin_side = 512;
inline constexpr std::uint32_t max_sky_side = 512;

struct Texture {
    /// The mipmaps, largest first, or a cube's sides in OpenGL's order. Emptied once the driver has them.
    std::vector<Image> images;
    ImageSize full_size; // Before it was shrunk.
    bool cube = false;
    bool glows = false; // It is opaque, and its alpha says how much of the shading a texel takes.
};

/// Halved until neither side is longer than `side`.
Image shrunk(Image image, std::uint32_t side);

std::shared_ptr<Texture> mipmapped(Image image, std::uint32_t max_side = max_texture_side);

/// `sides` are in the order of Material::sky_box. One that is empty is drawn plain.
std::shared_ptr<Texture> sky_from_box(std::array<Image, 6> sides);
/// `clouds` repeats over a flattened dome.
std::shared_ptr<Texture> sky_from_clouds(Image clouds);

Image plain_image(std::uint8_t red, std::uint8_t green, std::uint8_t blue);
/// Stands for an image that is missing.
Image placeholder_image();
/// Stands for a script that has no image, as tool textures often do: its name, on a colour of its own.
Image swatch_image(std::string_view name, Font& font);

} // namespace bw::render
