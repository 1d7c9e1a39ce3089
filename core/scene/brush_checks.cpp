#include "scene/brush_checks.hpp"

#include "geometry/reshape.hpp"

#include <boost/container_hash/hash.hpp>
#include <fmt/core.h>

namespace bw {
namespace {

/// Compilers drop a smaller brush, or warn of it. In cubic units.
constexpr double least_volume = 1;
/// Corners are compared to this fraction of a unit.
constexpr double steps_to_a_unit = 128;

bool is_whole(const Vec3& point) {
    return point == snapped(point, 1);
}

Vec3 readable(const Vec3& point) {
    return {rounded(point.x, 1000), rounded(point.y, 1000), rounded(point.z, 1000)};
}

/// A slanted cut between whole points leaves corners off the grid, and compilers still read it exactly. Only
/// a brush whose own points have fractions is at risk.
std::optional<Vec3> off_grid_corner(const Brush& brush) {
    const auto is_exact = [](const Face& face) {
        return std::all_of(face.points.begin(), face.points.end(), is_whole);
    };
    if (std::all_of(brush.faces().begin(), brush.faces().end(), is_exact))
        return std::nullopt;
    for (const Vec3& corner : brush.corners()) {
        if (!same_corner(corner, snapped(corner, 1)))
            return corner;
    }
    return std::nullopt;
}

} // namespace

void check_brush(ObjectId id, const Brush& brush, Problems& found) {
    if (!brush.valid()) {
        found.push_back({Rule::invalid_brush, fmt::format("The brush {}.", describe(brush.fault())), id});
    } else if (const double volume = volume_of(brush); volume < least_volume - on_plane_epsilon) {
        found.push_back(
            {Rule::tiny_brush, fmt::format("The brush holds only {:.2g} cubic units.", volume), id});
    } else if (const std::optional<Vec3> corner = off_grid_corner(brush)) {
        found.push_back({Rule::off_grid,
                         fmt::format("The corner ({}) is off the grid.", vector_text(readable(*corner))),
                         id});
    }
}

std::size_t brush_fingerprint(const Object& object) {
    const Brush& brush = *object.brush();
    // Sums, since they ignore order.
    std::size_t whole = 0;
    for (std::size_t face = 0; face < brush.faces().size(); ++face) {
        std::size_t polygon = 0;
        for (const std::uint16_t index : brush.loop(face)) {
            std::size_t corner = 0;
            for (int axis = 0; axis < 3; ++axis)
                boost::hash_combine(corner, std::llrint(brush.corners()[index][axis] * steps_to_a_unit));
            polygon += corner;
        }
        const Surface& surface = *brush.faces()[face].surface;
        const FaceFlags bits = surface.flags.value_or(FaceFlags{});
        boost::hash_combine(polygon, surface.texture.index());
        boost::hash_combine(polygon, bits.contents);
        boost::hash_combine(polygon, bits.flags);
        whole += brush.loop(face).empty() ? 0 : polygon;
    }
    boost::hash_combine(whole, object.placement.entity);
    boost::hash_combine(whole, object.placement.layer);
    return whole;
}

} // namespace bw
