#include "geometry/skin_transfer.hpp"

#include "geometry/patch_editing.hpp"

#include <algorithm>

namespace bw {
namespace {

struct Line {
    Vec3 point, direction;
};

/// Nothing for parallel planes.
std::optional<Line> crossing(const Plane& a, const Plane& b) {
    const Vec3 along = cross(a.normal, b.normal);
    if (length(along) < direction_epsilon)
        return std::nullopt;
    return Line{(cross(b.normal, along) * a.distance + cross(along, a.normal) * b.distance) /
                    dot(along, along),
                normalize(along)};
}

/// Agrees with `map` all over `plane`, and does not vary along `direction`.
TextureMap constant_along(const TextureMap& map, const Plane& plane, const Vec3& direction) {
    const Vec4 height = Vec4(plane.normal, -plane.distance) / dot(plane.normal, direction);
    return {map.s - height * dot(Vec3(map.s), direction), map.t - height * dot(Vec3(map.t), direction)};
}

/// The facet's map, hinged into `plane` about the line where they cross.
TextureMap folded(const Facet& facet, const Plane& plane) {
    const std::optional<Line> hinge = crossing(facet.plane, plane);
    if (!hinge && std::abs(facet.plane.height_of(plane.normal * plane.distance)) < on_plane_epsilon)
        return facet.map;
    const TextureMap flat = constant_along(facet.map, facet.plane, facet.plane.normal);
    if (!hinge)
        return flat;
    const Vec3& from = facet.plane.normal;
    const double angle = std::atan2(length(cross(from, plane.normal)), dot(from, plane.normal));
    return flat.carried_by(Transform::rotation(hinge->direction, tidy(glm::degrees(angle)), hinge->point));
}

/// The map nearest to `map` that the standard projection can hold on `plane`, and that is exact along `seam`.
TextureMap unsheared(const TextureMap& map, const Plane& plane, const Line& seam) {
    const Vec3 depth = axis_vector(dominant_axis(plane.normal));
    const auto [s, t] = constant_along(map, plane, depth);
    const Vec3 across = normalize(cross(depth, seam.direction)), along = cross(across, depth);
    // The rates of s and t along the seam are fixed. Those across it must make the two axes perpendicular.
    const Vec2 fixed(dot(Vec3(s), along), dot(Vec3(t), along)),
        wanted(dot(Vec3(s), across), dot(Vec3(t), across));
    const double product = -fixed.x * fixed.y;
    const auto handedness = [&](const Vec2& rates) { return fixed.x * rates.y - fixed.y * rates.x; };
    const Vec2 square = Vec2(-fixed.y, fixed.x) * std::copysign(1.0, handedness(wanted));

    Vec2 best = square;
    for (const Vec2& rates : {Vec2(wanted.x, product / wanted.x), Vec2(product / wanted.y, wanted.y),
                              wanted * std::sqrt(product / (wanted.x * wanted.y))}) {
        if (handedness(rates) / handedness(wanted) > 0.01 && distance(rates, wanted) < distance(best, wanted))
            best = rates;
    }
    const Vec4 from_seam(across, -dot(across, seam.point));
    return {s + from_seam * (best.x - wanted.x), t + from_seam * (best.y - wanted.y)};
}

/// Roughly how far a point is from the skin; 0 on it.
std::function<double(const Vec3&)> remoteness_from(const Skin& skin) {
    if (!skin.patch)
        return [box = skin_bounds(skin), plane = skin.plane](const Vec3& point) {
            return std::abs(plane.height_of(point)) + distance(point, clamp(point, box.min, box.max));
        };
    std::vector<Vec3> border;
    Patch patch = *skin.patch;
    for (int side = 0; side < 4; ++side, patch = turned(patch)) {
        const std::vector<Vec3> row = row_points(patch, 0);
        border.insert(border.end(), row.begin(), row.end());
    }
    return [border](const Vec3& point) {
        double least = std::numeric_limits<double>::infinity();
        for (const Vec3& other : border)
            least = std::min(least, distance(point, other));
        return least;
    };
}

std::size_t points_on(const Skin& skin, const Plane& plane) {
    const std::vector<Vec3> points = skin.points();
    return static_cast<std::size_t>(std::count_if(points.begin(), points.end(), [&](const Vec3& point) {
        return std::abs(plane.height_of(point)) < weld_epsilon;
    }));
}

/// Nothing for a curved patch.
std::optional<Plane> plane_of(const Skin& skin) {
    if (!skin.patch)
        return skin.plane;
    const Vec3 area = patch_area_vector(*skin.patch);
    if (length(area) < direction_epsilon)
        return std::nullopt;
    const Plane plane{normalize(area), dot(normalize(area), skin.patch->points.front().position)};
    return points_on(skin, plane) == skin.patch->points.size() ? std::optional(plane) : std::nullopt;
}

/// The source's numbers are the best spelling for a map that comes from it.
void set_map_like(const Skin& source, Skin& target, const TextureMap& map) {
    if (!source.patch && !target.patch && source.surface.projection == target.surface.projection) {
        Surface spelt = source.surface;
        spelt.extra = target.surface.extra;
        spelt.flags = target.surface.flags;
        target.surface = spelt;
    }
    set_map(target, map);
}

/// The texture coordinates of the border of `source` that has these very control points, if one does.
std::vector<Vec2> shared_border(const Skin& source, const std::vector<Vec3>& curve) {
    if (!source.patch)
        return {};
    for (Patch patch : {*source.patch, inverted(*source.patch)}) {
        for (int side = 0; side < 4; ++side, patch = turned(patch)) {
            if (!coincide(row_points(patch, 0), curve))
                continue;
            std::vector<Vec2> uvs;
            for (std::size_t column = 0; column < patch.width; ++column)
                uvs.push_back(patch.at(column, 0).uv);
            return uvs;
        }
    }
    return {};
}

/// Continues the source's texture from the patch's first row, up each column by its length.
void unroll_from_first_row(const Skin& source, Patch& patch) {
    const std::vector<Vec3> seam = row_points(patch, 0);
    const std::vector<Vec2> shared = shared_border(source, seam);
    const Patch columns = transposed(patch);
    for (std::size_t column = 0; column < patch.width; ++column) {
        const Vec3& start = seam[column];
        const auto facet = nearest_facet(source, [&](const Vec3& point) { return distance(point, start); });
        if (!facet)
            return;
        const Vec3 along = seam[std::min(column + 1, seam.size() - 1)] - seam[column == 0 ? 0 : column - 1];
        const Vec3 away = cross(facet->plane.normal, along);
        const Vec2 rate = (facet->map.at(away) - facet->map.at(Vec3(0))) /
                          (std::max(length(away), weld_epsilon) * source.image_size);
        const Vec2 first = shared.empty() ? facet->map.at(start) / source.image_size : shared[column];
        const std::vector<double> distances = distances_along(row_points(columns, column));
        for (std::size_t row = 0; row < patch.height; ++row)
            patch.at(column, row).uv = rounded_uv(first + rate * distances[row]);
    }
}

void wrap_curved_patch(const Skin& source, Patch& patch) {
    const auto remoteness = remoteness_from(source);
    std::array<double, 4> costs{};
    for (double& cost : costs) {
        const std::vector<Vec3> border = row_points(patch, 0);
        cost = is_collapsed(border) ? std::numeric_limits<double>::infinity() : 0;
        for (const Vec3& point : border)
            cost += remoteness(point) / static_cast<double>(border.size());
        patch = turned(patch);
    }
    const auto nearest = std::min_element(costs.begin(), costs.end()) - costs.begin();
    for (int side = 0; side < 4; ++side, patch = turned(patch)) {
        if (side == nearest)
            unroll_from_first_row(source, patch);
    }
}

} // namespace

void copy_numbers(const Skin& source, Skin& target) {
    if (source.patch && target.patch && source.patch->width == target.patch->width &&
        source.patch->height == target.patch->height) {
        for (std::size_t i = 0; i < source.patch->points.size(); ++i)
            target.patch->points[i].uv = source.patch->points[i].uv;
    } else if (!source.patch && !target.patch && source.surface.projection == target.surface.projection &&
               source.surface.projection != Projection::standard && !crossing(source.plane, target.plane)) {
        set_map_like(source, target, texture_map(source.surface, source.plane, source.image_size));
    } else {
        reset_texture(target, 1, true);
        set_numbers(target, numbers_of(source));
    }
}

void project_texture(const Skin& source, Skin& target) {
    const std::optional<Facet> facet = nearest_facet(source, remoteness_from(target));
    if (!facet)
        return;
    const Vec3 beam = cross(Vec3(facet->map.s), Vec3(facet->map.t));
    const std::optional<Plane> plane = plane_of(target);
    if (plane && std::abs(dot(beam, plane->normal)) <= length(beam) * 0.01)
        wrap_texture(source, target);
    else
        set_map_like(source, target, facet->map);
}

void wrap_texture(const Skin& source, Skin& target) {
    const std::optional<Plane> plane = plane_of(target);
    if (!plane)
        return wrap_curved_patch(source, *target.patch);
    const std::optional<Facet> facet = nearest_facet(source, remoteness_from(target));
    if (!facet)
        return;
    TextureMap map = folded(*facet, *plane);
    if (const std::optional<Line> seam = crossing(facet->plane, *plane);
        seam && !target.patch && target.surface.projection == Projection::standard)
        map = unsheared(map, *plane, *seam);
    set_map_like(source, target, map);
}

Bounds skin_bounds(const Skin& skin) {
    Bounds box;
    for (const Vec3& point : skin.points())
        box.add(point);
    return box.expanded(weld_epsilon);
}

bool skins_meet(const Skin& a, const Skin& b) {
    const Bounds first = skin_bounds(a), second = skin_bounds(b);
    const Bounds common{max(first.min, second.min), min(first.max, second.max)};
    if (!first.intersects(second) || length(common.size()) < 8 * weld_epsilon) // At most a corner.
        return false;
    return (a.patch && b.patch) || (!a.patch && points_on(b, a.plane) >= 2) ||
           (!b.patch && points_on(a, b.plane) >= 2);
}

} // namespace bw
