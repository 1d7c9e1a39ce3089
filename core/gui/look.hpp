// Colours and icons that suit the desktop's light or dark theme.
#pragma once
#include "base/log.hpp"

#include <wx/bmpbndl.h>
#include <wx/colour.h>

class wxDC;

namespace bw::gui {

struct Colors {
    wxColour chrome; // Behind bars and tabs.
    wxColour paper;  // Behind lists.
    wxColour line;
    wxColour text;
    wxColour faint_text;
    wxColour accent;
    wxColour warning;
    wxColour error;

    const wxColour& of(Severity severity) const {
        return severity == Severity::error ? error : severity == Severity::warning ? warning : text;
    }
};

const Colors& colors();

/// `from`, moved `amount` (0 to 1) of the way to `to`.
wxColour blend(const wxColour& from, const wxColour& to, double amount);

/// A file of core/gui/icons. `size` is in logical pixels; the icons are drawn for 20.
wxBitmapBundle icon(std::string_view name, int size = 20, bool enabled = true);

void fill(wxDC& dc, const wxRect& area, const wxColour& color, double corner_radius = 0);

/// One line, in the middle of the area's height, cut short with dots if need be. Returns its width.
int draw_text(wxDC& dc, std::string_view text, const wxRect& area, const wxColour& color,
              wxAlignment alignment = wxALIGN_LEFT);

} // namespace bw::gui
