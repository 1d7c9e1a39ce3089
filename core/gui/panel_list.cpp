#include "gui/panel_list.hpp"

namespace bw::gui {

// Each is defined in the file of its panel.
Panel* make_console_panel(wxWindow* parent, Context& context);
Panel* make_history_panel(wxWindow* parent, Context& context);

const std::vector<PanelInfo>& panel_list() {
    static const std::vector<PanelInfo> panels{
        {.id = "history", .title = "History", .make = make_history_panel},

        {.id = "console",
         .title = "Console",
         .keys = "O",
         .place = DockPlace::bottom,
         .make = make_console_panel},
    };
    return panels;
}

} // namespace bw::gui
