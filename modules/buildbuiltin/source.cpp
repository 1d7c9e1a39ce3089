#include "source.hpp"

#include <bw/kit/path.hpp>
#include <bw/kit/polyhedron.hpp>
#include <bw/kit/texture_axes.hpp>
#include <bw/map.hpp>

#include <unordered_map>

namespace bw::compiler {
namespace {

constexpr std::int64_t detail_contents = 0x8000000;
constexpr double missing_image_size = 64;
constexpr std::uint32_t most_patch_points = 1024, widest_patch = 65;

Vec2 image_size(const Material& material) {
    if (const Directive* size = material.find("q3map_texturesize");
        size && size->number(0) > 0 && size->number(1) > 0)
        return {size->number(0), size->number(1)};
    return material.source->width == 0 ? Vec2(missing_image_size)
                                       : Vec2(material.source->width, material.source->height);
}

void project(Face& face, const bw_surface& surface, const Vec3& normal, const Vec2& size) {
    if (surface.projection == BW_PROJECTION_MATRIX) {
        const auto [x, y] = texture_axes::matrix(normal);
        face.s = {x * surface.u[0] + y * surface.u[1], surface.u[2]};
        face.t = {x * surface.v[0] + y * surface.v[1], surface.v[2]};
        return;
    }
    const double turn = glm::radians(surface.rotation);
    const auto [u, v] = surface.projection == BW_PROJECTION_AXES
                            ? std::array{to_vec3(surface.u), to_vec3(surface.v)}
                            : texture_axes::standard(normal, {std::cos(turn), std::sin(turn)});
    const auto row = [&](const Vec3& axis, int which) {
        return Vec4(axis / (surface.scale[which] == 0 ? 1 : surface.scale[which]), surface.shift[which]) /
               size[which];
    };
    face.s = row(u, 0);
    face.t = row(v, 1);
}

/// Of a brush's materials, the highest gives its contents.
int contents_rank(const Material& material) {
    return material.liquid ? 4 : material.fog ? 3 : material.has("playerclip") ? 2 : material.solid ? 0 : 1;
}

/// The first of some keys that mean the same.
double number_of(const Entity& entity, std::initializer_list<std::string_view> keys, double fallback) {
    for (const std::string_view key : keys) {
        if (!entity.text(key).empty())
            return entity.number(key, fallback);
    }
    return fallback;
}

/// Doors and the like cast no shadow unless they ask to, since they move.
SurfaceLighting lighting_of(const Entity& entity, std::int32_t model) {
    const double usual = SurfaceLighting{}.sample_size;
    const double scale = number_of(entity, {"_lightmapscale", "lightmapscale", "_ls"}, 1);
    const double size = number_of(entity, {"_lightmapsamplesize", "_samplesize", "_ss"}, usual);
    return {.model = model,
            .casts_shadows = number_of(entity, {"_castshadows", "_cs"}, model == 0) != 0,
            .receives_shadows = number_of(entity, {"_receiveshadows", "_rs"}, 1) != 0,
            .sample_size = static_cast<float>(
                std::clamp((size > 0 ? size : usual) * (scale > 0 ? scale : 1), 1.0, 4096.0)),
            .smooth_angle = static_cast<float>(
                number_of(entity, {"_shadeangle", "_smoothnormals", "_sn", "_smooth"}, 0))};
}

class Reader {
public:
    Reader(Source& source, BuildJob job, const bw_primitive_batch& batch)
        : source_(source), job_(job), batch_(batch) {}

    /// Reading image sizes takes most of the time, so it is done on all workers first.
    void find_materials(Host host) {
        std::unordered_map<std::string_view, std::size_t> known;
        std::vector<std::string_view> names;
        for (const bw_surface& surface : std::span(batch_.surfaces, batch_.surface_count)) {
            const auto [entry, added] = known.try_emplace(view(surface.texture), names.size());
            if (added)
                names.push_back(entry->first);
            texture_of_surface_.push_back(entry->second);
        }
        host.parallel_for(names.size(),
                          [&](std::size_t index) { job_.assets().face_material(names[index]); });
        for (const std::string_view name : names) {
            const std::uint32_t number = source_.materials.add(job_.assets().face_material(name));
            textures_.push_back({number, image_size(source_.materials[number])});
        }
    }

    struct Member {
        std::uint32_t object, primitive;
    };

    Status add_entity(std::uint32_t index, std::span<const Member> members) {
        Entity& entity = source_.entities[index];
        std::int32_t model = 0;
        origin_ = Vec3(0);
        if (members.empty() && index != 0 && !entity.text("origin").empty() && !entity.is("func_group"))
            source_.occupants.push_back(index);
        if (entity.is("_decal"))
            members = {};
        if (!members.empty() && index != 0 && !entity.is("func_group")) {
            model = static_cast<std::int32_t>(source_.model_origins.size());
            find_origin(entity, members);
            source_.model_origins.push_back(origin_);
            entity.set("model", "*" + std::to_string(model));
        }
        source_.lighting.push_back(lighting_of(entity, model));
        for (const Member& member : members) {
            const bw_primitive& primitive = batch_.primitives[member.primitive];
            Status added = primitive.kind == BW_KIND_BRUSH ? add_brush(primitive, member.object, index)
                                                           : add_patch(primitive, member.object, index);
            if (!added) {
                job_.entry({added.error().message, BW_ERROR, BW_SUBJECT_OBJECT, member.object});
                return added;
            }
        }
        return {};
    }

private:
    struct Texture {
        std::uint32_t material;
        Vec2 size;
    };

    const Texture& texture_of(std::uint32_t surface) const { return textures_[texture_of_surface_[surface]]; }

    std::span<const bw_face> faces_of(const bw_primitive& brush) const {
        return {batch_.faces + brush.first, brush.count};
    }

    bool has_side(const bw_primitive& brush, std::string_view parameter) const {
        const std::span<const bw_face> faces = faces_of(brush);
        return std::any_of(faces.begin(), faces.end(), [&](const bw_face& face) {
            return source_.materials[texture_of(face.surface).material].has(parameter);
        });
    }

    /// About `origin_`.
    const Polyhedron& shape_of(const bw_primitive& brush) {
        points_.clear();
        for (const bw_face& face : faces_of(brush))
            points_.push_back({to_vec3(face.points[0]) - origin_, to_vec3(face.points[1]) - origin_,
                               to_vec3(face.points[2]) - origin_});
        return builder_.build(points_);
    }

    void find_origin(Entity& entity, std::span<const Member> members) {
        for (const Member& member : members) {
            const bw_primitive& brush = batch_.primitives[member.primitive];
            if (brush.kind != BW_KIND_BRUSH || !has_side(brush, "origin"))
                continue;
            if (const Bounds box = bounds_of(shape_of(brush).corners); !box.empty())
                entity.set("origin", number_text(box.center().x) + " " + number_text(box.center().y) + " " +
                                         number_text(box.center().z));
        }
        origin_ = entity.vector("origin");
    }

    Status check_reach(const Bounds& box) const {
        if (Bounds{-map_limit - origin_, map_limit - origin_}.contains(box) &&
            Bounds{Vec3(-2 * map_limit), Vec3(2 * map_limit)}.contains(box))
            return {};
        return Error{"The map reaches past the limit of " + number_text(map_limit) +
                     " units from the origin."};
    }

    Status add_brush(const bw_primitive& primitive, std::uint32_t object, std::uint32_t entity) {
        const Polyhedron& shape = shape_of(primitive);
        if (shape.fault != BrushFault::none) {
            warn_of(job_, object, "The brush is not a closed solid, and is left out.");
            return {};
        }
        BW_CHECK(check_reach(bounds_of(shape.corners)));
        if (has_side(primitive, "lightgrid")) {
            source_.grid_bounds.add(bounds_of(shape.corners));
            return {};
        }
        if (has_side(primitive, "origin")) {
            if (source_.model_of(entity) == 0)
                warn_of(job_, object, "An origin brush belongs in an entity. This one is left out.");
            return {};
        }
        Brush brush{.first_side = static_cast<std::uint32_t>(source_.sides.size()),
                    .corners = source_.windings.add(shape.corners),
                    .object = object,
                    .model = source_.model_of(entity),
                    .detail = has_side(primitive, "detail"),
                    .opaque = true};
        for (std::size_t index = 0; index < primitive.count; ++index) {
            if (shape.loop(index).empty())
                continue;
            winding_.clear();
            for (const std::uint16_t corner : shape.loop(index))
                winding_.push_back(shape.corners[corner]);
            const std::uint32_t surface = faces_of(primitive)[index].surface;
            const Vec3 normal = normalize(outward_cross(points_[index]));
            Face side{source_.windings.add(winding_), source_.planes.add(normal, center_of(winding_)),
                      texture_of(surface).material, entity};
            project(side, batch_.surfaces[surface], normal, texture_of(surface).size);
            side.s.w += dot(Vec3(side.s), origin_);
            side.t.w += dot(Vec3(side.t), origin_);
            source_.sides.push_back(side);

            const Material& material = source_.materials[side.material];
            if (brush.side_count++ == 0 ||
                contents_rank(material) > contents_rank(source_.materials[brush.material]))
                brush.material = side.material;
            brush.opaque &= !material.translucent;
            brush.detail |= (batch_.surfaces[surface].contents & detail_contents) != 0;
        }
        brush.detail = (brush.detail || !brush.opaque) && !has_side(primitive, "structural") &&
                       !has_side(primitive, "areaportal");
        source_.brushes.push_back(brush);
        return {};
    }

    Status add_patch(const bw_primitive& patch, std::uint32_t object, std::uint32_t entity) {
        if (patch.width < 3 || patch.height < 3 || patch.width % 2 == 0 || patch.height % 2 == 0) {
            warn_of(job_, object, "The patch has an impossible size, and is left out.");
            return {};
        }
        if (patch.count > most_patch_points || std::max(patch.width, patch.height) > widest_patch)
            return Error{"A patch passes the engine's limit of 1,024 control points, and 65 along a side."};
        Mesh mesh{.width = static_cast<int>(patch.width),
                  .height = static_cast<int>(patch.height),
                  .material = texture_of(patch.surface).material,
                  .entity = entity};
        Bounds box;
        for (std::uint32_t index = 0; index < patch.count; ++index) {
            const bw_control_point& point =
                batch_.points[patch.first + (index % patch.width * patch.height) + (index / patch.width)];
            box.add(to_vec3(point.position) - origin_);
            mesh.vertices.push_back(
                {.position = to_vec3(point.position) - origin_, .texture = Vec2(point.uv[0], point.uv[1])});
        }
        source_.meshes.push_back(std::move(mesh));
        return check_reach(box);
    }

    Source& source_;
    BuildJob job_;
    const bw_primitive_batch& batch_;
    std::vector<Texture> textures_;
    std::vector<std::size_t> texture_of_surface_;
    Vec3 origin_{0}; // Of the entity being read.
    PolyhedronBuilder builder_;
    std::vector<PlanePoints> points_;
    Winding winding_;
};

Entity entity_from(const bw_node& node, std::uint32_t object) {
    Entity entity{.object = object};
    for (const bw_pair& pair : std::span(node.pairs, node.pair_count)) {
        if (!pair.bookkeeping)
            entity.set(view(pair.key), view(pair.value));
    }
    return entity;
}

} // namespace

std::uint32_t MaterialTable::add(const bw_build_material& source) {
    const auto [entry, added] =
        numbers_.try_emplace(path_key(view(source.name)), static_cast<std::uint32_t>(materials_.size()));
    if (added)
        materials_.push_back(read_material(source, dialect_));
    return entry->second;
}

Result<Source> read_source(Host host, BuildJob job, Dialect dialect) {
    const bw_map_outline& outline = job.map().outline;
    Source source{.materials = {job.assets(), dialect}, .entities = {Entity{}}, .model_origins = {Vec3(0)}};
    std::vector<std::uint32_t> entity_of_object(outline.object_count), records;
    for (std::uint32_t index = 0; index < outline.object_count; ++index) {
        if (outline.objects[index].kind != BW_KIND_ENTITY)
            continue;
        const bw_node& node = outline.nodes[outline.objects[index].record];
        if ((node.flags & BW_NODE_WORLD) != 0) {
            source.entities.front() = entity_from(node, index);
        } else {
            entity_of_object[index] = static_cast<std::uint32_t>(source.entities.size());
            source.entities.push_back(entity_from(node, index));
        }
    }
    std::vector<std::vector<Reader::Member>> members(source.entities.size());
    for (std::uint32_t index = 0; index < outline.object_count; ++index) {
        if (const bw_map_object& object = outline.objects[index]; object.kind <= BW_KIND_PATCH) {
            members[object.entity == BW_NO_OBJECT ? 0 : entity_of_object[object.entity]].push_back(
                {index, static_cast<std::uint32_t>(records.size())});
            records.push_back(object.record);
        }
    }
    if (records.empty())
        return Error{"The map has no brushes."};
    BW_CHECK(fetch(job.map(), records, [&](const bw_primitive_batch& batch) -> Status {
        Reader reader(source, job, batch);
        reader.find_materials(host);
        for (std::uint32_t index = 0; index < members.size(); ++index)
            BW_CHECK(reader.add_entity(index, members[index]));
        return {};
    }));
    return source;
}

} // namespace bw::compiler
