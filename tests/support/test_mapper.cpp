#include "support/test_mapper.hpp"

namespace bw::test {

using enum PointerEvent::Type;

TestMapper::TestMapper(std::string_view profile) : Inspectable(profile) {
    for (View& view : std::span(views).subspan(1)) {
        view.position = Vec3(0);
        view.zoom = 1;
    }
}

void TestMapper::send(PointerEvent::Type type) {
    last_.type = type;
    interaction().pointer(last_);
    for (std::size_t view = 0; view < views.size(); ++view)
        frame(view); // Drawing the tools must work in every state that they pass through.
}

void TestMapper::hold(ViewIndex view, const Vec3& from, const Vec3& to, Modifiers modifiers, Button button) {
    last_ = {
        .view = view, .pixel = views[view].project(from).value(), .button = button, .modifiers = modifiers};
    send(move);
    send(PointerEvent::Type::press);
    move_to(to, modifiers);
}

void TestMapper::move_to(const Vec3& to, Modifiers modifiers) {
    const Vec2 start = last_.pixel, end = views[last_.view].project(to).value();
    last_.modifiers = modifiers;
    for (const double share : {0.3, 0.7, 1.0}) {
        last_.pixel = mix(start, end, share);
        send(move);
    }
}

void TestMapper::release() {
    send(PointerEvent::Type::release);
}

void TestMapper::drag(ViewIndex view, const Vec3& from, const Vec3& to, Modifiers modifiers, Button button) {
    hold(view, from, to, modifiers, button);
    release();
}

void TestMapper::click(ViewIndex view, const Vec3& at, Modifiers modifiers, Button button) {
    drag(view, at, at, modifiers, button);
}

void TestMapper::double_click(ViewIndex view, const Vec3& at) {
    click(view, at);
    send(double_press);
    release();
}

void TestMapper::press(std::string_view shortcut) {
    const auto take = [&](std::string_view prefix) {
        const bool found = shortcut.starts_with(prefix);
        shortcut.remove_prefix(found ? prefix.size() : 0);
        return found;
    };
    KeyEvent event;
    event.modifiers.ctrl = take("Ctrl+");
    event.modifiers.alt = take("Alt+");
    event.modifiers.shift = take("Shift+");
    event.key = shortcut;
    if (!interaction().key(event)) {
        const Command* command = command_for(event);
        if (!command)
            FAIL("No command has the shortcut " << shortcut_text(event));
        run(command->info.id);
    }
    event.pressed = false;
    interaction().key(event);
}

void TestMapper::look(const Vec3& eye, const Vec3& target) {
    const Vec3 sight = target - eye;
    camera().position = eye;
    camera().yaw = glm::degrees(std::atan2(sight.y, sight.x));
    camera().pitch = glm::degrees(std::atan2(-sight.z, length(Vec2(sight))));
}

} // namespace bw::test
