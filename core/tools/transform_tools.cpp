#include "tools/transform_tools.hpp"

#include "tools/dragging.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

constexpr double ring_pixels = 80;

Overlay ring(const View& view, const Vec3& center, int axis) {
    Overlay overlay;
    if (!view.flat() || axis == view.depth_axis())
        overlay.add_circle(center, axis_vector(axis), ring_pixels / view.pixels_per_unit(center),
                           colors::axes[axis], 2.5);
    return overlay;
}

/// Anticlockwise about the axis, from the next axis to where the pointer meets the ring's plane.
std::optional<double> angle_at(const Ray& ray, const Vec3& center, int axis) {
    const std::optional<double> distance = intersect(ray, Plane{axis_vector(axis), center[axis]});
    if (!distance || *distance < 0)
        return std::nullopt;
    const Vec3 arm = ray.at(*distance) - center;
    return glm::degrees(std::atan2(arm[(axis + 2) % 3], arm[(axis + 1) % 3]));
}

Proposal scaling(const Bounds& box, const Vec3& handle, const Vec3& by, bool keep_proportions) {
    Vec3 size = box.size() + by * handle;
    if (const int axis = dominant_axis(by * handle); keep_proportions && box.size()[axis] > 0)
        size = box.size() * (size[axis] / box.size()[axis]);
    if (any(lessThanEqual(size + Vec3(equal(box.size(), Vec3(0))), Vec3(0))))
        return {.label = "Too small"};
    // The opposite side stays; along an axis that has no handle, the middle does.
    const Vec3 fixed = box.center() - handle * box.size() / 2.0;
    const Vec3 low = tidy(fixed + (handle - 1.0) * size / 2.0), high = tidy(low + size);
    const Vec3 factors = mix(size / box.size(), Vec3(1), equal(box.size(), Vec3(0)));
    return {
        "selection.fit", {{"min", low}, {"max", high}}, Transform::scaling(factors, fixed), size_text(size)};
}

Proposal shearing(const Bounds& box, const Vec3& handle, Vec3 by) {
    const int axis = dominant_axis(handle);
    by[axis] = 0;
    const Vec3 fixed = box.center() - handle * box.size() / 2.0;
    Mat3 linear(1);
    linear[axis] += by / (box.size()[axis] * handle[axis]);
    return {"selection.shear",
            {{"axis", std::string(1, "xyz"[axis])}, {"by", by}, {"about", fixed}},
            Transform::about(linear, fixed),
            offset_text(by)};
}

} // namespace

std::optional<Vec3> RotateTool::pivot() const {
    const Workspace& workspace = context_.workspace;
    if (workspace.selection().objects.empty() || workspace.scene().selection().bounds.empty())
        return std::nullopt;
    return kept_for_ == workspace.selection().objects
               ? kept_pivot_
               : snapped(workspace.scene().selection().bounds.center(), context_.grid());
}

Gesture RotateTool::turn_gesture(const PointerEvent& press, int axis) {
    const std::optional<double> start = angle_at(context_.ray(press), kept_pivot_, axis);
    return [this, axis, start, view = context_.view(press)](const PointerEvent& event) {
        const std::optional<double> now = angle_at(view.ray(event.pixel), kept_pivot_, axis);
        const double degrees =
            start && now ? snapped(std::remainder(*now - *start, 360), event.modifiers.ctrl ? 1 : 15) : 0;
        if (degrees == 0)
            return Proposal{.label = "0°"};
        Proposal proposal{
            "selection.rotate",
            {{"axis", std::string(1, "xyz"[axis])}, {"degrees", degrees}, {"about", kept_pivot_}},
            Transform::rotation(axis_vector(axis), degrees, kept_pivot_),
            number_text(degrees) + "°"};
        const Vec3 arm = axis_vector((axis + 1) % 3) * (ring_pixels / view.pixels_per_unit(kept_pivot_));
        for (const double angle : {*start, *start + degrees})
            proposal.overlay.lines.push_back(
                {kept_pivot_, Transform::rotation(axis_vector(axis), angle, kept_pivot_)(kept_pivot_ + arm),
                 colors::picked});
        return proposal;
    };
}

Gesture RotateTool::drag(MouseAction action, const PointerEvent& press) {
    const std::optional<Vec3> center = pivot();
    if (action != MouseAction::manipulate || !center)
        return {};
    kept_pivot_ = *center;
    const View& view = context_.view(press);
    const auto keep = [this] { kept_for_ = context_.workspace.selection().objects; };
    if (pixel_distance(view, press.pixel, *center) <= handle_reach) {
        keep();
        return [this, center, drag = PointDrag(view, press, *center)](const PointerEvent& event) mutable {
            kept_pivot_ = *center + snapped_offset(*center, drag.offset(event), context_.grid());
            return Proposal{.label = vector_text(kept_pivot_)};
        };
    }
    std::pair nearest{std::numeric_limits<double>::infinity(), 2};
    for (int axis = 0; axis < 3; ++axis) {
        const Overlay circle = ring(view, *center, axis);
        for (const Overlay::Line& line : circle.lines)
            nearest = std::min(nearest, {pixel_distance(view, press.pixel, line.from, line.to), axis});
    }
    if (nearest.first > handle_reach && context_.pick_selected(press)) {
        kept_for_.clear(); // The selection is about to move.
        return {};
    }
    keep();
    return turn_gesture(press, nearest.second);
}

void RotateTool::draw(const View& view, Overlay& overlay) const {
    const std::optional<Vec3> center = pivot();
    if (!center)
        return;
    for (int axis = 0; axis < 3; ++axis) {
        const Overlay circle = ring(view, *center, axis);
        overlay.lines.insert(overlay.lines.end(), circle.lines.begin(), circle.lines.end());
    }
    overlay.handles.push_back({*center, colors::picked, 5});
}

std::string RotateTool::hint() const {
    return "Rotate: drag a ring in steps of 15°, or of 1° once Ctrl is down. Drag the dot to move the pivot.";
}

std::vector<Vec3> BoxTool::handles(const View& view) const {
    const Bounds& box = context_.workspace.scene().selection().bounds;
    std::vector<Vec3> all;
    for (int i = 0; i < 27 && !box.empty() && !context_.workspace.selection().objects.empty(); ++i) {
        const Vec3 handle = glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1;
        const double sides = dot(handle, handle);
        const bool corner = job_ == Job::scale && sides == (view.flat() ? 2 : 3);
        const bool has_extent = !any(equal(box.size() + 1.0 - abs(handle), Vec3(0)));
        if ((sides == 1 || corner) && has_extent && (!view.flat() || handle[view.depth_axis()] == 0))
            all.push_back(handle);
    }
    return all;
}

Vec3 BoxTool::position_of(const Vec3& handle) const {
    const Bounds& box = context_.workspace.scene().selection().bounds;
    return box.center() + handle * box.size() / 2.0;
}

Gesture BoxTool::drag(MouseAction action, const PointerEvent& press) {
    const View& view = context_.view(press);
    const std::vector<Vec3> all = action == MouseAction::manipulate ? handles(view) : std::vector<Vec3>{};
    const auto gap = [&](const Vec3& handle) {
        return pixel_distance(view, press.pixel, position_of(handle));
    };
    const auto nearest = std::min_element(all.begin(), all.end(),
                                          [&](const Vec3& a, const Vec3& b) { return gap(a) < gap(b); });
    if (nearest == all.end() || (gap(*nearest) > handle_reach && context_.pick_selected(press)))
        return {};

    const Vec3 handle = *nearest, anchor = position_of(handle);
    const bool one_side = dot(handle, handle) == 1;
    const std::optional<int> plane = job_ == Job::shear ? std::optional(dominant_axis(handle)) : std::nullopt;
    return [=, job = job_, grid = context_.grid(), box = context_.workspace.scene().selection().bounds,
            drag = PointDrag(view, press, anchor, plane)](const PointerEvent& event) mutable {
        Vec3 offset = drag.offset(event);
        if (job == Job::scale && one_side) {
            const std::optional<double> from = along_line(view.ray(press.pixel), anchor, handle),
                                        to = along_line(view.ray(event.pixel), anchor, handle);
            offset = handle * (from && to ? *to - *from : 0);
        }
        const Vec3 by = job == Job::scale ? snapped_offset(anchor, offset, grid) : snapped(offset, grid);
        if (by == Vec3(0))
            return Proposal{};
        return job == Job::scale ? scaling(box, handle, by, event.modifiers.shift)
                                 : shearing(box, handle, by);
    };
}

void BoxTool::draw(const View& view, Overlay& overlay) const {
    const std::vector<Vec3> all = handles(view);
    if (all.empty())
        return;
    const Transform shown = context_.workspace.shown_transform().value_or(Transform{});
    Overlay frame;
    frame.add_box(context_.workspace.scene().selection().bounds, colors::guide);
    for (const Overlay::Line& line : frame.lines)
        overlay.lines.push_back({shown(line.from), shown(line.to), line.color});
    for (const Vec3& handle : all)
        overlay.handles.push_back(
            {shown(position_of(handle)),
             dot(handle, handle) == 1 ? colors::axes[dominant_axis(handle)] : colors::handle, 5});
}

std::string BoxTool::hint() const {
    return job_ == Job::scale ? "Scale: drag a handle. Once Shift is down, the proportions stay."
                              : "Shear: drag a side's handle along that side.";
}

} // namespace bw
