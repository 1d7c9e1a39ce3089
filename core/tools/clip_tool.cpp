#include "tools/clip_tool.hpp"

#include "commands/brush_editing.hpp"
#include "geometry/csg.hpp"
#include "geometry/reshape.hpp"
#include "tools/dragging.hpp"

namespace bw {

/// More would hide the cut behind their own lines.
constexpr std::size_t max_previewed_brushes = 256;

std::optional<ClipTool::Point> ClipTool::point_at(const PointerEvent& event, std::size_t index) const {
    const View& view = context_.view(event);
    if (view.flat()) {
        // A third point lies at the selection's other end, which is what lets it tilt the plane.
        const Bounds& box = context_.workspace.work_bounds();
        const int axis = view.depth_axis();
        Vec3 position = snapped(view.flat_point(event.pixel), context_.grid());
        position[axis] =
            index < points_.size() ? points_[index].position[axis] : (index == 2 ? box.min : box.max)[axis];
        return Point{position, view.forward()};
    }
    std::optional<Hit> hit = context_.pick_selected(event);
    hit = hit ? hit : context_.workspace.scene().pick(context_.ray(event));
    if (!hit)
        return std::nullopt;
    const int axis = dominant_axis(hit->normal);
    return Point{snapped_on_plane(hit->point, hit->normal, context_.grid()),
                 axis_vector(axis) * (hit->normal[axis] > 0 ? -1.0 : 1.0)};
}

std::optional<PlanePoints> ClipTool::plane_points() const {
    if (points_.size() < 2)
        return std::nullopt;
    const PlanePoints points{points_[0].position, points_[1].position,
                             points_.size() == 3 ? points_[2].position
                                                 : points_[1].position + points_[0].depth * 64.0};
    return plane_through(points) ? std::optional(points) : std::nullopt;
}

bool ClipTool::click(MouseAction action, const PointerEvent& event) {
    if (context_.workspace.selection().objects.empty())
        return false;
    if (action == MouseAction::enter) {
        const std::optional<Hit> hit = context_.workspace.scene().pick(context_.ray(event));
        if (const Brush* brush = hit ? context_.workspace.document().brush(hit->id) : nullptr) {
            const PlanePoints& points = brush->faces()[hit->face].points;
            points_ = {{points[0]}, {points[1]}, {points[2]}};
        }
        return true;
    }
    if (action != MouseAction::select)
        return false;
    if (points_.size() == 3)
        points_.clear();
    if (const std::optional<Point> point = point_at(event, points_.size()))
        points_.push_back(*point);
    return true;
}

Gesture ClipTool::drag(MouseAction action, const PointerEvent& press) {
    if (action != MouseAction::manipulate || context_.workspace.selection().objects.empty())
        return {};
    const auto grabbed = std::find_if(points_.begin(), points_.end(), [&](const Point& point) {
        return pixel_distance(context_.view(press), press.pixel, point.position) <= handle_reach;
    });
    auto index = static_cast<std::size_t>(grabbed - points_.begin());
    if (grabbed == points_.end()) { // Draws a new line.
        points_.clear();
        const std::optional<Point> first = point_at(press, 0);
        if (!first)
            return [](const PointerEvent&) { return Proposal{}; };
        points_ = {*first, *first};
        index = 1;
    }
    return [this, index](const PointerEvent& event) {
        const std::optional<Point> point = point_at(event, index);
        if (index >= points_.size())
            return Proposal{};
        points_[index].position = point ? point->position : points_[index].position;
        return Proposal{.label = vector_text(points_[index].position)};
    };
}

bool ClipTool::clear() {
    return !std::exchange(points_, {}).empty();
}

void ClipTool::flip() {
    const int choices = context_.workspace.options.controls == Controls::trenchbroom ? 3 : 2;
    keep_ = static_cast<Keep>((static_cast<int>(keep_) + 1) % choices);
}

Status ClipTool::apply(bool keep_both) {
    const PlanePoints points = plane_points().value();
    const char* keep = keep_both || keep_ == Keep::both ? "both" : keep_ == Keep::back ? "back" : "front";
    BW_CHECK(context_.attempt("brush.clip",
                              {{"points", std::vector(points.begin(), points.end())}, {"keep", keep}}));
    clear();
    return {};
}

void ClipTool::draw(const View&, Overlay& overlay) const {
    for (std::size_t i = 0; i < points_.size(); ++i) {
        overlay.handles.push_back({points_[i].position, colors::picked, 5});
        overlay.labels.push_back({points_[i].position, std::to_string(i + 1), colors::picked, {14, -14}});
        if (i > 0)
            overlay.lines.push_back({points_[i - 1].position, points_[i].position, colors::picked, 1.5});
    }
    const std::optional<PlanePoints> points = plane_points();
    std::vector<ObjectId> ids = points ? selected_brushes(context_.workspace) : std::vector<ObjectId>{};
    ids.resize(std::min(ids.size(), max_previewed_brushes));
    for (const ObjectId id : ids) {
        const Brush& brush = *context_.workspace.document().brush(id);
        const Face cut{*points, brush.faces()[0].surface};
        for (const Keep side : {Keep::back, Keep::front}) {
            const Ref<Brush> piece = keep_ == side || keep_ == Keep::both
                                         ? clipped(brush, side == Keep::back ? cut : flipped(cut))
                                         : nullptr;
            for (std::size_t face = 0; piece && face < piece->faces().size(); ++face) {
                overlay.add_outline(piece->polygon(face), colors::handle, 2);
                overlay.add_fill(piece->polygon(face), Color(glm::u8vec3(colors::handle), 28));
            }
        }
    }
}

std::string ClipTool::hint() const {
    if (context_.workspace.selection().objects.empty())
        return "Clipper: click a brush to select it.";
    return ready()
               ? "Clipper: the blue side stays. Enter cuts, Ctrl+Enter flips, Shift+Enter keeps both."
               : "Clipper: click or drag two points, and a third to tilt. Double-click a face for its plane.";
}

} // namespace bw
