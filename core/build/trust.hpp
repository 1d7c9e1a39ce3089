// A profile can name any program, so its commands are shown before they first run.
#pragma once
#include "assets/game.hpp"

namespace bw {

/// False for no commands, for a profile that came with Brushwork, and for commands that were approved for it.
bool needs_approval(const Profile& profile, std::string_view commands);

/// Remembered until the commands, or the folders that their programs are looked for in, change.
Status approve(const Profile& profile, std::string_view commands);

/// After the mapper has edited presets: approves those that they wrote, and those that were approved
/// `before`.
Status carry_over_approval(const Game& game, const Profile& before, const Profile& after);

} // namespace bw
