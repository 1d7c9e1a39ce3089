#include "render/texture.hpp"

#include "render/font.hpp"

#include <algorithm>
#include <cstring>

namespace bw::render {
namespace {

using Texel = glm::u8vec4;

Texel texel_at(const Image& image, std::size_t x, std::size_t y) {
    Texel value;
    std::memcpy(&value, &image.rgba[(y * image.size.width + x) * 4], 4);
    return value;
}

/// `texel(x, y)` gives four bytes.
template <class MakeTexel>
Image generate(ImageSize size, const MakeTexel& texel) {
    Image image{size, std::vector<std::uint8_t>(std::size_t{size.width} * size.height * 4)};
    std::uint8_t* out = image.rgba.data();
    for (std::uint32_t y = 0; y < size.height; ++y) {
        for (std::uint32_t x = 0; x < size.width; ++x, out += 4) {
            const auto value = texel(x, y);
            std::memcpy(out, &value, 4);
        }
    }
    return image;
}

Image halved(const Image& image) {
    const ImageSize size{std::max(image.size.width / 2, 1U), std::max(image.size.height / 2, 1U)};
    const std::size_t step = image.size.width > 1 ? 4 : 0;
    const std::size_t row = image.size.height > 1 ? std::size_t{image.size.width} * 4 : 0;
    return generate(size, [step, row, bytes = image.rgba.data()](std::size_t x, std::size_t y) {
        // Two channels at a time, each with room to spare in its half of a word.
        constexpr std::uint32_t lanes = 0x00FF00FF, rounding = 0x00020002;
        std::uint32_t even = rounding, odd = rounding;
        const auto add = [&](std::size_t offset) {
            std::uint32_t texel;
            std::memcpy(&texel, bytes + 2 * (y * row + x * step) + offset, 4);
            even += texel & lanes;
            odd += texel >> 8 & lanes;
        };
        add(0), add(step), add(row), add(row + step);
        return (even >> 2 & lanes) | (odd >> 2 & lanes) << 8;
    });
}

/// Fails if the alpha channel is in use.
bool store_glow_in_alpha(Image& image) {
    for (std::size_t texel = 0; texel < image.fullbright.size(); ++texel) {
        if (image.rgba[texel * 4 + 3] != 255)
            return false;
    }
    for (std::size_t texel = 0; texel < image.fullbright.size(); ++texel)
        image.rgba[texel * 4 + 3] = 255 - image.fullbright[texel];
    return !std::exchange(image.fullbright, {}).empty();
}

/// Filtered, and repeating.
Texel sample(const Image& image, glm::vec2 repeats) {
    const glm::uvec2 size(image.size.width, image.size.height);
    const glm::vec2 place = fract(repeats) * glm::vec2(size), weight = fract(place);
    const glm::uvec2 low = glm::uvec2(place) % size, high = (low + 1U) % size;
    const auto row = [&](std::uint32_t y) {
        return mix(glm::vec4(texel_at(image, low.x, y)), glm::vec4(texel_at(image, high.x, y)), weight.x);
    };
    return Texel(mix(row(low.y), row(high.y), weight.y));
}

} // namespace

Image shrunk(Image image, std::uint32_t side) {
    while (std::max(image.size.width, image.size.height) > side)
        image = halved(image);
    return image;
}

std::shared_ptr<Texture> mipmapped(Image image, std::uint32_t max_side) {
    auto texture = std::make_shared<Texture>();
    texture->full_size = image.size;
    texture->glows = store_glow_in_alpha(image);
    std::vector<Image>& levels = texture->images;
    levels.push_back(shrunk(std::move(image), max_side));
    while (levels.back().size != ImageSize{1, 1})
        levels.push_back(halved(levels.back()));
    return texture;
}

// A cube is looked up by (x, z, y), so its sides are those along +X, -X, +Z, -Z, +Y and -Y.
std::shared_ptr<Texture> sky_from_box(std::array<Image, 6> sides) {
    enum Side { rt, lf, ft, bk, up, dn };
    std::uint32_t length = 1;
    for (Image& side : sides) {
        side = side.rgba.empty() ? plain_image(104, 140, 186) : shrunk(std::move(side), max_sky_side);
        length = std::max({length, side.size.width, side.size.height});
    }
    auto texture = std::make_shared<Texture>(Texture{.cube = true});
    for (const Side side : {rt, lf, up, dn, bk, ft}) {
        Image& image = sides[side];
        const bool ready = side != up && side != dn && image.size == ImageSize{length, length};
        const auto turned = [&](std::uint32_t x, std::uint32_t y) {
            const glm::uvec2 from = side == up   ? glm::uvec2(length - 1 - y, x)
                                    : side == dn ? glm::uvec2(y, length - 1 - x)
                                                 : glm::uvec2(x, y);
            return texel_at(image, from.x * image.size.width / length, from.y * image.size.height / length);
        };
        texture->images.push_back(ready ? std::move(image) : generate({length, length}, turned));
    }
    return texture;
}

std::shared_ptr<Texture> sky_from_clouds(Image clouds) {
    constexpr std::uint32_t length = 256;
    clouds = shrunk(std::move(clouds), length);
    auto texture = std::make_shared<Texture>(Texture{.cube = true});
    for (std::size_t side = 0; side < 6; ++side) {
        texture->images.push_back(generate({length, length}, [&](std::uint32_t x, std::uint32_t y) {
            const glm::vec2 at = (glm::vec2(x, y) + 0.5F) * (2.0F / length) - 1.0F;
            const float sign = side % 2 == 0 ? 1 : -1;
            const glm::vec3 direction = side < 2   ? glm::vec3(sign, -sign * at.x, -at.y)
                                        : side < 4 ? glm::vec3(at.x, sign * at.y, sign)
                                                   : glm::vec3(sign * at.x, sign, -at.y);
            return sample(clouds, glm::vec2(normalize(direction * glm::vec3(1, 1, 3))) * 1.5F);
        }));
    }
    return texture;
}

Image plain_image(std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
    return {{1, 1}, {red, green, blue, 255}};
}

Image placeholder_image() {
    return generate({64, 64}, [](std::uint32_t x, std::uint32_t y) {
        return (x / 32 + y / 32) % 2 == 0 ? Texel(176, 72, 168, 255) : Texel(62, 54, 72, 255);
    });
}

Image swatch_image(std::string_view name, Font& font) {
    constexpr int side = 128, margin = 14, least_font_size = 10;
    constexpr glm::u8vec3 colors[] = {{150, 112, 104}, {104, 132, 160}, {112, 146, 116}, {164, 140, 92},
                                      {132, 116, 160}, {96, 146, 150},  {160, 112, 132}};
    std::size_t hash = 0;
    for (const unsigned char letter : name)
        hash = hash * 31 + letter;
    const glm::vec3 color = colors[hash % std::size(colors)];

    font.make_room();
    int size = 24;
    while (size > least_font_size && width_of(font.glyphs(name, size)) > side - 2 * margin)
        size -= 2;
    const std::vector<Glyph> glyphs = font.glyphs(name, size);
    std::vector<std::uint8_t> ink(std::size_t{side} * side);
    glm::ivec2 pen(std::max(side - width_of(glyphs), 0) / 2, side / 2 + size / 3);
    for (const Glyph& glyph : glyphs) {
        for (int i = 0; i < glyph.size.x * glyph.size.y; ++i) {
            const glm::ivec2 within(i % glyph.size.x, i / glyph.size.x);
            const glm::ivec2 from = glyph.place + within, to = pen + glyph.offset + within;
            if (to == clamp(to, 0, side - 1))
                ink[to.y * side + to.x] |= font.atlas()[from.y * Font::atlas_side + from.x];
        }
        pen.x += glyph.advance;
    }
    return generate({side, side}, [&](std::uint32_t x, std::uint32_t y) {
        const glm::vec3 ground = color * (x < 2 || y < 2 ? 0.88F : 1);
        return Texel(mix(ground, glm::vec3(255), ink[y * side + x] * (0.45F / 255)), 255);
    });
}

} // namespace bw::render
