#include "tools/brush_gestures.hpp"

#include "commands/brush_editing.hpp"
#include "tools/dragging.hpp"

namespace bw {
namespace {

struct Side {
    Vec3 normal;
    Vec3 point;
};

Side side_of(const Brush& brush, std::size_t face) {
    return {brush.faces()[face].plane().normal, brush.face_center(face)};
}

/// The selected brush that passes nearest to the pointer's ray, judged by its box.
const Brush* nearest_selected_brush(const ToolContext& context, const Ray& ray) {
    std::pair<double, const Brush*> nearest{std::numeric_limits<double>::infinity(), nullptr};
    for (const ObjectId id : selected_brushes(context.workspace)) {
        const Brush* brush = context.workspace.document().brush(id);
        const Bounds& box = brush->bounds();
        const Vec3 passing = ray.at(std::max(0.0, dot(box.center() - ray.origin, ray.direction)));
        if (const double gap = distance(passing, clamp(passing, box.min, box.max)); gap < nearest.first)
            nearest = {gap, brush};
    }
    return nearest.second;
}

/// The faces that the pointer is in front of: the axial ones, two at a corner, or else the most directly so.
std::vector<Side> sides_facing(const Brush& brush, const View& view, const Vec2& pixel) {
    Vec3 point = view.flat_point(pixel);
    point[view.depth_axis()] = brush.bounds().center()[view.depth_axis()];
    std::vector<Side> axial;
    std::pair<double, std::size_t> best{-std::numeric_limits<double>::infinity(), 0};
    for (std::size_t face = 0; face < brush.faces().size(); ++face) {
        const Plane plane = brush.faces()[face].plane();
        if (brush.loop(face).empty() || dominant_axis(plane.normal) == view.depth_axis())
            continue;
        best = std::max(best, {plane.height_of(point), face});
        if (plane.height_of(point) > 0 && std::abs(plane.normal[dominant_axis(plane.normal)]) == 1)
            axial.push_back(side_of(brush, face));
    }
    const Side most = side_of(brush, best.second);
    const bool is_axial = std::abs(most.normal[dominant_axis(most.normal)]) == 1;
    return is_axial && !axial.empty() ? axial : std::vector{most};
}

/// The hidden face behind the part of the brush's outline that is nearest to the pointer.
std::vector<Side> side_behind_outline(const Brush& brush, const View& view, const Vec2& pixel) {
    std::vector<Side> found;
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t face = 0; face < brush.faces().size(); ++face) {
        const std::vector<Vec3> polygon = brush.polygon(face);
        if (brush.faces()[face].plane().height_of(view.position) > 0)
            continue;
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Vec3 &from = polygon[i], &to = polygon[(i + 1) % polygon.size()];
            if (const double gap = pixel_distance(view, pixel, from, to); gap < nearest) {
                nearest = gap;
                found = {{brush.faces()[face].plane().normal, (from + to) / 2.0}};
            }
        }
    }
    return found;
}

std::vector<Side> sides_at(const ToolContext& context, const PointerEvent& press) {
    const View& view = context.view(press);
    const std::optional<Hit> hit = context.pick_selected(press);
    const Brush* brush = hit ? context.workspace.document().brush(hit->id) : nullptr;
    if (brush && !view.flat())
        return {{hit->normal, hit->point}};
    brush = brush ? brush : nearest_selected_brush(context, context.ray(press));
    if (!brush)
        return {};
    return view.flat() ? sides_facing(*brush, view, press.pixel)
                       : side_behind_outline(*brush, view, press.pixel);
}

/// Where a camera's drag starts a brush: on a surface, or else level with the last selection's floor.
Side drawing_surface(const ToolContext& context, const PointerEvent& press) {
    const Ray ray = context.ray(press);
    if (const std::optional<Hit> hit = context.workspace.scene().pick(ray))
        return Side{hit->normal, tidy(hit->point)};
    const std::optional<double> distance =
        intersect(ray, Plane{{0, 0, 1}, context.workspace.work_bounds().min.z});
    return Side{{0, 0, 1}, tidy(ray.at(distance && *distance > 0 && *distance < 8192 ? *distance : 256))};
}

} // namespace

Gesture draw_gesture(const ToolContext& context, const PointerEvent& press) {
    const View& view = context.view(press);
    const double grid = context.grid();
    const Side surface =
        view.flat() ? Side{-view.forward(), view.flat_point(press.pixel)} : drawing_surface(context, press);
    const int axis = dominant_axis(surface.normal);
    Bounds start;
    start.add(snapped(surface.point, grid));
    if (view.flat()) {
        const Bounds& last = context.workspace.work_bounds();
        start.min[axis] = snapped(last.min[axis], grid);
        start.max[axis] = std::max(snapped(last.max[axis], grid), start.min[axis] + grid);
    } else {
        start.min[axis] = start.max[axis] =
            std::abs(surface.normal[axis]) == 1 ? surface.point[axis] : start.min[axis];
    }
    return [=, flat = view.flat(),
            drag = PointDrag(view, press, surface.point, axis)](const PointerEvent& event) mutable {
        const Vec3 offset = drag.offset(event);
        Vec3 corner = snapped(surface.point + offset, grid);
        const double outward = surface.normal[axis] > 0 ? 1 : -1;
        corner[axis] = start.min[axis] +
                       (flat ? 0 : outward * std::max(grid, grid + snapped(offset[axis] * outward, grid)));
        Bounds box = start;
        box.add(corner);
        if (any(equal(box.size(), Vec3(0))))
            return Proposal{.label = size_text(box.size())};
        return Proposal{.command = "brush.box",
                        .arguments = {{"min", box.min}, {"max", box.max}},
                        .label = size_text(box.size())};
    };
}

Gesture move_gesture(const ToolContext& context, const PointerEvent& press, const Vec3& anchor) {
    return [=, grid = context.grid(),
            drag = PointDrag(context.view(press), press, anchor)](const PointerEvent& event) mutable {
        Vec3 by = snapped(drag.offset(event), grid);
        if (event.modifiers.shift)
            by *= axis_vector(dominant_axis(by));
        if (by == Vec3(0))
            return Proposal{};
        Proposal proposal{"selection.move", {{"by", by}}, Transform::translation(by)};
        proposal.label = offset_text(by);
        proposal.overlay.lines.push_back({anchor, anchor + by, colors::guide});
        return proposal;
    };
}

Gesture face_gesture(const ToolContext& context, const PointerEvent& press, const std::string& command) {
    std::vector<Side> sides = sides_at(context, press);
    if (sides.empty())
        return {};
    if (command == "brush.extrude")
        sides.erase(sides.begin() + 1, sides.end());
    std::vector<Vec3> normals, points;
    for (const Side& side : sides) {
        normals.push_back(side.normal);
        points.push_back(side.point);
    }
    return [=, grid = context.grid(), view = context.view(press)](const PointerEvent& event) {
        Vec3 by(0);
        for (const Side& side : sides) {
            // Even a slope moves along one axis, so that its points stay on the grid.
            const int axis = dominant_axis(side.normal);
            const std::optional<double> from =
                                            along_line(view.ray(press.pixel), side.point, axis_vector(axis)),
                                        to = along_line(view.ray(event.pixel), side.point, axis_vector(axis));
            const Vec3 offset = axis_vector(axis) * (from && to ? *to - *from : 0);
            by[axis] = std::abs(side.normal[axis]) == 1 ? snapped_offset(tidy(side.point), offset, grid)[axis]
                                                        : snapped(offset[axis], grid);
        }
        if (by == Vec3(0))
            return Proposal{};
        return Proposal{.command = command,
                        .arguments = {{"by", by}, {"sides", normals}, {"through", points}},
                        .label = offset_text(by)};
    };
}

} // namespace bw
