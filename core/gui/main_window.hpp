#pragma once
#include "editor/preferences.hpp"
#include "gui/build_ui.hpp"
#include "gui/docks.hpp"
#include "gui/map_files.hpp"
#include "gui/menus.hpp"

#include <wx/frame.h>
#include <wx/timer.h>

class wxInfoBar;

namespace bw::gui {

class StatusBar;
class ToolBar;
class ViewArea;

/// Edits the maps of one game.
class MainWindow final : public wxFrame, public Context {
public:
    /// Asks for a game unless it is given one, and returns whether it made a window for that.
    using SwitchGame = std::function<bool(wxWindow* parent, const std::optional<GameChoice>&)>;

    MainWindow(std::shared_ptr<Session> session, std::optional<MapOpening> first_map, Messages& messages,
               Preferences& preferences, SwitchGame switch_game);
    ~MainWindow() override;

    /// A Lua file to run once the first map is open. Empty for none.
    void run_at_start(std::string script) { first_script_ = std::move(script); }

    Editor& editor() override { return editor_; }
    Messages& messages() override { return messages_; }
    Preferences& preferences() override { return preferences_; }
    wxWindow* window() override { return this; }
    bool check(const Status& status) override;
    void choose(std::string_view id, const Arguments& given = {}) override;
    void changed() override;
    void post(std::function<void()> job) override;
    void show_panel(std::string_view id) override { docks_->show(id); }

private:
    // In window_commands.cpp.
    void add_action(CommandInfo info, std::function<void()> action);
    void add_file_commands();
    void add_view_commands();
    void add_window_commands();
    void add_help_commands();
    void add_build_commands();

    // In window_preferences.cpp.
    void add_profile_commands();
    Result<Profile> profile_on_disk() const;
    void edit_preferences();
    void apply_preferences();
    /// Does nothing without a profile.
    void reload_game(const std::optional<Path>& profile);
    /// With a window for the same map in `profile`, or else for a game that the mapper chooses.
    bool replace_window(const std::optional<std::string>& profile);

    MapFiles::Hooks file_hooks();
    void restore_preferences();
    void remember();
    void start();
    void refresh();
    void on_key(wxKeyEvent& event);
    bool use_key(const wxKeyEvent& event);
    void on_close(wxCloseEvent& event);
    void show_map_errors(std::size_t count);
    void reload_assets();

    std::shared_ptr<Session> session_;
    std::optional<MapOpening> first_map_;
    std::string first_script_;
    Messages& messages_;
    Preferences& preferences_;
    SwitchGame switch_game_;
    Editor editor_;
    MapFiles files_;
    std::vector<Preference> editor_preferences_ = editor_preferences(editor_);
    Path profile_file_ = editor_.game().profile().file; // The user's copy, once there is one.
    BuildWatcher build_watcher_{*this};
    /// Commands that have questions of their own to ask when they are chosen.
    std::map<std::string, std::function<void()>, std::less<>> own_dialogs_;

    ViewArea* views_;
    ToolBar* tool_bar_;
    StatusBar* status_bar_;
    wxInfoBar* error_bar_ = nullptr; // Made on first need.
    std::optional<MenuBar> menu_bar_;
    std::optional<Docks> docks_;

    bool refresh_posted_ = false;
    bool opening_ = true;
    wxTimer reload_timer_;
    std::future<void> reload_;
};

} // namespace bw::gui
