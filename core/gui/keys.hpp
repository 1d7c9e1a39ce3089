// The toolkit's keys and mouse events, as the editor names them.
#pragma once
#include "tools/input.hpp"

#include <wx/event.h>

#include <vector>

namespace bw::gui {

Modifiers modifiers_of(const wxKeyboardState& state);

/// All that `pointer_event_of` takes.
std::vector<wxEventTypeTag<wxMouseEvent>> pointer_event_types();
/// Without its view and pixel.
PointerEvent pointer_event_of(const wxMouseEvent& event);

/// The ways to read a key, the likeliest first: by the key's own name, and by the character that it types,
/// for keyboards on which `[` or a digit needs a modifier. Empty for a key that the editor has no name for.
std::vector<KeyEvent> key_readings(const wxKeyEvent& event, bool pressed);

bool is_text_field(const wxWindow* window);

/// Whether lists, trees and buttons need the key for themselves.
bool works_controls(const KeyEvent& event);

} // namespace bw::gui
