#include "render/raster.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace bw::render {

/// `weight` runs to 256. Two channels at a time, each in its half of a word.
static inline void blend(Color& pixel, Color opaque, std::uint32_t weight) {
    constexpr std::uint32_t lanes = 0x00FF00FF;
    const auto under = std::bit_cast<std::uint32_t>(pixel), over = std::bit_cast<std::uint32_t>(opaque);
    const auto mixed = [&](int shift) {
        return (under >> shift & lanes) * (256 - weight) + (over >> shift & lanes) * weight;
    };
    pixel = std::bit_cast<Color>((mixed(0) >> 8 & lanes) | (mixed(8) & ~lanes));
}

/// The top left pixel of a dot, kept just outside the picture if it lies far outside.
glm::ivec2 Raster::pen_at(const Vec2& place) const {
    const double margin = thickness_ + 1;
    const Vec2 held = min(Vec2(clip_.max) + 2 * margin, max(Vec2(0), place + margin));
    return glm::ivec2(held) - (thickness_ + 1 + thickness_ / 2);
}

void Raster::paint(PixelRect area, Color color) {
    area = {max(area.min, clip_.min), min(area.max, clip_.max)};
    const std::uint32_t weight = std::exchange(color.a, 255);
    const std::ptrdiff_t width = clip_.max.x + 1;
    for (std::ptrdiff_t y = area.min.y; y <= area.max.y && area.min.x <= area.max.x; ++y) {
        const std::span<Color> run = pixels_.subspan(y * width + area.min.x, area.max.x - area.min.x + 1);
        if (weight == 255)
            std::fill(run.begin(), run.end(), color);
        else
            std::for_each(run.begin(), run.end(), [&](Color& pixel) { blend(pixel, color, weight); });
    }
}

void Raster::fill(const Vec2& low, const Vec2& high, Color color) {
    paint({pen_at(low), pen_at(high) + thickness_ - 1}, color);
}

void Raster::rectangle(const Vec2& low, const Vec2& high, Color color) {
    const PixelRect outer{pen_at(low), pen_at(high) + thickness_ - 1};
    const PixelRect inner{outer.min + thickness_, outer.max - thickness_};
    if (inner.empty())
        return paint(outer, color);
    paint({outer.min, {outer.max.x, inner.min.y - 1}}, color);
    paint({{outer.min.x, inner.max.y + 1}, outer.max}, color);
    paint({{outer.min.x, inner.min.y}, {inner.min.x - 1, inner.max.y}}, color);
    paint({{inner.max.x + 1, inner.min.y}, {outer.max.x, inner.max.y}}, color);
}

void Raster::line(Vec2 from, Vec2 to, Color color) {
    const Vec2 low = min(from, to), high = max(from, to), span = high - low;
    if (!touches(low, high) || !std::isfinite(span.x + span.y))
        return;
    if (std::min(span.x, span.y) < 0.25)
        return fill(low, high, color);

    // A step for each pixel along the longer axis, with the thickness shared out across the other.
    const int along = span.x >= span.y ? 0 : 1, across = 1 - along;
    const double slope = (to[across] - from[across]) / (to[along] - from[along]);
    const int first = std::max(pen_at(low)[along] + thickness_ / 2, clip_.min[along]);
    const int last = std::min(pen_at(high)[along] + thickness_ / 2, clip_.max[along]);
    const glm::i64vec2 stride(1, clip_.max.x + 1);
    const std::uint32_t alpha = std::exchange(color.a, 255) + 1;
    for (int step = first; step <= last; ++step) {
        // Shifted by the thickness, so that truncation rounds down.
        const double edge = from[across] + (step + 0.5 - from[along]) * slope + thickness_ / 2.0;
        if (edge < clip_.min[across] || edge > clip_.max[across] + thickness_ + 1)
            continue;
        const int end = static_cast<int>(edge), start = end - thickness_;
        const auto spill = static_cast<std::uint32_t>((edge - end) * 256);
        for (int at = std::max(start, clip_.min[across]); at <= std::min(end, clip_.max[across]); ++at) {
            const std::uint32_t cover = at == start ? 256 - spill : at == end ? spill : 256;
            blend(pixels_[step * stride[along] + at * stride[across]], color, cover * alpha >> 8);
        }
    }
}

} // namespace bw::render
