// Every geometric tolerance and limit, in map units unless stated.
#pragma once
#include <cstddef>

namespace bw {

/// A point this near to a plane lies on it.
inline constexpr double on_plane_epsilon = 1e-4;
/// Corners this near to each other are one.
inline constexpr double weld_epsilon = 2e-3;
/// A computed coordinate this near to a whole number is rounding noise.
inline constexpr double noise_epsilon = 1e-9;
/// Unit vectors, and other numbers near 1, that differ by less are equal.
inline constexpr double direction_epsilon = 1e-6;
/// No corner lies further from the origin along an axis. The games stop at 131,072.
inline constexpr double world_limit = 1048576;
/// A brush with more faces is kept, but counts as invalid.
inline constexpr std::size_t max_brush_faces = 2048;

} // namespace bw
