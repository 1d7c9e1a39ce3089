// A View in device pixels, worked out once for a picture.
#pragma once
#include "scene/view.hpp"

namespace bw::render {

/// The camera shows nothing that is nearer, in units.
inline constexpr float near_depth = 2;

struct Lens {
    explicit Lens(const View& view)
        : flat(view.flat()), pixel_scale(view.pixel_scale),
          size(max(round(view.size * view.pixel_scale), Vec2(1))),
          scale(view.pixels_per_unit(view.position + view.forward()) * view.pixel_scale) {
        to_eye.linear = transpose(Mat3(view.right(), -view.up(), view.forward()));
        to_eye.offset = -(to_eye.linear * view.position);
    }

    /// In eye space x runs right, y down and z forward.
    Vec3 eye_point(const Vec3& point) const { return to_eye.linear * point + to_eye.offset; }
    /// From the top left. A camera needs the point in front of it.
    Vec2 pixel(const Vec3& in_eye) const {
        return Vec2(size) / 2.0 + Vec2(in_eye) * (flat ? scale : scale / in_eye.z);
    }
    /// What the depth buffer holds: 1 at the near plane, 0 at infinity, and linear across the screen.
    static float closeness(double depth) { return static_cast<float>(near_depth / depth); }

    bool flat;
    double pixel_scale;
    glm::ivec2 size;
    double scale; // Pixels to a unit: for a camera, at a depth of 1.
    Transform to_eye;
};

/// Both corners belong to it.
struct PixelRect {
    glm::ivec2 min, max;

    bool empty() const { return min.x > max.x || min.y > max.y; }
};

/// The pixels of a picture whose centres lie between two places. Only those can be drawn.
inline PixelRect covered_pixels(glm::vec2 low, glm::vec2 high, glm::ivec2 size) {
    constexpr float snap = 1.0F / 64; // Rasterisers round a corner's place.
    const glm::vec2 limit(size);
    // Clamped first, so that truncation rounds down.
    return {glm::ivec2(min(limit, max(glm::vec2(0), low + (0.5F - snap)))),
            glm::ivec2(min(limit, max(glm::vec2(0), high + (0.5F + snap)))) - 1};
}

} // namespace bw::render
