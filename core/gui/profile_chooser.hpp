#pragma once
#include "gui/launch.hpp"

class wxWindow;

namespace bw::gui {

class Preferences;

/// Asks which game to edit, and offers to make or change profiles. `problem`, if any, is why the last choice
/// could not be used.
std::optional<GameChoice> choose_game(wxWindow* parent, const Catalog& catalog, Preferences& preferences,
                                      const std::string& last_profile, const std::string& problem);

/// The first line of the profile's comment, or else its name.
std::string game_title(const Profile& profile);

} // namespace bw::gui
