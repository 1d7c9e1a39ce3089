#include "render/flat_view.hpp"

#include "base/parallel.hpp"
#include "render/decorations.hpp"

namespace bw::render {
namespace {

// Lengths on the screen, in logical pixels.
constexpr double least_drawn = 0.75;   // Anything smaller is left out, unless it is selected.
constexpr double least_detailed = 4;   // Anything smaller is drawn as its bounds.
constexpr double least_solid = 24;     // Anything smaller is fainter, so that crowds show their large shapes.
constexpr double least_named = 11;     // Of an entity's box.
constexpr std::size_t max_named = 400; // With more entities in sight, there is no room for names.

constexpr std::size_t max_bold = 64; // A larger selection would be a blot in bold lines.

constexpr std::size_t bands = 4;

/// Draws bodies as lines.
class Wireframe {
public:
    Wireframe(const DrawInput& input, const Lens& lens, Raster& raster, const Transform& transform = {})
        : input_(input), palette_(palette_of(input.frame.theme)), raster_(raster), scale_(lens.pixel_scale),
          keeps_boxes_(transform.is_translation()) {
        to_pixels_ = Transform{Mat3(lens.scale), {Vec2(lens.size) / 2.0, 0}} * lens.to_eye * transform;
        const Mat3& linear = to_pixels_.linear;
        for (int axis = 0; axis < 3; ++axis) {
            rising_[axis] = max(Vec2(linear[axis]), 0.0);
            falling_[axis] = min(Vec2(linear[axis]), 0.0);
        }
    }

    void add_body(ObjectId id, bool selected) {
        const Body& body = input_.bodies.all()[id];
        const auto [low, high] = extent_of(body.bounds());
        const double length = std::max(high.x - low.x, high.y - low.y) / scale_;
        if (!raster_.touches(low, high) || (length < least_drawn && !selected))
            return;
        Color color = selected                     ? palette_.selected
                      : body.color.a != 0          ? legible(body.color, palette_)
                      : body.shape == Shape::patch ? palette_.patch
                                                   : palette_.brush;
        if (length < least_solid)
            color.a = static_cast<std::uint8_t>(selected ? 255 : 24 + 200 * length / least_solid);
        if (length < least_detailed || (body.shape == Shape::box && keeps_boxes_))
            raster_.rectangle(low, high, color);
        else if (body.shape == Shape::marker)
            add_marker(input_.bodies.marker(id), with_alpha(color, std::max<int>(color.a, 170)));
        else
            add_lines(id, color, length);
    }

    void add_face(const FaceId& face) {
        const std::vector<Vec3> polygon = input_.bodies.document().brush(face.brush)->polygon(face.face);
        for (std::size_t i = 0; i < polygon.size(); ++i)
            raster_.line(pixel(polygon[i]), pixel(polygon[(i + 1) % polygon.size()]), palette_.selected);
    }

private:
    Vec2 pixel(const Vec3& point) const { return to_pixels_.linear * point + to_pixels_.offset; }

    std::pair<Vec2, Vec2> extent_of(const Bounds& box) const {
        const Vec2 offset(to_pixels_.offset);
        return {rising_ * box.min + falling_ * box.max + offset,
                rising_ * box.max + falling_ * box.min + offset};
    }

    void add_lines(ObjectId id, Color color, double length) {
        // Seen along an axis, most edges are points or lie on others. Faint lines would add up.
        if (length < least_solid && color.a != 255)
            color.a = color.a * 2 / 3;
        input_.bodies.for_each_line(id, [&](const Vec3& from, const Vec3& to) {
            if (const Vec2 a = pixel(from), b = pixel(to); a != b)
                raster_.line(a, b, color);
        });
    }

    void add_figure(const Marker& marker, Color color) {
        const auto [low, high] = extent_of(transformed_bounds(marker.figure->bounds, marker.placement));
        if ((high.x - low.x) * (high.y - low.y) < 4.0 * static_cast<double>(marker.figure->triangle_count))
            return raster_.rectangle(low, high, with_alpha(color, 70));
        const auto placed = [&](const Vec3& point) {
            return pixel(marker.placement.linear * point + marker.placement.offset);
        };
        for (const Figure::Part& part : marker.figure->parts)
            part.mesh.for_each_line([&](const Vec3& from, const Vec3& to) {
                raster_.line(placed(from), placed(to), with_alpha(color, 40));
            });
    }

    void add_marker(const Marker& marker, Color color) {
        if (marker.has_model() && !marker.figure->billboard)
            add_figure(marker, color);
        const auto [low, high] = extent_of(marker.box);
        raster_.fill(low, high, with_alpha(color, 44));
        raster_.rectangle(low, high, color);
        if (!marker.facing)
            return;
        const Vec2 tail = pixel(marker.box.center()), tip = pixel(marker.box.center() + marker.arrow());
        const double length = distance(tail, tip);
        if (length < 8 * scale_)
            return;
        const Vec2 back = (tail - tip) / length * std::min(length / 3, 7 * scale_),
                   side = Vec2(-back.y, back.x) * 0.55;
        for (const Vec2& end : {tail, tip + back + side, tip + back - side})
            raster_.line(tip, end, color);
    }

    const DrawInput& input_;
    const Palette& palette_;
    Raster& raster_;
    double scale_;
    bool keeps_boxes_;
    Transform to_pixels_;
    glm::dmat3x2 rising_,
        falling_; // Its positive and negative terms, which take a box's corners to its extent.
};

void draw_in_bands(std::span<Color> pixels, const Lens& lens, double line_width,
                   const std::function<void(Raster&)>& draw) {
    const int thickness = std::max(1, static_cast<int>(line_width * lens.pixel_scale));
    const auto rows = static_cast<std::size_t>(lens.size.y);
    parallel_for(rows, rows / bands + 1, [&](std::size_t begin, std::size_t end) {
        Raster raster(pixels, lens.size.x, static_cast<int>(begin), static_cast<int>(end), thickness);
        draw(raster);
    });
}

void draw_backdrop(Raster& raster, const DrawInput& input, const Lens& lens) {
    draw_grid(raster, input.view, input.frame);
    Wireframe wireframe(input, lens, raster);
    // Most bodies lie in another band, which two comparisons show.
    const int axis = dominant_axis(input.view.up());
    const auto height_at = [&](double row) {
        return input.view.position[axis] + (lens.size.y / 2.0 - row) / lens.scale;
    };
    const double top = height_at(raster.reach().min.y - 1), bottom = height_at(raster.reach().max.y + 2);
    const std::span<const Body> bodies = input.bodies.all();
    for (ObjectId id = 0; id < bodies.size(); ++id) {
        if (bodies[id].min[axis] <= top && bodies[id].max[axis] >= bottom && input.shows(id) &&
            !input.preview_of(id))
            wireframe.add_body(id, false);
    }
}

void draw_selection(Raster& raster, const DrawInput& input, const Lens& lens) {
    const Selection& selection = input.frame.state.selection;
    Wireframe wireframe(input, lens, raster, input.frame.selection_transform.value_or(Transform{}));
    selection.objects.for_each([&](ObjectId id) {
        if (input.shows(id))
            wireframe.add_body(id, true);
    });
    for (const FaceId& face : selection.faces) {
        if (input.shows(face.brush))
            wireframe.add_face(face);
    }
}

std::vector<NameTag> entity_names(const DrawInput& input, const Lens& lens, Painter& painter) {
    const std::span<const Body> bodies = input.bodies.all();
    std::vector<std::pair<ObjectId, Vec2>> in_sight;
    for (ObjectId id = 0; id < bodies.size(); ++id) {
        if (bodies[id].shape != Shape::marker || !input.shows(id) || input.preview_of(id))
            continue;
        const Marker& marker = input.bodies.marker(id);
        const Bounds box = transformed_bounds(marker.box, lens.to_eye);
        const double arrow_tip =
            marker.facing ? lens.eye_point(marker.box.center() + marker.arrow()).y : box.min.y;
        const Vec2 foot = lens.pixel({box.center().x, std::min(box.min.y, arrow_tip), 0});
        if (box.size().x * input.view.zoom >= least_named && foot == clamp(foot, Vec2(0), Vec2(lens.size)))
            in_sight.emplace_back(id, foot);
        if (in_sight.size() > max_named)
            return {};
    }
    NameTags tags(lens, painter);
    for (const auto& [id, foot] : in_sight)
        tags.offer(foot, input.bodies.marker(id).name,
                   legible(bodies[id].color, palette_of(input.frame.theme)));
    return std::move(tags).take();
}

} // namespace

void FlatView::draw(const DrawInput& input, Painter& painter, GLuint target) {
    const Frame& frame = input.frame;
    const Lens lens(input.view);
    Backdrop backdrop{
        input.view,      input.bodies.revision(),
        frame.invisible, frame.selection_transform ? frame.state.selection.objects : ObjectSet{},
        frame.grid,      frame.theme};
    if (backdrop_ != backdrop) {
        backdrop_ = std::move(backdrop);
        highlight_.reset();
        backdrop_pixels_.resize(static_cast<std::size_t>(lens.size.x) * lens.size.y);
        draw_in_bands(backdrop_pixels_, lens, 1, [&](Raster& raster) { draw_backdrop(raster, input, lens); });
        names_ = entity_names(input, lens, painter);
    }
    if (Highlight highlight{frame.state.selection, frame.selection_transform}; highlight_ != highlight) {
        highlight_ = std::move(highlight);
        std::vector<Color> highlighted;
        if (!frame.state.selection.empty()) {
            highlighted = backdrop_pixels_;
            const double width = frame.state.selection.objects.size() <= max_bold ? 2 : 1;
            draw_in_bands(highlighted, lens, width,
                          [&](Raster& raster) { draw_selection(raster, input, lens); });
        }
        layer_.fill(lens.size, (highlighted.empty() ? backdrop_pixels_ : highlighted).data());
    }
    layer_.copy_to(target);
    for (const NameTag& name : names_) {
        const Vec2 half(painter.width_of(name.text) / 2 + 3 * lens.pixel_scale, 7 * lens.pixel_scale);
        painter.box(name.middle, half, 3 * lens.pixel_scale,
                    with_alpha(palette_of(frame.theme).flat_background, 200));
        painter.text(name.middle, name.text, name.color);
    }
}

} // namespace bw::render
