#include "tools/component_tool.hpp"

#include "geometry/reshape.hpp"
#include "tools/dragging.hpp"
#include "tools/select_tool.hpp"

namespace bw {

/// Past this many, no handle could be told from the next: the rest of the selection shows none.
constexpr std::size_t max_handles = 20000;

std::vector<ComponentTool::Handle> ComponentTool::handles(const MapState& state) const {
    std::vector<Handle> all;
    state.selection.objects.for_each([&](ObjectId id) {
        if (all.size() >= max_handles)
            return;
        if (const Patch* patch = state.document.patch(id)) {
            for (const ControlPoint& point : patch->points)
                all.push_back({point.position, {point.position}});
        }
        const Brush* brush = state.document.brush(id);
        if (!brush)
            return;
        if (component_ == Component::face) {
            for (std::size_t face = 0; face < brush->faces().size(); ++face) {
                if (!brush->loop(face).empty())
                    all.push_back({brush->face_center(face), brush->polygon(face)});
            }
            return;
        }
        const bool vertices = component_ == Component::vertex;
        for (const Vec3& corner : vertices ? brush->corners() : std::span<const Vec3>{})
            all.push_back({corner, {corner}});
        for (const auto& [from, to] : edges_of(*brush))
            all.push_back({(from + to) / 2.0, vertices ? std::vector<Vec3>{} : std::vector{from, to}});
    });
    return all;
}

std::vector<ComponentTool::Handle> ComponentTool::handles_at(const PointerEvent& event) const {
    const View& view = context_.view(event);
    std::vector<Handle> near = handles(context_.workspace.state());
    std::erase_if(near, [&](const Handle& handle) {
        return pixel_distance(view, event.pixel, handle.position) > handle_reach;
    });
    if (near.empty())
        return near;
    const auto rank = [&](const Handle& handle) {
        return std::tuple(handle.corners.empty(),
                          std::round(pixel_distance(view, event.pixel, handle.position) / 3),
                          dot(handle.position, view.forward()));
    };
    const Handle best = *std::min_element(
        near.begin(), near.end(), [&](const Handle& a, const Handle& b) { return rank(a) < rank(b); });
    const Vec3 shown = view.flat() ? 1.0 - abs(view.forward()) : Vec3(1);
    std::erase_if(near, [&](const Handle& handle) {
        return handle.corners.empty() != best.corners.empty() ||
               !same_corner(handle.position * shown, best.position * shown);
    });
    return near;
}

bool ComponentTool::is_picked(const Vec3& position) const {
    return std::any_of(picked_.begin(), picked_.end(),
                       [&](const Vec3& picked) { return same_corner(picked, position); });
}

void ComponentTool::pick(const std::vector<Handle>& chosen, bool picked) {
    for (const Handle& handle : chosen) {
        std::erase_if(picked_, [&](const Vec3& position) { return same_corner(position, handle.position); });
        if (picked && !handle.corners.empty())
            picked_.push_back(handle.position);
    }
}

std::vector<Vec3> ComponentTool::picked_corners() const {
    std::vector<Vec3> corners;
    for (const Handle& handle :
         picked_.empty() ? std::vector<Handle>{} : handles(context_.workspace.state())) {
        if (is_picked(handle.position))
            corners.insert(corners.end(), handle.corners.begin(), handle.corners.end());
    }
    return corners;
}

bool ComponentTool::click(MouseAction action, const PointerEvent& event) {
    if (action != MouseAction::select && action != MouseAction::enter && action != MouseAction::toggle)
        return false;
    const std::vector<Handle> under = handles_at(event);
    const bool had_picks = action != MouseAction::toggle && clear();
    if (!under.empty())
        pick(under, !is_picked(under.front().position));
    return had_picks || !under.empty();
}

Gesture ComponentTool::drag(MouseAction action, const PointerEvent& press) {
    if (context_.workspace.selection().objects.empty() ||
        (action != MouseAction::manipulate && action != MouseAction::box_select))
        return {};
    const std::vector<Handle> under =
        action == MouseAction::manipulate ? handles_at(press) : std::vector<Handle>{};
    if (under.empty()) {
        return [this, press, adds = action == MouseAction::box_select](const PointerEvent& event) {
            const ScreenBox box(context_.view(press), press.pixel, event.pixel);
            Proposal proposal{.finished = [this, box, adds] {
                std::vector<Handle> inside = handles(context_.workspace.state());
                std::erase_if(inside, [&](const Handle& handle) { return !box.contains(handle.position); });
                if (!adds)
                    clear();
                pick(inside, true);
            }};
            box.draw(proposal.overlay);
            return proposal;
        };
    }

    if (!is_picked(under.front().position)) {
        clear();
        pick(under, true);
    }
    const bool adds = under.front().corners.empty();
    std::vector<Vec3> points = picked_corners();
    for (const Handle& handle : adds ? under : std::vector<Handle>{})
        points.push_back(handle.position);
    const Vec3 anchor = adds ? under.front().position : under.front().corners.front();
    return [this, adds, points, anchor, start = adds ? points : picked_,
            drag = PointDrag(context_.view(press), press, under.front().position)](
               const PointerEvent& event) mutable {
        const Vec3 by = snapped_offset(anchor, drag.offset(event), context_.grid());
        if (by == Vec3(0))
            return Proposal{};
        std::vector<Vec3> moved = start;
        Proposal proposal{.command = adds ? "vertex.add" : "vertex.move",
                          .arguments = {{"points", points}, {"by", by}},
                          .label = offset_text(by)};
        for (Vec3& position : moved)
            proposal.overlay.handles.push_back({position += by, colors::picked, 5});
        proposal.finished = [this, moved] { picked_ = moved; };
        return proposal;
    };
}

bool ComponentTool::clear() {
    const bool any = !picked_corners().empty();
    picked_.clear();
    return any;
}

void ComponentTool::draw(const View&, Overlay& overlay) const {
    const MapState& state = context_.workspace.shown();
    state.selection.objects.for_each([&](ObjectId id) {
        const Patch* patch = overlay.lines.size() < max_handles ? state.document.patch(id) : nullptr;
        for (std::size_t i = 0; patch && i < patch->points.size(); ++i) {
            if (i % patch->height != 0)
                overlay.lines.push_back(
                    {patch->points[i - 1].position, patch->points[i].position, colors::guide});
            if (i >= patch->height)
                overlay.lines.push_back(
                    {patch->points[i - patch->height].position, patch->points[i].position, colors::guide});
        }
    });
    std::vector<Handle> all = handles(state);
    std::stable_partition(all.begin(), all.end(),
                          [](const Handle& handle) { return handle.corners.empty(); });
    for (const Handle& handle : all)
        overlay.handles.push_back({handle.position, handle.corners.empty() ? colors::guide : colors::handle,
                                   handle.corners.empty() ? 2.5F : 4});
    for (const Handle& handle : all) {
        if (handle.corners.empty() || !is_picked(handle.position))
            continue;
        overlay.handles.push_back({handle.position, colors::picked, 5});
        if (handle.corners.size() > 1)
            overlay.add_outline(handle.corners, colors::picked, 2);
    }
}

std::string ComponentTool::hint() const {
    constexpr const char* hints[] = {
        "Vertices: drag a corner, or an edge's middle for a new one. Drag a box to pick several. Delete "
        "removes.",
        "Edges: drag an edge's handle. Ctrl+B chamfers the picked edges, Delete removes them.",
        "Faces: drag a face's handle. Delete removes its corners."};
    return context_.workspace.selection().objects.empty() ? "Select a brush or a patch to reshape."
                                                          : hints[static_cast<int>(component_)];
}

} // namespace bw
