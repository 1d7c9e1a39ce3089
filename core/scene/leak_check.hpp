// Finding a leak without a compiler, for any game.
#pragma once
#include "scene/leak.hpp"
#include "scene/problems.hpp"

namespace bw {

/// [any thread] Nothing if the map is sealed or has no walls yet, or once `cancelled` is true.
std::optional<Leak> find_leak(
    const Game& game, const Document& document,
    const std::function<bool()>& cancelled = [] { return false; });

/// `problems` with the leak in its place.
Problems with_leak(Problems problems, const std::optional<Leak>& leak);

} // namespace bw
