// One viewport's eye. Pixels are logical ones, counted from the top left.
#pragma once
#include "geometry/ray.hpp"

namespace bw {

enum class ViewKind { camera, top, front, side };

struct View {
    ViewKind kind = ViewKind::camera;
    Vec3 position{0};          // The eye, or the point in the middle of a flat view.
    double pitch = 0;          // Degrees. Down is positive, as in the games.
    double yaw = 0;            // Degrees, anticlockwise from +X.
    double field_of_view = 90; // Degrees, across.
    double zoom = 0.5;         // Pixels to a unit, in a flat view.
    Vec2 size{960, 540};
    double pixel_scale = 1; // Device pixels to a logical one.

    bool flat() const { return kind != ViewKind::camera; }
    /// The world axis that the view looks most along.
    int depth_axis() const { return dominant_axis(forward()); }

    Vec3 forward() const;
    Vec3 right() const;
    Vec3 up() const { return cross(right(), forward()); }

    /// In a flat view it starts outside the world.
    Ray ray(const Vec2& pixel) const;
    /// Where the ray crosses the plane through `position` of a flat view.
    Vec3 flat_point(const Vec2& pixel) const;
    /// Nothing for a point behind the camera.
    std::optional<Vec2> project(const Vec3& point) const;
    /// The size on the screen of one unit at `point`.
    double pixels_per_unit(const Vec3& point) const;

    /// Moves, and in a flat view zooms, until `box` fills most of the view. It does not turn.
    void frame(const Bounds& box);

    bool operator==(const View&) const = default;
};

inline constexpr double min_zoom = 1.0 / 512;
inline constexpr double max_zoom = 128;

/// "3D", "Top", "Front" or "Side".
const char* view_title(ViewKind kind);

} // namespace bw
