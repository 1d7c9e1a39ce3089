#include "gui/status_bar.hpp"

#include "gui/look.hpp"
#include "gui/text.hpp"

#include <bw/kit/text.hpp>

#include <wx/dcbuffer.h>

namespace bw::gui {
namespace {

constexpr int notice_ms = 6000;

std::string selection_text(const SelectionSummary& selected) {
    std::string text;
    const auto add = [&](std::size_t count, std::string_view one, std::string_view many) {
        if (count > 0)
            text += (text.empty() ? "" : ", ") + counted(count, one, many);
    };
    add(selected.brushes, "brush", "brushes");
    add(selected.patches, "patch", "patches");
    add(selected.point_entities, "entity", "entities");
    add(selected.faces, "face", "faces");
    if (text.empty())
        return "Nothing selected";
    for (int axis = 0; axis < 3 && !selected.bounds.empty(); ++axis)
        text +=
            (axis == 0 ? ":  " : " × ") + number_text(std::round(selected.bounds.size()[axis] * 1000) / 1000);
    return text;
}

} // namespace

StatusBar::StatusBar(wxWindow* parent, Editor& editor) : wxWindow(parent, wxID_ANY), editor_(editor) {
    SetBackgroundStyle(wxBG_STYLE_PAINT);
    SetMinSize({-1, GetCharHeight() + FromDIP(9)});
    Bind(wxEVT_PAINT, [this](wxPaintEvent&) { paint(); });
    Bind(wxEVT_SIZE, [this](wxSizeEvent&) { Refresh(); });
    notice_timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) {
        drop_notice();
        refresh();
    });
}

void StatusBar::notify(Diagnostic notice) {
    notice_ = std::move(notice);
    notice_timer_.StartOnce(notice_ms);
}

void StatusBar::drop_notice() {
    notice_.reset();
}

void StatusBar::refresh() {
    if (editor_.interaction().dragging())
        drop_notice();
    Fields now{.hint = notice_ ? describe(notice_->what) : editor_.interaction().status(),
               .severity = notice_ ? std::optional(notice_->severity) : std::nullopt,
               .facts = {std::string(editor_.format().title()), "Grid " + number_text(editor_.options.grid),
                         selection_text(editor_.scene().selection())}};
    if (now != fields_) {
        fields_ = std::move(now);
        Refresh();
    }
}

void StatusBar::paint() {
    wxAutoBufferedPaintDC dc(this);
    const int gap = FromDIP(12);
    wxRect room = GetClientRect();
    fill(dc, room, colors().chrome);
    fill(dc, {0, 0, room.width, 1}, colors().line);
    dc.SetFont(GetFont());
    room.Deflate(gap, 0);
    for (const std::string& fact : fields_.facts) {
        room.width -= draw_text(dc, fact, room, colors().text, wxALIGN_RIGHT) + 2 * gap;
        fill(dc, {room.GetRight() + gap, room.height / 4, 1, room.height / 2}, colors().line);
    }
    draw_text(dc, fields_.hint, room,
              fields_.severity ? colors().of(*fields_.severity) : colors().faint_text);
}

} // namespace bw::gui
