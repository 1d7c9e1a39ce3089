// The window's own preferences, and its commands for preferences and profiles.
#include "gui/main_window.hpp"
#include "gui/preferences.hpp"
#include "gui/preferences_dialog.hpp"
#include "gui/profile_dialog.hpp"
#include "gui/tool_bar.hpp"
#include "gui/view_area.hpp"

#include <set>

namespace bw::gui {
namespace {

constexpr int last_section = 100;
constexpr const char* tool_bar_key = "toolbar/shown";
constexpr const char* autosave_key = "autosave/seconds";
constexpr double usual_autosave_seconds = 2, longest_autosave_seconds = 3600;

Preference stored_flag(Preferences& stored, const char* page, const std::string& label,
                       const std::string& key, const char* help, bool fallback) {
    return {page,
            label,
            {key, help, ParameterType::flag},
            [=, &stored] { return Value(stored.flag(key, fallback)); },
            [=, &stored](const Value& value) { stored.set_flag(key, std::get<bool>(value)); }};
}

std::vector<Preference> window_preferences(Preferences& stored, const CommandTable& commands,
                                           ViewArea& views) {
    std::vector<Preference> all{
        stored_flag(stored, "User Input/Toolbars", "Show the toolbar", tool_bar_key,
                    "Every command on it is also in a menu", true),
        choice_preference(
            "Editor/Layout", "Views", "views/layout",
            "The camera alone, with one 2D view or with three; z is two views and a strip for heights",
            {"one", "two", "four", "z"}, [&views] { return static_cast<int>(views.layout()); },
            [&views](int index) { views.set_layout(static_cast<ViewLayout>(index)); }),
        stored_flag(stored, "Editor/Misc", "Load the last profile at start", load_last_profile_key,
                    "Otherwise Brushwork asks which game to edit", false),
        stored_flag(stored, "Editor/Misc", "Open the last map at start", load_last_map_key,
                    "The profile's most recent map, unless another is named", false),
        {"Editor/Misc",
         "Autosave every",
         {.name = autosave_key,
          .help = "Seconds. Unsaved work is copied aside, and offered after a crash. The map's own file is "
                  "not touched",
          .type = ParameterType::number,
          .least = 1,
          .most = longest_autosave_seconds},
         [&stored] { return Value(stored.number(autosave_key, usual_autosave_seconds)); },
         [&stored](const Value& value) { stored.set(autosave_key, std::get<double>(value)); }}};
    std::set<std::string> menus;
    for (const Command* command : in_menu_order(commands)) {
        const std::string menu(top_menu(*command));
        if (!command->info.icon.empty() && menus.insert(menu).second)
            all.push_back(stored_flag(stored, "User Input/Toolbars",
                                      (menu.empty() ? "Other" : menu) + " buttons", tool_group_key(menu), "",
                                      true));
    }
    return all;
}

} // namespace

void MainWindow::add_profile_commands() {
    add_action({.id = "file.switch_game",
                .title = "Switch Game...",
                .help = "Close the map, and choose or make another profile.",
                .menu = "File",
                .section = last_section},
               [this] { replace_window(std::nullopt); });
    add_action({.id = "file.edit_profile",
                .title = "Edit Profile...",
                .help = "Change this game's paths, modules and plugins.",
                .menu = "File",
                .section = last_section},
               [this] {
                   const Result<Profile> profile = profile_on_disk();
                   if (check(profile ? Status() : profile.error()))
                       reload_game(edit_profile(this, session_->catalog, *profile));
               });
    add_action({.id = "file.reload_game",
                .title = "Reload Game",
                .help = "Read the profile again, and open the map again.",
                .menu = "File",
                .section = last_section},
               [this] { reload_game(profile_file_); });
    add_action({.id = "edit.preferences",
                .title = "Preferences...",
                .help = "Set up the mouse, the keys, the editor, modules and plugins.",
                .menu = "Edit",
                .section = last_section,
                .keys = "Ctrl+,"},
               [this] { edit_preferences(); });
}

Result<Profile> MainWindow::profile_on_disk() const {
    Log quiet([](const Diagnostic&) {}); // Loading it has reported the rest.
    return read_profile(profile_file_, quiet);
}

void MainWindow::edit_preferences() {
    editor_.interaction().cancel();
    std::vector<Preference> all = editor_preferences_;
    for (Preference& own : window_preferences(preferences_, editor_.commands(), *views_))
        all.push_back(std::move(own));
    const EditorPreferences pages{editor_, all, [this] {
                                      record_preferences(editor_preferences_, editor_, preferences_.values());
                                      tool_bar_->add_buttons();
                                      apply_preferences();
                                      changed();
                                      return preferences_.save();
                                  }};
    const Result<Profile> profile = profile_on_disk();
    check(profile ? Status() : profile.error());
    reload_game(
        show_preferences(this, session_->catalog, profile ? *profile : editor_.game().profile(), &pages));
}

void MainWindow::apply_preferences() {
    const double seconds = preferences_.number(autosave_key, usual_autosave_seconds);
    session_->keeper.set_interval(std::clamp(seconds, 1.0, longest_autosave_seconds));
    if (tool_bar_->Show(preferences_.flag(tool_bar_key, true)))
        Layout();
}

void MainWindow::reload_game(const std::optional<Path>& profile) {
    if (!profile)
        return;
    profile_file_ = *profile;
    if (!replace_window(to_utf8(*profile)))
        editor_.log().warn({"This window keeps the game as it was loaded, until File > Reload Game."});
}

bool MainWindow::replace_window(const std::optional<std::string>& profile) {
    if (!files_.may_close())
        return false;
    remember();
    if (!switch_game_(this,
                      profile ? std::optional(GameChoice{*profile, editor_.location().path}) : std::nullopt))
        return false;
    session_->keeper.give_up();
    Destroy();
    return true;
}

} // namespace bw::gui
