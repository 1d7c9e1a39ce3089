#include "gui/texture_grid.hpp"

#include "gui/look.hpp"
#include "gui/text.hpp"

#include <bw/kit/path.hpp>

#include <wx/control.h>
#include <wx/dcbuffer.h>

namespace bw::gui {
namespace {

constexpr int padding = 4; // Round a thumbnail, in logical pixels.
constexpr int scroll_step = 24;

} // namespace

TextureGrid::TextureGrid(wxWindow* parent, std::shared_ptr<const Game> game, Hooks hooks)
    : wxScrolledCanvas(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize,
                       wxVSCROLL | wxFULL_REPAINT_ON_RESIZE),
      hooks_(std::move(hooks)), thumbnails_(*this, std::move(game)) {
    SetBackgroundStyle(wxBG_STYLE_PAINT);
    SetFont(GetFont().Scaled(0.85F));
    SetScrollRate(0, FromDIP(scroll_step));
    EnableScrolling(false, false);
    Bind(wxEVT_PAINT, [this](wxPaintEvent&) { paint(); });
    Bind(wxEVT_SIZE, [this](wxSizeEvent& event) {
        arrange();
        event.Skip();
    });
    Bind(wxEVT_MOTION, [this](wxMouseEvent& event) { hover(name_at(event.GetPosition())); });
    Bind(wxEVT_LEAVE_WINDOW, [this](wxMouseEvent&) { hover({}); });
    Bind(wxEVT_RIGHT_DOWN, [this](wxMouseEvent& event) { hooks_.menu(name_at(event.GetPosition())); });
    Bind(wxEVT_LEFT_DOWN, [this](wxMouseEvent& event) {
        if (const std::string name = name_at(event.GetPosition()); !name.empty())
            hooks_.clicked(name);
    });
    Bind(wxEVT_MOUSEWHEEL, [this](wxMouseEvent& event) {
        hover({});
        if (!event.ControlDown())
            return event.Skip();
        set_cell_size(event.GetWheelRotation() > 0 ? cell_size_ * 4 / 3 : cell_size_ * 3 / 4);
    });
}

void TextureGrid::show(std::vector<std::string> names, std::string if_none) {
    if_none_ = std::move(if_none);
    if (names != names_) {
        names_ = std::move(names);
        lines_.clear();
        arrange();
    }
    Refresh();
}

void TextureGrid::mark(std::string name) {
    marked_ = std::move(name);
    const auto found = std::find_if(names_.begin(), names_.end(),
                                    [&](const std::string& other) { return iequals(other, marked_); });
    if (found != names_.end()) {
        const int top = top_of(static_cast<std::size_t>(found - names_.begin())), height = GetClientSize().y;
        if (top + cell_.y <= scrolled() || top >= scrolled() + height)
            scroll_to(top - (height - cell_.y) / 2);
    }
    Refresh();
}

void TextureGrid::set_cell_size(int size) {
    cell_size_ = std::clamp(size, 48, 256);
    arrange();
}

void TextureGrid::arrange() {
    // The same textures stay in sight when the rows are laid out anew.
    const std::size_t first_in_sight = lines_.empty() || scrolled() == 0 ? 0 : line_at(scrolled())->first;
    const int width = std::max(GetClientSize().x - 2 * FromDIP(padding), FromDIP(48));
    const int columns = std::max(width / FromDIP(cell_size_ + 2 * padding), 1);
    if (!lines_.empty() && width / columns == cell_.x)
        return;
    side_ = width / columns - 2 * FromDIP(padding);
    cell_ = {width / columns, side_ + GetCharHeight() + 2 * FromDIP(padding)};

    lines_.clear();
    int top = FromDIP(padding);
    const auto start_line = [&](std::size_t first, int height) {
        lines_.push_back({top, first});
        top += height;
    };
    for (std::size_t i = 0; i < names_.size(); ++i) {
        const bool new_folder = !iequals(folder_of(names_[i]), i == 0 ? "" : folder_of(names_[i - 1]));
        if (new_folder)
            start_line(i, GetCharHeight() + 2 * FromDIP(padding));
        if (new_folder || i == 0 || lines_.back().count == static_cast<std::size_t>(columns))
            start_line(i, cell_.y);
        ++lines_.back().count;
    }
    SetVirtualSize(0, top + FromDIP(scroll_step));
    if (first_in_sight != 0)
        scroll_to(top_of(first_in_sight));
    Refresh();
}

void TextureGrid::scroll_to(int top) {
    Scroll(0, std::max(top, 0) / FromDIP(scroll_step));
}

std::vector<TextureGrid::Line>::const_iterator TextureGrid::line_at(int y) const {
    const auto after =
        std::partition_point(lines_.begin(), lines_.end(), [&](const Line& line) { return line.top <= y; });
    return after == lines_.begin() ? after : after - 1;
}

int TextureGrid::top_of(std::size_t index) const {
    return std::partition_point(lines_.begin(), lines_.end(),
                                [&](const Line& line) { return line.first + line.count <= index; })
        ->top;
}

std::string TextureGrid::name_at(const wxPoint& point) const {
    const int y = point.y + scrolled();
    const auto line = line_at(y);
    if (line == lines_.end() || y >= line->top + cell_.y)
        return {};
    const auto column = static_cast<std::size_t>(std::max(point.x - FromDIP(padding), 0) / cell_.x);
    return column < line->count ? names_[line->first + column] : std::string();
}

void TextureGrid::hover(std::string name) {
    if (name == hovered_)
        return;
    hovered_ = std::move(name);
    hooks_.hovered(hovered_);
    Refresh();
}

void TextureGrid::paint() {
    wxAutoBufferedPaintDC dc(this);
    const wxSize size = GetClientSize();
    const int margin = FromDIP(padding), top = scrolled();
    fill(dc, wxRect(size), colors().paper);
    dc.SetFont(GetFont());
    if (names_.empty())
        draw_text(dc, if_none_, {3 * margin, 0, size.x - 6 * margin, 3 * GetCharHeight()},
                  colors().faint_text);

    std::vector<std::string> in_sight;
    for (auto line = line_at(top); line != lines_.end() && line->top < top + size.y; ++line) {
        if (line->count == 0) {
            const wxRect area(2 * margin, line->top - top, size.x - 4 * margin, GetCharHeight() + 2 * margin);
            const std::string_view folder = folder_of(names_[line->first]);
            const int used =
                draw_text(dc, folder.substr(0, folder.size() - 1), area, colors().faint_text) + 2 * margin;
            fill(dc, {area.x + used, area.y + area.height / 2, std::max(area.width - used, 0), 1},
                 colors().line);
        }
        for (std::size_t column = 0; column < line->count; ++column)
            paint_cell(dc, in_sight.emplace_back(names_[line->first + column]),
                       {{margin + static_cast<int>(column) * cell_.x, line->top - top}, cell_});
    }
    thumbnails_.request(in_sight, side_);
}

void TextureGrid::paint_cell(wxDC& dc, const std::string& name, const wxRect& cell) const {
    const int margin = FromDIP(padding);
    const bool marked = iequals(name, marked_);
    if (marked || name == hovered_)
        fill(dc, cell, marked ? colors().accent : blend(colors().paper, colors().text, 0.12), margin);

    const wxRect square(cell.x + margin, cell.y + margin, side_, side_);
    const Thumbnail* thumbnail = thumbnails_.find(name);
    if (!thumbnail || !thumbnail->bitmap.IsOk() || thumbnail->bitmap.GetLogicalSize() != square.GetSize())
        fill(dc, square, blend(colors().paper, colors().text, 0.07));
    if (thumbnail && thumbnail->bitmap.IsOk()) {
        const wxDCClipper clipper(dc, square);
        dc.DrawBitmap(thumbnail->bitmap,
                      wxRect(thumbnail->bitmap.GetLogicalSize()).CenterIn(square).GetPosition());
    } else if (thumbnail) {
        dc.SetTextForeground(thumbnail->scripted ? colors().faint_text : colors().error);
        dc.DrawLabel(thumbnail->scripted ? "no image" : "missing", square, wxALIGN_CENTER);
    }

    wxRect label(square.x, square.GetBottom() + 1, side_, GetCharHeight() + margin);
    if (hooks_.in_use(name)) {
        const int dot = FromDIP(6);
        fill(dc, {label.x, label.y + (label.height - dot) / 2, dot, dot},
             marked ? colors().paper : colors().accent, dot / 2.0);
        label.x += dot + margin;
        label.width -= dot + margin;
    }
    // Names in one folder mostly differ at their ends.
    draw_text(dc,
              from_wx(wxControl::Ellipsize(to_wx(file_name(name)), dc, wxELLIPSIZE_MIDDLE, label.width,
                                           wxELLIPSIZE_FLAGS_NONE)),
              label, marked ? colors().paper : colors().text);
}

} // namespace bw::gui
