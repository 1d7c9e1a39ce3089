// A profile can name any program, so its commands are shown before they first run.
#pragma once
#include "registry/profile.hpp"

namespace bw {

/// False for no commands, for a profile that came with Brushwork, and for commands that were approved for it.
bool needs_approval(const Profile& profile, std::string_view commands);

/// Remembered until the commands, or the folders that their programs are looked for in, change.
Status approve(const Profile& profile, std::string_view commands);

} // namespace bw
