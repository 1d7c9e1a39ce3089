// The commands that only a window has.
#include "base/version.hpp"
#include "commands/builds.hpp"
#include "gui/look.hpp"
#include "gui/main_window.hpp"
#include "gui/view_area.hpp"

#include <wx/aboutdlg.h>

namespace bw::gui {
namespace {

constexpr int last_section = 100;

void show_about(wxWindow* parent) {
    wxIcon picture;
    picture.CopyFromBitmap(icon("brushwork").GetBitmap({96, 96}));
    wxAboutDialogInfo about;
    about.SetName("Brushwork");
    about.SetVersion(product_version());
    about.SetDescription(
        "A level editor for the Quake family of games.\nFree software, under the MIT licence.");
    about.SetIcon(picture);
    wxAboutBox(about, parent);
}

} // namespace

void MainWindow::add_action(CommandInfo info, std::function<void()> action) {
    editor_.commands().add(
        {.info = std::move(info), .act = [action = std::move(action)](Workspace&, const Arguments&) {
             action();
             return Status();
         }});
}

void MainWindow::add_file_commands() {
    own_dialogs_ = {
        {"file.new", [this] { files_.new_map(); }},       {"file.open", [this] { files_.open_from_disk(); }},
        {"file.save", [this] { files_.save(); }},         {"file.save_as", [this] { files_.save_as(); }},
        {"file.export", [this] { files_.export_map(); }}, {"map.convert", [this] { files_.convert(); }}};
    add_action({.id = "file.open_from_game",
                .title = "Open from Game...",
                .help = "Open a map that lies in the game's folders or archives.",
                .menu = "File",
                .keys = "Ctrl+Shift+O"},
               [this] { files_.open_from_game(); });
    add_action({.id = "file.quit",
                .title = "Quit",
                .help = "Leave Brushwork.",
                .menu = "File",
                .section = last_section,
                .keys = "Ctrl+Q"},
               [this] { Close(); });
}

void MainWindow::add_view_commands() {
    struct Choice {
        ViewLayout layout;
        const char *title, *help, *keys;
    };
    for (const Choice& choice :
         {Choice{ViewLayout::one, "One View", "Show only the camera.", "Alt+1"},
          Choice{ViewLayout::two, "Two Views", "Show the camera and one 2D view.", "Alt+2"},
          Choice{ViewLayout::with_z, "Two Views and Z",
                 "Show the camera, one 2D view and a strip for heights.", "Alt+3"},
          Choice{ViewLayout::four, "Four Views", "Show the camera and three 2D views.", "Alt+4"}}) {
        const ViewLayout layout = choice.layout;
        add_action({.id = std::string("view.layout_") + layout_name(layout),
                    .title = choice.title,
                    .help = choice.help,
                    .menu = "View",
                    .section = last_section,
                    .keys = choice.keys,
                    .checked = [this, layout](const Workspace&) { return views_->layout() == layout; }},
                   [this, layout] { views_->set_layout(layout); });
    }
    add_action({.id = "view.maximise",
                .title = "Maximise View",
                .help = "Have the view under the pointer take the room of all, or give it back.",
                .menu = "View",
                .section = last_section,
                .keys = "F12",
                .trenchbroom_keys = "Ctrl+Space F12",
                .checked = [this](const Workspace&) { return views_->maximised(); }},
               [this] { views_->toggle_maximised(); });
    for (const ViewTheme theme : {ViewTheme::dark, ViewTheme::light}) {
        const bool dark = theme == ViewTheme::dark;
        add_action({.id = dark ? "view.theme_dark" : "view.theme_light",
                    .title = dark ? "Dark Views" : "Light Views",
                    .help = "Set the colours of the views.",
                    .menu = "View",
                    .section = last_section + 1,
                    .checked = [this, theme](const Workspace&) { return editor_.theme == theme; }},
                   [this, theme] { editor_.theme = theme; });
    }
}

void MainWindow::add_window_commands() {
    add_action({.id = "window.palette",
                .title = "Command Palette...",
                .help = "Find a command by name, or type one with its arguments.",
                .menu = "Window",
                .keys = "Ctrl+Shift+P"},
               [this] { show_palette(*this); });
    for (const PanelInfo& panel : panel_list()) {
        add_action({.id = "window." + panel.id,
                    .title = panel.title,
                    .help = "Show or hide this panel.",
                    .menu = "Window",
                    .section = 1 + static_cast<int>(panel.place),
                    .keys = panel.keys,
                    .trenchbroom_keys = panel.trenchbroom_keys,
                    .checked = [this, &panel](const Workspace&) { return docks_->shown(panel.id); }},
                   [this, &panel] {
                       docks_->toggle(panel.id);
                       views_->focus();
                   });
    }
    add_action({.id = "window.reset",
                .title = "Reset Panels",
                .help = "Dock the panels where they were at first.",
                .menu = "Window",
                .section = 3},
               [this] { docks_->reset(); });
    add_action({.id = "window.full_screen",
                .title = "Full Screen",
                .help = "Have the window cover the screen.",
                .menu = "Window",
                .section = 3,
                .keys = "F11",
                .checked = [this](const Workspace&) { return IsFullScreen(); }},
               [this] { ShowFullScreen(!IsFullScreen(), wxFULLSCREEN_NOBORDER | wxFULLSCREEN_NOCAPTION); });
    for (const Controls controls : {Controls::radiant, Controls::trenchbroom}) {
        const bool radiant = controls == Controls::radiant;
        add_action(
            {.id = radiant ? "window.controls_radiant" : "window.controls_trenchbroom",
             .title = radiant ? "Radiant Controls" : "TrenchBroom Controls",
             .help = "Use that editor's shortcuts and mouse gestures.",
             .menu = "Window",
             .section = 4,
             .checked =
                 [controls](const Workspace& workspace) { return workspace.options.controls == controls; }},
            [this, controls] { editor_.options.controls = controls; });
    }
}

void MainWindow::add_build_commands() {
    own_dialogs_["build.start"] = [this] { choose_build(*this); };
    own_dialogs_["build.package"] = [this] { show_package(*this); };
    add_action({.id = "build.presets",
                .title = "Presets...",
                .help = "Edit the steps that the profile builds with.",
                .menu = "Build",
                .section = 3},
               [this] {
                   if (edit_presets(*this))
                       profile_file_ = editor_.builds().profile().file;
               });
}

void MainWindow::add_help_commands() {
    add_action({.id = "help.shortcuts",
                .title = "Shortcuts",
                .help = "List the keys of the current controls.",
                .menu = "Help",
                .keys = "F1"},
               [this] { show_shortcuts(*this); });
    if (const std::string* sample = editor_.game().profile().rules.find("sample-map"))
        add_action({.id = "help.sample",
                    .title = "Open the Sample Map",
                    .help = "Open the map that comes with this game.",
                    .menu = "Help"},
                   [this, sample] { files_.open(*sample); });
    add_action({.id = "help.about",
                .title = "About Brushwork",
                .help = "Show the version.",
                .menu = "Help",
                .section = 1},
               [this] { show_about(this); });
}

} // namespace bw::gui
