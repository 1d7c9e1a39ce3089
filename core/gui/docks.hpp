#pragma once
#include "gui/panel.hpp"
#include "gui/panel_list.hpp"

#include <wx/aui/framemanager.h>

class wxAuiNotebook;

namespace bw::gui {

/// The panels' two notebooks, docked round the views.
class Docks {
public:
    /// Fills `host`, whose child `views` is, as the preferences have it.
    Docks(wxWindow* host, wxWindow* views, Context& context);

    bool shown(std::string_view panel) const;
    void show(std::string_view panel);
    /// Hides the panel's dock if the panel is in front.
    void toggle(std::string_view panel);
    /// Gives a plugin's canvas a pane of its own, or shows the one that it has.
    void show_canvas(const std::string& id);
    /// Puts the docks where they were at the first start.
    void reset();

    /// Makes the panels that have come into sight, and refreshes all that are.
    void refresh();
    void remember();

private:
    struct Tab {
        const PanelInfo* info;
        wxAuiNotebook* book;
        wxWindow* page;
        Panel* panel = nullptr;
    };

    void add_dock(DockPlace place, wxAuiPaneInfo pane);
    void refresh_canvases();
    const Tab* find(std::string_view panel) const;
    bool shown(const Tab& tab) const;

    Context& context_;
    mutable wxAuiManager manager_; // Its look-ups are not const.
    std::vector<Tab> tabs_;
    std::vector<wxWindow*> floating_later_;
    std::map<std::string, Panel*> canvases_; // By id.
    wxString first_arrangement_;
};

} // namespace bw::gui
