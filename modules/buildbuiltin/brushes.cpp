// Collision moves each plane out by the player's box, which leaves spikes at slanted edges unless bevels cut
// them.
#include "output.hpp"

namespace bw::compiler {
namespace {

constexpr double bevel_epsilon = 0.1;

class SideList {
public:
    SideList(Output& output, Source& source, const Brush& brush)
        : output_(output), source_(source), sides_(source.sides_of(brush)),
          corners_(source.windings[brush.corners]), first_(output.bsp.sides.size()) {}

    /// The engine reads the brush's bounds from these six.
    void add_box() {
        const Bounds box = bounds_of(corners_);
        for (int axis = 0; axis < 3; ++axis) {
            add(source_.planes.add(-axis_vector(axis), box.min));
            add(source_.planes.add(axis_vector(axis), box.max));
        }
    }

    void add_slanted() {
        const std::size_t box_end = output_.bsp.sides.size();
        for (const Face& side : sides_) {
            if (!source_.planes.is_axial(side.plane))
                add(side.plane);
        }
        if (output_.bsp.sides.size() == box_end)
            return;
        for (const Face& side : sides_) {
            const WindingView winding = source_.windings[side.winding];
            for (std::size_t i = 0; i < winding.size(); ++i)
                bevel(winding[i], winding[(i + 1) % winding.size()]);
        }
    }

private:
    /// A bevel feels like the side that it is most like.
    void add(std::uint32_t plane) {
        const Vec3 normal = source_.planes[plane].normal;
        const auto nearest =
            std::max_element(sides_.begin(), sides_.end(), [&](const Face& a, const Face& b) {
                return dot(source_.planes[a.plane].normal, normal) <
                       dot(source_.planes[b.plane].normal, normal);
            });
        output_.bsp.sides.push_back(
            {static_cast<std::int32_t>(plane), output_.shader(source_, nearest->material)});
    }

    /// An edge comes twice, once each way, and so gives the planes on both sides.
    void bevel(const Vec3& from, const Vec3& to) {
        if (distance(from, to) < 0.5)
            return;
        const Vec3 along = normalize(to - from);
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 normal = cross(along, axis_vector(axis));
            if (length(normal) < 0.01)
                continue;
            normal = normalize(normal);
            const double limit = dot(normal, from) + bevel_epsilon;
            if (std::all_of(corners_.begin(), corners_.end(),
                            [&](const Vec3& corner) { return dot(normal, corner) < limit; }) &&
                !has_side_facing(normal))
                add(source_.planes.add(normal, from));
        }
    }

    bool has_side_facing(const Vec3& normal) const {
        const auto sides = std::span(output_.bsp.sides).subspan(first_);
        return std::any_of(sides.begin(), sides.end(), [&](const BspSide& side) {
            return dot(source_.planes[side.plane].normal, normal) > 1 - direction_epsilon;
        });
    }

    Output& output_;
    Source& source_;
    std::span<const Face> sides_;
    std::span<const Vec3> corners_;
    std::size_t first_;
};

} // namespace

void add_brush(Output& output, Source& source, const Brush& brush) {
    Bsp& bsp = output.bsp;
    const auto number = static_cast<std::int32_t>(bsp.brushes.size()),
               first = static_cast<std::int32_t>(bsp.sides.size());
    SideList sides(output, source, brush);
    sides.add_box();
    sides.add_slanted();
    bsp.brushes.push_back(
        {first, static_cast<std::int32_t>(bsp.sides.size()) - first, output.shader(source, brush.material)});

    const Material& material = source.materials[brush.material];
    if (brush.model == 0 && brush.opaque && !brush.hidden && !material.fog)
        output.lighting.opaque_brushes.push_back(number);
    if (brush.model == 0 && material.fog) {
        BspFog& fog = bsp.fogs.emplace_back();
        material.name.copy(fog.shader, sizeof fog.shader - 1);
        fog.brush = number;
        output.fogs.push_back({&brush, bounds_of(source.windings[brush.corners])});
    }
}

} // namespace bw::compiler
