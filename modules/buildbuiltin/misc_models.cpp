// Models that are baked into the map.
#include "source.hpp"

#include <bw/kit/path.hpp>

#include <glm/ext/matrix_transform.hpp>

namespace bw::compiler {
namespace {

constexpr int solid_flag = 2, lightmapped_flag = 4;
constexpr double clip_thickness = 2;
constexpr float model_smooth_angle = 60;

using Triangle = std::array<Vec3, 3>;

Mat4 placement_of(const Entity& entity, const Vec3& model_origin) {
    const Vec3 angles = radians(entity.vector("angles", {0, entity.number("angle"), 0}));
    const double uniform = entity.number("modelscale", 1);
    Mat4 placement = translate(Mat4(1), entity.vector("origin") - model_origin);
    placement = rotate(placement, angles.y, axis_vector(2));
    placement = rotate(placement, angles.x, axis_vector(1));
    placement = rotate(placement, angles.z, axis_vector(0));
    return scale(placement, entity.vector("modelscale_vec", Vec3(uniform == 0 ? 1 : uniform)));
}

/// Keys that start with `_remap` hold "from;to". A `from` of * matches any, and the longest match wins.
std::string_view remapped(const Entity& entity, std::string_view name) {
    std::string_view best = name;
    std::size_t longest = 0;
    for (const auto& [key, value] : entity.pairs) {
        if (!istarts_with(key, "_remap"))
            continue;
        const std::vector<std::string_view> names = split(value, ";");
        if (names.size() == 2 && names[0].size() > longest &&
            (names[0] == "*" || iends_with(name, without_extension(names[0])))) {
            best = names[1];
            longest = names[0].size();
        }
    }
    return best;
}

class ModelPlacer {
public:
    ModelPlacer(Source& source, std::uint32_t entity)
        : source_(source), index_(entity), entity_(source.entities[entity]),
          flags_(static_cast<int>(std::clamp(entity_.number("spawnflags"), 0.0, 1e9))),
          placement_(placement_of(entity_, source.model_origins[source.model_of(entity)])) {}

    Status add(const bw_model_mesh& part) {
        const std::string_view name =
            remapped(entity_, part.material_count == 0 ? "noshader" : view(part.materials[0]));
        Mesh mesh{.indices = {part.indices, part.indices + (part.triangle_count * 3)},
                  .material = source_.materials.add_named(name),
                  .entity = index_};
        for (const bw_model_vertex& vertex : std::span(part.vertices, part.vertex_count)) {
            const Vec3 position =
                placement_ * Vec4(vertex.position[0], vertex.position[1], vertex.position[2], 1);
            if (!Bounds{Vec3(-map_limit), Vec3(map_limit)}.contains(position))
                return Error{"It reaches outside the world."};
            mesh.vertices.push_back({.position = position, .texture = {vertex.uv[0], vertex.uv[1]}});
        }
        if (determinant(placement_) < 0)
            std::reverse(mesh.indices.begin(), mesh.indices.end());

        const Material& material = source_.materials[mesh.material];
        const bool collides = ((flags_ & solid_flag) != 0 || material.find("q3map_clipmodel")) &&
                              (material.solid || material.has("playerclip"));
        const bool lightmapped = (flags_ & lightmapped_flag) != 0 && material.lightmapped;
        for (std::size_t first = 0; first < mesh.indices.size() && (collides || lightmapped); first += 3) {
            const BspVertex &a = mesh.vertices[mesh.indices[first]],
                            &b = mesh.vertices[mesh.indices[first + 1]],
                            &c = mesh.vertices[mesh.indices[first + 2]];
            const Triangle corners{a.position, b.position, c.position};
            if (area_of(corners) < 0.01)
                continue;
            if (collides)
                add_clip_brush(corners, mesh.material);
            if (lightmapped)
                add_face(corners, {a.texture, b.texture, c.texture}, mesh.material);
        }
        if (float& angle = source_.lighting[index_].smooth_angle; lightmapped && angle == 0)
            angle = model_smooth_angle;
        if (!lightmapped && material.drawn)
            source_.meshes.push_back(std::move(mesh));
        return {};
    }

private:
    Face face_of(WindingView winding, std::uint32_t material) {
        const Vec3 normal = normalize(outward_cross({winding[0], winding[1], winding[2]}));
        return {source_.windings.add(winding), source_.planes.add(normal, center_of(winding)), material,
                index_};
    }

    void add_face(const Triangle& corners, const std::array<Vec2, 3>& texture, std::uint32_t material) {
        Face face = face_of(corners, material);
        const Mat3 solve = inverse(transpose(
            Mat3(corners[1] - corners[0], corners[2] - corners[0], source_.planes[face.plane].normal)));
        const auto row = [&](int which) {
            const Vec3 axis =
                solve * Vec3(texture[1][which] - texture[0][which], texture[2][which] - texture[0][which], 0);
            return Vec4(axis, texture[0][which] - dot(axis, corners[0]));
        };
        face.s = row(0);
        face.t = row(1);
        source_.faces.push_back(face);
    }

    /// A thin slab behind the triangle. It runs along an axis, so that neighbours meet without ridges.
    void add_clip_brush(const Triangle& front, std::uint32_t material) {
        const Vec3 normal = outward_cross(front);
        const int axis = dominant_axis(normal);
        const Vec3 depth = axis_vector(axis) * std::copysign(clip_thickness, -normal[axis]);
        const std::array corners{front[0],         front[1],         front[2],
                                 front[2] + depth, front[1] + depth, front[0] + depth};
        source_.brushes.push_back({.first_side = static_cast<std::uint32_t>(source_.sides.size()),
                                   .side_count = 5,
                                   .corners = source_.windings.add(corners),
                                   .material = material,
                                   .object = entity_.object,
                                   .model = source_.model_of(index_),
                                   .detail = true,
                                   .hidden = true});
        source_.sides.push_back(face_of(front, material));
        source_.sides.push_back(face_of(std::span(corners).last(3), material));
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const Vec3 &from = front[edge], &to = front[(edge + 1) % 3];
            source_.sides.push_back(face_of(std::array{to, from, from + depth, to + depth}, material));
        }
    }

    Source& source_;
    std::uint32_t index_;
    const Entity& entity_;
    int flags_;
    Mat4 placement_;
};

std::uint32_t whole_number(const Entity& entity, std::string_view key) {
    return parse_number<std::uint32_t>(trim(entity.text(key))).value_or(0);
}

} // namespace

void place_models(Source& source, BuildJob job) {
    std::map<std::string, std::int32_t> model_named;
    for (std::uint32_t index = 0; index < source.entities.size(); ++index) {
        if (const std::string_view name = source.entities[index].text("targetname");
            !name.empty() && source.model_of(index) != 0)
            model_named.emplace(lower(name), source.model_of(index));
    }
    for (std::uint32_t index = 0; index < source.entities.size() && !job.cancelled(); ++index) {
        const Entity& entity = source.entities[index];
        if (!entity.is("misc_model"))
            continue;
        if (const auto target = model_named.find(lower(entity.text("target"))); target != model_named.end())
            source.lighting[index].model = target->second;
        ModelPlacer placer(source, index);
        const Status placed =
            job.assets().model(entity.text("model"), whole_number(entity, "_skin"),
                               whole_number(entity, "_frame"), [&](const bw_model& model) -> Status {
                                   for (const bw_model_mesh& part : std::span(model.meshes, model.mesh_count))
                                       BW_CHECK(placer.add(part));
                                   return {};
                               });
        if (!placed)
            warn_of(job, entity.object,
                    "The model '" + std::string(entity.text("model")) + "' is left out. " +
                        placed.error().message);
    }
}

} // namespace bw::compiler
