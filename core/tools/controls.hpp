// What each mouse button does, in each set of controls.
#pragma once
#include "commands/workspace.hpp"
#include "tools/input.hpp"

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

/// For a press that was released where it began.
MouseAction click_action(Controls controls, const PointerEvent& press, const View& view);
MouseAction drag_action(Controls controls, const PointerEvent& press, const View& view);

} // namespace bw
