// J.A.C.K.'s JMF, versions 121 and 122.
#include "records.hpp"

#include <map>

namespace bw::rmf {
namespace {

constexpr std::int32_t selected_flag = 2;
constexpr std::uint32_t patch_grid_size = 32;
constexpr std::size_t patch_point_size = 36, vertex_size = 24, smallest_face = 156, smallest_solid = 28;

/// Three of a face's counter-clockwise corners that lie far apart, so that rounding tilts the plane least.
PlanePoints plane_points_of(const std::vector<Vec3>& corners) {
    if (corners.size() < 3)
        return {};
    const auto best_by = [&](const auto& score) {
        return std::max_element(corners.begin(), corners.end(),
                                [&](const Vec3& a, const Vec3& b) { return score(a) < score(b); });
    };
    const Vec3& first = corners.front();
    const auto farthest = best_by([&](const Vec3& corner) { return distance(corner, first); });
    const auto widest =
        best_by([&](const Vec3& corner) { return length(outward_cross({*farthest, first, corner})); });
    return {first, *std::max(farthest, widest), *std::min(farthest, widest)};
}

class JmfReader {
public:
    JmfReader(Host host, Bytes file, const bw_map_sink& sink)
        : host_(host), in_(as_text(file)), scene_(sink) {}

    Status read() {
        read_header();
        read_groups();
        read_visgroups();
        in_.expect("the cordon");
        in_.bytes(2 * sizeof(glm::vec3));
        read_cameras();
        for (std::uint32_t left = in_.count(24, "the paths"); left > 0 && in_.status(); --left)
            read_path();
        while (!in_.at_end())
            read_entity();
        if (scene_.world.keys.empty())
            in_.fail(in_.offset(), "The file is cut off or damaged: it has no world entity.");
        return scene_.finish(host_, in_);
    }

private:
    std::string_view string() {
        const std::int32_t size = in_.integer();
        return size == -1 ? "" : up_to_nul(in_.bytes(static_cast<std::uint32_t>(size)));
    }

    Color color() {
        const auto rgb = in_.read<Color>();
        in_.bytes(1);
        return rgb;
    }

    Keys keys() {
        Keys list;
        for (std::uint32_t left = in_.count(8, "an entity's keys"); left > 0 && in_.status(); --left) {
            const std::string_view key = string();
            list.emplace_back(key, string());
        }
        return list;
    }

    std::int32_t first_visgroup() {
        return Cursor(in_.bytes(in_.count(4, "an object's visgroups") * sizeof(std::int32_t))).integer();
    }

    void read_header() {
        in_.bytes(4);
        const std::int32_t version = in_.integer();
        if (version != 121 && version != 122)
            in_.fail(4, "This is JMF version " + std::to_string(version) +
                            ". Versions 121 and 122 can be read.");
        for (std::uint32_t left = in_.count(4, "the export paths"); left > 0; --left)
            string();
        in_.expect("the background images");
        for (int image = 0; version == 122 && image < 3; ++image) {
            string();
            in_.bytes(32);
        }
    }

    struct Group {
        std::size_t offset;
        std::int32_t parent;
        Color color;
        std::uint32_t index = BW_NO_OBJECT; // In the scene, once it is there.
        std::size_t depth = 0;
    };

    void read_groups() {
        for (std::uint32_t left = in_.count(20, "the groups"); left > 0; --left) {
            const std::size_t offset = in_.offset();
            const std::int32_t id = in_.integer(), parent = in_.integer();
            in_.bytes(8);
            groups_.emplace(id, Group{offset, parent, color()});
        }
        groups_.erase(0);
    }

    /// Adds the group, after its parents, when it is first needed. None for an id that the file does not
    /// list.
    std::uint32_t group_index(std::int32_t id, std::size_t climbed = 0) {
        const auto found = groups_.find(id);
        if (found == groups_.end() || !in_.status())
            return BW_NO_OBJECT;
        Group& group = found->second;
        if (group.index != BW_NO_OBJECT)
            return group.index;
        const std::uint32_t parent =
            climbed < max_depth ? group_index(group.parent, climbed + 1) : BW_NO_OBJECT;
        group.depth = parent == BW_NO_OBJECT ? 0 : groups_.at(group.parent).depth + 1;
        if (std::max(climbed, group.depth) >= max_depth)
            in_.fail(group.offset, "A group lies inside itself, or deeper than the limit of " +
                                       std::to_string(max_depth) + ".");
        const std::string_view source = scene_.keep(made_up_source(group_type, group.color));
        group.index = scene_.add({.kind = BW_KIND_GROUP, .name = group_name, .source = source}, {parent});
        return group.index;
    }

    void read_visgroups() {
        for (std::uint32_t left = in_.count(13, "the visgroups"); left > 0 && in_.status(); --left) {
            const std::string_view name = string();
            const std::int32_t id = in_.integer();
            scene_.visgroups.push_back({name, color(), id, in_.read<std::uint8_t>() != 0});
        }
    }

    void read_cameras() {
        std::string cameras;
        std::int32_t active = -1;
        for (std::uint32_t i = 0, count = in_.count(camera_size + 8, "the cameras"); i < count; ++i) {
            cameras += in_.bytes(camera_size);
            active = in_.integer() & selected_flag ? static_cast<std::int32_t>(i) : active;
            color();
        }
        scene_.cameras = scene_.keep(camera_bytes(active, cameras));
    }

    PathNode read_path_node() {
        const std::string_view name = string(), fire_target = string();
        const Vec3 position = in_.vector(), angles = in_.vector();
        const std::int32_t flags = in_.integer();
        color();
        PathNode node{position, std::string(name), keys()};
        if (!fire_target.empty())
            node.keys.emplace_back("message", fire_target);
        if (angles != Vec3(0))
            node.keys.emplace_back("angles", vector_text(angles));
        if (flags != 0)
            node.keys.emplace_back("spawnflags", std::to_string(flags));
        return node;
    }

    void read_path() {
        Path path;
        path.classname = string();
        path.name = string();
        path.direction = in_.read<Direction>();
        in_.bytes(8);
        for (std::uint32_t left = in_.count(44, "a path's nodes"); left > 0 && in_.status(); --left)
            path.nodes.push_back(read_path_node());
        std::string source;
        put_path_header(source, path);
        scene_.add_path(path, scene_.keep(std::move(source)), {});
    }

    struct Placement {
        std::int32_t group;
        Color color;
    };

    Placement placement() {
        in_.integer(); // Selected and hidden.
        const std::int32_t group = in_.integer();
        in_.integer(); // The outermost group.
        return {group, color()};
    }

    void read_entity() {
        in_.expect("an entity");
        EntityFields fields{.classname = std::string(string())};
        fields.origin = in_.vector();
        const Placement placed = placement();
        for (int special_key = 0; special_key < 13; ++special_key)
            string();
        fields.spawnflags = in_.integer();
        in_.bytes(76); // How it is displayed.
        fields.list = keys();
        const std::int32_t visgroup = first_visgroup();
        const std::uint32_t solids = in_.count(smallest_solid, "an entity's brushes");

        std::uint32_t entity = BW_NO_OBJECT;
        if (iequals(fields.classname, "worldspawn") && scene_.world.keys.empty())
            scene_.world.keys = keys_of(fields, false);
        else
            entity = scene_.add({.keys = keys_of(fields, solids == 0),
                                 .source = scene_.keep(made_up_source(entity_type, placed.color)),
                                 .counted = true},
                                {group_index(placed.group), visgroup});
        for (std::uint32_t left = solids; left > 0 && in_.status(); --left)
            read_solid(entity);
    }

    bw_surface read_surface() {
        bw_surface surface{.projection = BW_PROJECTION_AXES};
        in_.numbers(surface.u);
        surface.shift[0] = in_.number();
        in_.numbers(surface.v);
        surface.shift[1] = in_.number();
        in_.numbers(surface.scale);
        surface.rotation = in_.number();
        in_.integer(); // Alignment, which is already in the axes.
        surface.value = in_.integer();
        in_.bytes(4);
        surface.flags = in_.integer();
        surface.contents = in_.integer();
        surface.has_flags = surface.value != 0 || surface.flags != 0 || surface.contents != 0;
        surface.texture = to_c(up_to_nul(in_.bytes(64)));
        return surface;
    }

    void read_face(bool keep) {
        in_.integer();
        std::vector<Vec3> corners(in_.count(vertex_size, "a face"));
        const bw_surface surface = read_surface();
        in_.bytes(20); // Its plane.
        for (Vec3& corner : corners) {
            corner = in_.vector();
            in_.bytes(vertex_size - sizeof(glm::vec3));
        }
        if (keep)
            scene_.add_face(plane_points_of(corners), surface);
    }

    void read_solid(std::uint32_t entity) {
        const std::uint32_t patches =
            in_.count(patch_point_size * patch_grid_size * patch_grid_size, "a brush");
        const Placement placed = placement();
        const Member member{entity == BW_NO_OBJECT ? group_index(placed.group) : entity, first_visgroup()};
        const bw_primitive brush{.source = to_c(scene_.keep(made_up_source(solid_type, placed.color))),
                                 .kind = BW_KIND_BRUSH,
                                 .first = static_cast<std::uint32_t>(scene_.batch.faces.size()),
                                 .count = in_.count(smallest_face, "a brush's faces")};
        // A solid with a patch is only its holder.
        for (std::uint32_t left = brush.count; left > 0; --left)
            read_face(patches == 0);
        if (patches == 0)
            scene_.add_primitive(brush, member);
        for (std::uint32_t left = patches; left > 0; --left)
            read_patch(member);
    }

    void read_patch(Member member) {
        in_.expect("a patch");
        const auto width = in_.read<std::uint32_t>(), height = in_.read<std::uint32_t>();
        if (width > patch_grid_size || height > patch_grid_size) {
            in_.fail(in_.offset() - 8,
                     "The file is damaged: a patch is larger than its grid of 32 by 32 points.");
            return;
        }
        PrimitiveBatch& batch = scene_.batch;
        const bw_primitive patch{.kind = BW_KIND_PATCH,
                                 .first = static_cast<std::uint32_t>(batch.points.size()),
                                 .count = width * height,
                                 .width = width,
                                 .height = height,
                                 .surface = static_cast<std::uint32_t>(batch.surfaces.size())};
        const bw_surface stored = read_surface();
        batch.surfaces.push_back({.texture = stored.texture,
                                  .contents = stored.contents,
                                  .flags = stored.flags,
                                  .value = stored.value,
                                  .projection = BW_PROJECTION_STANDARD,
                                  .has_flags = stored.has_flags});
        in_.bytes(4);
        for (std::uint32_t i = 0; i < patch_grid_size * patch_grid_size; ++i) {
            if (i / patch_grid_size >= width || i % patch_grid_size >= height) {
                in_.bytes(patch_point_size);
                continue;
            }
            bw_control_point& point = batch.points.emplace_back();
            in_.numbers(point.position);
            in_.bytes(sizeof(glm::vec3));
            in_.numbers(point.uv);
            in_.integer();
        }
        scene_.add_primitive(patch, member);
    }

    Host host_;
    Cursor in_;
    Scene scene_;
    std::map<std::int32_t, Group> groups_;
};

} // namespace

Status read_jmf(Host host, Bytes file, const bw_map_sink& sink) {
    return JmfReader(host, file, sink).read();
}

} // namespace bw::rmf
