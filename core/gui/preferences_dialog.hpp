// The preferences window: a searchable tree of pages. Changes take effect, and are saved, as they are made.
#pragma once
#include "editor/preferences.hpp"
#include "gui/launch.hpp"

class wxWindow;

namespace bw::gui {

/// What the pages for user input and the editor work on.
struct EditorPreferences {
    Editor& editor;
    const std::vector<Preference>& all;
    std::function<Status()> changed; // Saves them.
};

/// Returns the file of the profile if that, or a module's global settings, changed: the game must then be
/// loaded again. Without `editor` there are only the modules' and plugins' pages. `first` is the module to
/// start at.
std::optional<Path> show_preferences(wxWindow* parent, const Catalog& catalog, const Profile& profile,
                                     const EditorPreferences* editor, const ModuleRow* first = nullptr);

} // namespace bw::gui
