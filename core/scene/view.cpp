#include "scene/view.hpp"

namespace bw {

/// How far from the eye, in pixels, the screen would stand.
static double focal_length(const View& view) {
    return view.size.x / 2 / std::tan(glm::radians(view.field_of_view) / 2);
}

Vec3 View::forward() const {
    if (flat())
        return kind == ViewKind::top     ? Vec3(0, 0, -1)
               : kind == ViewKind::front ? Vec3(0, 1, 0)
                                         : Vec3(-1, 0, 0);
    return {cos_sin(yaw) * cos_sin(pitch).x, -cos_sin(pitch).y};
}

Vec3 View::right() const {
    if (flat())
        return axis_vector(kind == ViewKind::side ? 1 : 0);
    return {cos_sin(yaw).y, -cos_sin(yaw).x, 0};
}

Vec3 View::flat_point(const Vec2& pixel) const {
    const Vec2 offset = (pixel - size / 2.0) / zoom;
    return position + right() * offset.x - up() * offset.y;
}

Ray View::ray(const Vec2& pixel) const {
    if (flat()) {
        Vec3 origin = flat_point(pixel);
        origin[depth_axis()] = -2 * world_limit * forward()[depth_axis()];
        return {origin, forward()};
    }
    const Vec2 offset = pixel - size / 2.0;
    return {position, normalize(forward() * focal_length(*this) + right() * offset.x - up() * offset.y)};
}

double View::pixels_per_unit(const Vec3& point) const {
    return flat() ? zoom : focal_length(*this) / std::max(dot(point - position, forward()), on_plane_epsilon);
}

std::optional<Vec2> View::project(const Vec3& point) const {
    const Vec3 offset = point - position;
    if (!flat() && dot(offset, forward()) <= on_plane_epsilon)
        return std::nullopt;
    return size / 2.0 + Vec2(dot(offset, right()), -dot(offset, up())) * pixels_per_unit(point);
}

void View::frame(const Bounds& box) {
    if (box.empty())
        return;
    constexpr double margin = 1.15, least_extent = 128;
    const Vec3 extent = max(box.size(), Vec3(least_extent)) * margin;
    const Vec2 across(dot(extent, abs(right())), dot(extent, abs(up())));
    const double fitting_zoom = std::min(size.x / across.x, size.y / across.y);
    position = box.center();
    if (flat())
        zoom = std::clamp(fitting_zoom, min_zoom, max_zoom);
    else
        position -= forward() * (focal_length(*this) / fitting_zoom + dot(box.size(), abs(forward())) / 4);
}

const char* view_title(ViewKind kind) {
    constexpr const char* titles[] = {"3D", "Top", "Front", "Side"};
    return titles[static_cast<int>(kind)];
}

} // namespace bw
