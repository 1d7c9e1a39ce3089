#pragma once
#include "editor/outline.hpp"
#include "gui/context.hpp"

#include <wx/bmpbndl.h>
#include <wx/vlbox.h>

#include <map>

namespace bw::gui {

/// Draws the rows of an Outline that are in sight, and tells where a click fell. The list's own selection is
/// only the keyboard's cursor.
class OutlineList : public wxVListBox {
public:
    /// The last three are a layer's switches.
    enum class Part { text, arrow, shown, locked, built };
    struct Place {
        std::size_t row;
        Part part;
    };

    /// Its arguments outlive it. `outline` is up to date whenever the list is painted.
    OutlineList(wxWindow* parent, const Editor& editor, Outline& outline);

    /// Call whenever rows have changed.
    void show_rows();
    std::optional<Place> place_at(const wxPoint& point) const;

private:
    wxCoord OnMeasureItem(std::size_t) const override { return row_height_; }
    void OnDrawBackground(wxDC& dc, const wxRect& area, std::size_t index) const override;
    void OnDrawItem(wxDC& dc, const wxRect& area, std::size_t index) const override;

    wxRect area_of(Part part, const OutlineRow& row, const wxRect& line) const;
    void draw_icon(wxDC& dc, const std::string& name, const wxRect& area, bool strong = true) const;
    void draw_switches(wxDC& dc, const OutlineRow& row, const wxRect& line) const;
    bool out_of_reach(const OutlineRow& row) const;

    const Editor& editor_;
    Outline& outline_;
    int row_height_;
    mutable std::map<std::pair<std::string, bool>, wxBitmapBundle> icons_;
};

} // namespace bw::gui
