// What each mouse button and flying key does, in each set of controls.
#pragma once
#include "commands/workspace.hpp"
#include "tools/input.hpp"
#include "tools/input_settings.hpp"

#include <span>

namespace bw {

enum class MouseAction {
    none,
    // Clicks.
    select,
    toggle,
    select_face,
    toggle_face,
    enter, // A double click: a whole entity, a group's inside, or a face's plane.
    menu,
    free_look,
    // Drags.
    manipulate, // Draw, move or resize, by what is selected and what is under the pointer.
    resize,
    extrude,
    box_select,
    pan,
    look,
    orbit,
    // Either.
    aim_camera,
    place_camera,
    pick_texture,
    paste_values,
    paste_wrapped,
    paste_projected,
    paste_name
};

enum class Where { anywhere, flat, camera };

struct MouseGesture {
    const char* id;
    const char* title;
    Where where;
    MouseAction click; // For a press that was released where it began.
    MouseAction drag;
    const char* buttons;               // Space-separated, as `button_text` spells them.
    const char* two_buttons = nullptr; // For a mouse with no middle button, where that differs.

    const char* usual(const InputSettings& settings) const {
        return settings.two_buttons && two_buttons ? two_buttons : buttons;
    }
};

enum class Motion { forward, back, left, right, up, down, turn_left, turn_right };

/// Works for as long as it is held.
struct FlyingKey {
    const char* id;
    const char* title;
    const char* keys;
    Motion motion; // While the mouse turns the camera, a turning key steps sideways.
    /// It also works without the mouse: in Radiant's controls in any view, in TrenchBroom's in the camera's.
    Controls free_in;
};

std::span<const MouseGesture> mouse_gestures(Controls controls);
std::span<const FlyingKey> flying_keys();

/// "Ctrl+Shift+Left"
std::string button_text(Button button, Modifiers modifiers);

/// For InputSettings::rebound. `id` is a command's, a gesture's or a flying key's. Each set of controls has
/// its own.
std::string binding_key(Controls controls, std::string_view id);
/// The shortcuts or buttons of `id`. They point into `settings` or `usual`.
std::vector<std::string_view> bound_to(const InputSettings& settings, Controls controls, std::string_view id,
                                       std::string_view usual);
bool is_among(const std::vector<std::string_view>& bound, std::string_view text);

MouseAction click_action(Controls controls, const InputSettings& settings, const PointerEvent& press,
                         const View& view);
MouseAction drag_action(Controls controls, const InputSettings& settings, const PointerEvent& press,
                        const View& view);

} // namespace bw
