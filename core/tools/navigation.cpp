#include "tools/navigation.hpp"

namespace bw {
namespace {

constexpr double degrees_per_pixel = 0.2;
constexpr double pixels_per_notch = 48;
constexpr double zoom_per_notch = 1.25;
constexpr double flying_speed = 500;  // Units a second.
constexpr double turning_speed = 120; // Degrees a second.

void move(View& view, const Vec3& by) {
    view.position = clamp(view.position + by, -world_limit, world_limit);
}

void turn(View& view, const Vec2& pixels) {
    view.yaw = std::remainder(view.yaw - pixels.x * degrees_per_pixel, 360);
    view.pitch = std::clamp(view.pitch + pixels.y * degrees_per_pixel, -90.0, 90.0);
}

/// What is `depth` in front of a camera follows the pointer.
void pan(View& view, const Vec2& pixels, double depth) {
    move(view, (view.up() * pixels.y - view.right() * pixels.x) /
                   view.pixels_per_unit(view.position + view.forward() * depth));
}

void aim_at(View& camera, const View& view, const Vec2& pixel) {
    Vec3 sight = view.flat_point(pixel) - camera.position;
    sight[view.depth_axis()] = 0;
    if (view.kind == ViewKind::top)
        camera.yaw = glm::degrees(std::atan2(sight.y, sight.x));
    else
        camera.pitch = glm::degrees(std::atan2(-sight.z, length(Vec2(sight))));
}

} // namespace

double Navigation::depth_under(const PointerEvent& event) const {
    const std::optional<Hit> hit =
        context_.view(event).flat() ? std::nullopt : context_.workspace.scene().pick(context_.ray(event));
    return hit ? hit->distance : 512;
}

Gesture Navigation::drag(MouseAction action, const PointerEvent& press) {
    using enum MouseAction;
    if (action != pan && action != look && action != orbit && action != aim_camera && action != place_camera)
        return {};
    View& view = context_.workspace.views.at(press.view);
    View& camera = context_.workspace.camera();
    const double depth = action == look ? 0 : depth_under(press);
    const Vec3 pivot = context_.ray(press).at(depth);
    return [=, &view, &camera, last = press.pixel](const PointerEvent& event) mutable {
        const Vec2 pixels = event.pixel - std::exchange(last, event.pixel);
        if (action == pan) {
            bw::pan(view, pixels, depth);
        } else if (action == look) {
            turn(view, pixels);
        } else if (action == orbit) {
            const Vec3 local = (view.position - pivot) * Mat3(view.right(), view.up(), view.forward());
            turn(view, pixels);
            view.position = pivot + Mat3(view.right(), view.up(), view.forward()) * local;
        } else if (action == aim_camera) {
            aim_at(camera, view, event.pixel);
        } else {
            move(camera, (view.flat_point(event.pixel) - camera.position) * (1.0 - abs(view.forward())));
        }
        return Proposal{};
    };
}

void Navigation::scroll(const PointerEvent& event) {
    View& view = context_.workspace.views.at(event.view);
    const bool pinch = event.type == PointerEvent::Type::pinch;
    if (pinch && !(event.scroll.y > 0))
        return;
    const bool zooms = pinch || !trackpad || event.modifiers.ctrl;
    const Vec2 pixels =
        pinch ? Vec2(0) : Vec2(-event.scroll.x, zooms ? 0 : event.scroll.y) * pixels_per_notch;
    if (view.flat() || event.modifiers.shift)
        pan(view, pixels, depth_under(event));
    else
        turn(view, -pixels);
    if (!zooms)
        return;

    const double factor = pinch ? event.scroll.y : std::pow(zoom_per_notch, event.scroll.y);
    if (view.flat()) {
        const Vec3 fixed = view.flat_point(event.pixel);
        view.zoom = std::clamp(view.zoom * factor, min_zoom, max_zoom);
        move(view, fixed - view.flat_point(event.pixel));
    } else {
        // Slower near a surface, but never so slow that the camera cannot pass through it.
        move(view, context_.ray(event).direction * std::max(depth_under(event), 128.0) * std::log(factor));
    }
}

bool Navigation::key(const KeyEvent& event, bool looking) {
    fast_ = event.modifiers.shift;
    if (!event.pressed)
        return held_.erase(event.key) != 0;
    if (held_.contains(event.key))
        return true;
    if (event.modifiers.ctrl || event.modifiers.alt || (event.modifiers.shift && !looking && !flying()))
        return false;

    using enum Motion;
    static const std::map<std::string, Motion> letters{{"W", forward}, {"S", back}, {"A", left},
                                                       {"D", right},   {"Q", up},   {"X", down}};
    const std::map<std::string, Motion> arrows{{"Up", forward},
                                               {"Down", back},
                                               {"Left", looking ? left : turn_left},
                                               {"Right", looking ? right : turn_right},
                                               {"PageUp", up},
                                               {"PageDown", down}};
    const Workspace& workspace = context_.workspace;
    const bool radiant = workspace.options.controls == Controls::radiant;
    if (letters.contains(event.key) && (looking || (!radiant && !workspace.active_view().flat())))
        return held_.emplace(event.key, letters.at(event.key)).second;
    return arrows.contains(event.key) && (looking || radiant) &&
           held_.emplace(event.key, arrows.at(event.key)).second;
}

void Navigation::advance(double seconds) {
    View& camera = context_.workspace.camera();
    const double time = std::min(seconds, 0.25) * (fast_ ? 3 : 1);
    const Vec3 directions[] = {camera.forward(), -camera.forward(), -camera.right(),
                               camera.right(),   {0, 0, 1},         {0, 0, -1}};
    for (const auto& [key, motion] : held_) {
        if (motion < Motion::turn_left)
            move(camera, directions[static_cast<int>(motion)] * flying_speed * time);
        else
            camera.yaw += (motion == Motion::turn_left ? 1 : -1) * turning_speed * time;
    }
}

} // namespace bw
