// From a surface's numbers to texture coordinates, and back.
#pragma once
#include "geometry/surface.hpp"
#include "geometry/transform.hpp"

namespace bw {

/// Texel coordinates as a function of position: s = dot(xyz, point) + w, and t, growing downward, likewise.
struct TextureMap {
    Vec4 s{0}, t{0};

    Vec2 at(const Vec3& point) const { return {dot(s, Vec4(point, 1)), dot(t, Vec4(point, 1))}; }
    /// Gives each point, once transformed, the coordinates that it had before.
    TextureMap carried_by(const Transform& transform) const;
};

/// `image_size` matters only to Projection::matrix, which counts in repeats.
TextureMap texture_map(const Surface& surface, const Plane& plane, const Vec2& image_size);

/// `surface`, in its own projection, with numbers that give `map` on `plane`. Projection::standard cannot
/// shear: there, s is exact and t as near as it can be, and exact at `anchor`.
Surface with_texture_map(Surface surface, const TextureMap& map, const Plane& plane, const Vec2& image_size,
                         const Vec3& anchor);

/// The same look in another projection, with the limits of `with_texture_map`.
Surface with_projection(const Surface& surface, Projection projection, const Plane& plane,
                        const Vec2& image_size, const Vec3& anchor);

/// The numbers for a new face: the image upright, `scale` units to a texel.
Surface fresh_surface(Name texture, Projection projection, const Plane& plane, const Vec2& image_size,
                      double scale);

/// Texture lock: the numbers for a face on `plane` once it is transformed. `anchor` is a point of the face.
Surface locked_surface(const Surface& surface, const Plane& plane, const Transform& transform,
                       const Vec3& anchor);

/// The world axes along which Projection::standard lays s and t before it rotates them.
std::array<Vec3, 2> standard_axes(const Vec3& normal);
/// The axes in the plane that Projection::matrix measures along.
std::array<Vec3, 2> matrix_axes(const Vec3& normal);

} // namespace bw
