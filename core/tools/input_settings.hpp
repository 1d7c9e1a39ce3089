// How the mapper likes the mouse and the keys to behave.
#pragma once
#include <map>
#include <string>

namespace bw {

struct InputSettings {
    bool two_buttons = false; // What the middle button did moves to the right one, with modifiers.
    bool trackpad = false;    // Scrolling pans and turns, and only a pinch or Ctrl zooms.
    bool invert_look = false;
    bool invert_zoom = false;
    double look_speed = 0.2;    // Degrees a pixel.
    double zoom_step = 1.25;    // For a notch of the wheel.
    double flying_speed = 500;  // Units a second.
    double turning_speed = 120; // Degrees a second.
    bool show_size = true;      // Of the selection, in the flat views.

    /// Space-separated shortcuts or buttons, where they are not the default. See `binding_key`.
    std::map<std::string, std::string, std::less<>> rebound;
};

} // namespace bw
