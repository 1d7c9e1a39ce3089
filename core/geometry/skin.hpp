// How a texture lies on one face or patch, and the ways to adjust that in any projection.
#pragma once
#include "geometry/brush.hpp"
#include "geometry/patch.hpp"
#include "geometry/projection.hpp"

#include <functional>

namespace bw {

/// A working copy: only `surface` and the patch's texture coordinates are changed.
struct Skin {
    Surface surface;
    Vec2 image_size{64};

    // A face has these...
    Ref<Brush> brush;
    std::uint32_t face = 0;
    Plane plane;
    // ...and a patch this, whose own surface does not count.
    std::optional<Patch> patch;

    /// Whether it has an area. Without one it can be renamed, but not aligned.
    bool has_shape() const { return patch ? patch->valid() : !brush->loop(face).empty(); }
    /// A face's corners, or a patch's control points.
    std::vector<Vec3> points() const;
};

Skin face_skin(const Brush& brush, std::uint32_t face, const Vec2& image_size);
Skin patch_skin(const Patch& patch, const Vec2& image_size);

/// A flat piece of a skin.
struct Facet {
    Plane plane;
    TextureMap map;
};

/// A face's only facet, or the one that touches a patch at the corner of a piece with the least `remoteness`.
/// Nothing for a patch without area.
std::optional<Facet> nearest_facet(const Skin& skin, const std::function<double(const Vec3&)>& remoteness);

/// What a mapper types. A matrix and a patch have no such numbers, and get the equivalent ones.
struct TextureNumbers {
    Vec2 shift{0}; // In texels.
    Vec2 scale{1}; // Units to a texel.
    double rotation = 0;

    bool operator==(const TextureNumbers&) const = default;
};

TextureNumbers numbers_of(const Skin& skin);
/// Of a face that is not in Projection::matrix.
TextureNumbers stored_numbers(const Surface& surface);
/// Keeps any shear.
void set_numbers(Skin& skin, const TextureNumbers& numbers);

/// Gives every point the texel coordinates that `map` does, within the limits of `with_texture_map`.
void set_map(Skin& skin, const TextureMap& map);
/// A face keeps its texel coordinates, and a patch its repeats.
void set_texture(Skin& skin, Name texture, const Vec2& image_size);

/// Upright and unshifted, along the world's axes or else undistorted in the face. A patch is naturalized.
void reset_texture(Skin& skin, double scale, bool along_face);

/// The outline in texel coordinates. For a face, its corners in order.
std::vector<Vec2> texel_outline(const Skin& skin);

/// Adds to every texel coordinate.
void shift_texture(Skin& skin, const Vec2& texels);
/// As `set_numbers`, but the middle of the skin keeps its texel, whatever the shift.
void set_numbers_about_middle(Skin& skin, const TextureNumbers& numbers);

// In the following, axis 0 is the image's width and axis 1 its height.

/// Covers the skin with `repeats` of the image. Below 1, that is the slice of a sheet that it is nearest to.
void fit_texture(Skin& skin, int axis, double repeats);
/// The whole number, or the 1/n, that is nearest to how often the image repeats now.
double nearest_fit(const Skin& skin, int axis);
/// Brings the same place of the image and of the skin together: 0 for the start, 0.5 the middle, 1 the end.
void justify_texture(Skin& skin, int axis, double place);
void flip_texture(Skin& skin, int axis);

/// Lays the image's width along the edge that the least further turn reaches, starting at its corner.
void align_to_next_edge(Skin& skin, bool backward);
/// `edge` runs from that corner of a face to the next.
void align_to_edge(Skin& skin, std::size_t edge);

/// The changes of texel coordinates that go one texel rightward, and one upward, for a viewer at `eye`.
std::array<Vec2, 2> screen_steps(const Skin& skin, const Vec3& eye, const Vec3& right, const Vec3& up);

/// `shift` in whole texels, or else so that a corner within `reach` texels of the image's edge lands on it.
Vec2 snapped_shift(std::span<const Vec2> corners, const Vec2& image_size, const Vec2& shift, double reach);

} // namespace bw
