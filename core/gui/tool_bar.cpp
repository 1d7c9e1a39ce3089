#include "gui/tool_bar.hpp"

#include "gui/look.hpp"
#include "gui/menus.hpp"
#include "gui/preferences.hpp"
#include "gui/text.hpp"

#include <wx/aui/framemanager.h>
#include <wx/dc.h>

namespace bw::gui {
namespace {

constexpr int first_tool_id = wxID_HIGHEST + 1;

/// Flat buttons. An icon is drawn from its file only when it is first seen in that state.
class ToolArt : public wxAuiGenericToolBarArt {
public:
    explicit ToolArt(const std::vector<const bw::Command*>& commands) : commands_(commands) {}

    wxAuiToolBarArt* Clone() override { return new ToolArt(*this); }

    wxSize GetToolSize(wxDC&, wxWindow* window, const wxAuiToolBarItem&) override {
        return window->FromDIP(wxSize(30, 30));
    }

    void DrawBackground(wxDC& dc, wxWindow*, const wxRect& area) override { fill(dc, area, colors().chrome); }

    void DrawSeparator(wxDC& dc, wxWindow*, const wxRect& area) override {
        fill(dc, wxRect(wxSize(1, area.height * 3 / 5)).CenterIn(area),
             blend(colors().chrome, colors().text, 0.2));
    }

    void DrawButton(wxDC& dc, wxWindow* window, const wxAuiToolBarItem& item, const wxRect& area) override {
        const int state = item.GetState();
        const bool enabled = (state & wxAUI_BUTTON_STATE_DISABLED) == 0;
        if (enabled && (state & (wxAUI_BUTTON_STATE_CHECKED | wxAUI_BUTTON_STATE_PRESSED)) != 0)
            fill(dc, area, blend(colors().chrome, colors().accent, 0.25), window->FromDIP(5));
        else if (enabled && (state & wxAUI_BUTTON_STATE_HOVER) != 0)
            fill(dc, area, blend(colors().chrome, colors().text, 0.1), window->FromDIP(5));

        wxBitmapBundle& picture = icons_[{item.GetId(), enabled}];
        if (!picture.IsOk())
            picture = icon(commands_.at(item.GetId() - first_tool_id)->info.icon, 20, enabled);
        const wxBitmap bitmap = picture.GetBitmapFor(window);
        dc.DrawBitmap(bitmap, wxRect(bitmap.GetLogicalSize()).CenterIn(area).GetPosition());
    }

private:
    const std::vector<const bw::Command*>& commands_;
    std::map<std::pair<int, bool>, wxBitmapBundle> icons_;
};

std::string tip_of(const Editor& editor, const Command& command) {
    const std::string keys(shortcut_of(editor, command));
    return command.step_title() + (keys.empty() ? "" : "  (" + keys + ")") + "\n" + command.info.help;
}

} // namespace

ToolBar::ToolBar(wxWindow* parent, Context& context)
    : wxAuiToolBar(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize, wxAUI_TB_NO_AUTORESIZE),
      context_(context) {
    SetMargins(FromDIP(4), FromDIP(4), FromDIP(2), FromDIP(2));
    SetToolBorderPadding(0);
    SetToolPacking(FromDIP(1));
    add_buttons();
    Bind(wxEVT_TOOL, [this](wxCommandEvent& event) {
        const bw::Command* command = commands_.at(event.GetId() - first_tool_id);
        context_.post([this, command] { context_.choose(command->info.id); });
    });
}

void ToolBar::add_buttons() {
    revision_ = context_.editor().commands().revision();
    ClearTools();
    commands_.clear();
    controls_.reset();
    SetArtProvider(new ToolArt(commands_));
    for (const bw::Command* command : in_menu_order(context_.editor().commands())) {
        if (command->info.icon.empty() ||
            !context_.preferences().flag(tool_group_key(top_menu(*command)), true))
            continue;
        if (!commands_.empty() && top_menu(*commands_.back()) != top_menu(*command))
            AddSeparator();
        AddTool(first_tool_id + static_cast<int>(commands_.size()), to_wx(command->info.title),
                wxBitmapBundle(), {}, command->info.checked ? wxITEM_CHECK : wxITEM_NORMAL);
        commands_.push_back(command);
    }
    Realize();
    SetMinSize(FromDIP(wxSize(30, 34)));
    Refresh();
}

void ToolBar::refresh() {
    const Editor& editor = context_.editor();
    if (revision_ != editor.commands().revision())
        add_buttons();
    const bool new_keys = std::exchange(controls_, editor.options.controls) != editor.options.controls;
    int id = first_tool_id;
    for (const bw::Command* command : commands_) {
        const bool enabled = static_cast<bool>(check_available(*command, editor));
        const bool checked = command->info.checked && command->info.checked(editor);
        if (enabled != GetToolEnabled(id) || checked != GetToolToggled(id)) {
            EnableTool(id, enabled);
            ToggleTool(id, checked);
            Refresh();
        }
        if (new_keys)
            SetToolShortHelp(id, to_wx(tip_of(editor, *command)));
        ++id;
    }
}

} // namespace bw::gui
