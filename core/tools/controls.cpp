#include "tools/controls.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

using enum MouseAction;
using enum Where;

constexpr MouseGesture radiant[] = {
    {"mouse.select", "Select; draw or move", anywhere, select, manipulate, "Left Alt+Left"},
    {"mouse.toggle", "Add to the selection; select by box", anywhere, toggle, box_select, "Shift+Left"},
    {"mouse.face", "Select a face; resize", anywhere, select_face, resize, "Ctrl+Left"},
    {"mouse.faces", "Add a face; extrude", anywhere, toggle_face, extrude, "Ctrl+Shift+Left"},
    {"mouse.pan_flat", "Menu; pan", flat, menu, pan, "Right"},
    {"mouse.look", "Free look; look", camera, free_look, look, "Right"},
    {"mouse.pan_camera", "Menu; pan", camera, menu, pan, "Shift+Right"},
    {"mouse.orbit", "Orbit", camera, none, orbit, "Alt+Right"},
    {"mouse.aim", "Aim the camera", flat, aim_camera, aim_camera, "Middle", "Shift+Right"},
    {"mouse.place", "Place the camera", flat, place_camera, place_camera, "Ctrl+Middle", "Ctrl+Right"},
    {"mouse.pick", "Pick a texture; pan", camera, pick_texture, pan, "Middle", "Ctrl+Right"},
    {"mouse.paste", "Paste a texture's values", camera, paste_values, paste_values, "Shift+Middle",
     "Ctrl+Shift+Right"},
    {"mouse.wrap", "Paste a texture, wrapped", camera, paste_wrapped, paste_wrapped, "Ctrl+Middle",
     "Ctrl+Alt+Right"},
    {"mouse.project", "Paste a texture, projected", camera, paste_projected, paste_projected,
     "Ctrl+Shift+Middle", "Ctrl+Alt+Shift+Right"},
    {"mouse.name", "Paste a texture's name", camera, paste_name, paste_name, "Alt+Middle", "Alt+Shift+Right"},
};

constexpr MouseGesture trenchbroom[] = {
    {"mouse.select", "Select; draw or move", anywhere, select, manipulate, "Left"},
    {"mouse.project", "Paste a texture, projected; move", anywhere, paste_projected, manipulate, "Alt+Left"},
    {"mouse.wrap", "Paste a texture, wrapped", camera, paste_wrapped, paste_wrapped, "Alt+Shift+Left"},
    {"mouse.name", "Paste a texture's name", camera, paste_name, paste_name, "Ctrl+Alt+Left"},
    {"mouse.toggle", "Add to the selection; select by box", anywhere, toggle, box_select, "Ctrl+Left"},
    {"mouse.face", "Select a face; resize", anywhere, select_face, resize, "Shift+Left"},
    {"mouse.faces", "Add a face; extrude", anywhere, toggle_face, extrude, "Ctrl+Shift+Left"},
    {"mouse.pan_flat", "Menu; pan", flat, menu, pan, "Right"},
    {"mouse.look", "Menu; look", camera, menu, look, "Right"},
    {"mouse.orbit", "Orbit", camera, none, orbit, "Alt+Right"},
    {"mouse.pan", "Pan", anywhere, none, pan, "Middle", "Shift+Right"},
};

constexpr FlyingKey flying[] = {
    {"fly.forward", "Fly forward", "W", Motion::forward, Controls::trenchbroom},
    {"fly.back", "Fly back", "S", Motion::back, Controls::trenchbroom},
    {"fly.left", "Fly left", "A", Motion::left, Controls::trenchbroom},
    {"fly.right", "Fly right", "D", Motion::right, Controls::trenchbroom},
    {"fly.up", "Fly up", "Q", Motion::up, Controls::trenchbroom},
    {"fly.down", "Fly down", "X", Motion::down, Controls::trenchbroom},
    {"walk.forward", "Walk forward", "Up", Motion::forward, Controls::radiant},
    {"walk.back", "Walk back", "Down", Motion::back, Controls::radiant},
    {"walk.left", "Turn left", "Left", Motion::turn_left, Controls::radiant},
    {"walk.right", "Turn right", "Right", Motion::turn_right, Controls::radiant},
    {"walk.up", "Rise", "PageUp", Motion::up, Controls::radiant},
    {"walk.down", "Sink", "PageDown", Motion::down, Controls::radiant},
};

MouseGesture gesture_for(Controls controls, const InputSettings& settings, const PointerEvent& press,
                         const View& view) {
    const std::string pressed = button_text(press.button, press.modifiers);
    for (const MouseGesture& gesture : mouse_gestures(controls)) {
        if (gesture.where != (view.flat() ? camera : flat) &&
            is_among(bound_to(settings, controls, gesture.id, gesture.usual(settings)), pressed))
            return gesture;
    }
    return {};
}

} // namespace

std::span<const MouseGesture> mouse_gestures(Controls controls) {
    return controls == Controls::radiant ? std::span<const MouseGesture>(radiant) : trenchbroom;
}

std::span<const FlyingKey> flying_keys() {
    return flying;
}

std::string button_text(Button button, Modifiers modifiers) {
    constexpr const char* names[] = {"", "Left", "Middle", "Right"};
    return shortcut_text({names[static_cast<int>(button)], true, modifiers});
}

std::string binding_key(Controls controls, std::string_view id) {
    return std::string(controls == Controls::radiant ? "radiant/" : "trenchbroom/").append(id);
}

std::vector<std::string_view> bound_to(const InputSettings& settings, Controls controls, std::string_view id,
                                       std::string_view usual) {
    const auto own = settings.rebound.find(binding_key(controls, id));
    return split(own == settings.rebound.end() ? usual : own->second);
}

bool is_among(const std::vector<std::string_view>& bound, std::string_view text) {
    return std::find(bound.begin(), bound.end(), text) != bound.end();
}

MouseAction click_action(Controls controls, const InputSettings& settings, const PointerEvent& press,
                         const View& view) {
    const MouseAction action = gesture_for(controls, settings, press, view).click;
    return action == select && press.type == PointerEvent::Type::double_press ? enter : action;
}

MouseAction drag_action(Controls controls, const InputSettings& settings, const PointerEvent& press,
                        const View& view) {
    return gesture_for(controls, settings, press, view).drag;
}

} // namespace bw
