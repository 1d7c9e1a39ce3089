// What a C++ plugin draws, in a view of the map or on a canvas, and the input that it gets there.
#pragma once
#include <bw/kit/plugin_document.hpp>

namespace bw::plugin {

using Color = glm::u8vec4;

/// See bw_view.
struct View {
    std::uint32_t kind = BW_VIEW_CAMERA;
    Vec2 size{0};
    Vec3 position{0}, forward{0}, right{0};
    double zoom = 0;

    bool flat() const { return kind != BW_VIEW_CAMERA; }
};

inline View view_from(const bw_view& view) {
    return {view.kind,
            {view.size[0], view.size[1]},
            to_vec3(view.position),
            to_vec3(view.forward),
            to_vec3(view.right),
            view.zoom};
}

/// See bw_input.
struct Input {
    std::uint32_t type = BW_INPUT_MOVE;
    std::uint32_t button = BW_BUTTON_NONE;
    bool shift = false, ctrl = false, alt = false;
    Vec2 pixel{0}, scroll{0};
    std::string_view key;
    View view;
    Ray ray;

    /// Either press of a double click counts.
    bool presses(std::uint32_t which) const {
        return (type == BW_INPUT_PRESS || type == BW_INPUT_DOUBLE_PRESS) && button == which;
    }
    bool types(std::string_view which) const { return type == BW_INPUT_KEY_DOWN && key == which; }
};

inline Input input_from(const bw_input& input) {
    return {input.type,
            input.button,
            input.shift,
            input.ctrl,
            input.alt,
            {input.pixel[0], input.pixel[1]},
            {input.scroll[0], input.scroll[1]},
            view(input.key),
            view_from(input.view),
            {to_vec3(input.ray.origin), to_vec3(input.ray.direction)}};
}

/// Point is Vec3 in the world, or Vec2 in a canvas's pixels. Widths and radii are in pixels.
template <class Point>
class Drawing {
public:
    using Points = std::span<const Point>;

    Drawing(const bw_view& record, const bw_shape_sink& sink) : view(view_from(record)), sink_(sink) {}

    void line(const Point& from, const Point& to, Color color, double width = 1) {
        line(std::array{from, to}, color, width);
    }
    void line(Points points, Color color, double width = 1) { add(BW_SHAPE_LINE, points, color, width); }
    void outline(Points polygon, Color color, double width = 1) {
        add(BW_SHAPE_OUTLINE, polygon, color, width);
    }
    /// `polygon` is convex.
    void fill(Points polygon, Color color) { add(BW_SHAPE_FILL, polygon, color, 0); }
    void handle(const Point& at, Color color, double radius = 4) {
        add(BW_SHAPE_HANDLES, {&at, 1}, color, radius);
    }
    void text(const Point& at, std::string_view words, Color color) {
        add(BW_SHAPE_TEXT, {&at, 1}, color, 0, words);
    }

    /// On a canvas: one repeat of a texture.
    void image(std::string_view texture, const Point& top_left, const Point& bottom_right,
               std::uint8_t alpha = 255) {
        add(BW_SHAPE_IMAGE, std::array{top_left, bottom_right}, Color(alpha), 0, texture);
    }
    /// The same, repeated over the whole canvas.
    void tiles(std::string_view texture, const Point& top_left, const Point& bottom_right,
               std::uint8_t alpha = 255) {
        add(BW_SHAPE_TILES, std::array{top_left, bottom_right}, Color(alpha), 0, texture);
    }

    const View view;
    std::uint32_t style = 0; // BW_STYLE_ bits, for what is drawn next.

private:
    void add(std::uint32_t kind, Points points, Color color, double size, std::string_view words = {}) {
        numbers_.assign(3 * points.size(), 0);
        for (std::size_t index = 0; index < points.size(); ++index)
            std::copy_n(&points[index].x, Point::length(), &numbers_[3 * index]);
        const bw_shape shape{
            kind, {color.r, color.g, color.b, color.a}, size, numbers_.data(), points.size(), to_c(words),
            style};
        sink_.add(sink_.context, &shape, 1);
    }

    const bw_shape_sink& sink_;
    std::vector<double> numbers_;
};

using Overlay = Drawing<Vec3>;
using Picture = Drawing<Vec2>;

} // namespace bw::plugin
