#include "height_field.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdint>
#include <numbers>

namespace bw::gensurf {
namespace {

constexpr int fractal_octaves = 6;

Vec2 divisions(const Recipe& recipe) {
    return {recipe.columns, recipe.rows};
}

Vec2 vertex_at(const Recipe& recipe, const Vec2& place) {
    return round(recipe.from + (recipe.to - recipe.from) * place / divisions(recipe));
}

std::optional<glm::ivec2> nearest_place(const Recipe& recipe, const Vec2& point) {
    const Vec2 place = round((point - recipe.from) / (recipe.to - recipe.from) * divisions(recipe));
    const bool inside = all(greaterThanEqual(place, Vec2(0))) && all(lessThanEqual(place, divisions(recipe)));
    return inside ? std::optional(glm::ivec2(place)) : std::nullopt;
}

/// From -1 to 1. It depends only on its arguments, on every platform, so terrains made side by side agree.
double noise_at(const Vec2& whole, int seed, int layer) {
    std::uint64_t bits = 0;
    for (const int part : {seed, layer, static_cast<int>(whole.x), static_cast<int>(whole.y)}) {
        bits = (bits + static_cast<std::uint32_t>(part) + 1) * 0x9E3779B97F4A7C15U;
        bits ^= bits >> 29;
    }
    return std::ldexp(static_cast<double>(bits >> 32), -31) - 1;
}

/// Value noise, each octave half as long and half as high as the last. From -1 to 1.
double fractal_at(Vec2 place, int seed) {
    double sum = 0, weight = 0.5;
    for (int octave = 1; octave <= fractal_octaves; ++octave, place *= 2.0, weight /= 2) {
        const Vec2 cell = floor(place), blend = smoothstep(0.0, 1.0, place - cell);
        const auto row = [&](double y) {
            return std::lerp(noise_at(cell + Vec2(0, y), seed, octave),
                             noise_at(cell + Vec2(1, y), seed, octave), blend.x);
        };
        sum += weight * std::lerp(row(0), row(1), blend.y);
    }
    return sum;
}

/// Measured outward from the plane of the corners.
double relief_at(const Recipe& recipe, const Vec2& point, const Vec2& share, const Brightness& image) {
    const Vec2 wave = cos(point * (2 * std::numbers::pi / recipe.wavelength));
    switch (recipe.waveform) {
    case Waveform::hills:
        return recipe.amplitude * wave.x * wave.y;
    case Waveform::waves_x:
        return recipe.amplitude * wave.x;
    case Waveform::waves_y:
        return recipe.amplitude * wave.y;
    case Waveform::fractal:
        return recipe.amplitude * fractal_at(point * (2 / recipe.wavelength), recipe.seed);
    case Waveform::image:
        break;
    }
    return std::lerp(recipe.image_heights.x, recipe.image_heights.y, image(share));
}

/// From 1 at the pin to 0 at its radius. A positive rate makes a peak of it, and a negative one a plateau.
double pull_of(const Pin& pin, double distance) {
    if (distance >= pin.radius)
        return 0;
    const double bell = (1 + std::cos(std::numbers::pi * distance / pin.radius)) / 2;
    return pin.rate >= 0 ? std::pow(bell, 1 + pin.rate) : 1 - std::pow(1 - bell, 1 - pin.rate);
}

double height_at(const Recipe& recipe, const std::vector<Pin>& pins, const Vec2& place,
                 const Brightness& image) {
    const Vec2 point = vertex_at(recipe, place), share = place / divisions(recipe);
    const Vec2 ends = mix(recipe.near_heights, recipe.far_heights, share.y);
    double height = std::lerp(ends.x, ends.y, share.x);
    if (recipe.linear_borders && (any(equal(share, Vec2(0))) || any(equal(share, Vec2(1)))))
        return height;
    height += Frame(recipe.orientation).facing *
              (relief_at(recipe, point, share, image) + recipe.roughness * noise_at(point, recipe.seed, 0));
    for (const Pin& pin : pins)
        height = std::lerp(height, pin.at.z, pull_of(pin, distance(point, Vec2(pin.at))));
    return height;
}

Status check_extents(const Recipe& recipe) {
    if (!all(lessThanEqual(max(abs(recipe.from), abs(recipe.to)), Vec2(world_limit))))
        return Error{"The terrain's corners lie outside the world."};
    if (!all(greaterThanEqual(recipe.to - recipe.from, divisions(recipe))))
        return Error{"'to' must lie beyond 'from' on both axes, by at least a unit for each division."};
    if (recipe.pins.size() > max_pins)
        return Error{fmt::format("A terrain can have at most {} fixed points.", max_pins)};
    return {};
}

} // namespace

std::optional<Vec2> nearest_vertex(const Recipe& recipe, const Vec2& point) {
    const std::optional<glm::ivec2> place = nearest_place(recipe, point);
    return place ? std::optional(vertex_at(recipe, Vec2(*place))) : std::nullopt;
}

Result<HeightField> make_height_field(const Recipe& recipe, const Brightness& image) {
    BW_CHECK(check_extents(recipe));
    std::vector<Pin> pins;
    for (const Pin& pin : recipe.pins) {
        if (const std::optional<Vec2> vertex = nearest_vertex(recipe, Vec2(pin.at)))
            pins.push_back({Vec3(*vertex, std::round(pin.at.z)), pin.radius, pin.rate});
    }

    HeightField field{recipe.columns, recipe.rows};
    const double step = std::max(recipe.snap, 1);
    for (int column = 0; column <= field.columns; ++column) {
        for (int row = 0; row <= field.rows; ++row) {
            const double height = height_at(recipe, pins, {column, row}, image);
            field.points.emplace_back(vertex_at(recipe, {column, row}), std::round(height / step) * step);
        }
    }
    field.pinned.resize(field.points.size());
    for (const Pin& pin : pins) {
        if (const std::optional<glm::ivec2> place = nearest_place(recipe, Vec2(pin.at))) {
            field.points[field.index(place->x, place->y)].z = pin.at.z;
            field.pinned[field.index(place->x, place->y)] = true;
        }
    }
    for (const Vec3& point : field.points) {
        if (!(std::abs(point.z) < world_limit))
            return Error{"The terrain's heights lie outside the world."};
    }
    return field;
}

} // namespace bw::gensurf
