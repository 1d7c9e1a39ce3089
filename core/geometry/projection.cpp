#include "geometry/projection.hpp"

#include <bw/kit/texture_axes.hpp>

namespace bw {
namespace {

/// A matrix counts in repeats, so it needs more decimals than a shift in texels does.
constexpr double matrix_steps = 1e12;

double scale_or_one(double scale) {
    return scale == 0 ? 1 : scale;
}

std::array<Vec3, 2> rotated_standard_axes(const Vec3& normal, double degrees) {
    return texture_axes::standard(normal, cos_sin(degrees));
}

/// The row that agrees with `row` all over `plane`, and does not vary along `axis`.
Vec4 flattened(const Vec4& row, const Plane& plane, int axis) {
    return row - Vec4(plane.normal, -plane.distance) * (row[axis] / plane.normal[axis]);
}

void fit_standard(Surface& surface, const TextureMap& map, const Plane& plane, const Vec3& anchor) {
    const int axis = dominant_axis(plane.normal);
    const Vec3 s = flattened(map.s, plane, axis), t = flattened(map.t, plane, axis);
    const auto [u, v] = standard_axes(plane.normal);
    // A half turn and two negative scales look the same: keep the sign that the mapper chose.
    const double sign = surface.scale.x < 0 ? -1 : 1;
    const double degrees = tidy(glm::degrees(std::atan2(-sign * dot(s, v), sign * dot(s, u))));
    if (std::abs(std::remainder(degrees - surface.rotation, 360)) > noise_epsilon)
        surface.rotation = tidy(degrees < 0 ? degrees + 360 : degrees);

    const auto [along, down] = rotated_standard_axes(plane.normal, surface.rotation);
    const auto scale_for = [](double texels_per_unit) {
        return std::abs(texels_per_unit) < noise_epsilon ? 1 : tidy(1 / texels_per_unit);
    };
    surface.scale = {scale_for(dot(s, along)), scale_for(dot(t, down))};
    const Vec2 shift = map.at(anchor) - Vec2(dot(along, anchor), dot(down, anchor)) / surface.scale;
    surface.shift = {rounded(shift.x), rounded(shift.y)};
}

void fit_axes(Surface& surface, const TextureMap& map, const Vec3& anchor) {
    const auto fit = [&](const Vec4& row, Vec3& axis, double& scale, double& shift) {
        const double texels_per_unit = length(Vec3(row));
        // Where the density stays, so does the scale, even with an axis that is not of unit length.
        const bool same =
            std::abs(length(axis) / std::abs(scale_or_one(scale)) - texels_per_unit) < noise_epsilon;
        if (!same && texels_per_unit > noise_epsilon)
            scale = tidy((scale < 0 ? -1 : 1) / texels_per_unit);
        axis = tidy(Vec3(row) * scale_or_one(scale));
        shift = rounded(dot(row, Vec4(anchor, 1)) - dot(axis, anchor) / scale_or_one(scale));
    };
    fit(map.s, surface.u, surface.scale.x, surface.shift.x);
    fit(map.t, surface.v, surface.scale.y, surface.shift.y);
}

Vec3 matrix_row(const Vec4& row, const Plane& plane, double image_extent) {
    const auto [x, y] = matrix_axes(plane.normal);
    const Vec3 numbers =
        Vec3(dot(Vec3(row), x), dot(Vec3(row), y), dot(row, Vec4(plane.normal * plane.distance, 1)));
    const Vec3 repeats = numbers / image_extent;
    return {rounded(repeats.x, matrix_steps), rounded(repeats.y, matrix_steps), rounded(repeats.z, 1e9)};
}

/// The same texture and flags, with no numbers.
Surface blank(const Surface& surface, Projection projection) {
    return {
        .texture = surface.texture, .extra = surface.extra, .projection = projection, .flags = surface.flags};
}

} // namespace

std::array<Vec3, 2> standard_axes(const Vec3& normal) {
    return texture_axes::standard(normal, {1, 0});
}

std::array<Vec3, 2> matrix_axes(const Vec3& normal) {
    return texture_axes::matrix(normal);
}

TextureMap TextureMap::carried_by(const Transform& transform) const {
    const Mat3 back = transpose(glm::inverse(transform.linear));
    const auto carry = [&](const Vec4& row) {
        const Vec3 axis = back * Vec3(row);
        return Vec4(axis, row.w - dot(axis, transform.offset));
    };
    return {carry(s), carry(t)};
}

TextureMap texture_map(const Surface& surface, const Plane& plane, const Vec2& image_size) {
    if (surface.projection == Projection::matrix) {
        const auto [x, y] = matrix_axes(plane.normal);
        return {Vec4(x * surface.u.x + y * surface.u.y, surface.u.z) * image_size.x,
                Vec4(x * surface.v.x + y * surface.v.y, surface.v.z) * image_size.y};
    }
    const auto [u, v] = surface.projection == Projection::axes
                            ? std::array{surface.u, surface.v}
                            : rotated_standard_axes(plane.normal, surface.rotation);
    return {{u / scale_or_one(surface.scale.x), surface.shift.x},
            {v / scale_or_one(surface.scale.y), surface.shift.y}};
}

Surface with_texture_map(Surface surface, const TextureMap& map, const Plane& plane, const Vec2& image_size,
                         const Vec3& anchor) {
    if (surface.projection == Projection::standard) {
        fit_standard(surface, map, plane, anchor - plane.normal * plane.height_of(anchor));
    } else if (surface.projection == Projection::axes) {
        fit_axes(surface, map, anchor);
    } else {
        surface.u = matrix_row(map.s, plane, image_size.x);
        surface.v = matrix_row(map.t, plane, image_size.y);
    }
    return surface;
}

Surface with_projection(const Surface& surface, Projection projection, const Plane& plane,
                        const Vec2& image_size, const Vec3& anchor) {
    if (surface.projection == projection)
        return surface;
    if (surface.projection == Projection::standard && projection == Projection::axes) {
        Surface converted = surface;
        const auto [u, v] = rotated_standard_axes(plane.normal, surface.rotation);
        converted.projection = projection;
        converted.u = u + 0.0;
        converted.v = v + 0.0;
        converted.scale = {scale_or_one(surface.scale.x), scale_or_one(surface.scale.y)};
        return converted;
    }
    Surface converted = blank(surface, projection);
    if (projection == Projection::standard) { // As hints, so that a round trip keeps its spelling.
        converted.scale = surface.scale;
        converted.rotation = surface.rotation;
    }
    return with_texture_map(converted, texture_map(surface, plane, image_size), plane, image_size, anchor);
}

Surface fresh_surface(Name texture, Projection projection, const Plane& plane, const Vec2& image_size,
                      double scale) {
    const Surface upright{.texture = texture, .scale = Vec2(scale)};
    return with_projection(upright, projection, plane, image_size, plane.normal * plane.distance);
}

Surface locked_surface(const Surface& surface, const Plane& plane, const Transform& transform,
                       const Vec3& anchor) {
    const Vec2 any_size(1); // It cancels out.
    const TextureMap before = texture_map(surface, plane, any_size);
    if (transform.is_translation()) {
        // Only the offsets change, and only if the texture would slide: other numbers keep their spelling.
        const Vec2 slide(dot(Vec3(before.s), transform.offset), dot(Vec3(before.t), transform.offset));
        const auto slid = [](double offset, double by, double steps) {
            return std::abs(by) < noise_epsilon ? offset : rounded(offset - by, steps);
        };
        Surface moved = surface;
        if (surface.projection == Projection::matrix) {
            moved.u.z = slid(surface.u.z, slide.x, 1e9);
            moved.v.z = slid(surface.v.z, slide.y, 1e9);
        } else {
            moved.shift = {slid(surface.shift.x, slide.x, 1e6), slid(surface.shift.y, slide.y, 1e6)};
        }
        return moved;
    }
    const Vec3 normal = normalize(transpose(glm::inverse(transform.linear)) * plane.normal);
    const Vec3 moved_anchor = transform(anchor - plane.normal * plane.height_of(anchor));
    return with_texture_map(surface, before.carried_by(transform), {normal, dot(normal, moved_anchor)},
                            any_size, moved_anchor);
}

} // namespace bw
