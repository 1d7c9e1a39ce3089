#include "render/decorations.hpp"

#include "render/painter.hpp"

#include <bw/kit/text.hpp>

namespace bw::render {
namespace {

// In logical pixels.
constexpr double ruler_size = 17, least_grid_gap = 6, least_number_gap = 64;

/// `step`, doubled until its lines are `gap` apart.
double thinned(double step, const View& view, double gap) {
    step = std::max(step, 1.0 / 1024);
    while (step * view.zoom < gap)
        step *= 2;
    return step;
}

/// Calls `visit(coordinate, pixel)` for the multiples of `step` along the screen's x (0) or y (1).
template <class Visit>
void for_each_multiple(const View& view, const Lens& lens, int screen_axis, double step, const Visit& visit) {
    const int axis = dominant_axis(screen_axis == 0 ? view.right() : view.up());
    const double reach = view.size[screen_axis] / 2 / view.zoom;
    const double first = std::ceil((view.position[axis] - reach) / step);
    for (int i = 0; i <= 2 * reach / step; ++i) {
        const double coordinate = (first + i) * step;
        visit(coordinate, lens.pixel(lens.eye_point(axis_vector(axis) * coordinate))[screen_axis]);
    }
}

void draw_ruler(Painter& painter, const View& view, const Lens& lens, int screen_axis,
                const Palette& palette) {
    const double scale = lens.pixel_scale, size = std::round(ruler_size * scale), hair = std::round(scale);
    const auto at = [&](double along, double across) {
        return screen_axis == 0 ? Vec2(along, across) : Vec2(across, along);
    };
    const double half_length = lens.size[screen_axis] / 2.0;
    painter.box(at(half_length, size / 2), at(half_length, size / 2), 0, palette.ruler);
    painter.box(at(half_length, size - hair / 2), at(half_length, hair / 2), 0, palette.ruler_line);

    const double step = thinned(1, view, least_number_gap);
    const auto writing = screen_axis == 0 ? Painter::Writing::small : Painter::Writing::small_upward;
    for_each_multiple(view, lens, screen_axis, step / 4, [&](double coordinate, double pixel) {
        const bool numbered = std::fmod(coordinate, step) == 0;
        const double tick = (numbered ? 5 : 3) * hair, place = std::floor(pixel) + std::fmod(hair, 2) / 2;
        painter.box(at(place, size - tick / 2), at(hair / 2, tick / 2), 0,
                    numbered ? palette.faint_text : palette.ruler_line);
        if (!numbered)
            return;
        const std::string number = number_text(coordinate + 0.0);
        const double half = painter.width_of(number, writing) / 2;
        if (place - half >= size && place + half <= 2 * half_length) // Part of a number would mislead.
            painter.text(at(place, 6 * scale), number, palette.faint_text, writing);
    });
}

void draw_axes(Painter& painter, const Lens& lens, const Vec2& origin, const Palette& palette) {
    const double scale = lens.pixel_scale;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec2 direction(lens.to_eye.linear[axis]);
        if (length(direction) < 0.2)
            continue;
        painter.line(origin, origin + direction * 20.0 * scale, 2 * scale, palette.axes[axis]);
        painter.text(origin + (direction * 20.0 + normalize(direction) * 8.0) * scale,
                     std::string_view("XYZ").substr(axis, 1), palette.axes[axis]);
    }
}

} // namespace

void draw_grid(Raster& raster, const View& view, const Frame& frame) {
    const Lens lens(view);
    const Palette& palette = palette_of(frame.theme);
    const auto draw_line = [&](int screen_axis, double pixel, Color color) {
        Vec2 low(0), high(lens.size);
        low[screen_axis] = high[screen_axis] = pixel;
        raster.fill(low, high, color);
    };
    raster.fill(Vec2(0), lens.size, palette.flat_background);
    const double minor = thinned(frame.grid, view, least_grid_gap);
    const double major = std::max(minor * 4, std::min(minor * 8, 64.0));
    for (const auto& [step, color] : {std::pair(minor, palette.minor_grid),
                                      {major, palette.major_grid},
                                      {std::max(major * 4, 1024.0), palette.block_grid}}) {
        for (const int screen_axis : {0, 1})
            for_each_multiple(view, lens, screen_axis, step,
                              [&, ink = color](double, double pixel) { draw_line(screen_axis, pixel, ink); });
    }
    const Vec2 origin = lens.pixel(lens.eye_point(Vec3(0)));
    draw_line(0, origin.x, with_alpha(palette.axes[dominant_axis(view.up())], 110));
    draw_line(1, origin.y, with_alpha(palette.axes[dominant_axis(view.right())], 110));
}

void draw_decorations(Painter& painter, const View& view, const Palette& palette) {
    const Lens lens(view);
    const double scale = lens.pixel_scale, inset = view.flat() ? std::round(ruler_size * scale) : 0;
    if (view.flat()) {
        draw_ruler(painter, view, lens, 0, palette);
        draw_ruler(painter, view, lens, 1, palette);
        painter.box(Vec2(inset / 2), Vec2(inset / 2), 0, palette.ruler);
    }
    const std::string_view title = view_title(view.kind);
    const Vec2 half = round(Vec2(painter.width_of(title) / 2 + 8 * scale, 10 * scale));
    const Vec2 middle = half + std::round(inset + 7 * scale);
    painter.box(middle, half, 5 * scale, with_alpha(palette.ruler, 230));
    painter.text(middle, title, palette.text);

    const double margin = (view.flat() ? 14 : 40) * scale;
    draw_axes(painter, lens, round(Vec2(inset + margin, lens.size.y - margin)), palette);
}

} // namespace bw::render
