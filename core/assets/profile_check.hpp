#pragma once
#include "assets/game.hpp"

namespace bw {

/// Reports what the game lacks, and what to do about it, further to what loading it has reported.
void check_game(const Game& game, Log& log);

} // namespace bw
