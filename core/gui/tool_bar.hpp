#pragma once
#include "gui/context.hpp"

#include <wx/aui/auibar.h>

namespace bw::gui {

/// A button for each command that has an icon.
class ToolBar : public wxAuiToolBar {
public:
    ToolBar(wxWindow* parent, Context& context);

    /// Makes them anew, as the preferences have it.
    void add_buttons();
    void refresh();

private:
    Context& context_;
    std::size_t revision_ = 0;                 // Of the command table.
    std::vector<const bw::Command*> commands_; // By tool id, counted from first_tool_id.
    std::optional<Controls> controls_;         // Whose shortcuts the tips show.
};

} // namespace bw::gui
