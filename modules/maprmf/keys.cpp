#include "keys.hpp"

#include "cursor.hpp"

namespace bw::rmf {
namespace {

/// The last, as in the games. Null if there is none.
template <class AnyKeys>
auto* find_value(AnyKeys& keys, std::string_view key) {
    const auto found =
        std::find_if(keys.rbegin(), keys.rend(), [&](const auto& pair) { return iequals(pair.first, key); });
    return found == keys.rend() ? nullptr : &found->second;
}

std::string_view value_of(const Keys& keys, std::string_view key) {
    const std::string* value = find_value(keys, key);
    return value ? *value : std::string_view{};
}

/// Rounded as the file will round it.
std::optional<Vec3> parse_position(std::string_view text) {
    const std::vector<std::string_view> words = split(text);
    if (words.size() != 3)
        return std::nullopt;
    Vec3 position;
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<double> number = parse_number(words[axis]);
        if (!number || !fits_a_float(*number))
            return std::nullopt;
        position[axis] = widen(static_cast<float>(*number));
    }
    return position;
}

std::string numbered_name(std::string_view path_name, std::size_t index) {
    return std::string(path_name) + (index == 0 ? "" : (index < 10 ? "0" : "") + std::to_string(index));
}

std::size_t stop_count(std::size_t node_count, Direction direction) {
    return direction == Direction::ping_pong && node_count > 2 ? 2 * node_count - 2 : node_count;
}

bool has_target(std::size_t stop, std::size_t stops, Direction direction) {
    return stop + 1 < stops || (direction != Direction::one_way && stops > 1);
}

} // namespace

std::string vector_text(const Vec3& vector) {
    return number_text(vector.x) + " " + number_text(vector.y) + " " + number_text(vector.z);
}

Keys keys_of(const EntityFields& fields, bool is_point) {
    Keys keys = fields.list;
    if (std::string* listed = find_value(keys, "classname"); listed && !fields.classname.empty())
        *listed = fields.classname;
    else if (!fields.classname.empty())
        keys.insert(keys.begin(), {"classname", fields.classname});

    if (fields.spawnflags != 0) {
        if (std::string* listed = find_value(keys, "spawnflags"); !listed)
            keys.emplace_back("spawnflags", std::to_string(fields.spawnflags));
        else if (parse_number<std::int32_t>(*listed) != fields.spawnflags)
            *listed = std::to_string(fields.spawnflags);
    }

    if (is_point) {
        if (std::string* listed = find_value(keys, "origin"); !listed)
            keys.emplace_back("origin", vector_text(fields.origin));
        else if (parse_position(*listed).value_or(Vec3(0)) != fields.origin)
            *listed = vector_text(fields.origin);
    }
    return keys;
}

EntityFields fields_of(Keys keys, bool is_point, const Keys& old_list) {
    const std::optional<Vec3> origin = is_point ? parse_position(value_of(keys, "origin")) : std::nullopt;
    EntityFields fields{std::string(value_of(keys, "classname")),
                        parse_number<std::int32_t>(value_of(keys, "spawnflags")).value_or(0),
                        origin.value_or(Vec3(0))};
    const auto unlist = [&](std::string_view key, bool field_holds_it) {
        if (field_holds_it && !find_value(old_list, key))
            std::erase_if(keys, [&](const auto& pair) { return iequals(pair.first, key); });
    };
    unlist("classname", !fields.classname.empty());
    unlist("spawnflags", fields.spawnflags != 0);
    unlist("origin", origin.has_value());
    fields.list = std::move(keys);
    return fields;
}

std::vector<Keys> entities_of(const Path& path) {
    const std::size_t nodes = path.nodes.size(), stops = stop_count(nodes, path.direction);
    const auto name_of = [&](std::size_t stop) {
        return stop < nodes && !path.nodes[stop].name.empty() ? path.nodes[stop].name
                                                              : numbered_name(path.name, stop);
    };
    std::vector<Keys> entities;
    for (std::size_t stop = 0; stop < stops; ++stop) {
        const PathNode& node = path.nodes[stop < nodes ? stop : stops - stop];
        Keys& keys = entities.emplace_back(Keys{{"classname", path.classname},
                                                {"targetname", name_of(stop)},
                                                {"origin", vector_text(node.position)}});
        if (has_target(stop, stops, path.direction))
            keys.emplace_back("target", name_of((stop + 1) % stops));
        keys.insert(keys.end(), node.keys.begin(), node.keys.end());
    }
    return entities;
}

std::optional<Path> path_of(std::vector<Keys> entities, std::string_view name, Direction direction) {
    Path path{std::string(name), {}, direction};
    const std::size_t stops = entities.size();
    const std::size_t nodes = direction == Direction::ping_pong && stops > 2 ? stops / 2 + 1 : stops;
    for (std::size_t stop = 0; stop < stops; ++stop) {
        Keys& keys = entities[stop];
        const std::ptrdiff_t generated = has_target(stop, stops, direction) ? 4 : 3;
        const std::optional<Vec3> position =
            std::ssize(keys) >= generated ? parse_position(keys[2].second) : std::nullopt;
        if (!position)
            return std::nullopt;
        keys[2].second = vector_text(*position);
        path.classname = keys[0].second;
        if (stop < nodes)
            path.nodes.push_back({*position,
                                  keys[1].second == numbered_name(name, stop) ? "" : keys[1].second,
                                  Keys(keys.begin() + generated, keys.end())});
    }
    return entities_of(path) == entities ? std::optional(std::move(path)) : std::nullopt;
}

} // namespace bw::rmf
