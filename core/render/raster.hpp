// Draws thin lines on the processor. A wireframe's lines are mostly a few pixels long, and setting those
// pixels costs less than describing the lines to a driver.
#pragma once
#include "render/lens.hpp"
#include "scene/overlay.hpp"

namespace bw::render {

/// Draws in some rows of a picture, so that each thread can have its own. A place is in pixels from the top
/// left, may lie anywhere, and means the pixel that holds it.
class Raster {
public:
    /// `pixels` are the whole picture's. `thickness` is that of lines.
    Raster(std::span<Color> pixels, int width, int first_row, int end_row, int thickness)
        : pixels_(pixels), clip_{{0, first_row}, {width - 1, end_row - 1}}, thickness_(thickness) {}

    /// The places from which a line can reach its rows.
    PixelRect reach() const { return {clip_.min - thickness_, clip_.max + thickness_}; }
    bool touches(const Vec2& low, const Vec2& high) const {
        const PixelRect area = reach();
        return high.y >= area.min.y && low.y < area.max.y + 1 && high.x >= area.min.x &&
               low.x < area.max.x + 1;
    }

    /// Up to the outer edge of the lines that `rectangle` would draw.
    void fill(const Vec2& low, const Vec2& high, Color color);
    void rectangle(const Vec2& low, const Vec2& high, Color color);
    /// Smoothed, unless it is level or upright.
    void line(Vec2 from, Vec2 to, Color color);

private:
    glm::ivec2 pen_at(const Vec2& place) const;
    void paint(PixelRect area, Color color);

    std::span<Color> pixels_;
    PixelRect clip_;
    int thickness_;
};

} // namespace bw::render
