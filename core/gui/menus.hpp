// The menu bar, the views' menu and the command palette, all made from the command table.
#pragma once
#include "gui/context.hpp"

class wxFrame;
class wxMenu;
class wxMenuBar;

namespace bw::gui {

/// In the order of the menu bar, and within a menu by section. Those without a menu come last.
std::vector<const Command*> in_menu_order(const CommandTable& table);

/// "Brush" for a command in "Brush/CSG".
std::string_view top_menu(const Command& command);

/// Its first, in the current controls. Empty if it has none.
std::string_view shortcut_of(const Editor& editor, const Command& command);

class MenuBar {
public:
    /// Gives `frame` its menus, still empty. `open_recent` takes a file of `refresh`.
    MenuBar(wxFrame& frame, Context& context, std::function<void(const std::string&)> open_recent);

    /// Fills the menus, if they would differ.
    void refresh(const std::vector<std::string>& recent_files);

    /// The menus show shortcuts but must not act on them. Call for a key that the toolkit is about to see.
    void ignore_current_key();

private:
    struct Contents {
        Controls controls;
        decltype(InputSettings::rebound) rebound;
        std::size_t commands;
        std::vector<std::string> recent_files;

        bool operator==(const Contents&) const = default;
    };

    /// Gives the bar an empty menu for each that the commands name, unless it has just those.
    void arrange(const std::vector<const Command*>& commands);
    void add_recent_files(wxMenu& file_menu);

    Context& context_;
    wxMenuBar* bar_;
    std::vector<std::string> names_;
    std::optional<Contents> contents_;
    std::function<void(const std::string&)> open_recent_;
    bool key_passing_ = false;
};

/// What can be done with the selection, and at the place where the menu was asked for.
std::unique_ptr<wxMenu> make_view_menu(Context& context, const MenuRequest& request);

/// Runs the command that the mapper finds by name, or spells out in full.
void show_palette(Context& context);
void show_shortcuts(Context& context);

} // namespace bw::gui
