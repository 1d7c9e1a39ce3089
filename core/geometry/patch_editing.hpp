// Changing a patch's grid of control points. Every patch given must be valid.
// Seen from the visible side, columns count to the right and rows upward.
#pragma once
#include "geometry/patch.hpp"

namespace bw {

/// Columns become rows. The other side becomes the visible one.
Patch transposed(const Patch& patch);
/// Shows the other side.
Patch inverted(Patch patch);
/// The same surface and visible side, with the last column as the first row. Four turns change nothing.
Patch turned(const Patch& patch);

/// How many pieces, of three columns each, lie side by side.
inline std::uint32_t column_pieces(const Patch& patch) {
    return patch.width / 2;
}

/// Halves one piece, which adds two columns and keeps the surface and its texture.
Patch with_piece_split(const Patch& patch, std::uint32_t piece);
std::uint32_t longest_piece(const Patch& patch);

/// Joins a piece to the next, which removes two columns. It undoes a split exactly.
Patch with_pieces_joined(const Patch& patch, std::uint32_t piece);
/// The piece whose joining to the next changes the surface least. There must be two.
std::uint32_t easiest_join(const Patch& patch);

/// Each piece's middle column goes halfway between its neighbours.
Patch redispersed(Patch patch);
/// Each column where pieces meet goes halfway between its neighbours, which removes the crease.
Patch smoothed(Patch patch);

std::vector<Vec3> row_points(const Patch& patch, std::size_t row);
/// Whether the two hold the same points in the same order.
bool coincide(const std::vector<Vec3>& a, const std::vector<Vec3>& b);
/// Whether all its points are one, as at the tip of a cone.
bool is_collapsed(const std::vector<Vec3>& curve);
/// For each control point of a curve, its distance from the start along the curve. For a middle point, the
/// value that interpolates best.
std::vector<double> distances_along(const std::vector<Vec3>& curve);

/// Of the surface, across its columns and across its rows, where it is longest.
Vec2 patch_extent(const Patch& patch);
/// Towards the visible side of the control net's cell that starts at this point, and as long as its area.
Vec3 cell_area_vector(const Patch& patch, std::size_t column, std::size_t row);
/// Likewise for the surface itself, if it is flat; else for the opening that its border leaves.
Vec3 patch_area_vector(Patch patch);

/// Spaces the texture by the surface's length, from its top left. One repeat covers `repeat_size` units.
Patch naturalized(Patch patch, const Vec2& repeat_size);

/// As a map file should hold a texture coordinate.
Vec2 rounded_uv(const Vec2& uv);

} // namespace bw
