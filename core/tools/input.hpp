// Mouse and keyboard events, free of any toolkit.
#pragma once
#include <bw/kit/math.hpp>

#include <string>

namespace bw {

enum class Button { none, left, middle, right };

struct Modifiers {
    bool shift = false;
    bool ctrl = false;
    bool alt = false;

    bool operator==(const Modifiers&) const = default;
};

struct PointerEvent {
    enum class Type { move, press, double_press, release, scroll, pinch, leave };

    Type type = Type::move;
    std::size_t view = 0; // Index into Workspace::views.
    /// While Interaction::holds_pointer(), the window keeps the pointer still and sends where it would be.
    Vec2 pixel{0};
    Button button = Button::none; // That was pressed or released. A double_press stands for the second press.
    Modifiers modifiers;
    /// Notches of the wheel, right and away being positive; a trackpad gives fractions. For a pinch, y is the
    /// factor by which the fingers have spread since the last event.
    Vec2 scroll{0};
};

struct KeyEvent {
    /// As in CommandInfo::keys: "W", "1", "[", "Esc", "Enter", "Space", "Tab", "Backspace", "Delete",
    /// "Insert", "Home", "End", "Left", "PageUp", "F5"; and "Shift", "Ctrl" or "Alt" for those keys
    /// themselves.
    std::string key;
    bool pressed = true;
    Modifiers modifiers; // As they stand after the event.
};

/// "Ctrl+Alt+Shift+K", the order in which CommandInfo::keys spells them.
inline std::string shortcut_text(const KeyEvent& event) {
    return std::string(event.modifiers.ctrl ? "Ctrl+" : "") + (event.modifiers.alt ? "Alt+" : "") +
           (event.modifiers.shift ? "Shift+" : "") + event.key;
}

} // namespace bw
