// From what can be seen of brushes to the polygons that are drawn.
#include "output.hpp"

#include <utility>

namespace bw::compiler {
namespace {

constexpr double smallest_tessellation = 8;

class FaceShaper {
public:
    FaceShaper(Output& output, Source& source)
        : output_(output), source_(source), surface_areas_(output.fogs.size()) {}

    void add(Face face) {
        const Material& material = source_.materials[face.material];
        if (!material.drawn)
            return;
        winding_.assign(source_.windings[face.winding].begin(), source_.windings[face.winding].end());
        map_texture(face, material);
        if (const double offset = std::clamp(material.number("q3map_offset"), -map_limit, map_limit);
            offset != 0) {
            const Vec3 normal = source_.planes[face.plane].normal;
            for (Vec3& point : winding_)
                point += normal * offset;
            face.s.w -= dot(Vec3(face.s), normal) * offset;
            face.t.w -= dot(Vec3(face.t), normal) * offset;
            face.plane = source_.planes.add(normal, winding_.front());
            face.winding = source_.windings.add(winding_);
        }
        if (material.find("q3map_invert"))
            face = turned_over(face);
        if (source_.model_of(face.entity) == 0 && !output_.fogs.empty() && !material.find("q3map_nofog"))
            cut_at_fog(face);
        else
            cut_to_size(face);
    }

    Face turned_over(Face face) {
        winding_.assign(source_.windings[face.winding].rbegin(), source_.windings[face.winding].rend());
        face.winding = source_.windings.add(winding_);
        face.plane ^= 1;
        return face;
    }

private:
    void map_texture(Face& face, const Material& material) const {
        if (const Directive* line = material.find("q3map_tcgen"); line && line->arguments.size() >= 7) {
            const auto row = [&](std::size_t first) {
                Vec4 axis(line->number(first), line->number(first + 1), line->number(first + 2), 0);
                for (int i = 0; i < 3 && iequals(line->arguments.front(), "ivector"); ++i)
                    axis[i] = axis[i] == 0 ? 0 : 1 / axis[i];
                return axis;
            };
            face.s = row(1);
            face.t = row(4);
        } else if (!material.find("q3map_globaltexture")) {
            // Small coordinates keep their precision, and a clamped image needs them.
            const Vec4 center(center_of(winding_), 1);
            face.s.w -= std::floor(dot(face.s, center));
            face.t.w -= std::floor(dot(face.t, center));
        }
    }

    /// If the face lies across the plane, leaves it what is behind and gives what is in front.
    std::optional<Face> split(Face& face, const Plane& plane) {
        if (split_winding(source_.windings[face.winding], plane, tree_epsilon, front_, back_) !=
            PlaneSide::across)
            return std::nullopt;
        Face ahead = face;
        ahead.winding = source_.windings.add(front_);
        face.winding = source_.windings.add(back_);
        return ahead;
    }

    /// A face on the fog's boundary is in it if it looks in, or is the fog's own surface.
    bool touches(const Face& face, const Fog& fog) {
        if (!fog.bounds.expanded(tree_epsilon).intersects(bounds_of(source_.windings[face.winding])))
            return false;
        winding_.assign(source_.windings[face.winding].begin(), source_.windings[face.winding].end());
        const std::span<const Face> sides = source_.sides_of(*fog.brush);
        return std::all_of(sides.begin(), sides.end(), [&](const Face& side) {
            const PlaneSide where =
                split_winding(winding_, source_.planes[side.plane], tree_epsilon, front_, back_);
            if (where == PlaneSide::across)
                winding_.swap(back_);
            return where != PlaneSide::front &&
                   (face.plane != side.plane || source_.materials[face.material].fog);
        });
    }

    void cut_at_fog(const Face& whole) {
        std::vector<Face> clear{whole}, next;
        for (std::size_t index = 0; index < output_.fogs.size(); ++index) {
            next.clear();
            for (Face face : clear) {
                if (!touches(face, output_.fogs[index])) {
                    next.push_back(face);
                    continue;
                }
                for (const Face& side : source_.sides_of(*output_.fogs[index].brush)) {
                    if (const std::optional<Face> outside = split(face, source_.planes[side.plane]))
                        next.push_back(*outside);
                }
                face.fog = static_cast<std::int32_t>(index);
                note_fog_surface(face);
                cut_to_size(face);
            }
            clear.swap(next);
        }
        for (const Face& face : clear)
            cut_to_size(face);
    }

    /// The engine knows one open side of a fog: the largest is taken.
    void note_fog_surface(const Face& face) {
        const double area = area_of(source_.windings[face.winding]);
        if (!source_.materials[face.material].fog || area <= surface_areas_[face.fog])
            return;
        BspFog& fog = output_.bsp.fogs[face.fog];
        const BspBrush& brush = output_.bsp.brushes[fog.brush];
        for (std::int32_t side = 0; side < brush.side_count; ++side) {
            if (std::cmp_equal(output_.bsp.sides[brush.first_side + side].plane, face.plane)) {
                fog.visible_side = side;
                surface_areas_[face.fog] = area;
            }
        }
    }

    void cut_to_size(const Face& whole) {
        const Material& material = source_.materials[whole.material];
        const SurfaceLighting lighting = lighting_for(source_, whole.material, whole.entity);
        const double asked = material.number("tesssize", material.number("q3map_tesssize"));
        const double cell = asked > 0 ? std::max(asked, smallest_tessellation) : 0;
        const double longest =
            lighting.lightmapped ? lighting.sample_size * (most_samples_across - 1) : world_limit;
        for (pending_.assign(1, whole); !pending_.empty();) {
            Face face = pending_.back();
            pending_.pop_back();
            const Bounds box = bounds_of(source_.windings[face.winding]);
            std::optional<Face> other;
            for (int axis = 0; axis < 3 && !other; ++axis) {
                if (cell > 0)
                    other = split(face, {axis_vector(axis), std::round(box.center()[axis] / cell) * cell});
                if (!other && box.size()[axis] > longest)
                    other = split(face,
                                  {axis_vector(axis), std::round(box.center()[axis] / lighting.sample_size) *
                                                          lighting.sample_size});
            }
            if (other)
                pending_.insert(pending_.end(), {face, *other});
            else
                source_.faces.push_back(face);
        }
    }

    Output& output_;
    Source& source_;
    std::vector<double> surface_areas_; // For each fog.
    std::vector<Face> pending_;
    Winding winding_, front_, back_;
};

} // namespace

void shape_faces(Output& output, Source& source) {
    FaceShaper shaper(output, source);
    for (const Face& face : std::exchange(source.faces, {})) {
        shaper.add(face);
        const auto copy_as = [&](std::string_view keyword, bool back) {
            const Directive* line = source.materials[face.material].find(keyword);
            if (!line || line->arguments.empty())
                return;
            Face copy = back ? shaper.turned_over(face) : face;
            copy.material = source.materials.add_named(line->arguments.front());
            shaper.add(copy);
        };
        copy_as("q3map_cloneshader", false);
        copy_as("q3map_backshader", true);
    }
}

} // namespace bw::compiler
