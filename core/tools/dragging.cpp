#include "tools/dragging.hpp"

namespace bw {

/// Below this sine, a pixel moves a point on the plane too far to aim it.
constexpr double least_incidence = 0.2;

PointDrag::PointDrag(const View& view, const PointerEvent& press, const Vec3& anchor, std::optional<int> axis)
    : view_(view), anchor_(anchor), axis_(view.flat() ? view.depth_axis() : axis.value_or(2)),
      lifting_(press.modifiers.alt && !view.flat()), last_pixel_(press.pixel), leg_start_(anchor) {
    const Vec3 sight = view.ray(press.pixel).direction;
    if (!axis && !lifting_ && std::abs(sight[axis_]) < least_incidence)
        axis_ = dominant_axis(sight);
}

std::optional<Vec3> PointDrag::point_under(const Vec2& pixel) const {
    const Ray ray = view_.ray(pixel);
    const Vec3 normal = axis_vector(axis_);
    if (lifting_) {
        const std::optional<double> height = along_line(ray, leg_start_, normal);
        return height ? std::optional(leg_start_ + normal * *height) : std::nullopt;
    }
    const std::optional<double> distance = intersect(ray, Plane{normal, leg_start_[axis_]});
    if (!distance || *distance < 0 || std::abs(ray.direction[axis_]) < least_incidence / 10)
        return std::nullopt;
    Vec3 point = ray.at(*distance);
    point[axis_] = leg_start_[axis_];
    return point;
}

Vec3 PointDrag::offset(const PointerEvent& event) {
    if (const bool lift = event.modifiers.alt && !view_.flat(); lift != lifting_) {
        lifting_ = lift;
        leg_start_ = anchor_ + offset_;
    }
    const std::optional<Vec3> before = point_under(last_pixel_), now = point_under(event.pixel);
    if (before && now)
        offset_ += *now - *before;
    if (now)
        last_pixel_ = event.pixel;
    return offset_;
}

std::optional<double> along_line(const Ray& ray, const Vec3& origin, const Vec3& direction) {
    const Vec3 across = ray.direction - direction * dot(ray.direction, direction);
    if (length(across) < least_incidence / 10)
        return std::nullopt;
    return dot(ray.at(dot(origin - ray.origin, across) / dot(across, across)) - origin, direction);
}

Vec3 snapped_offset(const Vec3& point, const Vec3& offset, double grid) {
    return mix(snapped(point + offset, grid) - point, Vec3(0), equal(snapped(offset, grid), Vec3(0)));
}

Vec3 snapped_on_plane(const Vec3& point, const Vec3& normal, double grid) {
    const int axis = dominant_axis(normal);
    Vec3 result = snapped(point, grid);
    result[axis] = tidy(result[axis] - dot(result - point, normal) / normal[axis]);
    return result;
}

} // namespace bw
