#include "tools/controls.hpp"

namespace bw {
namespace {

enum class Where { anywhere, flat, camera };

struct Binding {
    Button button;
    Modifiers modifiers;
    Where where;
    MouseAction click;
    MouseAction drag;
};

using enum MouseAction;
using enum Where;
constexpr Modifiers plain{}, shift{.shift = true}, ctrl{.ctrl = true}, alt{.alt = true};
constexpr Modifiers ctrl_shift{.shift = true, .ctrl = true}, alt_shift{.shift = true, .alt = true};

constexpr Binding radiant[] = {
    {Button::left, plain, anywhere, select, manipulate},
    {Button::left, alt, anywhere, select, manipulate},
    {Button::left, shift, anywhere, toggle, box_select},
    {Button::left, ctrl, anywhere, select_face, resize},
    {Button::left, ctrl_shift, anywhere, toggle_face, extrude},
    {Button::right, plain, flat, menu, pan},
    {Button::right, plain, camera, free_look, look},
    {Button::right, shift, camera, menu, pan},
    {Button::right, alt, camera, none, orbit},
    {Button::middle, plain, flat, aim_camera, aim_camera},
    {Button::middle, ctrl, flat, place_camera, place_camera},
    {Button::middle, plain, camera, pick_texture, pan},
    {Button::middle, shift, camera, paste_values, paste_values},
    {Button::middle, ctrl, camera, paste_wrapped, paste_wrapped},
    {Button::middle, ctrl_shift, camera, paste_projected, paste_projected},
    {Button::middle, alt, camera, paste_name, paste_name},
};

constexpr Binding trenchbroom[] = {
    {Button::left, plain, anywhere, select, manipulate},
    {Button::left, alt, anywhere, paste_projected, manipulate},
    {Button::left, alt_shift, camera, paste_wrapped, paste_wrapped},
    {Button::left, {.ctrl = true, .alt = true}, camera, paste_name, paste_name},
    {Button::left, ctrl, anywhere, toggle, box_select},
    {Button::left, shift, anywhere, select_face, resize},
    {Button::left, ctrl_shift, anywhere, toggle_face, extrude},
    {Button::right, plain, flat, menu, pan},
    {Button::right, plain, camera, menu, look},
    {Button::right, alt, camera, none, orbit},
    {Button::middle, plain, anywhere, none, pan},
};

Binding binding_for(Controls controls, const PointerEvent& press, const View& view) {
    for (const Binding& binding :
         controls == Controls::radiant ? std::span<const Binding>(radiant) : trenchbroom) {
        if (binding.button == press.button && binding.modifiers == press.modifiers &&
            binding.where != (view.flat() ? camera : flat))
            return binding;
    }
    return {};
}

} // namespace

MouseAction click_action(Controls controls, const PointerEvent& press, const View& view) {
    const MouseAction action = binding_for(controls, press, view).click;
    return action == select && press.type == PointerEvent::Type::double_press ? enter : action;
}

MouseAction drag_action(Controls controls, const PointerEvent& press, const View& view) {
    return binding_for(controls, press, view).drag;
}

} // namespace bw
