#include "scene/leak.hpp"

#include "document/entity_pose.hpp"
#include "geometry/ray.hpp"
#include "scene/spatial_index.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace bw {
namespace {

/// Compilers raise an origin a little, and some round it.
constexpr double farthest_entity = 32;

double distance_to_ends(const Vec3& point, const std::vector<Vec3>& trail) {
    return std::min(distance(point, trail.front()), distance(point, trail.back()));
}

ObjectId entity_at_an_end(const Document& document, const std::vector<Vec3>& trail) {
    ObjectId nearest = no_object;
    double least = farthest_entity;
    document.for_each([&](ObjectId id, const Object& object) {
        if (object.kind() != Kind::entity || !object.node()->find("origin"))
            return;
        if (const double apart = distance_to_ends(origin_of(*object.node()), trail); apart < least) {
            least = apart;
            nearest = id;
        }
    });
    return nearest;
}

/// Whether a third of all directions lead to the void, as they first do in the mouth of a gap.
bool sees_the_void(const Document& document, const SpatialIndex& brushes, const Vec3& point) {
    constexpr int ray_count = 36;
    constexpr double golden_angle = 2.399963229728653;
    const double reach = length(brushes.bounds().size());
    int blocked = 0;
    for (int index = 0; index < ray_count && blocked * 3 <= ray_count * 2; ++index) {
        const double z = 1 - ((2 * index + 1.0) / ray_count), radius = std::sqrt(1 - (z * z));
        const Ray ray{point,
                      {radius * std::cos(golden_angle * index), radius * std::sin(golden_angle * index), z}};
        const std::vector<ObjectId> near = brushes.crossed_by(point, ray.at(reach));
        blocked += std::any_of(near.begin(), near.end(),
                               [&](ObjectId id) { return intersect(ray, *document.brush(id)).has_value(); });
    }
    return blocked * 3 <= ray_count * 2;
}

std::optional<Vec3> find_gap(const Document& document, const std::vector<Vec3>& trail) {
    std::vector<SpatialIndex::Entry> entries;
    document.for_each([&](ObjectId id, const Object& object) {
        if (object.brush() && object.brush()->valid())
            entries.push_back({id, object.brush()->bounds()});
    });
    if (entries.empty())
        return std::nullopt;
    const SpatialIndex brushes(entries);

    // Stride to the first place outside, then halve the last stride.
    constexpr double most_strides = 256;
    double total = 0;
    for (std::size_t index = 1; index < trail.size(); ++index)
        total += distance(trail[index - 1], trail[index]);
    const double stride = std::max(16.0, total / most_strides);
    Vec3 inside = trail.front();
    if (sees_the_void(document, brushes, inside))
        return std::nullopt; // The entity itself is outside.
    for (std::size_t next = 1; next < trail.size();) {
        const double left = distance(inside, trail[next]);
        Vec3 ahead = left <= stride ? trail[next++] : mix(inside, trail[next], stride / left);
        if (!sees_the_void(document, brushes, ahead)) {
            inside = ahead;
            continue;
        }
        while (distance(inside, ahead) > 2) {
            const Vec3 middle = (inside + ahead) * 0.5;
            (sees_the_void(document, brushes, middle) ? ahead : inside) = middle;
        }
        return round(ahead);
    }
    return std::nullopt;
}

} // namespace

Leak explain_leak(const Document& document, std::vector<Vec3> trail, ObjectId entity) {
    std::erase_if(trail, [](const Vec3& point) { return !(length(point) < 16 * world_limit); });
    trail.erase(std::unique(trail.begin(), trail.end()), trail.end());
    if (!document.node(entity))
        entity = trail.empty() ? no_object : entity_at_an_end(document, trail);
    Leak leak{.trail = std::move(trail), .entity = entity, .text = "The map leaks"};
    if (const Node* node = document.node(entity)) {
        const Vec3 origin = origin_of(*node);
        if (!leak.trail.empty() && distance(origin, leak.trail.back()) < distance(origin, leak.trail.front()))
            std::reverse(leak.trail.begin(), leak.trail.end());
        leak.text += fmt::format(" from the {} at {}", node->classname(), vector_text(origin));
    }
    if (leak.trail.size() > 1)
        leak.gap = find_gap(document, leak.trail);
    leak.text += leak.gap ? fmt::format(", through a gap near {}.", vector_text(*leak.gap)) : ".";
    return leak;
}

void draw_leak(const Leak& leak, Overlay& overlay) {
    constexpr Color red{255, 50, 50, 255}, yellow{255, 220, 60, 255};
    for (std::size_t index = 1; index < leak.trail.size(); ++index)
        overlay.lines.push_back({leak.trail[index - 1], leak.trail[index], red, 3});
    if (!leak.trail.empty()) {
        overlay.handles.push_back({leak.trail.front(), red, 5});
        overlay.labels.push_back({leak.trail.front(), "Leaks", red, {0, -16}});
    }
    if (leak.gap) {
        overlay.handles.push_back({*leak.gap, yellow, 6});
        overlay.labels.push_back({*leak.gap, "Gap", yellow, {0, -16}});
    }
}

} // namespace bw
