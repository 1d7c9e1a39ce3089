#include "tools/select_tool.hpp"

#include "commands/selecting.hpp"
#include "tools/brush_gestures.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

using Ids = std::vector<ObjectId>;

/// Nearest first in the camera. A flat view sees through everything, so there the smallest comes first.
std::vector<Hit> hits_by_preference(const ToolContext& context, const PointerEvent& event) {
    const Scene& scene = context.workspace.scene();
    std::vector<Hit> hits = scene.pick_all(context.ray(event));
    const View& view = context.view(event);
    const auto area = [&](const Hit& hit) {
        const Vec3 size = scene.bounds_of(hit.id).size();
        return dot(size, abs(view.right())) * dot(size, abs(view.up()));
    };
    if (view.flat())
        std::stable_sort(hits.begin(), hits.end(),
                         [&](const Hit& a, const Hit& b) { return area(a) < area(b); });
    return hits;
}

std::optional<Hit> first_hit(const ToolContext& context, const PointerEvent& event) {
    if (!context.view(event).flat())
        return context.workspace.scene().pick(context.ray(event));
    const std::vector<Hit> hits = hits_by_preference(context, event);
    return hits.empty() ? std::nullopt : std::optional(hits.front());
}

std::optional<Hit> surface_hit(const ToolContext& context, const PointerEvent& event) {
    return context.workspace.scene().pick(
        context.ray(event), [&](ObjectId id) { return !context.workspace.document().node(id); });
}

const char* paste_mode(MouseAction action) {
    using enum MouseAction;
    return action == paste_values      ? "values"
           : action == paste_wrapped   ? "wrap"
           : action == paste_projected ? "project"
           : action == paste_name      ? "name"
                                       : nullptr;
}

Bounds shown_selection_bounds(const Workspace& workspace) {
    Bounds box;
    if (workspace.shown().document != workspace.document()) {
        workspace.shown().selection.objects.for_each([&](ObjectId id) {
            box.add(body_bounds(workspace.shown().document.at(id), workspace.scene().classes()));
        });
    } else if (const Bounds& still = workspace.scene().selection().bounds; !still.empty()) {
        for (int corner = 0; corner < 8; ++corner)
            box.add(workspace.shown_transform().value_or(Transform{})(still.corner(corner)));
    }
    return box;
}

} // namespace

bool ScreenBox::contains(const Vec3& point) const {
    const std::optional<Vec2> pixel = view.project(point);
    return pixel && *pixel == clamp(*pixel, low, high);
}

void ScreenBox::draw(Overlay& overlay) const {
    const auto at = [&](double x, double y) {
        return view.flat() ? view.flat_point({x, y}) : view.ray({x, y}).at(16);
    };
    const std::array corners{at(low.x, low.y), at(high.x, low.y), at(high.x, high.y), at(low.x, high.y)};
    overlay.add_outline(corners, colors::handle);
    overlay.add_fill(corners, Color(glm::u8vec3(colors::handle), 30));
}

void SelectTool::select_at(const PointerEvent& event) {
    std::optional<Hit> hit = first_hit(context_, event);
    if (distance(std::exchange(last_click_, event.pixel), event.pixel) < 3) {
        // Another click in the same place goes on to the next object there.
        const std::vector<Hit> hits = hits_by_preference(context_, event);
        const auto selected = [&](const Hit& other) {
            return context_.workspace.selection().objects.contains(other.id);
        };
        if (const auto next =
                std::find_if_not(std::find_if(hits.begin(), hits.end(), selected), hits.end(), selected);
            next != hits.end())
            hit = *next;
    }
    if (hit)
        context_.run("select.objects", {{"ids", Ids{hit->id}}});
    else
        context_.run("select.none");
}

void SelectTool::enter_at(const PointerEvent& event) {
    const Workspace& workspace = context_.workspace;
    const std::optional<Hit> hit = first_hit(context_, event);
    if (!hit && workspace.options.open_group != no_object)
        return context_.run("group.close");
    if (!hit)
        return;
    const Object& object = workspace.document().at(hit->id);
    if (closed_group_of(workspace.document(), object, workspace.options.open_group) != no_object) {
        context_.run("select.objects", {{"ids", Ids{hit->id}}});
        context_.run("group.open");
        context_.run("select.objects", {{"ids", Ids{hit->id}}});
    } else if (object.placement.entity != no_object &&
               object.placement.entity != workspace.document().world()) {
        context_.run("select.objects", {{"ids", Ids{object.placement.entity}}});
    } else {
        select_at(event);
    }
}

bool SelectTool::click(MouseAction action, const PointerEvent& event) {
    using enum MouseAction;
    if (action == select) {
        select_at(event);
    } else if (action == enter) {
        enter_at(event);
    } else if (action == toggle) {
        if (const std::optional<Hit> hit = first_hit(context_, event))
            context_.run("select.objects", {{"ids", Ids{hit->id}}, {"mode", "toggle"}});
    } else if (const std::optional<Hit> hit = surface_hit(context_, event)) {
        const Arguments face{{"ids", Ids{hit->id}}, {"faces", Ids{hit->face}}};
        const auto with_mode = [&](const char* mode) {
            Arguments arguments = face;
            arguments.emplace("mode", mode);
            return arguments;
        };
        const bool brush = context_.workspace.document().brush(hit->id) != nullptr;
        if ((action == select_face || action == toggle_face) && brush)
            context_.run("select.faces", with_mode(action == select_face ? "replace" : "toggle"));
        if (action == select_face && !brush)
            context_.run("select.objects", {{"ids", Ids{hit->id}}});
        if (action == pick_texture ||
            (action == select_face && context_.workspace.options.controls == Controls::trenchbroom))
            context_.run("texture.pick", face);
        if (paste_mode(action))
            context_.run("texture.paste", with_mode(paste_mode(action)));
        if (action == paste_wrapped && context_.workspace.options.picked) // The next click goes on from here.
            context_.run("texture.pick", face);
    }
    return true;
}

Gesture SelectTool::box_gesture(const PointerEvent& press) const {
    return [this, press](const PointerEvent& event) {
        const ScreenBox box(context_.view(press), press.pixel, event.pixel);
        Proposal proposal;
        box.draw(proposal.overlay);
        proposal.finished = [this, box] {
            const Scene& scene = context_.workspace.scene();
            Ids inside;
            scene.document().for_each([&](ObjectId id, const Object&) {
                const Bounds bounds = scene.selectable(id) ? scene.bounds_of(id) : Bounds{};
                if (!bounds.empty() && box.contains(bounds.center()) && box.contains(bounds.min) &&
                    box.contains(bounds.max))
                    inside.push_back(id);
            });
            context_.run("select.objects", {{"ids", inside}, {"mode", "add"}});
        };
        return proposal;
    };
}

Gesture SelectTool::paste_gesture(MouseAction action, const PointerEvent& press) const {
    return [this, action, last = press, ids = Ids{}, faces = Ids{}](const PointerEvent& event) mutable {
        // Every few pixels of the way, so that a quick stroke misses no narrow face.
        const Vec2 from = last.pixel;
        const double steps = std::clamp(std::ceil(distance(from, event.pixel) / 4), 1.0, 256.0);
        for (int step = 0; step <= steps; ++step) {
            last.pixel = mix(from, event.pixel, step / steps);
            const std::optional<Hit> hit = surface_hit(context_, last);
            bool known = !hit;
            for (std::size_t i = 0; !known && i < ids.size(); ++i)
                known = ids[i] == hit->id && faces[i] == hit->face;
            if (!known) {
                ids.push_back(hit->id);
                faces.push_back(hit->face);
            }
        }
        Proposal proposal{ids.empty() ? "" : "texture.paste",
                          {{"ids", ids}, {"faces", faces}, {"mode", paste_mode(action)}}};
        if (action == MouseAction::paste_wrapped && !ids.empty() && context_.workspace.options.picked)
            proposal.finished = [this, id = ids.back(), face = faces.back()] {
                context_.run("texture.pick", {{"ids", Ids{id}}, {"faces", Ids{face}}});
            };
        return proposal;
    };
}

Gesture SelectTool::drag(MouseAction action, const PointerEvent& press) {
    if (action == MouseAction::box_select)
        return box_gesture(press);
    if (paste_mode(action))
        return paste_gesture(action, press);
    if (action == MouseAction::resize || action == MouseAction::extrude)
        return face_gesture(context_, press,
                            action == MouseAction::resize ? "brush.resize" : "brush.extrude");
    if (action != MouseAction::manipulate)
        return {};

    const Workspace& workspace = context_.workspace;
    const SelectionSummary& selection = workspace.scene().selection();
    if (workspace.selection().objects.empty() || selection.bounds.empty())
        return draw_gesture(context_, press);
    if (const std::optional<Hit> hit = context_.pick_selected(press))
        return move_gesture(context_, press, hit->point);
    if (workspace.options.controls != Controls::radiant)
        return {};
    return selection.brushes != 0 ? face_gesture(context_, press, "brush.resize")
                                  : move_gesture(context_, press, selection.bounds.center());
}

void SelectTool::draw(const View& view, Overlay& overlay) const {
    const Bounds box = view.flat() ? shown_selection_bounds(context_.workspace) : Bounds{};
    if (box.empty())
        return;
    const int across = dominant_axis(view.right()), upward = dominant_axis(view.up());
    const auto label = [&](int axis, int other, double edge, const Vec2& offset) {
        Vec3 position = box.center();
        position[other] = edge;
        overlay.labels.push_back(
            {position, number_text(rounded(box.size()[axis], 100)), colors::axes[axis], offset});
    };
    label(across, upward, box.min[upward], {0, 18});
    label(upward, across, box.max[across], {28, 0});
}

std::string SelectTool::hint() const {
    const bool radiant = context_.workspace.options.controls == Controls::radiant;
    if (context_.workspace.selection().objects.empty())
        return radiant ? "Drag to draw a brush. Click to select; Shift adds, Ctrl picks a face."
                       : "Drag to draw a brush. Click to select; Ctrl adds, Shift picks a face.";
    return radiant ? "Drag to move, or beside it to resize. Ctrl+Shift+drag extrudes. Esc deselects."
                   : "Drag to move. Shift+drag resizes, Ctrl+Shift+drag extrudes. Esc deselects.";
}

} // namespace bw
