#pragma once
#include "commands/command.hpp"

namespace bw {

class Game;

/// Every command that needs neither a tool nor a window.
void add_builtin_commands(CommandTable& table);

/// Adds a switch for each filter of the game's profile. Call it after `add_builtin_commands`.
void add_filter_switches(CommandTable& table, const Game& game);

} // namespace bw
