#include "gui/outline_list.hpp"

#include "gui/look.hpp"
#include "scene/entity_index.hpp"

#include <wx/dc.h>

namespace bw::gui {
namespace {

using Type = OutlineRow::Type;

constexpr int icon_size = 16, cell_width = 22, indent = 14;

} // namespace

OutlineList::OutlineList(wxWindow* parent, const Editor& editor, Outline& outline)
    : wxVListBox(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize, wxBORDER_NONE), editor_(editor),
      outline_(outline), row_height_(std::max(GetCharHeight(), FromDIP(icon_size)) + FromDIP(6)) {
    SetBackgroundColour(colors().paper);
    Bind(wxEVT_PAINT, [this](wxPaintEvent& event) {
        // A paint can come between a change of the map and the panel's refresh.
        if (outline_.update(editor_.scene()))
            show_rows();
        event.Skip();
    });
}

void OutlineList::show_rows() {
    if (const std::size_t count = outline_.rows().size(); count != GetItemCount()) {
        const std::size_t first = GetVisibleRowsBegin();
        const auto page = static_cast<std::size_t>(GetClientSize().y / row_height_);
        SetItemCount(count);
        ScrollToRow(std::min(first, count - std::min(count, page)));
    }
    Refresh();
}

wxRect OutlineList::area_of(Part part, const OutlineRow& row, const wxRect& line) const {
    const int cell = FromDIP(cell_width),
              left = line.x + std::min(row.depth * FromDIP(indent), line.width / 2);
    const int right = line.GetRight() - FromDIP(4);
    if (part == Part::arrow)
        return {left, line.y, FromDIP(18), line.height};
    if (part == Part::text) {
        const int start = left + FromDIP(18);
        return {start, line.y, right - start - (row.type == Type::layer ? 3 * cell : 0), line.height};
    }
    return {right - cell * (1 + static_cast<int>(Part::built) - static_cast<int>(part)), line.y, cell,
            line.height};
}

std::optional<OutlineList::Place> OutlineList::place_at(const wxPoint& point) const {
    const auto index = static_cast<std::size_t>(VirtualHitTest(point.y));
    if (index >= outline_.rows().size())
        return std::nullopt;
    const OutlineRow& row = outline_.rows()[index];
    for (const Part part : {Part::arrow, Part::shown, Part::locked, Part::built}) {
        const bool present = part == Part::arrow ? row.expandable : row.type == Type::layer;
        if (present && area_of(part, row, {0, point.y, GetClientSize().x, 1}).Contains(point))
            return Place{index, part};
    }
    return Place{index, Part::text};
}

void OutlineList::draw_icon(wxDC& dc, const std::string& name, const wxRect& area, bool strong) const {
    const auto [entry, added] = icons_.try_emplace({name, strong});
    if (added)
        entry->second = icon(name, icon_size, strong);
    const wxBitmap bitmap = entry->second.GetBitmapFor(this);
    dc.DrawBitmap(bitmap, wxRect(bitmap.GetLogicalSize()).CenterIn(area).GetPosition(), true);
}

void OutlineList::draw_switches(wxDC& dc, const OutlineRow& row, const wxRect& line) const {
    static const Node plain;
    const Node* stored = layer_node(editor_.document(), row.id);
    const Node& layer = stored ? *stored : plain;
    draw_icon(dc, layer.hidden ? "layer-hidden" : "layer-shown", area_of(Part::shown, row, line),
              layer.hidden);
    draw_icon(dc, layer.locked ? "layer-locked" : "layer-unlocked", area_of(Part::locked, row, line),
              layer.locked);
    draw_icon(dc, layer.omitted ? "layer-omitted" : "layer-built", area_of(Part::built, row, line),
              layer.omitted);
    if (layer.color)
        fill(dc, {line.x, line.y, FromDIP(4), line.height}, {layer.color->r, layer.color->g, layer.color->b});
}

bool OutlineList::out_of_reach(const OutlineRow& row) const {
    const Document& document = editor_.document();
    const bool of_layer = row.type == Type::layer || row.type == Type::loose;
    const Node* layer = of_layer ? layer_node(document, row.id) : layer_of(document, document.at(row.id));
    return (layer && (layer->hidden || (layer->locked && row.type != Type::layer))) ||
           (!of_layer && editor_.scene().invisible().contains(row.id));
}

void OutlineList::OnDrawBackground(wxDC& dc, const wxRect& area, std::size_t index) const {
    const OutlineRow& row = outline_.rows().at(index);
    if (row.type == Type::layer)
        fill(dc, area, blend(colors().paper, colors().text, 0.06));
    else if (outline_.holds_selection(row))
        fill(dc, area,
             blend(colors().paper, colors().accent, row.expanded || row.type == Type::loose ? 0.12 : 0.26));
    if (HasFocus() && IsSelected(index)) {
        dc.SetPen(blend(colors().paper, colors().accent, 0.6));
        dc.SetBrush(*wxTRANSPARENT_BRUSH);
        dc.DrawRectangle(area);
    }
}

void OutlineList::OnDrawItem(wxDC& dc, const wxRect& area, std::size_t index) const {
    const OutlineRow& row = outline_.rows().at(index);
    const bool strong = !out_of_reach(row);
    const bool current = row.type == Type::layer
                             ? row.id == editor_.options.layer
                             : row.type == Type::group && row.id == editor_.options.open_group;
    if (row.expandable)
        draw_icon(dc, row.expanded ? "row-expanded" : "row-collapsed", area_of(Part::arrow, row, area));
    if (row.type == Type::layer)
        draw_switches(dc, row, area);

    constexpr const char* icons[] = {"layer-other", "group", "panel-entity", "row-brush", "row-brush"};
    wxRect room = area_of(Part::text, row, area);
    draw_icon(dc, row.type == Type::layer && current ? "layer-current" : icons[static_cast<int>(row.type)],
              {room.x, room.y, FromDIP(icon_size), room.height}, strong);
    const auto advance = [&](int width) {
        room.x += width;
        room.width -= width;
    };
    advance(FromDIP(cell_width));
    const auto [title, detail] = outline_.text(editor_.scene(), editor_.entities().rules(), row);
    dc.SetFont(current ? GetFont().Bold() : GetFont());
    advance(draw_text(dc, title, room, strong ? colors().text : colors().faint_text) + FromDIP(8));
    dc.SetFont(GetFont());
    draw_text(dc, detail, room, colors().faint_text);
}

} // namespace bw::gui
