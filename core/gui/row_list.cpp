#include "gui/row_list.hpp"

#include "gui/look.hpp"
#include "gui/text.hpp"

#include <wx/dc.h>

namespace bw::gui {

constexpr int text_gap = 10; // Logical pixels.
constexpr std::size_t longest_tip = 1000;

RowList::RowList(wxWindow* parent, std::function<Row(std::size_t)> row_at, int padding, long style)
    : wxVListBox(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize, style | wxBORDER_NONE),
      row_at_(std::move(row_at)), row_height_(GetCharHeight() + 2 * FromDIP(padding)) {
    SetBackgroundColour(colors().paper);
    Bind(wxEVT_MOTION, [this](wxMouseEvent& event) {
        event.Skip();
        // A tip gives the whole of a row that is cut short.
        const int index = VirtualHitTest(event.GetY());
        const Row row = index == wxNOT_FOUND ? Row() : row_at_(index);
        const wxString whole =
            to_wx(row.text + (row.detail.empty() ? "" : "\n") + row.detail).Left(longest_tip);
        wxString line = whole + to_wx(row.trailing);
        line.Replace("\n", "  ");
        const wxString tip =
            GetTextExtent(line).x + FromDIP(3 * text_gap) > GetClientSize().x ? whole : wxString();
        if (tip != GetToolTipText())
            tip.empty() ? UnsetToolTip() : SetToolTip(tip);
    });
}

void RowList::show_rows(std::size_t count) {
    if (count != GetItemCount()) {
        const std::size_t first = GetVisibleRowsBegin();
        SetItemCount(count);
        ScrollToRow(first < count ? first : 0);
    }
    Refresh();
}

void RowList::OnDrawBackground(wxDC& dc, const wxRect& area, std::size_t index) const {
    if (IsSelected(index))
        fill(dc, area, blend(colors().paper, colors().accent, 0.24));
}

void RowList::OnDrawItem(wxDC& dc, const wxRect& area, std::size_t index) const {
    const Row row = row_at_(index);
    const int gap = FromDIP(text_gap);
    wxRect room = wxRect(area).Deflate(gap, 0);
    dc.SetFont(GetFont());
    if (!row.trailing.empty())
        room.width -= draw_text(dc, row.trailing, room, colors().faint_text, wxALIGN_RIGHT) + gap;
    const int used = draw_text(dc, row.text, room, row.color.value_or(colors().text)) + gap;
    draw_text(dc, row.detail, {room.x + used, room.y, room.width - used, room.height}, colors().faint_text);
}

} // namespace bw::gui
