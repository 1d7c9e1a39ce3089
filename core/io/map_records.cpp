#include "io/map_records.hpp"

#include <bw/abi.hpp>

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

} // namespace bw
