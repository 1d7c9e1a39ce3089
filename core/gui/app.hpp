#pragma once
#include "gui/launch.hpp"
#include "gui/messages.hpp"
#include "gui/preferences.hpp"

namespace bw::gui {

/// What main() has set going.
struct Startup {
    Messages messages;
    Preferences preferences;
    Catalog catalog;
    std::string map;              // From the command line. May be empty.
    std::string script;           // Likewise.
    std::optional<Launch> launch; // Nothing if the mapper is to choose a profile.
};

/// Starts the toolkit and runs the window until it is closed. Returns the exit status.
int run_app(char* program_name, Startup& startup);

} // namespace bw::gui
