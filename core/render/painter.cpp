#include "render/painter.hpp"

namespace bw::render {
namespace {

/// A closeness that nothing hides.
constexpr float on_top = 2;

// Everything is a box with round corners, multiplied by the font's atlas.
constexpr std::string_view shader = R"(
noperspective PASSED vec4 position;
noperspective PASSED vec4 shape;
noperspective PASSED vec2 texel;
noperspective PASSED vec4 color;
noperspective PASSED vec2 style;

#ifdef VERTEX
layout(location = 0) in vec4 in_position;
layout(location = 1) in vec4 in_shape;
layout(location = 2) in vec2 in_texel;
layout(location = 3) in vec4 in_color;
layout(location = 4) in vec2 in_style;
uniform vec2 size;

void main() {
    gl_Position = vec4((in_position.xy / size - 0.5) * vec2(2, -2), 0, 1);
    position = in_position;
    shape = in_shape;
    texel = in_texel;
    color = in_color;
    style = in_style;
}
#else
uniform sampler2D atlas;
uniform sampler2D depths;
out vec4 result;

void main() {
    vec2 beyond = abs(shape.xy) - shape.zw + position.w;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - position.w;
    float alpha = color.a * clamp(0.5 - outside * style.y, 0.0, 1.0) * texelFetch(atlas, ivec2(texel), 0).r;

    // A line is wider than the edge that it lies on, so the slope of the surface is allowed for.
    float map = texelFetch(depths, clamp(ivec2(position.xy), ivec2(0), textureSize(depths, 0) - 1), 0).r;
    bool hidden = position.z * 1.004 + min(2.0 * fwidth(map), 0.05 * position.z) < map;
    result = vec4(color.rgb, hidden ? alpha * style.x : alpha);
}
#endif
)";

/// Heights above the planes round what a lens sees, with a margin for the width of lines.
std::array<double, 5> heights_in_view(const Lens& lens, const Vec3& point) {
    const Vec2 reach = (Vec2(lens.size) / 2.0 + 64.0) / lens.scale * (lens.flat ? 1 : point.z);
    return {lens.flat ? 1 : point.z - near_depth, reach.x - point.x, reach.x + point.x, reach.y - point.y,
            reach.y + point.y};
}

} // namespace

Painter::Painter()
    : stream_(sizeof(Vertex), {{4, GL_FLOAT, offsetof(Vertex, position)},
                               {4, GL_FLOAT, offsetof(Vertex, shape)},
                               {2, GL_FLOAT, offsetof(Vertex, texel)},
                               {4, GL_UNSIGNED_BYTE, offsetof(Vertex, color)},
                               {2, GL_FLOAT, offsetof(Vertex, style)}}) {
    constexpr float nothing[3] = {}; // Not a power of two, like a view's, so that drivers compile one shader.
    allocate_texture(no_depths_, GL_DEPTH_COMPONENT32F, {3, 1}, GL_DEPTH_COMPONENT, GL_FLOAT, nothing);
}

void Painter::begin(const Lens& lens) {
    lens_ = lens;
    depths_ = no_depths_;
    vertices_.clear();
    indices_.clear();
    font_.make_room();
}

Status Painter::end() {
    if (indices_.empty())
        return {};
    if (!program_) {
        BW_TRY(program, link_program(shader));
        program_.emplace(std::move(program));
    }
    glUseProgram(*program_);
    glUniform2f(glGetUniformLocation(*program_, "size"), static_cast<float>(lens_->size.x),
                static_cast<float>(lens_->size.y));
    glUniform1i(glGetUniformLocation(*program_, "depths"), 1);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, depths_);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, atlas_);
    if (font_.take_change())
        allocate_texture(atlas_, GL_R8, glm::ivec2(Font::atlas_side), GL_RED, GL_UNSIGNED_BYTE,
                         font_.atlas().data());
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    stream_.send(as_bytes(std::span(vertices_)), indices_);
    TriangleStream::draw(0, indices_.size());
    glDisable(GL_BLEND);
    return {};
}

void Painter::restyle_last(std::size_t vertices, std::uint8_t style) {
    for (Vertex& vertex : std::span(vertices_).last(vertices)) {
        if (style & (Overlay::hidden_by_walls | Overlay::through_walls))
            vertex.style.x = style & Overlay::through_walls ? 1 : 0;
        if (style & Overlay::jagged)
            vertex.style.y = 1000;
    }
}

/// Of the last vertices.
void Painter::close_polygon(std::size_t corners) {
    const auto first = static_cast<std::uint32_t>(vertices_.size() - corners);
    for (std::uint32_t next = first + 2; next < vertices_.size(); ++next)
        indices_.insert(indices_.end(), {first, next - 1, next});
}

/// A box that reaches `margin` beyond a line: along it, and across.
void Painter::add_shape(const Vec3& from, const Vec3& to, const Vec2& margin, double radius, Color color) {
    const double span = distance(Vec2(from), Vec2(to));
    const Vec2 along = span > 0 ? Vec2(to - from) / span : Vec2(1, 0), across(-along.y, along.x);
    const Vec2 half = margin + Vec2(span / 2, 0), middle = Vec2(from + to) / 2.0;
    for (const Vec2& corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
        const Vec2 offset = corner * (half + 0.5);
        vertices_.push_back(
            {{middle + along * offset.x + across * offset.y, corner.x < 0 ? from.z : to.z, radius},
             {offset, half},
             glm::vec2(0.5F),
             color});
    }
    close_polygon(4);
}

void Painter::line(const Vec2& from, const Vec2& to, double width, Color color) {
    add_shape({from, on_top}, {to, on_top}, Vec2(width / 2), width / 2, color);
}

void Painter::box(const Vec2& middle, const Vec2& half_size, double corner_radius, Color color) {
    add_shape({middle, on_top}, {middle, on_top}, half_size, corner_radius, color);
}

int Painter::font_size(Writing writing) const {
    return static_cast<int>(std::lround((writing == Writing::normal ? 11 : 10) * lens_->pixel_scale));
}

double Painter::width_of(std::string_view text, Writing writing) {
    return render::width_of(font_.glyphs(text, font_size(writing)));
}

void Painter::text(const Vec2& middle, std::string_view text, Color color, Writing writing) {
    const int size = font_size(writing);
    const Vec2 along = writing == Writing::small_upward ? Vec2(0, -1) : Vec2(1, 0), down(-along.y, along.x);
    // On whole pixels, or it would blur.
    Vec2 pen = round(middle - along * (width_of(text, writing) / 2) + down * (size * 0.36));
    for (const Glyph& glyph : font_.glyphs(text, size)) {
        for (const glm::ivec2& corner : {glm::ivec2(0), {glyph.size.x, 0}, glyph.size, {0, glyph.size.y}}) {
            const Vec2 offset(glyph.offset + corner);
            vertices_.push_back({{pen + along * offset.x + down * offset.y, on_top, 0},
                                 {0, 0, 1, 1},
                                 glyph.place + corner,
                                 color});
        }
        close_polygon(4);
        pen += along * static_cast<double>(glyph.advance);
    }
}

void Painter::label(const Vec2& middle, std::string_view words, Color color) {
    const double scale = lens_->pixel_scale;
    box(round(middle), round(Vec2(width_of(words) / 2 + 5 * scale, 8 * scale)), 4 * scale,
        {18, 20, 24, color.a * 4 / 5});
    text(round(middle), words, color);
}

Vec3 Painter::on_screen(const Vec3& in_eye) const {
    if (lens_->flat) // Through the middle of the pixel, as the map's own lines go.
        return {floor(lens_->pixel(in_eye)) + 0.5, on_top};
    return {lens_->pixel(in_eye), Lens::closeness(in_eye.z)};
}

/// From the world to the screen. A line is a polygon of two corners.
std::vector<Vec3> Painter::clipped(std::vector<Vec3> polygon) const {
    const bool closed = polygon.size() > 2;
    for (Vec3& corner : polygon)
        corner = lens_->eye_point(corner);
    std::vector<Vec3> kept;
    for (std::size_t plane = 0; plane < 5; ++plane, polygon.swap(kept)) {
        kept.clear();
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Vec3 &from = polygon[i], &to = polygon[(i + 1) % polygon.size()];
            const double here = heights_in_view(*lens_, from)[plane],
                         there = heights_in_view(*lens_, to)[plane];
            if (here >= 0)
                kept.push_back(from);
            if ((closed || i == 0) && (here >= 0) != (there >= 0))
                kept.push_back(mix(from, to, here / (here - there)));
        }
    }
    for (Vec3& corner : polygon)
        corner = on_screen(corner);
    return polygon;
}

void Painter::overlay(const Overlay& overlay) {
    const double scale = lens_->pixel_scale;
    for (const Overlay::Triangle& triangle : overlay.triangles) {
        const std::vector<Vec3> corners = clipped({triangle.corners.begin(), triangle.corners.end()});
        for (const Vec3& corner : corners)
            vertices_.push_back({{corner, 0}, {0, 0, 1, 1}, glm::vec2(0.5F), triangle.color});
        restyle_last(corners.size(), triangle.style);
        close_polygon(corners.size());
    }
    for (const Overlay::Line& line : overlay.lines) {
        const double radius = line.width * scale / 2;
        if (const std::vector<Vec3> ends = clipped({line.from, line.to}); ends.size() == 2) {
            add_shape(ends[0], ends[1], Vec2(radius), radius, line.color);
            restyle_last(4, line.style);
        }
    }
    const auto place_of = [&](const Vec3& point) {
        const Vec3 in_eye = lens_->eye_point(point);
        return lens_->flat || in_eye.z >= near_depth ? std::optional<Vec2>(on_screen(in_eye)) : std::nullopt;
    };
    for (const Overlay::Handle& handle : overlay.handles) {
        if (const std::optional<Vec2> place = place_of(handle.position)) {
            const double radius = handle.radius * scale;
            box(*place, Vec2(radius + scale), radius + scale, {14, 16, 20, handle.color.a * 3 / 4});
            box(*place, Vec2(radius), radius, handle.color);
        }
    }
    for (const Overlay::Label& tag : overlay.labels) {
        if (const std::optional<Vec2> place = place_of(tag.position))
            label(*place + tag.offset * scale, tag.text, tag.color);
    }
}

} // namespace bw::render
