#include "scene/overlay.hpp"

#include "geometry/projection.hpp"

namespace bw {

void Overlay::add_outline(std::span<const Vec3> polygon, Color color, float width, std::uint8_t style) {
    for (std::size_t i = 0; i < polygon.size(); ++i)
        lines.push_back({polygon[i], polygon[(i + 1) % polygon.size()], color, width, style});
}

void Overlay::add_fill(std::span<const Vec3> polygon, Color color, std::uint8_t style) {
    for (std::size_t i = 2; i < polygon.size(); ++i)
        triangles.push_back({{polygon[0], polygon[i - 1], polygon[i]}, color, style});
}

void Overlay::add_box(const Bounds& box, Color color, float width) {
    for (int corner = 0; corner < 8; ++corner) {
        for (const int axis_bit : {1, 2, 4}) {
            if ((corner & axis_bit) == 0)
                lines.push_back({box.corner(corner), box.corner(corner | axis_bit), color, width});
        }
    }
}

void Overlay::add_circle(const Vec3& center, const Vec3& normal, double radius, Color color, float width) {
    const auto [x, y] = matrix_axes(normal);
    std::array<Vec3, 48> points;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 turn = cos_sin(360.0 * static_cast<double>(i) / points.size()) * radius;
        points[i] = center + x * turn.x + y * turn.y;
    }
    add_outline(points, color, width);
}

} // namespace bw
