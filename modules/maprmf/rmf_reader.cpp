// Worldcraft's and Hammer's RMF, versions 0.8 to 2.2.
#include "records.hpp"

#include <utility>

namespace bw::rmf {
namespace {

constexpr int known_versions[] = {8, 9, 14, 16, 18, newest_version};

class RmfReader {
public:
    RmfReader(Host host, Bytes file, const bw_map_sink& sink)
        : host_(host), in_(as_text(file)), scene_(sink) {}

    Status read() {
        const double version = in_.number();
        in_.bytes(3);
        version_ = static_cast<int>(std::round(std::clamp(version, 0.0, 100.0) * 10));
        if (std::count(std::begin(known_versions), std::end(known_versions), version_) == 0)
            in_.fail(0, "This is RMF version " + number_text(version) +
                            ". Versions 0.8, 0.9, 1.4, 1.6, 1.8 and 2.2 can be read.");
        scene_.header = own_bytes(0);

        if (version_ >= 14)
            read_visgroups();
        read_world();
        if (version_ >= 14)
            read_paths();
        else
            read_visgroups();
        read_cameras();
        return scene_.finish(host_, in_);
    }

private:
    /// What was read since `start`, if the writer can use it.
    std::string_view own_bytes(std::size_t start) const {
        return version_ == newest_version ? in_.since(start) : "";
    }

    std::string_view source_of(const Head& head, std::size_t start) {
        return version_ == newest_version ? in_.since(start)
                                          : scene_.keep(made_up_source(head.type, head.color));
    }

    void read_visgroups() {
        for (std::uint32_t left = in_.count(name_size, "the visgroups"); left > 0; --left)
            scene_.visgroups.push_back(read_visgroup(in_, version_));
    }

    void read_world() {
        const std::size_t start = in_.offset();
        const Head head = read_head(in_, version_);
        if (head.type != world_type)
            in_.fail(start, "The file is damaged: its first object is not the world.");
        scene_.world.source = source_of(head, start);
        read_children(head, {});
        read_data(scene_.world, true, false);
    }

    void read_data(SceneObject& entity, bool is_world, bool is_point) {
        const std::size_t start = in_.offset();
        entity.keys = keys_of(read_entity(in_, version_, is_world).fields, is_point);
        entity.source_tail = own_bytes(start);
    }

    /// What the next object belongs to.
    struct Parents {
        std::uint32_t group = BW_NO_OBJECT;
        std::uint32_t entity = BW_NO_OBJECT;
        std::size_t depth = 0;
    };

    void read_children(const Head& head, Parents parents) {
        if (head.children > 0 && parents.depth++ > max_depth)
            in_.fail(in_.offset(),
                     "Objects are nested deeper than the limit of " + std::to_string(max_depth) + ".");
        for (std::uint32_t left = head.children; left > 0 && in_.status(); --left)
            read_object(parents);
    }

    void read_object(Parents parents) {
        const std::size_t start = in_.offset();
        const Head head = read_head(in_, version_);
        if (head.type == solid_type && head.children == 0) {
            read_solid(head, start, parents.entity == BW_NO_OBJECT ? parents.group : parents.entity);
            return;
        }
        if (head.type != group_type && head.type != entity_type) {
            in_.fail(start, "The file is damaged: this is not a brush, an entity or a group.");
            return;
        }
        if (parents.entity != BW_NO_OBJECT && !std::exchange(flattened_, true))
            host_.warn(error_at(start,
                                "An entity holds a group or another entity. The group's brushes become the "
                                "entity's own, and the inner entity stands beside it."));

        SceneObject object{.source = source_of(head, start)};
        if (head.type == entity_type) {
            object.counted = true;
            parents.entity = scene_.add(std::move(object), {parents.group, head.visgroup});
        } else if (parents.entity == BW_NO_OBJECT) {
            object.kind = BW_KIND_GROUP;
            object.name = group_name;
            parents.group = scene_.add(std::move(object), {parents.group, head.visgroup});
        }
        read_children(head, parents);
        if (head.type == entity_type)
            read_data(scene_.at(parents.entity), false, head.children == 0);
    }

    void read_solid(const Head& head, std::size_t start, std::uint32_t parent) {
        const std::vector<FaceRecord> faces = read_faces(in_, version_);
        const bw_primitive brush{.source = to_c(source_of(head, start)),
                                 .kind = BW_KIND_BRUSH,
                                 .first = static_cast<std::uint32_t>(scene_.batch.faces.size()),
                                 .count = static_cast<std::uint32_t>(faces.size())};
        for (const FaceRecord& face : faces)
            scene_.add_face(face.points, face.surface);
        scene_.add_primitive(brush, {parent, head.visgroup});
    }

    void read_paths() {
        for (std::uint32_t left = in_.count(2 * name_size, "the paths"); left > 0 && in_.status(); --left) {
            const std::size_t start = in_.offset();
            const PathHeader header = read_path_header(in_);
            const std::string_view source = in_.since(start);
            Path path{std::string(up_to_nul(header.name_bytes)),
                      std::string(up_to_nul(header.classname_bytes)), header.direction};
            std::vector<std::string_view> node_sources;
            for (std::uint32_t nodes = in_.count(name_size, "a path's nodes"); nodes > 0; --nodes) {
                const std::size_t node_start = in_.offset();
                path.nodes.push_back(read_node(in_).node);
                node_sources.push_back(in_.since(node_start));
            }
            scene_.add_path(path, source, node_sources);
        }
    }

    /// Only checked: they, and anything after them, are saved as they are.
    void read_cameras() {
        scene_.cameras = in_.rest();
        if (in_.at_end() || !cameras_mark.starts_with(in_.rest().substr(0, cameras_mark.size())))
            return;
        in_.expect("the cameras");
        in_.bytes(cameras_mark.size() + sizeof(float) + sizeof(std::int32_t));
        in_.count(camera_size, "the cameras");
    }

    Host host_;
    Cursor in_;
    Scene scene_;
    int version_ = 0;
    bool flattened_ = false;
};

} // namespace

Status read_rmf(Host host, Bytes file, const bw_map_sink& sink) {
    return RmfReader(host, file, sink).read();
}

} // namespace bw::rmf
