// The records of an RMF file. Versions are in tenths. Views point into the bytes that were read.
#pragma once
#include "scene.hpp"

namespace bw::rmf {

inline constexpr int newest_version = 22;
inline constexpr std::size_t name_size = 128;
inline constexpr std::size_t texture_name_size = 260;
/// A string's length is a byte, and counts its NUL.
inline constexpr std::size_t longest_string = 254;

inline constexpr std::string_view cameras_mark{"DOCINFO\0", 8};
inline constexpr std::size_t camera_size = 2 * sizeof(glm::vec3);

inline constexpr std::string_view world_type = "CMapWorld";
inline constexpr std::string_view group_type = "CMapGroup";
inline constexpr std::string_view entity_type = "CMapEntity";
inline constexpr std::string_view solid_type = "CMapSolid";

struct Head {
    std::string_view type;
    std::int32_t visgroup = 0;
    Color color{220, 220, 220};
    std::uint32_t children = 0;
};

struct FaceRecord {
    bw_surface surface{};
    PlanePoints points{};
    std::string_view name_bytes, number_bytes, unknown_bytes, vertex_bytes, point_bytes;
};

/// What follows the children of the world or of an entity.
struct EntityRecord {
    EntityFields fields;
    std::uint16_t editor_flags = 0;
    std::string_view after_classname, after_keys, origin_bytes, after_origin;
};

struct PathHeader {
    std::string_view name_bytes, classname_bytes;
    Direction direction = Direction::one_way;
};

struct NodeRecord {
    PathNode node;
    std::int32_t id = 0;
    std::string_view name_bytes;
};

Visgroup read_visgroup(Cursor& in, int version);
Head read_head(Cursor& in, int version);
std::vector<FaceRecord> read_faces(Cursor& in, int version);
EntityRecord read_entity(Cursor& in, int version, bool is_world);
PathHeader read_path_header(Cursor& in);
NodeRecord read_node(Cursor& in);

template <class Field>
void put(std::string& out, const Field& field) {
    out.append(reinterpret_cast<const char*>(&field), sizeof field);
}

inline void put_count(std::string& out, std::size_t count) {
    put(out, static_cast<std::uint32_t>(count));
}

inline void put_vector(std::string& out, const Vec3& vector) {
    put(out, glm::vec3(vector));
}

/// `old` if it has that size, otherwise zeros.
void put_unknown(std::string& out, std::string_view old, std::size_t size);
/// Keeps the garbage of the `old` field if the text is the same. Cuts off what does not fit.
void put_name(std::string& out, std::string_view text, std::size_t size, std::string_view old = {});
void put_visgroup(std::string& out, const Visgroup& visgroup);
/// Returns where in `out` the visgroup went.
std::size_t put_head(std::string& out, const Head& head);
/// A value that is too long for one string continues in further pairs, which the readers join again.
Status put_keys(std::string& out, const Keys& keys);
Status put_entity(std::string& out, const EntityRecord& entity, bool is_world);
void put_path_header(std::string& out, const Path& path, const PathHeader& old = {});
/// `cameras` holds an eye and a target for each.
std::string camera_bytes(std::int32_t active, std::string_view cameras);

/// The source of an object from another version or format. It carries only the colour.
std::string made_up_source(std::string_view type, Color color);

} // namespace bw::rmf
