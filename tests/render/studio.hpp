// A small game of plain colours, and pictures of its maps.
#pragma once
#include "render/offscreen.hpp"
#include "scene/scene.hpp"
#include "support/test_editor.hpp"

namespace bw::test {

/// Its textures are red, green, blue, white, grey, quarters (red and green over blue and yellow, 256 texels
/// square) and holes (green, with a transparent top half). See studio.cpp for its scripts and classes.
class Studio {
public:
    static constexpr std::uint32_t side = 128;

    explicit Studio(std::string_view profile = "sandbox", double pixel_scale = 1);

    /// Replaces the map. Ids count from the world's 0, in file order.
    void open(std::string_view world_primitives, std::string_view entities = "");
    /// Of `frame` through `view`, by the one renderer that lives as long as the studio.
    Image picture();
    /// The same by a renderer that has drawn nothing before.
    Image fresh_picture();

    /// Writes a square PNG into the game. `quarters` run in rows.
    void write_image(std::string_view path, std::uint32_t size, const std::array<Color, 4>& quarters) const;

    TempFolder folder;
    TestLog log;
    std::shared_ptr<Game> game;
    View view{.size{side, side}}; // At the origin, looking along +X.
    Frame frame{.decorations = false};
    std::unique_ptr<Offscreen> offscreen;
    std::atomic<int> wakes = 0;
    std::optional<Renderer> renderer;
};

/// A slab across the view, whose near side is at `x`.
std::string wall_text(double x, std::string_view texture);
std::string entity_text(std::string_view classname, const Vec3& origin, std::string_view more_keys = "");

glm::ivec3 pixel_at(const Image& image, std::uint32_t x, std::uint32_t y);
/// "red", "yellow", "white", "dark" and so on, by which channels are bright.
std::string hue_at(const Image& image, std::uint32_t x = Studio::side / 2,
                   std::uint32_t y = Studio::side / 2);
/// The hues in the middle of each quarter, in rows.
std::string quarter_hues(const Image& image);
std::size_t different_pixels(const Image& a, const Image& b, int tolerance = 0);

} // namespace bw::test
