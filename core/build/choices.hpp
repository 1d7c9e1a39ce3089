// The ways in which a profile can build a map.
#pragma once
#include "assets/game.hpp"

#include <bw/build.h>

namespace bw {

/// A preset of a build module. Valid while its game is.
struct BuildChoice {
    const ActiveModule* module = nullptr;
    BuildPreset preset; // With the module's own patterns after the preset's.
    Settings settings;  // The module's, then the preset's.
    Path profile_file;  // That holds it.

    const bw_build_api& api() const { return module->api<bw_build_api>(); }
    const bw_build_traits& traits() const { return *api().traits; }
    /// `feature` is a BW_BUILD_ bit.
    bool has(std::uint32_t feature) const { return (traits().features & feature) != 0; }
    /// "all/fast"
    std::string full_name() const { return module->row.version + "/" + preset.name; }
};

/// In the profile's order, so the first is the default. `profile` is the game's, or a later reading of its
/// file.
std::vector<BuildChoice> build_choices(const Game& game, const Profile& profile);

/// `name` is "preset" or "module/preset". Empty for the default.
Result<BuildChoice> find_build_choice(const Game& game, const Profile& profile, std::string_view name);

/// Every command that the choice could run, and each setting that could shape one, a line each. Empty if it
/// has no steps.
std::string commands_text(const BuildChoice& choice);

/// For each preset that lacks a tool on this machine, a sentence that names them.
std::vector<Error> missing_tools(const Game& game, const Profile& profile);

} // namespace bw
