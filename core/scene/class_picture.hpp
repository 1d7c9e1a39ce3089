#pragma once
#include "assets/game.hpp"

namespace bw {

/// [any thread] The class's model, or else its box in its colour, on a transparent square. It needs no
/// graphics context. Edges are not smoothed: ask for twice the size, and shrink it.
Image class_picture(const Game& game, const EntityClass& definition, std::uint32_t side);

} // namespace bw
