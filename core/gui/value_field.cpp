#include "gui/value_field.hpp"

#include "gui/look.hpp"
#include "gui/text.hpp"

#include <wx/dcclient.h>
#include <wx/timer.h>

#include <utility>

namespace bw::gui {
namespace {

/// The toolkit's own is as wide as a field on some desktops.
class Stepper : public wxWindow {
public:
    Stepper(wxWindow* parent, std::function<void(int)> stepped)
        : wxWindow(parent, wxID_ANY, wxDefaultPosition, parent->FromDIP(wxSize(16, 20))),
          stepped_(std::move(stepped)) {
        Bind(wxEVT_PAINT, [this](wxPaintEvent&) { paint(); });
        for (const auto& type : {wxEVT_LEFT_DOWN, wxEVT_LEFT_DCLICK})
            Bind(type, [this](wxMouseEvent& event) {
                point_at(direction_at(event));
                step(first_delay_ms);
            });
        Bind(wxEVT_MOTION, [this](wxMouseEvent& event) { point_at(direction_at(event)); });
        Bind(wxEVT_LEFT_UP, [this](wxMouseEvent&) { repeat_.Stop(); });
        Bind(wxEVT_LEAVE_WINDOW, [this](wxMouseEvent&) { point_at(0); });
        repeat_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) {
            if (wxGetMouseState().LeftIsDown())
                step(repeat_delay_ms);
        });
    }

    bool AcceptsFocus() const override { return false; }

private:
    static constexpr int first_delay_ms = 400, repeat_delay_ms = 80;

    int direction_at(const wxMouseEvent& event) const {
        return event.GetY() < GetClientSize().y / 2 ? 1 : -1;
    }

    void point_at(int direction) {
        if (std::exchange(direction_, direction) == direction)
            return;
        repeat_.Stop();
        Refresh();
    }

    void step(int delay_ms) {
        stepped_(direction_);
        repeat_.StartOnce(delay_ms);
    }

    void paint() {
        wxPaintDC dc(this);
        const wxSize size = GetClientSize();
        const int reach = FromDIP(4);
        dc.SetPen(*wxTRANSPARENT_PEN);
        for (const int direction : {1, -1}) {
            const int x = size.x / 2, base = size.y / 2 - direction * FromDIP(3);
            const wxPoint arrow[] = {
                {x - reach, base}, {x + reach, base}, {x, base - direction * (reach + 1)}};
            dc.SetBrush(direction == direction_ ? colors().accent : colors().faint_text);
            dc.DrawPolygon(3, arrow);
        }
    }

    std::function<void(int)> stepped_;
    int direction_ = 0; // Of the arrow under the pointer.
    wxTimer repeat_;
};

} // namespace

ValueField::ValueField(wxWindow* parent, std::function<void(const std::string&)> entered,
                       std::function<void(int)> stepped)
    : wxTextCtrl(parent, wxID_ANY, {}, wxDefaultPosition, wxDefaultSize, wxTE_PROCESS_ENTER),
      entered_(std::move(entered)) {
    SetMinSize({FromDIP(40), -1});
    Bind(wxEVT_TEXT_ENTER, [this](wxCommandEvent&) { commit(); });
    Bind(wxEVT_KILL_FOCUS, [this](wxFocusEvent& event) {
        event.Skip();
        if (!IsBeingDeleted() && IsShownOnScreen())
            commit();
    });
    Bind(wxEVT_CHAR_HOOK, [this, stepped](wxKeyEvent& event) {
        const int key = event.GetKeyCode();
        if (stepped && (key == WXK_UP || key == WXK_DOWN))
            return stepped(key == WXK_UP ? 1 : -1);
        if (key == WXK_ESCAPE)
            ChangeValue(shown_);
        event.Skip();
    });
    Bind(wxEVT_MOUSEWHEEL, [this, stepped](wxMouseEvent& event) {
        if (!stepped || !HasFocus()) // Scrolling past a field must not change the map.
            return event.Skip();
        stepped(event.GetWheelRotation() > 0 ? 1 : -1);
    });
}

void ValueField::show(const std::string& value, bool mixed) {
    shown_ = mixed ? wxString() : to_wx(value);
    if (GetValue() != shown_)
        ChangeValue(shown_);
    SetHint(mixed ? "mixed" : "");
}

void ValueField::commit() {
    const wxString typed = GetValue().Strip(wxString::both);
    ChangeValue(shown_); // Until the map has the new value, which it may refuse.
    if (!typed.empty() && typed != shown_)
        entered_(from_wx(typed));
    SetInsertionPointEnd();
}

wxWindow* make_stepper(wxWindow* parent, std::function<void(int)> stepped) {
    return new Stepper(parent, std::move(stepped));
}

} // namespace bw::gui
