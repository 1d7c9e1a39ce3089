// What tools and panels draw over the map, in world coordinates.
#pragma once
#include <bw/kit/math.hpp>

#include <span>
#include <string>
#include <vector>

namespace bw {

using Color = glm::u8vec4;

/// Lines and triangles show faintly where the map hides them. Handles and labels are always on top.
struct Overlay {
    /// Those of plugin.h's BW_STYLE_.
    enum Style : std::uint8_t { hidden_by_walls = 1, through_walls = 2, jagged = 4 };

    struct Line {
        Vec3 from, to;
        Color color;
        float width = 1; // Pixels.
        std::uint8_t style = 0;

        bool operator==(const Line&) const = default;
    };
    struct Triangle {
        std::array<Vec3, 3> corners;
        Color color;
        std::uint8_t style = 0;

        bool operator==(const Triangle&) const = default;
    };
    struct Handle {
        Vec3 position;
        Color color;
        float radius = 4; // Pixels.

        bool operator==(const Handle&) const = default;
    };
    struct Label {
        Vec3 position;
        std::string text;
        Color color;
        Vec2 offset{0}; // Pixels, from `position` to the middle of the text.

        bool operator==(const Label&) const = default;
    };

    std::vector<Line> lines;
    std::vector<Triangle> triangles;
    std::vector<Handle> handles;
    std::vector<Label> labels;

    void add_outline(std::span<const Vec3> polygon, Color color, float width = 1, std::uint8_t style = 0);
    /// `polygon` is convex.
    void add_fill(std::span<const Vec3> polygon, Color color, std::uint8_t style = 0);
    void add_box(const Bounds& box, Color color, float width = 1);
    void add_circle(const Vec3& center, const Vec3& normal, double radius, Color color, float width = 1);

    bool operator==(const Overlay&) const = default;
};

} // namespace bw
