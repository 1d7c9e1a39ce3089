// A Worldcraft or J.A.C.K. map, parsed and ready for the host.
#pragma once
#include "cursor.hpp"
#include "keys.hpp"

#include <bw/map.hpp>

#include <deque>

namespace bw::rmf {

/// How deep groups may nest. Real maps stay under ten.
inline constexpr std::size_t max_depth = 256;
/// Neither format names its groups.
inline constexpr std::string_view group_name = "Group";

using Color = std::array<std::uint8_t, 3>;

struct Visgroup {
    std::string_view name;
    Color color{};
    std::int32_t id = 0;
    bool visible = true;
    std::string_view source;
};

/// An object's place in the tree of groups and entities.
struct Member {
    std::uint32_t parent = BW_NO_OBJECT; // An earlier index. None for a child of the world.
    std::int32_t visgroup = 0;           // 0 for none.
};

/// For each object, the visgroup that stands for its layer. The editor keeps a group or an entity in one
/// layer, so that is the visgroup which all of its outermost ancestor's contents share, if they share one.
std::vector<std::int32_t> shared_visgroups(std::span<const Member> members);

struct SceneObject {
    std::uint32_t kind = BW_KIND_ENTITY;
    std::uint32_t primitive = 0; // Its number, for a brush or a patch.
    Keys keys;
    std::string_view name;
    std::string_view source, source_tail;
    bool counted = false;
};

/// `source` bytes are always RMF 2.2 records, which the writer reads again for what the editor does not hold:
///
///     record       source                 source_tail
///     outline      the header             the cameras
///     layer        the visgroup
///     world        its head               its data
///     entity       its head               all after its children
///     group        its head
///     brush        the solid
///     path                                its name, class and direction
///     path's node                         the node
///
/// Other versions, and JMF, get made-up heads, paths and cameras.
class Scene {
public:
    explicit Scene(const bw_map_sink& sink) : sink_(sink) {}

    std::string_view header, cameras;
    std::vector<Visgroup> visgroups;
    SceneObject world{.counted = true};
    /// Add a primitive's faces or points here, then call add_primitive.
    PrimitiveBatch batch;

    /// Returns its index.
    std::uint32_t add(SceneObject object, Member member);
    SceneObject& at(std::uint32_t index) { return objects_[index]; }
    void add_face(const PlanePoints& points, const bw_surface& surface);
    void add_primitive(const bw_primitive& primitive, Member member);
    /// As a group of entities that are not counted. `node_sources` may be shorter than the path.
    void add_path(const Path& path, std::string_view source, std::span<const std::string_view> node_sources);

    /// Keeps bytes that are not in the file for as long as the scene lives.
    std::string_view keep(std::string bytes) { return kept_.emplace_back(std::move(bytes)); }

    /// Sends what is left to the host, unless `in` has failed.
    Status finish(Host host, const Cursor& in);

private:
    const bw_map_sink& sink_;
    std::vector<SceneObject> objects_;
    std::vector<Member> members_;
    std::deque<std::string> kept_;
    std::uint32_t primitive_count_ = 0;
    Status sent_;
};

Status read_rmf(Host host, Bytes file, const bw_map_sink& sink);
Status read_jmf(Host host, Bytes file, const bw_map_sink& sink);
Status write_rmf(Host host, const bw_map_source& map, const bw_byte_sink& out);

} // namespace bw::rmf
