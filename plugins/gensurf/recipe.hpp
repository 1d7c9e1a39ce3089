// All that a terrain is made from.
#pragma once
#include <bw/kit/math.hpp>

#include <string>
#include <vector>

namespace bw::gensurf {

enum class Orientation { ground, ceiling, wall0, wall90, wall180, wall270 };
enum class Waveform { hills, waves_x, waves_y, fractal, image };

/// Holds the vertex nearest to it at a height, and draws those within `radius` toward that.
struct Pin {
    Vec3 at{0}; // In the terrain's frame.
    double radius = 256;
    double rate = 0;
};

inline constexpr double max_pin_rate = 30;
inline constexpr std::size_t max_pins = 1024;

struct Recipe {
    Orientation orientation = Orientation::ground;
    Waveform waveform = Waveform::hills;
    double wavelength = 1024, amplitude = 128, roughness = 16;
    int seed = 1;
    std::string image;
    Vec2 image_heights{0, 256};

    Vec2 from{-512}, to{512};
    int columns = 8, rows = 8;
    Vec2 near_heights{0}, far_heights{0};
    bool linear_borders = false;
    int snap = 0, decimate = 0;

    std::string texture, other_texture, steep_texture;
    double steep_angle = 60;
    Vec2 shift{0}, scale{0};

    bool patches = false, detail = false, hints = false, terrain_key = false;
    bool replace = true;

    std::vector<Pin> pins;
};

/// A terrain's x and y run across it, and its z is the world axis that heights lie along.
struct Frame {
    glm::ivec3 axes;
    double facing; // 1 if the surface looks up that axis, and -1 if down.
    Vec3 origin;

    explicit Frame(Orientation orientation, const Vec3& offset = Vec3(0)) : origin(offset) {
        using enum Orientation;
        axes = orientation <= ceiling                           ? glm::ivec3(0, 1, 2)
               : orientation == wall0 || orientation == wall180 ? glm::ivec3(1, 2, 0)
                                                                : glm::ivec3(0, 2, 1);
        facing = orientation == ceiling || orientation >= wall180 ? -1 : 1;
    }

    Vec3 outward() const { return axis_vector(axes.z) * facing; }
    /// Whether x turns clockwise into y, seen from outside.
    bool mirrored() const { return dot(cross(axis_vector(axes.x), axis_vector(axes.y)), outward()) < 0; }

    Vec3 to_world(const Vec3& point) const {
        Vec3 world = origin;
        for (const int axis : {0, 1, 2})
            world[axes[axis]] += point[axis];
        return world;
    }
    Vec3 from_world(const Vec3& world) const {
        const Vec3 point = world - origin;
        return {point[axes.x], point[axes.y], point[axes.z]};
    }
};

} // namespace bw::gensurf
