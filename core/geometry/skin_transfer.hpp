// Laying a texture on one skin as it lies on another. Both must have a shape, and the same image size.
#pragma once
#include "geometry/skin.hpp"

namespace bw {

/// The same shift, scale and rotation.
void copy_numbers(const Skin& source, Skin& target);
/// As a slide projector square to the source would. A face that is edge-on to that is wrapped instead.
void project_texture(const Skin& source, Skin& target);
/// As wallpaper goes round a corner: without a seam where the two meet, and without stretching. Where the
/// standard projection cannot do both, it keeps the seam closed.
void wrap_texture(const Skin& source, Skin& target);

/// Of its points, with a margin for rounding.
Bounds skin_bounds(const Skin& skin);
/// Whether the two touch along an edge, as far as a quick look can tell.
bool skins_meet(const Skin& a, const Skin& b);

} // namespace bw
