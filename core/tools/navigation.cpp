#include "tools/navigation.hpp"

namespace bw {
namespace {

constexpr double pixels_per_notch = 48;

void move(View& view, const Vec3& by) {
    view.position = clamp(view.position + by, -world_limit, world_limit);
}

void turn(View& view, const Vec2& pixels, const InputSettings& settings) {
    view.yaw = std::remainder(view.yaw - pixels.x * settings.look_speed, 360);
    view.pitch = std::clamp(view.pitch + pixels.y * settings.look_speed * (settings.invert_look ? -1 : 1),
                            -90.0, 90.0);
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
    return [=, this, &view, &camera, last = press.pixel](const PointerEvent& event) mutable {
        const Vec2 pixels = event.pixel - std::exchange(last, event.pixel);
        if (action == pan) {
            bw::pan(view, pixels, depth);
        } else if (action == look) {
            turn(view, pixels, settings);
        } else if (action == orbit) {
            const Vec3 local = (view.position - pivot) * Mat3(view.right(), view.up(), view.forward());
            turn(view, pixels, settings);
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
    const bool zooms = pinch || !settings.trackpad || event.modifiers.ctrl;
    const Vec2 pixels =
        pinch ? Vec2(0) : Vec2(-event.scroll.x, zooms ? 0 : event.scroll.y) * pixels_per_notch;
    if (view.flat() || event.modifiers.shift)
        pan(view, pixels, depth_under(event));
    else
        turn(view, -pixels, settings);
    if (!zooms)
        return;

    const double factor =
        pinch ? event.scroll.y
              : std::pow(settings.zoom_step, settings.invert_zoom ? -event.scroll.y : event.scroll.y);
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

    const Workspace& workspace = context_.workspace;
    const Controls controls = workspace.options.controls;
    const bool may_be_free = controls == Controls::radiant || !workspace.active_view().flat();
    for (const FlyingKey& key : flying_keys()) {
        if (!(looking || (key.free_in == controls && may_be_free)) ||
            !is_among(bound_to(settings, controls, key.id, key.keys), event.key))
            continue;
        const Motion sideways = key.motion == Motion::turn_left ? Motion::left : Motion::right;
        return held_.emplace(event.key, looking && key.motion >= Motion::turn_left ? sideways : key.motion)
            .second;
    }
    return false;
}

void Navigation::advance(double seconds) {
    View& camera = context_.workspace.camera();
    const double time = std::min(seconds, 0.25) * (fast_ ? 3 : 1);
    const Vec3 directions[] = {camera.forward(), -camera.forward(), -camera.right(),
                               camera.right(),   {0, 0, 1},         {0, 0, -1}};
    for (const auto& [key, motion] : held_) {
        if (motion < Motion::turn_left)
            move(camera, directions[static_cast<int>(motion)] * settings.flying_speed * time);
        else
            camera.yaw += (motion == Motion::turn_left ? 1 : -1) * settings.turning_speed * time;
    }
}

} // namespace bw
