#include "gui/look.hpp"

#include "gui/icon_files.hpp"
#include "gui/text.hpp"

#include <wx/control.h>
#include <wx/dc.h>
#include <wx/settings.h>

namespace bw::gui {
namespace {

/// The icon files spell their second colour like this, and their first as currentColor.
constexpr const char* icon_accent = "#2f7de1";

Colors theme_colors() {
    const bool dark = wxSystemSettings::GetAppearance().IsDark();
    const wxColour chrome = wxSystemSettings::GetColour(wxSYS_COLOUR_BTNFACE);
    const wxColour text = wxSystemSettings::GetColour(wxSYS_COLOUR_BTNTEXT);
    return {.chrome = chrome,
            .paper = wxSystemSettings::GetColour(wxSYS_COLOUR_LISTBOX),
            .line = blend(chrome, *wxBLACK, dark ? 0.45 : 0.16),
            .text = text,
            .faint_text = blend(chrome, text, 0.62),
            .accent = wxColour(dark ? "#62a8ff" : icon_accent),
            .warning = wxColour(dark ? "#f0c060" : "#9a6200"),
            .error = wxColour(dark ? "#ff8078" : "#c4262e")};
}

} // namespace

const Colors& colors() {
    static const Colors theme = theme_colors();
    return theme;
}

wxColour blend(const wxColour& from, const wxColour& to, double amount) {
    return {wxColour::AlphaBlend(to.Red(), from.Red(), amount),
            wxColour::AlphaBlend(to.Green(), from.Green(), amount),
            wxColour::AlphaBlend(to.Blue(), from.Blue(), amount)};
}

wxBitmapBundle icon(std::string_view name, int size, bool enabled) {
    const auto ink = [enabled](const wxColour& color) {
        return (enabled ? color : blend(colors().chrome, colors().text, 0.32)).GetAsString(wxC2S_HTML_SYNTAX);
    };
    wxString svg = to_wx(name.find("<svg") != std::string_view::npos
                             ? name
                             : icon_file(icon_file(name).empty() ? "command" : name));
    svg.Replace(icon_accent, ink(colors().accent));
    svg.Replace("currentColor", ink(colors().text));
    return wxBitmapBundle::FromSVG(from_wx(svg).c_str(), {size, size});
}

void fill(wxDC& dc, const wxRect& area, const wxColour& color, double corner_radius) {
    dc.SetPen(*wxTRANSPARENT_PEN);
    dc.SetBrush(color);
    if (corner_radius > 0)
        dc.DrawRoundedRectangle(area, corner_radius);
    else
        dc.DrawRectangle(area);
}

int draw_text(wxDC& dc, std::string_view text, const wxRect& area, const wxColour& color,
              wxAlignment alignment) {
    constexpr std::size_t longest = 600; // More than fits any screen; measuring is slow.
    if (text.empty() || area.width <= 0)
        return 0;
    wxString line = to_wx(text.substr(0, std::min(text.find('\n'), longest)));
    wxSize size = dc.GetTextExtent(line);
    if (size.x > area.width) {
        line = wxControl::Ellipsize(line, dc, wxELLIPSIZE_END, area.width, wxELLIPSIZE_FLAGS_NONE);
        size.x = area.width;
    }
    dc.SetTextForeground(color);
    dc.DrawText(line, area.x + (alignment == wxALIGN_RIGHT ? area.width - size.x : 0),
                area.y + (area.height - size.y) / 2);
    return size.x;
}

} // namespace bw::gui
