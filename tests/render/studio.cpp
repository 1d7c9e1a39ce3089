#include "studio.hpp"

#include "io/map_file.hpp"

namespace bw::test {
namespace {

constexpr Color red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255}, yellow{255, 255, 0, 255};
constexpr Color cyan{0, 255, 255, 255}, magenta{255, 0, 255, 255}, white{255, 255, 255, 255};

constexpr std::string_view scripts = R"(
textures/red_glass { qer_editorimage textures/red
    qer_trans 0.5 }
textures/green_glass { qer_editorimage textures/green
    qer_trans 0.5 }
textures/glow { { map textures/green
    blendFunc add } }
textures/filter { { map textures/green
    blendFunc filter } }
textures/grate { { map textures/holes
    alphaFunc GE128 } }
textures/banner { qer_editorimage textures/green
    cull none }
textures/boxed_sky { surfaceparm sky
    skyparms env/box - - }
textures/cloudy_sky { qer_editorimage textures/quarters
    surfaceparm sky }
textures/hull { surfaceparm nodraw }
)";

constexpr std::string_view classes = R"(
/*QUAKED crate (0 1 0) (-16 -16 -16) (16 16 16)
*/
/*QUAKED misc_model (1 0 0) (-16 -16 -16) (16 16 16)
*/
/*QUAKED func_door (0 0 1) ?
*/
)";

/// A square of 64 units that faces -X. OBJ files have Y up.
constexpr std::string_view sign = R"(v 0 -32 -32
v 0 -32 32
v 0 32 32
v 0 32 -32
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl textures/quarters
f 1/1 2/2 3/3 4/4
)";

} // namespace

Studio::Studio(std::string_view profile, double pixel_scale) {
    folder.write("scripts/studio.shader", scripts);
    folder.write("scripts/entities.def", classes);
    folder.write("models/sign.obj", sign);
    const std::pair<const char*, Color> plain[] = {{"textures/red", red},
                                                   {"textures/green", green},
                                                   {"textures/blue", blue},
                                                   {"textures/white", white},
                                                   {"textures/grey", {128, 128, 128, 255}},
                                                   {"env/box_rt", red},
                                                   {"env/box_lf", green},
                                                   {"env/box_bk", cyan},
                                                   {"env/box_ft", magenta}};
    for (const auto& [name, color] : plain)
        write_image(name, 4, {color, color, color, color});
    for (const char* name : {"textures/quarters", "env/box_up", "env/box_dn"})
        write_image(name, 256, {red, green, blue, yellow});
    write_image("textures/holes", 256, {Color(0), Color(0), green, green});

    game = load_game_at(profile, folder.path(), log);
    view.pixel_scale = pixel_scale;
    const auto pixels = static_cast<std::uint32_t>(side * pixel_scale);
    offscreen = must(Offscreen::create({pixels, pixels}));
    renderer.emplace(game, [this] { ++wakes; });
}

void Studio::write_image(std::string_view path, std::uint32_t size,
                         const std::array<Color, 4>& quarters) const {
    Image image{{size, size}};
    for (std::uint32_t texel = 0; texel < size * size; ++texel) {
        const Color& color = quarters[texel / size * 2 / size * 2 + texel % size * 2 / size];
        image.rgba.insert(image.rgba.end(), {color.r, color.g, color.b, color.a});
    }
    must(write_png(image, folder.write(std::string(path) + ".png", "")));
}

void Studio::open(std::string_view world_primitives, std::string_view entities) {
    const std::string text =
        "{\n\"classname\" \"worldspawn\"\n" + std::string(world_primitives) + "}\n" + std::string(entities);
    frame.state = {must(read_map(*game, text, "studio.map", log))};
}

static Image picture_by(Renderer& renderer, const Studio& studio) {
    renderer.prefetch(studio.frame.state.document);
    renderer.wait_for_assets();
    must(renderer.draw(studio.view, studio.frame));
    REQUIRE_FALSE(renderer.loading());
    return studio.offscreen->read();
}

Image Studio::picture() {
    return picture_by(*renderer, *this);
}

Image Studio::fresh_picture() {
    Renderer fresh(game, {});
    return picture_by(fresh, *this);
}

std::string wall_text(double x, std::string_view texture) {
    return box_text({{x, -512, -512}, {x + 8, 512, 512}}, texture);
}

std::string entity_text(std::string_view classname, const Vec3& origin, std::string_view more_keys) {
    return "{\n\"classname\" \"" + std::string(classname) + "\"\n\"origin\" \"" + vector_text(origin) +
           "\"\n" + std::string(more_keys) + "\n}\n";
}

glm::ivec3 pixel_at(const Image& image, std::uint32_t x, std::uint32_t y) {
    const std::uint8_t* pixel = &image.rgba.at((std::size_t{y} * image.size.width + x) * 4);
    return {pixel[0], pixel[1], pixel[2]};
}

std::string hue_at(const Image& image, std::uint32_t x, std::uint32_t y) {
    constexpr const char* hues[] = {"dark", "red", "green", "yellow", "blue", "magenta", "cyan", "white"};
    const glm::ivec3 pixel = pixel_at(image, x, y);
    return hues[(pixel.r > 100) + 2 * (pixel.g > 100) + 4 * (pixel.b > 100)];
}

std::string quarter_hues(const Image& image) {
    const std::uint32_t near = image.size.width / 4, far = 3 * near;
    return hue_at(image, near, near) + " " + hue_at(image, far, near) + " " + hue_at(image, near, far) + " " +
           hue_at(image, far, far);
}

std::size_t different_pixels(const Image& a, const Image& b, int tolerance) {
    REQUIRE(a.size == b.size);
    std::size_t count = 0;
    const std::uint8_t *left = a.rgba.data(), *right = b.rgba.data();
    for (std::size_t at = 0, end = a.rgba.size(); at < end; at += 4) {
        bool differs = false;
        for (std::size_t channel = at; channel < at + 4; ++channel)
            differs |= std::abs(left[channel] - right[channel]) > tolerance;
        count += differs;
    }
    return count;
}

} // namespace bw::test
