// Cutting and joining brushes. Every cut reuses the cutting face's own points, so repeated cuts cannot drift.
#pragma once
#include "geometry/brush.hpp"

namespace bw {

/// What lies behind `face`, which closes it. The brush itself if that is all of it; null if it is nothing.
Ref<Brush> clipped(const Brush& brush, const Face& face);

/// The same plane, looking the other way.
Face flipped(Face face);

/// Null if they share no volume.
Ref<Brush> intersection(const Brush& a, const Brush& b);

/// Convex pieces that do not overlap. Just `brush` if `cutter` takes nothing from it.
std::vector<Ref<Brush>> difference(const Brush& brush, const Brush& cutter);

/// The walls of `brush`: inside it, or round it if `thickness` is negative. No wall is made on `open_faces`.
/// Empty if that leaves no room.
std::vector<Ref<Brush>> hollowed(const Brush& brush, double thickness,
                                 std::span<const std::uint32_t> open_faces = {});

} // namespace bw
