#include "records.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace bw::rmf {
namespace {

constexpr std::size_t smallest_face = 76;
constexpr std::string_view continuation = "_continued_";

std::string_view read_string(Cursor& in) {
    return up_to_nul(in.bytes(in.read<std::uint8_t>()));
}

Keys read_keys(Cursor& in) {
    Keys keys;
    std::size_t last_size = 0;
    for (std::uint32_t left = in.count(2, "an entity's keys"); left > 0 && in.status(); --left) {
        const std::string_view key = read_string(in);
        const std::string_view value = read_string(in);
        if (last_size == longest_string && key.starts_with(continuation))
            keys.back().second += value;
        else
            keys.emplace_back(key, value);
        last_size = value.size();
    }
    return keys;
}

/// Before version 2.2 a face has Quake's projection. Its rotated axes give the same texture exactly.
void set_standard_axes(bw_surface& surface, const PlanePoints& points) {
    const int axis = dominant_axis(plane_through(points).value_or(Plane{}).normal);
    const Vec3 u = axis_vector(axis == 0 ? 1 : 0), v = -axis_vector(axis == 2 ? 1 : 2);
    Vec2 turn(std::cos(glm::radians(surface.rotation)), std::sin(glm::radians(surface.rotation)));
    if (std::fmod(surface.rotation, 90) == 0)
        turn = round(turn);
    std::copy_n(glm::value_ptr(u * turn.x - v * turn.y + 0.0), 3, surface.u);
    std::copy_n(glm::value_ptr(u * turn.y + v * turn.x + 0.0), 3, surface.v);
}

FaceRecord read_face(Cursor& in, int version) {
    in.expect("a face");
    FaceRecord face;
    bw_surface& surface = face.surface;
    face.name_bytes = in.bytes(version >= 18 ? texture_name_size : version >= 9 ? 40 : 16);
    surface.texture = to_c(up_to_nul(face.name_bytes));
    surface.projection = BW_PROJECTION_AXES;

    const std::size_t numbers = in.offset();
    if (version >= 22) {
        in.numbers(surface.u);
        surface.shift[0] = in.number();
        in.numbers(surface.v);
        surface.shift[1] = in.number();
        surface.rotation = in.number();
    } else {
        surface.rotation = in.number();
        in.numbers(surface.shift);
    }
    in.numbers(surface.scale);
    face.number_bytes = in.since(numbers);
    face.unknown_bytes = in.bytes(version >= 18 ? 16 : version >= 14 ? 4 : 0);

    const std::size_t vertices = in.offset();
    in.bytes(in.count(sizeof(glm::vec3), "a face's corners") * sizeof(glm::vec3));
    face.vertex_bytes = in.since(vertices);
    const std::size_t points = in.offset();
    face.points = {in.vector(), in.vector(), in.vector()};
    face.point_bytes = in.since(points);
    if (version < 22)
        set_standard_axes(surface, face.points);
    return face;
}

void put_string(std::string& out, std::string_view text) {
    put(out, static_cast<std::uint8_t>(text.size() + 1));
    out.append(text).push_back('\0');
}

Status check_string(std::string_view text, std::string_view key, bool can_continue) {
    const std::string subject = "The key \"" + std::string(up_to_nul(key).substr(0, 64)) + "\"";
    if (text.find('\0') != std::string_view::npos)
        return Error{subject + " holds a NUL byte, which RMF cannot store."};
    if (text.size() > longest_string && !can_continue)
        return Error{subject + " is longer than the " + std::to_string(longest_string) +
                     " bytes that RMF can store."};
    return {};
}

} // namespace

Visgroup read_visgroup(Cursor& in, int version) {
    const std::size_t start = in.offset();
    Visgroup visgroup{up_to_nul(in.bytes(name_size)), in.read<Color>()};
    in.bytes(1);
    if (version >= 14) {
        visgroup.id = in.integer();
        visgroup.visible = in.read<std::uint8_t>() != 0;
    } else {
        visgroup.id = in.read<std::uint8_t>();
    }
    in.bytes(3);
    visgroup.source = version >= 14 ? in.since(start) : "";
    return visgroup;
}

Head read_head(Cursor& in, int version) {
    in.expect("an object");
    Head head{read_string(in)};
    if (version >= 14)
        head.visgroup = in.integer();
    else if (const std::string_view ids = in.bytes(in.count(1, "an object's visgroups")); !ids.empty())
        head.visgroup = static_cast<std::uint8_t>(ids.front());
    head.color = in.read<Color>();
    head.children = in.read<std::uint32_t>();
    return head;
}

std::vector<FaceRecord> read_faces(Cursor& in, int version) {
    std::vector<FaceRecord> faces;
    for (std::uint32_t left = in.count(smallest_face, "a brush's faces"); left > 0 && in.status(); --left)
        faces.push_back(read_face(in, version));
    return faces;
}

EntityRecord read_entity(Cursor& in, int version, bool is_world) {
    in.expect("an entity");
    EntityRecord entity;
    entity.fields.classname = read_string(in);
    entity.after_classname = in.bytes(4);
    entity.fields.spawnflags = in.integer();
    entity.fields.list = read_keys(in);
    in.expect("an entity");
    entity.after_keys = in.bytes(version >= 16 ? 12 : 0);
    if (!is_world) {
        entity.editor_flags = in.read<std::uint16_t>();
        const std::size_t origin = in.offset();
        entity.fields.origin = in.vector();
        entity.origin_bytes = in.since(origin);
        entity.after_origin = in.bytes(4);
    }
    return entity;
}

PathHeader read_path_header(Cursor& in) {
    in.expect("a path");
    return {in.bytes(name_size), in.bytes(name_size), in.read<Direction>()};
}

NodeRecord read_node(Cursor& in) {
    in.expect("a path's node");
    NodeRecord record{{in.vector()}, in.integer(), in.bytes(name_size)};
    record.node.name = up_to_nul(record.name_bytes);
    record.node.keys = read_keys(in);
    return record;
}

void put_unknown(std::string& out, std::string_view old, std::size_t size) {
    if (old.size() == size)
        out += old;
    else
        out.append(size, '\0');
}

void put_name(std::string& out, std::string_view text, std::size_t size, std::string_view old) {
    if (old.size() == size && up_to_nul(old) == text) {
        out += old;
        return;
    }
    text = text.substr(0, size - 1);
    out.append(text).append(size - text.size(), '\0');
}

void put_visgroup(std::string& out, const Visgroup& visgroup) {
    Cursor old(visgroup.source);
    put_name(out, visgroup.name, name_size, old.bytes(name_size));
    put(out, visgroup.color);
    old.read<Color>();
    put_unknown(out, old.bytes(1), 1);
    put(out, visgroup.id);
    old.integer();
    const auto was_visible = old.read<std::uint8_t>();
    put<std::uint8_t>(out, visgroup.visible == (was_visible != 0) ? was_visible : visgroup.visible);
    put_unknown(out, old.bytes(3), 3);
}

std::size_t put_head(std::string& out, const Head& head) {
    put_string(out, head.type);
    const std::size_t visgroup_offset = out.size();
    put(out, head.visgroup);
    put(out, head.color);
    put(out, head.children);
    return visgroup_offset;
}

Status put_keys(std::string& out, const Keys& keys) {
    std::string pairs;
    std::size_t count = 0;
    for (const auto& [key, value] : keys) {
        BW_CHECK(check_string(key, key, false));
        BW_CHECK(check_string(value, key, true));
        for (std::size_t start = 0; start == 0 || start < value.size(); start += longest_string, ++count) {
            put_string(pairs, start == 0 ? key : std::string(continuation) + std::to_string(count));
            put_string(pairs, std::string_view(value).substr(start, longest_string));
        }
    }
    put_count(out, count);
    out += pairs;
    return {};
}

Status put_entity(std::string& out, const EntityRecord& entity, bool is_world) {
    BW_CHECK(check_string(entity.fields.classname, "classname", false));
    put_string(out, entity.fields.classname);
    put_unknown(out, entity.after_classname, 4);
    put(out, entity.fields.spawnflags);
    BW_CHECK(put_keys(out, entity.fields.list));
    put_unknown(out, entity.after_keys, 12);
    if (!is_world) {
        put(out, entity.editor_flags);
        if (entity.origin_bytes.empty())
            put_vector(out, entity.fields.origin);
        out += entity.origin_bytes;
        put_unknown(out, entity.after_origin, 4);
    }
    return {};
}

void put_path_header(std::string& out, const Path& path, const PathHeader& old) {
    put_name(out, path.name, name_size, old.name_bytes);
    put_name(out, path.classname, name_size, old.classname_bytes);
    put(out, path.direction);
}

std::string camera_bytes(std::int32_t active, std::string_view cameras) {
    std::string out(cameras_mark);
    put(out, 0.2F);
    put(out, active);
    put_count(out, cameras.size() / camera_size);
    return out.append(cameras);
}

std::string made_up_source(std::string_view type, Color color) {
    std::string out;
    put_head(out, {.type = type, .color = color});
    if (type == solid_type)
        put_count(out, 0);
    return out;
}

} // namespace bw::rmf
