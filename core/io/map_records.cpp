#include "io/map_records.hpp"

#include <bw/abi.hpp>

#include <boost/unordered/unordered_flat_map.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace bw {

static_assert(static_cast<int>(Kind::opaque) == BW_KIND_OPAQUE &&
              static_cast<int>(Kind::group) == BW_KIND_GROUP);
static_assert(static_cast<int>(Projection::matrix) == BW_PROJECTION_MATRIX && no_object == BW_NO_OBJECT);

Surface from_c(const bw_surface& surface) {
    const bool known = surface.projection == BW_PROJECTION_AXES || surface.projection == BW_PROJECTION_MATRIX;
    return {.texture = Name(view(surface.texture)),
            .extra = Name(view(surface.extra)),
            .projection = known ? static_cast<Projection>(surface.projection) : Projection::standard,
            .u = to_vec3(surface.u),
            .v = to_vec3(surface.v),
            .shift = {surface.shift[0], surface.shift[1]},
            .scale = {surface.scale[0], surface.scale[1]},
            .rotation = surface.rotation,
            .flags = surface.has_flags
                         ? std::optional(FaceFlags{surface.contents, surface.flags, surface.value})
                         : std::nullopt};
}

bw_surface to_c(const Surface& surface) {
    const FaceFlags flags = surface.flags.value_or(FaceFlags{});
    return {.texture = to_c(surface.texture.text()),
            .extra = to_c(surface.extra.text()),
            .u = {surface.u.x, surface.u.y, surface.u.z},
            .v = {surface.v.x, surface.v.y, surface.v.z},
            .shift = {surface.shift.x, surface.shift.y},
            .scale = {surface.scale.x, surface.scale.y},
            .rotation = surface.rotation,
            .contents = flags.contents,
            .flags = flags.flags,
            .value = flags.value,
            .projection = static_cast<std::uint32_t>(surface.projection),
            .has_flags = surface.flags.has_value()};
}

Node from_c(const bw_node& node, Kind kind) {
    Node result(kind);
    result.pairs.reserve(node.pair_count);
    for (const bw_pair& pair : std::span(node.pairs, node.pair_count))
        result.pairs.push_back(
            {std::string(view(pair.key)), std::string(view(pair.value)), pair.bookkeeping});
    result.name = view(node.name);
    if (node.flags & BW_NODE_COLORED)
        result.color = glm::make_vec3(node.color);
    result.hidden = node.flags & BW_NODE_HIDDEN;
    result.locked = node.flags & BW_NODE_LOCKED;
    result.omitted = node.flags & BW_NODE_OMITTED;
    result.counted = node.flags & BW_NODE_COUNTED;
    result.link = view(node.link);
    const Transform transform = Transform::from_matrix(transpose(glm::make_mat4(node.transform)));
    if (std::abs(determinant(transform.linear)) > noise_epsilon) // All zeros stand for no transform.
        result.transform = transform;
    return result;
}

bw_node to_c(const Node& node) {
    bw_node result{.name = to_c(node.name), .link = to_c(node.link)};
    const Mat4 rows = transpose(node.transform.matrix());
    std::copy_n(glm::value_ptr(rows), 16, result.transform);
    result.flags = (node.hidden ? BW_NODE_HIDDEN : 0) | (node.locked ? BW_NODE_LOCKED : 0) |
                   (node.omitted ? BW_NODE_OMITTED : 0) | (node.counted ? BW_NODE_COUNTED : 0) |
                   (node.color ? BW_NODE_COLORED : 0);
    if (node.color)
        std::copy_n(glm::value_ptr(*node.color), 3, result.color);
    return result;
}

PrimitiveBatch to_c(const Document& document, std::span<const ObjectId> ids) {
    PrimitiveBatch batch;
    batch.primitives.reserve(ids.size());
    batch.faces.reserve(ids.size() * 7);
    boost::unordered_flat_map<const Surface*, std::uint32_t> known_surfaces;
    const auto surface_index = [&](const Surface& surface) {
        const auto [entry, added] = known_surfaces.try_emplace(&surface, batch.surfaces.size());
        if (added)
            batch.surfaces.push_back(to_c(surface));
        return entry->second;
    };
    for (const ObjectId id : ids) {
        const Object& object = document.at(id);
        bw_primitive& primitive =
            batch.primitives.emplace_back(bw_primitive{.kind = static_cast<std::uint32_t>(object.kind())});
        if (const Brush* brush = object.brush()) {
            primitive.first = static_cast<std::uint32_t>(batch.faces.size());
            primitive.count = static_cast<std::uint32_t>(brush->faces().size());
            for (const Face& face : brush->faces())
                batch.faces.push_back(face_record(face.points, surface_index(*face.surface)));
        } else if (const Patch* patch = object.patch()) {
            primitive.first = static_cast<std::uint32_t>(batch.points.size());
            primitive.count = static_cast<std::uint32_t>(patch->points.size());
            primitive.width = patch->width;
            primitive.height = patch->height;
            primitive.surface = surface_index(*patch->surface);
            for (const auto& [position, uv] : patch->points)
                batch.points.push_back({{position.x, position.y, position.z}, {uv.x, uv.y}});
        }
    }
    return batch;
}

bool is_consistent(const bw_primitive_batch& batch) {
    const auto fits = [&](const bw_primitive& primitive) {
        const std::size_t end = std::size_t{primitive.first} + primitive.count;
        if (primitive.kind == BW_KIND_PATCH)
            return end <= batch.point_count && primitive.surface < batch.surface_count &&
                   std::size_t{primitive.width} * primitive.height == primitive.count;
        return primitive.kind == BW_KIND_OPAQUE ||
               (primitive.kind == BW_KIND_BRUSH && end <= batch.face_count);
    };
    return std::all_of(batch.primitives, batch.primitives + batch.primitive_count, fits) &&
           std::all_of(batch.faces, batch.faces + batch.face_count,
                       [&](const bw_face& face) { return face.surface < batch.surface_count; });
}

Patch patch_from(const bw_primitive& primitive, std::span<const bw_control_point> points,
                 SurfaceRef surface) {
    Patch patch;
    patch.width = primitive.width;
    patch.height = primitive.height;
    patch.surface = std::move(surface);
    patch.points.reserve(primitive.count);
    for (const bw_control_point& point : points.subspan(primitive.first, primitive.count))
        patch.points.push_back({to_vec3(point.position), {point.uv[0], point.uv[1]}});
    return patch;
}

} // namespace bw
