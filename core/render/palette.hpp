// The colours of the views.
#pragma once
#include "render/renderer.hpp"

namespace bw::render {

struct Palette {
    Color camera_background, flat_background;
    Color minor_grid, major_grid, block_grid;
    Color brush, patch, selected;
    Color ruler, ruler_line, text, faint_text;
    std::array<Color, 3> axes;
    Color class_pull; // What class colours are drawn towards, by its alpha, to stand out from the background.
};

inline const Palette& palette_of(ViewTheme theme) {
    static constexpr Palette dark{.camera_background{38, 41, 48, 255},
                                  .flat_background{27, 29, 34, 255},
                                  .minor_grid{35, 38, 44, 255},
                                  .major_grid{46, 50, 58, 255},
                                  .block_grid{59, 66, 80, 255},
                                  .brush{160, 168, 182, 255},
                                  .patch{84, 178, 190, 255},
                                  .selected{255, 150, 40, 255},
                                  .ruler{35, 38, 44, 255},
                                  .ruler_line{72, 78, 90, 255},
                                  .text{222, 226, 234, 255},
                                  .faint_text{146, 154, 168, 255},
                                  .axes{{{232, 92, 92, 255}, {120, 200, 96, 255}, {92, 148, 245, 255}}},
                                  .class_pull{225, 228, 235, 70}};
    static constexpr Palette light{.camera_background{196, 202, 212, 255},
                                   .flat_background{250, 250, 252, 255},
                                   .minor_grid{237, 239, 243, 255},
                                   .major_grid{219, 223, 230, 255},
                                   .block_grid{190, 199, 214, 255},
                                   .brush{62, 68, 80, 255},
                                   .patch{0, 128, 150, 255},
                                   .selected{240, 100, 0, 255},
                                   .ruler{236, 238, 242, 255},
                                   .ruler_line{176, 182, 194, 255},
                                   .text{34, 38, 46, 255},
                                   .faint_text{96, 104, 118, 255},
                                   .axes{{{208, 52, 52, 255}, {48, 148, 48, 255}, {40, 100, 220, 255}}},
                                   .class_pull{20, 24, 32, 80}};
    return theme == ViewTheme::dark ? dark : light;
}

inline Color with_alpha(Color color, int alpha) {
    color.a = static_cast<std::uint8_t>(alpha);
    return color;
}

/// A class's colour for lines and text: navy must show on black, and yellow on white.
inline Color legible(Color color, const Palette& palette) {
    const float pull = palette.class_pull.a / 255.0F;
    return {mix(glm::vec3(color), glm::vec3(palette.class_pull), pull), 255};
}

} // namespace bw::render
