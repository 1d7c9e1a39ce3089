#pragma once
#include "gui/thumbnails.hpp"

#include <wx/scrolwin.h>

#include <functional>

namespace bw::gui {

/// Thumbnails under a heading for each folder. Only the rows in sight are drawn or decoded.
class TextureGrid : public wxScrolledCanvas {
public:
    struct Hooks {
        std::function<bool(const std::string&)> in_use;
        std::function<void(const std::string&)> clicked;
        std::function<void(const std::string&)> menu;    // Empty between the thumbnails.
        std::function<void(const std::string&)> hovered; // Likewise.
    };

    TextureGrid(wxWindow* parent, std::shared_ptr<const Game> game, Hooks hooks);

    /// `names` are sorted by folder. `if_none` is shown in place of an empty list.
    void show(std::vector<std::string> names, std::string if_none);
    const std::vector<std::string>& names() const { return names_; }
    const Thumbnails& thumbnails() const { return thumbnails_; }

    /// Marks the current texture, and scrolls to it.
    void mark(std::string name);

    /// The least width of a thumbnail, in logical pixels. They grow to fill each row.
    int cell_size() const { return cell_size_; }
    void set_cell_size(int size);

    /// The keys stay with the views, where they nudge the texture that was just clicked.
    bool AcceptsFocus() const override { return false; }

private:
    struct Line {
        int top = 0;
        std::size_t first = 0;
        std::size_t count = 0; // 0 for the heading of `first`'s folder.
    };

    void arrange();
    int scrolled() const { return CalcUnscrolledPosition({0, 0}).y; }
    void scroll_to(int top);
    std::vector<Line>::const_iterator line_at(int y) const;
    int top_of(std::size_t index) const;
    std::string name_at(const wxPoint& point) const;
    void hover(std::string name);
    void paint();
    void paint_cell(wxDC& dc, const std::string& name, const wxRect& cell) const;

    Hooks hooks_;
    std::vector<std::string> names_;
    std::string if_none_, marked_, hovered_;
    std::vector<Line> lines_;
    int cell_size_ = 88;
    wxSize cell_;
    int side_ = 0;
    Thumbnails thumbnails_;
};

} // namespace bw::gui
