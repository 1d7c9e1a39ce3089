// Starting the game on a compiled map.
#pragma once
#include "build/build.hpp"

namespace bw {

/// The profile's executable, if it is on this machine.
Result<Path> find_game_program(const Profile& profile);

/// The program and its arguments as the profile writes them, for the mapper to approve.
std::string launch_text(const Profile& profile);

/// Copies the outputs of a successful build to where the game looks, if they lie elsewhere, and starts it.
Status launch_game(const Profile& profile, const BuildReport& built);

} // namespace bw
