#include "scene.hpp"

#include <unordered_map>

namespace bw::rmf {
namespace {

constexpr std::size_t batch_size = 512;

/// Its strings point into what it is given.
struct Outline {
    std::vector<bw_map_object> objects;
    std::vector<bw_node> nodes;
    std::deque<std::vector<bw_pair>> pairs;

    bw_node& add_node(bw_map_object object, const SceneObject& from) {
        object.record = static_cast<std::uint32_t>(nodes.size());
        objects.push_back(object);
        std::vector<bw_pair>& own = pairs.emplace_back();
        for (const auto& [key, value] : from.keys)
            own.push_back({to_c(key), to_c(value)});
        return nodes.emplace_back(bw_node{.source = to_c(from.source),
                                          .source_tail = to_c(from.source_tail),
                                          .pairs = own.data(),
                                          .pair_count = own.size(),
                                          .name = to_c(from.name),
                                          .flags = from.counted ? std::uint32_t{BW_NODE_COUNTED} : 0});
    }
};

constexpr bw_map_object unplaced(std::uint32_t kind) {
    return {kind, 0, BW_NO_OBJECT, BW_NO_OBJECT, BW_NO_OBJECT};
}

} // namespace

std::vector<std::int32_t> shared_visgroups(std::span<const Member> members) {
    std::vector<std::size_t> outermost(members.size());
    std::vector<std::int32_t> visgroups(members.size());
    std::vector<bool> is_leaf(members.size(), true);
    for (std::size_t i = 0; i < members.size(); ++i) {
        const std::uint32_t parent = members[i].parent;
        outermost[i] = parent == BW_NO_OBJECT ? i : outermost[parent];
        visgroups[i] =
            parent != BW_NO_OBJECT && visgroups[parent] != 0 ? visgroups[parent] : members[i].visgroup;
        if (parent != BW_NO_OBJECT)
            is_leaf[parent] = false;
    }
    std::vector<std::optional<std::int32_t>> shared(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (std::optional<std::int32_t>& so_far = shared[outermost[i]]; is_leaf[i])
            so_far = so_far.value_or(visgroups[i]) == visgroups[i] ? visgroups[i] : 0;
    }
    for (std::size_t i = 0; i < members.size(); ++i)
        visgroups[i] = shared[outermost[i]].value_or(0);
    return visgroups;
}

std::uint32_t Scene::add(SceneObject object, Member member) {
    objects_.push_back(std::move(object));
    members_.push_back(member);
    return static_cast<std::uint32_t>(objects_.size() - 1);
}

void Scene::add_face(const PlanePoints& points, const bw_surface& surface) {
    bw_face& face =
        batch.faces.emplace_back(bw_face{.surface = static_cast<std::uint32_t>(batch.surfaces.size())});
    std::memcpy(face.points, points.data(), sizeof face.points);
    batch.surfaces.push_back(surface);
}

void Scene::add_primitive(const bw_primitive& primitive, Member member) {
    add({.kind = primitive.kind, .primitive = primitive_count_++}, member);
    batch.primitives.push_back(primitive);
    if (batch.primitives.size() == batch_size && sent_)
        sent_ = batch.send(sink_.primitives);
}

void Scene::add_path(const Path& path, std::string_view source,
                     std::span<const std::string_view> node_sources) {
    const std::uint32_t group =
        add({.kind = BW_KIND_GROUP, .name = keep(path.name), .source_tail = source}, {});
    std::vector<Keys> entities = entities_of(path);
    for (std::size_t i = 0; i < entities.size(); ++i)
        add({.keys = std::move(entities[i]), .source_tail = i < node_sources.size() ? node_sources[i] : ""},
            {group});
}

Status Scene::finish(Host host, const Cursor& in) {
    BW_CHECK(Status(in.status()));
    BW_CHECK(Status(sent_));
    BW_CHECK(batch.send(sink_.primitives));
    if (const std::optional<std::size_t> offset = in.first_bad_number())
        host.warn(
            error_at(*offset, "This number is infinite or undefined. It and any like it are taken as 0."));

    Outline outline;
    constexpr std::uint32_t world_index = 0;
    outline.add_node(unplaced(BW_KIND_ENTITY), world).flags |= BW_NODE_WORLD;

    std::unordered_map<std::int32_t, std::uint32_t> layers{{0, BW_NO_OBJECT}};
    for (const Visgroup& visgroup : visgroups) {
        layers.emplace(visgroup.id, outline.objects.size());
        bw_node& layer =
            outline.add_node(unplaced(BW_KIND_LAYER), {.name = visgroup.name, .source = visgroup.source});
        layer.flags = BW_NODE_COLORED | (visgroup.visible ? 0 : BW_NODE_HIDDEN);
        std::copy(visgroup.color.begin(), visgroup.color.end(), layer.color);
    }

    const auto first = static_cast<std::uint32_t>(outline.objects.size());
    const std::vector<std::int32_t> visgroup_ids = shared_visgroups(members_);
    for (std::size_t i = 0; i < objects_.size(); ++i) {
        bw_map_object object = unplaced(objects_[i].kind);
        if (const auto layer = layers.find(visgroup_ids[i]); layer != layers.end())
            object.layer = layer->second;
        if (members_[i].parent != BW_NO_OBJECT) {
            const std::uint32_t parent = first + members_[i].parent;
            const bool in_group = outline.objects[parent].kind == BW_KIND_GROUP;
            object.group = in_group ? parent : outline.objects[parent].group;
            object.entity = in_group ? BW_NO_OBJECT : parent;
        }
        if (object.kind >= BW_KIND_ENTITY) {
            outline.add_node(object, objects_[i]);
            continue;
        }
        object.record = objects_[i].primitive;
        object.entity = object.entity == BW_NO_OBJECT ? world_index : object.entity;
        outline.objects.push_back(object);
    }
    return bw::finish(sink_, {outline.objects.data(), outline.objects.size(), outline.nodes.data(),
                              outline.nodes.size(), to_c(header), to_c(cameras)});
}

} // namespace bw::rmf
