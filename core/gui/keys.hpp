// The toolkit's keys, as the editor names them.
#pragma once
#include "tools/input.hpp"

#include <vector>

class wxKeyboardState;
class wxKeyEvent;
class wxWindow;

namespace bw::gui {

Modifiers modifiers_of(const wxKeyboardState& state);

/// The ways to read a key, the likeliest first: by the key's own name, and by the character that it types,
/// for keyboards on which `[` or a digit needs a modifier. Empty for a key that the editor has no name for.
std::vector<KeyEvent> key_readings(const wxKeyEvent& event, bool pressed);

bool is_text_field(const wxWindow* window);

/// Whether lists, trees and buttons need the key for themselves.
bool works_controls(const KeyEvent& event);

} // namespace bw::gui
