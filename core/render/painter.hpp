// Smooth lines, shapes and text over a picture, all in one draw call.
#pragma once
#include "render/font.hpp"
#include "render/gl.hpp"
#include "render/lens.hpp"
#include "scene/overlay.hpp"

namespace bw::render {

/// Places and lengths are in device pixels, from the top left.
class Painter {
public:
    enum class Writing { normal, small, small_upward };

    Painter();

    void begin(const Lens& lens);
    /// The picture's depth texture. What `overlay` puts behind it is faint.
    void set_depths(GLuint texture) { depths_ = texture; }
    /// Draws it all, in the order given, into the current framebuffer.
    Status end();

    void overlay(const Overlay& overlay);
    void line(const Vec2& from, const Vec2& to, double width, Color color);
    void box(const Vec2& middle, const Vec2& half_size, double corner_radius, Color color);
    void text(const Vec2& middle, std::string_view text, Color color, Writing writing = Writing::normal);
    /// Text on a dark pill.
    void label(const Vec2& middle, std::string_view text, Color color);

    double width_of(std::string_view text, Writing writing = Writing::normal);

private:
    struct Vertex {
        glm::vec4 position; // The pixel, its Lens::closeness, and the radius of the shape's corners.
        glm::vec4 shape;    // The way from the shape's middle, and its half size.
        glm::vec2 texel;
        Color color;
        glm::vec2 style{0.28F, 1}; // Its opacity where the map hides it, and how sharp its edge is.
    };

    int font_size(Writing writing) const;
    void restyle_last(std::size_t vertices, std::uint8_t style);
    void close_polygon(std::size_t corners);
    void add_shape(const Vec3& from, const Vec3& to, const Vec2& margin, double radius, Color color);
    /// The pixel, and its closeness.
    Vec3 on_screen(const Vec3& in_eye) const;
    std::vector<Vec3> clipped(std::vector<Vec3> polygon) const;

    std::optional<Lens> lens_;
    GLuint depths_ = 0;
    Font font_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
    TriangleStream stream_;
    GlName atlas_{GlName::Type::texture};
    GlName no_depths_{GlName::Type::texture};
    std::optional<GlName> program_;
};

} // namespace bw::render
