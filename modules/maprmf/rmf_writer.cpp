// RMF 2.2. Each record is built afresh, with the bytes that the editor does not hold taken from its source.
#include "solid_writer.hpp"

#include <map>
#include <set>

namespace bw::rmf {
namespace {

constexpr std::uint16_t point_entity_flag = 2;
constexpr std::size_t flush_size = std::size_t{1} << 20;
constexpr Color default_color{0, 160, 200};

using Indices = std::vector<std::uint32_t>;

Keys visible_keys(const bw_node& node) {
    Keys keys;
    for (const bw_pair& pair : std::span(node.pairs, node.pair_count)) {
        if (!pair.bookkeeping)
            keys.emplace_back(view(pair.key), view(pair.value));
    }
    return keys;
}

Status on_line(Status status, std::uint32_t line) {
    if (!status && line != 0)
        status.error().message += " It was read from line " + std::to_string(line) + ".";
    return status;
}

class RmfWriter {
public:
    RmfWriter(Host host, const bw_map_source& map, const bw_byte_sink& sink)
        : host_(host), map_(map), sink_(sink), objects_(map.outline.objects, map.outline.object_count),
          own_sources_(view(map.source_format) == "rmf" || view(map.source_format) == "jmf"),
          children_(objects_.size()) {}

    Status write() {
        build_tree();
        if (const std::string_view header = source(map_.outline.source); header.empty()) {
            put(out_, 2.2F);
            out_ += "RMF";
        } else {
            out_ += header;
        }
        write_visgroups();
        const std::vector<std::pair<std::uint32_t, Path>> paths = take_paths();
        BW_CHECK(write_world());
        put_count(out_, paths.size());
        for (const auto& [index, path] : paths)
            BW_CHECK(write_path(index, path));
        out_ += own_sources_ ? std::string(view(map_.outline.source_tail)) : camera_bytes(-1, {});

        for (const std::string_view loss : losses_)
            host_.warn({std::string(loss)});
        return bw::write(sink_, out_);
    }

private:
    std::string_view source(bw_str bytes) const { return own_sources_ ? view(bytes) : ""; }
    const bw_node& node(std::uint32_t index) const { return map_.outline.nodes[objects_[index].record]; }

    void build_tree() {
        for (std::uint32_t index = 0; index < objects_.size() && world_ == BW_NO_OBJECT; ++index) {
            if (objects_[index].kind == BW_KIND_ENTITY && (node(index).flags & BW_NODE_WORLD))
                world_ = index;
        }
        for (std::uint32_t index = 0; index < objects_.size(); ++index) {
            const bw_map_object& object = objects_[index];
            if (object.kind == BW_KIND_LAYER)
                layers_.push_back(index);
            else if (object.kind == BW_KIND_OPAQUE)
                losses_.insert(
                    "Text that could not be understood has no place in an RMF file, and is left out.");
            else if (object.entity != BW_NO_OBJECT && object.entity != world_)
                children_[object.entity].push_back(index);
            else if (index != world_)
                (object.group == BW_NO_OBJECT ? top_level_ : children_[object.group]).push_back(index);
        }
    }

    /// Of a layer or a group.
    void note_losses(const bw_node& holder) {
        const Keys keys = visible_keys(holder);
        if (std::any_of(keys.begin(), keys.end(), [](const auto& pair) { return pair.first != "classname"; }))
            losses_.insert("RMF does not store keys on layers and groups.");
        if (holder.flags & (BW_NODE_LOCKED | BW_NODE_OMITTED))
            losses_.insert("RMF does not store that a layer is locked, or left out of builds.");
        if (holder.link.size != 0)
            losses_.insert("RMF does not store links between groups: the copies become independent.");
    }

    void write_visgroups() {
        std::set<std::int32_t> old_ids{0};
        for (const std::uint32_t layer : layers_) {
            Cursor old(source(node(layer).source));
            old_ids.insert(read_visgroup(old, newest_version).id);
        }
        std::int32_t unused_id = 1;
        put_count(out_, layers_.size());
        for (const std::uint32_t index : layers_) {
            const bw_node& layer = node(index);
            note_losses(layer);
            if (layer.name.size >= name_size)
                losses_.insert("A layer's name is cut to the 127 bytes that RMF stores.");
            Cursor in(source(layer.source));
            const Visgroup old = read_visgroup(in, newest_version);
            std::int32_t id = old.id;
            if (id == 0 || used_ids_.contains(id)) {
                while (!old_ids.insert(unused_id).second)
                    ++unused_id;
                id = unused_id;
            }
            visgroup_ids_[index] = id;
            used_ids_.insert(id);
            put_visgroup(out_, {view(layer.name),
                                layer.flags & BW_NODE_COLORED ? std::to_array(layer.color) : default_color,
                                id, (layer.flags & BW_NODE_HIDDEN) == 0, old.source});
        }
    }

    std::optional<Path> as_path(std::uint32_t group) const {
        std::vector<Keys> entities;
        for (const std::uint32_t child : children_[group]) {
            if (objects_[child].kind != BW_KIND_ENTITY || !children_[child].empty())
                return std::nullopt;
            entities.push_back(visible_keys(node(child)));
        }
        Cursor in(source(node(group).source_tail));
        const PathHeader old = read_path_header(in);
        std::optional<Path> path = path_of(std::move(entities), view(node(group).name), old.direction);
        if (!path || objects_[group].layer != BW_NO_OBJECT)
            return std::nullopt;
        if (path->nodes.empty())
            path->classname = up_to_nul(old.classname_bytes);
        const auto fits = [](const auto& named) { return named.name.size() < name_size; };
        const bool all_fit = fits(*path) && path->classname.size() < name_size &&
                             std::all_of(path->nodes.begin(), path->nodes.end(), fits);
        return all_fit ? path : std::nullopt;
    }

    bool was_path(std::uint32_t index) const {
        return objects_[index].kind == BW_KIND_GROUP && !source(node(index).source_tail).empty();
    }

    /// Takes the groups that were paths, and still can be, out of the world.
    std::vector<std::pair<std::uint32_t, Path>> take_paths() {
        std::vector<std::pair<std::uint32_t, Path>> paths;
        Indices others;
        for (const std::uint32_t index : top_level_) {
            if (std::optional<Path> path = was_path(index) ? as_path(index) : std::nullopt)
                paths.emplace_back(index, std::move(*path));
            else
                others.push_back(index);
        }
        top_level_ = std::move(others);
        return paths;
    }

    Status write_path(std::uint32_t group, const Path& path) {
        Cursor header(source(node(group).source_tail));
        put_path_header(out_, path, read_path_header(header));
        put_count(out_, path.nodes.size());
        for (std::size_t i = 0; i < path.nodes.size(); ++i) {
            const bw_node& entity = node(children_[group][i]);
            const std::string_view old_bytes = entity.source.size == 0 ? source(entity.source_tail) : "";
            Cursor in(old_bytes);
            const NodeRecord old = read_node(in);
            PathNode now = path.nodes[i];
            if (old.node.name ==
                visible_keys(entity)[1].second) // It may spell out the name it would get anyway.
                now.name = old.node.name;
            if (!old_bytes.empty() && now == old.node) {
                out_ += old_bytes;
                continue;
            }
            put_vector(out_, now.position);
            put(out_, old_bytes.empty() ? static_cast<std::int32_t>(i + 1) : old.id);
            put_name(out_, now.name, name_size, old.name_bytes);
            BW_CHECK(put_keys(out_, now.keys));
        }
        return {};
    }

    Status write_world() {
        const bw_pair classname{to_c("classname"), to_c("worldspawn")};
        const bw_node world =
            world_ == BW_NO_OBJECT ? bw_node{.pairs = &classname, .pair_count = 1} : node(world_);
        Cursor old(source(world.source));
        write_head(old, world_type, top_level_.size(), BW_NO_OBJECT);
        for (const std::uint32_t index : top_level_) {
            members_.clear();
            visgroup_offsets_.clear();
            BW_CHECK(write_object(index, BW_NO_OBJECT, 0));
            set_layer(objects_[index].layer);
            if (out_.size() >= flush_size) {
                BW_CHECK(bw::write(sink_, out_));
                out_.clear();
            }
        }
        return write_entity_data(world, true, false);
    }

    /// Leaves the visgroups in the object that was just written as they were, if they still give this layer.
    void set_layer(std::uint32_t layer) {
        const std::int32_t wanted = layer == BW_NO_OBJECT ? 0 : visgroup_ids_.at(layer);
        const std::int32_t old = shared_visgroups(members_).front();
        if ((used_ids_.contains(old) ? old : 0) == wanted)
            return;
        for (const std::size_t offset : visgroup_offsets_) {
            const std::int32_t id = offset == visgroup_offsets_.front() ? wanted : 0;
            std::memcpy(&out_[offset], &id, sizeof id);
        }
    }

    /// Returns the object's index in `members_`.
    std::uint32_t write_head(Cursor& old, std::string_view type, std::size_t children, std::uint32_t parent) {
        Head head = old.at_end() ? Head{.color = default_color} : read_head(old, newest_version);
        head.type = type;
        head.children = static_cast<std::uint32_t>(children);
        visgroup_offsets_.push_back(put_head(out_, head));
        members_.push_back({parent, head.visgroup});
        return static_cast<std::uint32_t>(members_.size() - 1);
    }

    Status write_object(std::uint32_t index, std::uint32_t parent, std::size_t depth) {
        const bw_map_object& object = objects_[index];
        if (depth > max_depth)
            return Error{"Groups are nested deeper than RMF's limit of " + std::to_string(max_depth) + "."};
        if (object.kind < BW_KIND_ENTITY)
            return fetch(map_, {&object.record, 1}, [&](const bw_primitive_batch& batch) {
                return on_line(write_solid(batch, batch.primitives[0], parent), batch.primitives[0].line);
            });

        const bool is_entity = object.kind == BW_KIND_ENTITY;
        Cursor old(source(node(index).source));
        const std::uint32_t member =
            write_head(old, is_entity ? entity_type : group_type, children_[index].size(), parent);
        for (const std::uint32_t child : children_[index])
            BW_CHECK(write_object(child, member, depth + 1));
        if (is_entity)
            return write_entity_data(node(index), false, children_[index].empty());

        note_losses(node(index));
        if (was_path(index))
            losses_.insert("A path was edited into something that RMF cannot store as a path. It is saved as "
                           "a group of entities.");
        else if (const std::string_view name = view(node(index).name); !name.empty() && name != group_name)
            losses_.insert("RMF does not store the names of groups.");
        return {};
    }

    Status write_solid(const bw_primitive_batch& batch, const bw_primitive& primitive, std::uint32_t parent) {
        if (primitive.kind != BW_KIND_BRUSH)
            return Error{"RMF cannot store patches."};
        Cursor old(source(primitive.source));
        write_head(old, solid_type, 0, parent);
        return solids_.put_faces(out_, batch, primitive, read_faces(old, newest_version));
    }

    Status write_entity_data(const bw_node& entity, bool is_world, bool is_point) {
        // A path's node has no head, and its bytes are not an entity's.
        const std::string_view old_bytes = entity.source.size != 0 ? source(entity.source_tail) : "";
        Cursor in(old_bytes);
        EntityRecord record = read_entity(in, newest_version, is_world);
        Keys keys = visible_keys(entity);
        if (!old_bytes.empty() && keys == keys_of(record.fields, is_point)) {
            out_ += old_bytes;
            return {};
        }
        record.fields = fields_of(std::move(keys), is_point, record.fields.list);
        record.editor_flags =
            is_point ? record.editor_flags | point_entity_flag : record.editor_flags & ~point_entity_flag;
        if (is_point)
            record.origin_bytes = {};
        return on_line(put_entity(out_, record, is_world), entity.line);
    }

    Host host_;
    const bw_map_source& map_;
    const bw_byte_sink& sink_;
    std::span<const bw_map_object> objects_;
    bool own_sources_;

    std::uint32_t world_ = BW_NO_OBJECT;
    Indices layers_, top_level_;
    std::vector<Indices> children_;
    std::map<std::uint32_t, std::int32_t> visgroup_ids_; // By layer.
    std::set<std::int32_t> used_ids_;

    std::string out_;
    // For the child of the world that is being written, and all inside it.
    std::vector<Member> members_;
    std::vector<std::size_t> visgroup_offsets_;
    SolidWriter solids_;
    std::set<std::string_view> losses_;
};

} // namespace

Status write_rmf(Host host, const bw_map_source& map, const bw_byte_sink& out) {
    return RmfWriter(host, map, out).write();
}

} // namespace bw::rmf
