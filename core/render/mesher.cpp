#include "render/mesher.hpp"

#include "geometry/projection.hpp"

#include <algorithm>

namespace bw::render {
namespace {

// Below these lengths on the screen, in pixels, an entity loses its arrow, and its model gives way to its
// box.
constexpr float least_arrow_pixels = 16, least_model_pixels = 6;

/// Corners for Bounds::corner, clockwise seen from outside.
constexpr int box_sides[6][4] = {{0, 2, 6, 4}, {1, 5, 7, 3}, {0, 4, 5, 1},
                                 {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}};

Color shaded(Color color, float light, bool selected) {
    return {glm::vec3(color) * light, selected ? 255 : 0};
}

} // namespace

Mesher::Stance::Stance(const Transform& to_world, const Lens& lens)
    : to_eye(lens.to_eye * to_world), turn_normal(transpose(inverse(to_world.linear))),
      eye(inverse(to_eye.linear) * -to_eye.offset) {}

// Each axis has its own brightness, so that the faces at any corner differ.
float Mesher::Stance::light(const glm::vec3& normal) const {
    const glm::vec3 turned = turn_normal * normal, squares = turned * turned;
    const float total = squares.x + squares.y + squares.z;
    return total > 0 && total < HUGE_VALF ? dot(squares, {0.88F, 0.76F, turned.z > 0 ? 1 : 0.66F}) / total
                                          : 1;
}

Mesher::Mesher(const DrawInput& input, const Lens& lens, Soup& opaque, Soup& translucent)
    : input_(input), lens_(lens), opaque_(opaque), translucent_(translucent), at_rest_({}, lens),
      previewed_(input.frame.selection_transform.value_or(Transform{}), lens) {}

bool Mesher::covers_a_pixel(std::span<const SurfaceVertex> polygon) const {
    glm::vec2 low(HUGE_VALF), high(-HUGE_VALF);
    for (const SurfaceVertex& vertex : polygon) {
        if (vertex.position.z < near_depth || !input_.frame.cull)
            return true;
        const glm::vec2 slope = glm::vec2(vertex.position) / vertex.position.z;
        low = min(low, slope);
        high = max(high, slope);
    }
    const glm::vec2 middle = glm::vec2(lens_.size) / 2.0F;
    const auto scale = static_cast<float>(lens_.scale);
    return !covered_pixels(middle + low * scale, middle + high * scale, lens_.size).empty();
}

// As a fan of quads, because a vertex has room to mark four edges.
void Mesher::add_polygon(std::span<const SurfaceVertex> polygon, const Look& look) {
    Soup& soup = soup_for(look);
    for (std::size_t second = 1; second + 1 < polygon.size(); second += 2) {
        const bool quad = second + 2 < polygon.size();
        const int opening = second == 1 ? 0 : 255, closing = second + 3 >= polygon.size() ? 0 : 255;
        const auto base = static_cast<std::uint32_t>(soup.vertices.size());
        const auto add = [&](std::size_t corner, glm::u8vec4 edges) {
            soup.vertices.emplace_back(polygon[corner]).edges = edges;
        };
        add(0, {opening, 255, 255, closing});
        add(second, {opening, 0, 255, 255});
        add(second + 1, quad ? glm::u8vec4(255, 0, 0, 255) : glm::u8vec4(255, 0, 255, 0));
        soup.indices.insert(soup.indices.end(), {base, base + 1, base + 2});
        if (quad) {
            add(second + 2, {255, 255, 0, closing});
            soup.indices.insert(soup.indices.end(), {base, base + 2, base + 3});
        }
    }
    glm::vec3 sum(0);
    for (const SurfaceVertex& vertex : polygon)
        sum += vertex.position;
    soup.close_batch(look, length(sum) / static_cast<float>(polygon.size()));
}

void Mesher::add_brush(ObjectId id, const Stance& stance, bool selected) {
    const Frame& frame = input_.frame;
    const Brush& brush = *input_.bodies.document().brush(id);
    const std::span<const Vec3> corners = brush.corners();
    const std::vector<FaceId>& picked = frame.state.selection.faces;
    for (std::uint32_t index = 0; index < brush.faces().size(); ++index) {
        const Face& face = brush.faces()[index];
        const std::span<const std::uint16_t> loop = brush.loop(index);
        if (loop.empty())
            continue;
        const Look& look = input_.assets.look(LookKey(*face.surface));
        if (!look.two_sided && dot(outward_cross(face.points), stance.eye - face.points[1]) <= 0)
            continue;
        polygon_.resize(loop.size());
        for (std::size_t i = 0; i < loop.size(); ++i)
            polygon_[i].position = stance.eye_point(corners[loop[i]]);
        if (!covers_a_pixel(polygon_))
            continue;

        const Plane plane = face.plane();
        const Color color =
            shaded(Color(255), stance.light(plane.normal),
                   selected || std::binary_search(picked.begin(), picked.end(), FaceId{id, index}));
        const TextureMap map = texture_map(*face.surface, plane, look.size);
        const int axis = dominant_axis(plane.normal);
        const auto cell = [&](const Vec3& point) {
            return Vec2(point[(axis + 1) % 3], point[(axis + 2) % 3]) / frame.grid;
        };
        // Whole repeats are taken off, which keeps single precision exact far from the origin.
        const Vec2 uv_start = floor(map.at(corners[loop[0]]) / look.size),
                   grid_start = floor(cell(corners[loop[0]]));
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const Vec3& corner = corners[loop[i]];
            polygon_[i].uv = map.at(corner) / look.size - uv_start;
            polygon_[i].grid = frame.decorations ? cell(corner) - grid_start : Vec2(0.5);
            polygon_[i].color = color;
        }
        add_polygon(polygon_, look);
    }
}

void Mesher::add_mesh(const Mesh& mesh, const Look& look, const Stance& stance, bool selected, bool lit) {
    Soup& soup = soup_for(look);
    const auto base = static_cast<std::uint32_t>(soup.vertices.size());
    glm::vec3 sum(0);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        soup.vertices.push_back(
            {.position = stance.eye_point(mesh.vertices[i].position),
             .uv = mesh.vertices[i].uv,
             .color = shaded(Color(255), lit ? stance.light(mesh.normals[i]) : 1, selected)});
        sum += soup.vertices.back().position;
    }
    const glm::vec3 eye(stance.eye);
    for (std::size_t first = 0; first + 2 < mesh.triangles.size(); first += 3) {
        const std::uint32_t* triangle = &mesh.triangles[first];
        const auto corner = [&](int i) { return mesh.vertices[triangle[i]].position; };
        if (!look.two_sided && dot(cross(corner(0) - corner(1), corner(2) - corner(1)), eye - corner(1)) <= 0)
            continue;
        soup.indices.insert(soup.indices.end(), {base + triangle[0], base + triangle[1], base + triangle[2]});
    }
    soup.close_batch(look, length(sum) / static_cast<float>(mesh.vertices.size()));
}

void Mesher::add_plain(std::span<const Vec3> polygon, Color color, const Stance& stance) {
    const Vec3 normal = outward_cross({polygon[0], polygon[1], polygon[2]});
    if (dot(normal, stance.eye - polygon[0]) <= 0)
        return;
    polygon_.clear();
    const Color lit = shaded(color, stance.light(normal), color.a != 0);
    for (const Vec3& corner : polygon)
        polygon_.push_back({.position = stance.eye_point(corner), .color = lit});
    if (covers_a_pixel(polygon_))
        add_polygon(polygon_, input_.assets.blank());
}

void Mesher::add_arrow(const Marker& marker, Color color, const Stance& stance) {
    constexpr double shaft = 0.9, head = 3.5, head_length = 8;
    const Vec3 forward = *marker.facing, tail = marker.box.center();
    const Vec3 tip = tail + marker.arrow(), neck = tip - forward * head_length;
    const Vec3 left = normalize(cross(axis_vector(std::abs(forward.z) < 0.9 ? 2 : 0), forward));
    const Vec3 up = cross(forward, left);
    const std::array<Vec3, 4> round{left, up, -left, -up};
    for (std::size_t side = 0; side < 4; ++side) {
        const Vec3 a = round[side], b = round[(side + 1) % 4];
        add_plain(std::array{tail + a * shaft, neck + a * shaft, neck + b * shaft, tail + b * shaft}, color,
                  stance);
        add_plain(std::array{neck + a * head, tip, neck + b * head}, color, stance);
    }
    add_plain(std::array{neck + left * head, neck + up * head, neck - left * head, neck - up * head}, color,
              stance);
}

void Mesher::add_figure(const Marker& marker, const Transform* preview, bool selected) {
    Transform placement = preview ? *preview * marker.placement : marker.placement;
    if (marker.figure->billboard) {
        const View& view = input_.view;
        const Mat3& linear = placement.linear;
        placement.linear = {-view.forward(), view.right() * length(linear[1]), view.up() * length(linear[2])};
    }
    const Stance stance(placement, lens_);
    for (const Figure::Part& part : marker.figure->parts)
        add_mesh(part.mesh, part.look, stance, selected, !marker.figure->billboard);
}

void Mesher::add_marker(ObjectId id, float pixels, const Stance& stance, bool selected) {
    const Marker& marker = input_.bodies.marker(id);
    if (marker.box.contains(stance.eye))
        return; // The camera stands in it, as it does at a player start.
    if (marker.has_model() && pixels >= least_model_pixels)
        return add_figure(marker, input_.preview_of(id), selected);
    // A little grey takes the glare off the pure colours that definitions like.
    const Color color =
        shaded({mix(glm::vec3(input_.bodies.all()[id].color), glm::vec3(170), 0.22F), 0}, 1, selected);
    for (const auto& side : box_sides) {
        const Bounds& box = marker.box;
        add_plain(
            std::array{box.corner(side[0]), box.corner(side[1]), box.corner(side[2]), box.corner(side[3])},
            color, stance);
    }
    if (marker.facing && pixels >= least_arrow_pixels)
        add_arrow(marker, shaded({236, 238, 242, 0}, 1, selected), stance);
}

void Mesher::add(ObjectId id, float pixels) {
    const bool selected = input_.frame.state.selection.objects.contains(id);
    const Stance& stance = selected ? previewed_ : at_rest_;
    const Bodies& bodies = input_.bodies;
    if (const Shape shape = bodies.all()[id].shape; shape == Shape::marker)
        add_marker(id, pixels, stance, selected);
    else if (shape == Shape::patch)
        add_mesh(bodies.patch_mesh(id), input_.assets.look(LookKey(*bodies.document().patch(id)->surface)),
                 stance, selected);
    else
        add_brush(id, stance, selected);
}

} // namespace bw::render
