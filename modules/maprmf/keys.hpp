// Between the fields of the binary formats and the keys that a mapper sees.
#pragma once
#include <bw/kit/math.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace bw::rmf {

using Keys = std::vector<std::pair<std::string, std::string>>;

std::string vector_text(const Vec3& vector);

/// An entity as stored: three of its keys have fields of their own, and may be in the list as well.
struct EntityFields {
    std::string classname;
    std::int32_t spawnflags = 0;
    Vec3 origin{0}; // Means nothing for an entity with brushes.
    Keys list;
};

Keys keys_of(const EntityFields& fields, bool is_point);
/// The inverse. A key that has a field stays in the list only if `old_list` has it, or the field cannot hold
/// it.
EntityFields fields_of(Keys keys, bool is_point, const Keys& old_list);

enum class Direction : std::int32_t { one_way, circular, ping_pong };

struct PathNode {
    Vec3 position{0};
    std::string name; // Empty for one that is named after the path.
    Keys keys;

    bool operator==(const PathNode&) const = default;
};

struct Path {
    std::string name;
    std::string classname;
    Direction direction = Direction::one_way;
    std::vector<PathNode> nodes;
};

/// One entity for each node, each targeting the next. A ping-pong path has more for the way back.
std::vector<Keys> entities_of(const Path& path);
/// The inverse. Nothing if no path with that name and direction gives these entities.
std::optional<Path> path_of(std::vector<Keys> entities, std::string_view name, Direction direction);

} // namespace bw::rmf
