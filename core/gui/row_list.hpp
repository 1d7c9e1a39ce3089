#pragma once
#include <wx/vlbox.h>

#include <functional>
#include <optional>
#include <string>

namespace bw::gui {

struct Row {
    std::string text;
    std::string detail;            // Faint, after the text.
    std::string trailing;          // Faint, at the right edge.
    std::optional<wxColour> color; // Of the text.
};

/// A list that asks only for the rows in sight, so its length costs nothing. It sends wxEVT_LISTBOX and
/// wxEVT_LISTBOX_DCLICK.
class RowList : public wxVListBox {
public:
    /// `padding` is above and below each row's text, in logical pixels.
    RowList(wxWindow* parent, std::function<Row(std::size_t)> row_at, int padding = 4, long style = 0);

    /// Call whenever rows have changed.
    void show_rows(std::size_t count);

private:
    wxCoord OnMeasureItem(std::size_t) const override { return row_height_; }
    void OnDrawBackground(wxDC& dc, const wxRect& area, std::size_t index) const override;
    void OnDrawItem(wxDC& dc, const wxRect& area, std::size_t index) const override;

    std::function<Row(std::size_t)> row_at_;
    int row_height_;
};

} // namespace bw::gui
