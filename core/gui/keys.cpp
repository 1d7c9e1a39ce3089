#include "gui/keys.hpp"

#include <wx/event.h>
#include <wx/spinctrl.h>
#include <wx/textentry.h>

#include <map>

namespace bw::gui {
namespace {

bool is_printable(long code) {
    return code > ' ' && code <= '~';
}

std::string key_name(int code) {
    static const std::map<int, const char*> names{{WXK_ESCAPE, "Esc"},
                                                  {WXK_RETURN, "Enter"},
                                                  {WXK_NUMPAD_ENTER, "Enter"},
                                                  {WXK_SPACE, "Space"},
                                                  {WXK_TAB, "Tab"},
                                                  {WXK_BACK, "Backspace"},
                                                  {WXK_DELETE, "Delete"},
                                                  {WXK_INSERT, "Insert"},
                                                  {WXK_HOME, "Home"},
                                                  {WXK_END, "End"},
                                                  {WXK_LEFT, "Left"},
                                                  {WXK_RIGHT, "Right"},
                                                  {WXK_UP, "Up"},
                                                  {WXK_DOWN, "Down"},
                                                  {WXK_PAGEUP, "PageUp"},
                                                  {WXK_PAGEDOWN, "PageDown"},
                                                  {WXK_SHIFT, "Shift"},
                                                  {WXK_CONTROL, "Ctrl"},
                                                  {WXK_ALT, "Alt"},
                                                  {WXK_NUMPAD_ADD, "+"},
                                                  {WXK_NUMPAD_SUBTRACT, "-"}};
    if (const auto named = names.find(code); named != names.end())
        return named->second;
    if (code >= WXK_F1 && code <= WXK_F24)
        return "F" + std::to_string(code - WXK_F1 + 1);
    if (code >= WXK_NUMPAD0 && code <= WXK_NUMPAD9)
        return std::to_string(code - WXK_NUMPAD0);
    return is_printable(code) ? std::string(1, static_cast<char>(code)) : std::string();
}

Button button_of(const wxMouseEvent& event) {
    switch (event.GetButton()) {
    case wxMOUSE_BTN_LEFT:
        return Button::left;
    case wxMOUSE_BTN_MIDDLE:
        return Button::middle;
    case wxMOUSE_BTN_RIGHT:
        return Button::right;
    default:
        return Button::none;
    }
}

} // namespace

Modifiers modifiers_of(const wxKeyboardState& state) {
    return {state.ShiftDown(), state.ControlDown(), state.AltDown()};
}

std::vector<wxEventTypeTag<wxMouseEvent>> pointer_event_types() {
    return {wxEVT_MOTION,      wxEVT_LEFT_DOWN,    wxEVT_LEFT_UP,       wxEVT_LEFT_DCLICK,
            wxEVT_MIDDLE_DOWN, wxEVT_MIDDLE_UP,    wxEVT_MIDDLE_DCLICK, wxEVT_RIGHT_DOWN,
            wxEVT_RIGHT_UP,    wxEVT_RIGHT_DCLICK, wxEVT_MOUSEWHEEL,    wxEVT_LEAVE_WINDOW};
}

PointerEvent pointer_event_of(const wxMouseEvent& event) {
    using Type = PointerEvent::Type;
    PointerEvent result{.button = button_of(event), .modifiers = modifiers_of(event)};
    if (event.Leaving()) {
        result.type = Type::leave;
    } else if (event.GetEventType() == wxEVT_MOUSEWHEEL) {
        result.type = Type::scroll;
        result.scroll[event.GetWheelAxis() == wxMOUSE_WHEEL_VERTICAL ? 1 : 0] =
            static_cast<double>(event.GetWheelRotation()) / event.GetWheelDelta();
    } else if (event.ButtonUp()) {
        result.type = Type::release;
    } else if (event.IsButton()) {
        result.type = event.ButtonDClick() ? Type::double_press : Type::press;
    }
    return result;
}

std::vector<KeyEvent> key_readings(const wxKeyEvent& event, bool pressed) {
    std::vector<KeyEvent> readings;
    if (const std::string name = key_name(event.GetKeyCode()); !name.empty())
        readings.push_back({name, pressed, modifiers_of(event)});
#ifdef __WXGTK__
    // GDK's own code for a printable ASCII character is that character.
    const long typed = event.GetRawKeyCode();
    if (is_printable(typed) && !std::isalpha(static_cast<int>(typed)) && typed != event.GetKeyCode())
        readings.insert(
            event.ShiftDown() ? readings.end() : readings.begin(),
            {key_name(static_cast<int>(typed)), pressed, {false, event.ControlDown(), event.AltDown()}});
#endif
    return readings;
}

bool is_text_field(const wxWindow* window) {
    return dynamic_cast<const wxTextEntryBase*>(window) || dynamic_cast<const wxSpinCtrl*>(window) ||
           dynamic_cast<const wxSpinCtrlDouble*>(window);
}

bool works_controls(const KeyEvent& event) {
    constexpr std::array keys{"Up",     "Down",     "Left", "Right", "Home", "End",
                              "PageUp", "PageDown", "Tab",  "Enter", "Space"};
    return !event.modifiers.ctrl && !event.modifiers.alt &&
           std::find(keys.begin(), keys.end(), event.key) != keys.end();
}

} // namespace bw::gui
