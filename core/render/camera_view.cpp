#include "render/camera_view.hpp"

#include "render/mesher.hpp"

#include <algorithm>

namespace bw::render {
namespace {

// The first wave holds this many bodies, and each later one is so many times larger.
constexpr std::ptrdiff_t first_wave = 256, wave_growth = 3;
/// Fewer bodies than this cost less to draw than the depth buffer costs to read.
constexpr std::ptrdiff_t worth_culling = 400;
constexpr std::size_t vertices_per_draw = 1 << 15;
/// More selected bodies or faces are still tinted and edged, but do not show through walls.
constexpr std::size_t max_outlined = 500;
constexpr float max_name_depth = 640;

/// Finds where boxes fall on the screen. In single precision, because it meets every body of the map.
class Sighter {
public:
    explicit Sighter(const View& view, const Lens& lens)
        : turn_(lens.to_eye.linear), reach_(abs(turn_[0]), abs(turn_[1]), abs(turn_[2])), eye_(view.position),
          size_(lens.size), scale_(static_cast<float>(lens.scale)) {}

    /// Its pixels are empty if it cannot show.
    Sighting operator()(ObjectId id, const glm::vec3& low, const glm::vec3& high) const {
        constexpr float rounding = 0.05F;
        const glm::vec3 half = (high - low) * 0.5F;
        const glm::vec3 middle = turn_ * (low + half - eye_), extent = reach_ * half + rounding;
        const float far = middle.z + extent.z, near = std::max(middle.z - extent.z, near_depth);
        if (far < near_depth)
            return {id, {{0, 0}, {-1, -1}}, near, 0};
        const float at_near = scale_ / near, at_far = scale_ / far;
        const glm::vec2 first(middle - extent), last(middle + extent), center = glm::vec2(size_) * 0.5F;
        const PixelRect pixels = covered_pixels(center + min(first * at_near, first * at_far),
                                                center + max(last * at_near, last * at_far), size_);
        return {id, pixels, near, (extent.x + extent.y) * at_near};
    }

private:
    glm::mat3 turn_, reach_;
    glm::vec3 eye_;
    glm::ivec2 size_;
    float scale_;
};

void find_sightings(const DrawInput& input, const Lens& lens, std::vector<Sighting>& sightings) {
    const Sighter sight(input.view, lens);
    const std::span<const Body> bodies = input.bodies.all();
    sightings.clear();
    for (ObjectId id = 0; id < bodies.size(); ++id) {
        if (!input.shows(id))
            continue;
        Body body = bodies[id];
        if (const Transform* preview = input.preview_of(id)) {
            const Bounds moved = transformed_bounds(body.bounds(), *preview);
            body.min = moved.min;
            body.max = moved.max;
        }
        const Sighting sighting = sight(id, body.min, body.max);
        if (!sighting.pixels.empty() || !input.frame.cull)
            sightings.push_back(sighting);
    }
}

// Function objects, so that sorting inlines them. Ids break ties, which makes pictures repeatable.
constexpr auto larger = [](const Sighting& a, const Sighting& b) {
    return a.length != b.length ? a.length > b.length : a.id < b.id;
};
constexpr auto nearer = [](const Sighting& a, const Sighting& b) {
    return a.depth != b.depth ? a.depth < b.depth : a.id < b.id;
};

} // namespace

void CameraView::read_depths(const Lens& lens) {
    depths_.build(lens.size, [&](float* out) {
        glReadPixels(0, 0, lens.size.x, lens.size.y, GL_DEPTH_COMPONENT, GL_FLOAT, out);
    });
}

// The largest on the screen go first, and whatever they turn out to hide is never looked at.
Status CameraView::draw_opaque(const DrawInput& input, const Lens& lens, std::vector<Sighting>& nameable) {
    Mesher mesher(input, lens, opaque_, translucent_);
    auto next = sightings_.begin(), end = sightings_.end();
    for (std::ptrdiff_t count = first_wave; next != end; count *= wave_growth) {
        const bool last = end - next < count + worth_culling || !input.frame.cull;
        const auto wave_end = last ? end : next + count;

        std::nth_element(next, wave_end, end, larger);
        std::sort(next, wave_end, nearer);
        while (next != wave_end) {
            opaque_.clear();
            for (; next != wave_end && opaque_.vertices.size() < vertices_per_draw; ++next) {
                mesher.add(next->id, next->length);
                if (next->depth < max_name_depth && input.bodies.all()[next->id].shape == Shape::marker)
                    nameable.push_back(*next);
            }
            opaque_.group_by_look();
            BW_CHECK(pass_.draw(opaque_, count == first_wave));
        }
        if (last)
            break;
        read_depths(lens);
        end = std::remove_if(next, end,
                             [&](const Sighting& body) { return depths_.hides(body.pixels, body.depth); });
    }
    return {};
}

void CameraView::outline_selection(const DrawInput& input) {
    const Selection& selection = input.frame.state.selection;
    const Color color = palette_of(input.frame.theme).selected;
    outlines_ = {};
    std::vector<Sighting> selected;
    if (!selection.objects.empty())
        std::copy_if(sightings_.begin(), sightings_.end(), std::back_inserter(selected),
                     [&](const Sighting& body) { return selection.objects.contains(body.id); });
    if (selected.size() > max_outlined)
        selected.clear();
    const Transform preview = input.frame.selection_transform.value_or(Transform{});
    for (const Sighting& body : selected) {
        const float width = input.bodies.all()[body.id].shape == Shape::patch ? 1 : 1.5F;
        input.bodies.for_each_line(body.id, [&](const Vec3& from, const Vec3& to) {
            outlines_.lines.push_back({preview(from), preview(to), color, width});
        });
    }
    if (selection.faces.size() > max_outlined)
        return;
    for (const FaceId& face : selection.faces) {
        if (input.shows(face.brush))
            outlines_.add_outline(input.bodies.document().brush(face.brush)->polygon(face.face), color, 1.5F);
    }
}

void CameraView::name_entities(const DrawInput& input, const Lens& lens, std::vector<Sighting> entities,
                               Painter& painter) {
    NameTags tags(lens, painter);
    if (!entities.empty())
        read_depths(lens);
    std::sort(entities.begin(), entities.end(), nearer);
    for (const Sighting& entity : entities) {
        const Marker& marker = input.bodies.marker(entity.id);
        const Transform* preview = input.preview_of(entity.id);
        const Bounds shown =
            marker.has_model() ? transformed_bounds(marker.figure->bounds, marker.placement) : marker.box;
        const Bounds box = preview ? transformed_bounds(shown, *preview) : shown;
        const Vec3 middle = lens.eye_point(box.center());
        const Vec3 top = lens.eye_point({box.center().x, box.center().y, box.max.z});
        if (entity.depth <= near_depth || std::min(middle.z, top.z) < near_depth)
            continue;
        const PixelRect spot = covered_pixels(lens.pixel(middle) - 0.5, lens.pixel(middle) + 0.5, lens.size);
        if (!spot.empty() && !depths_.hides(spot, entity.depth)) {
            const int alpha = static_cast<int>(255 * std::min(4 * (1 - entity.depth / max_name_depth), 1.0F));
            tags.offer(lens.pixel(top) - Vec2(0, 4 * lens.pixel_scale), marker.name, {236, 238, 242, alpha});
        }
    }
    names_ = std::move(tags).take();
}

Status CameraView::redraw(const DrawInput& input, const Lens& lens, Painter& painter) {
    find_sightings(input, lens, sightings_);
    outline_selection(input);
    translucent_.clear();
    std::vector<Sighting> nameable;
    BW_CHECK(draw_opaque(input, lens, nameable));
    translucent_.sort_far_to_near();
    BW_CHECK(pass_.draw(translucent_));
    name_entities(input, lens, std::move(nameable), painter);
    return {};
}

Status CameraView::draw(const DrawInput& input, Painter& painter, GLuint target) {
    const Frame& frame = input.frame;
    Subject subject{input.view,      input.bodies.revision(),   frame.state.selection,
                    frame.invisible, frame.selection_transform, frame.grid,
                    frame.theme,     frame.decorations,         frame.cull,
                    frame.filter};
    Status drawn;
    if (shown_ != subject) {
        const Lens lens(input.view);
        layer_.bind(lens.size, true);
        pass_.set_filter(frame.filter);
        pass_.begin(lens, palette_of(frame.theme));
        drawn = redraw(input, lens, painter);
        pass_.end();
        shown_ = drawn ? std::optional(std::move(subject)) : std::nullopt;
    }
    layer_.copy_to(target);
    painter.set_depths(layer_.depth_texture());
    painter.overlay(outlines_);
    for (const NameTag& name : names_)
        painter.label(name.middle, name.text, name.color);
    return drawn;
}

} // namespace bw::render
