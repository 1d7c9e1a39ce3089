#pragma once
#include "gui/launch.hpp"

class wxWindow;

namespace bw::gui {

struct GameChoice {
    std::string profile; // Its file.
    std::string map;     // Empty unless the mapper asked for the sample.
};

/// Asks which game to edit. `problem`, if any, is why the last choice could not be used.
std::optional<GameChoice> choose_game(wxWindow* parent, const Catalog& catalog,
                                      const std::string& last_profile, const std::string& problem);

/// The first line of the profile's comment, or else its name.
std::string game_title(const Profile& profile);

} // namespace bw::gui
