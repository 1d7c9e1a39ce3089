// What is particular to brushes, faces, patches, entities, layers and groups.
#include "commands/entity_editing.hpp"
#include "script/handles.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw::lua {
namespace {

/// Kept alive, whatever happens to the map.
Ref<Brush> brush_at(lua_State* lua, int index) {
    return check_target(lua, index, HandleType::brush).object.brush();
}

Name check_texture(lua_State* lua, int index) {
    const std::string_view name = check_text(lua, index);
    if (name.empty())
        raise(lua, "A texture needs a name.");
    return Name(name);
}

PlanePoints check_plane_points(lua_State* lua, int index) {
    const std::vector<Vec3> points = check_vectors(lua, index);
    if (points.size() != 3)
        raise(lua, fmt::format("A face needs 3 points, not {}.", points.size()));
    return {points[0], points[1], points[2]};
}

int next_face(lua_State* lua) {
    const Target self = check_target(lua, 1, HandleType::brush);
    const std::optional<Handle> last = to_handle(lua, 2);
    const std::uint32_t next = last ? last->face + 1U : 0;
    return next < self.object.brush()->faces().size() ? push_face(lua, {self.handle.id, next}) : 0;
}

int faces(lua_State* lua) {
    check_target(lua, 1, HandleType::brush);
    lua_pushcfunction(lua, next_face);
    lua_pushvalue(lua, 1);
    return 2;
}

int face_at(lua_State* lua) {
    const Target self = check_target(lua, 1, HandleType::brush);
    const std::size_t position = check_position(lua, 2, self.object.brush()->faces().size());
    return push_face(lua, {self.handle.id, static_cast<std::uint32_t>(position)});
}

int set_faces(lua_State* lua) {
    const ObjectId id = check_target(lua, 1, HandleType::brush).handle.id;
    replace(lua, id, check_brush(lua, 2, optional_text(lua, 3)));
    return 0;
}

constexpr Member brush_members[] = {
    {"valid", [](lua_State* lua, const Target& self) { return push(lua, self.object.brush()->valid()); }},
    {"face_count",
     [](lua_State* lua, const Target& self) { return push(lua, self.object.brush()->faces().size()); }},
    {.name = "faces", .call = faces},
    {.name = "face", .call = face_at},
    {.name = "set_faces", .call = set_faces},
    {.name = "corners", .call = [](lua_State* lua) { return push_list(lua, brush_at(lua, 1)->corners()); }}};

void change_face(lua_State* lua, const Target& self,
                 const std::function<void(PlanePoints&, Surface&)>& change) {
    const std::span<const Face> old = self.object.brush()->faces();
    std::vector<Face> changed(old.begin(), old.end());
    Face& face = changed[self.handle.face];
    Surface surface = *face.surface;
    change(face.points, surface);
    if (surface != *face.surface)
        face.surface = surface;
    replace(lua, self.handle.id, Brush::make(changed));
}

void read_into(lua_State* lua, double& value) {
    value = check_number(lua, 3);
}
void read_into(lua_State* lua, std::int64_t& value) {
    value = luaL_checkinteger(lua, 3);
}
void read_into(lua_State* lua, Vec2& value) {
    value = Vec2(check_vector(lua, 3, 2));
}
void read_into(lua_State* lua, Vec3& value) {
    value = check_vector(lua, 3);
}

template <auto Field>
constexpr Member surface_member(const char* name) {
    return {name, [](lua_State* lua, const Target& self) { return push(lua, (*self.face().surface).*Field); },
            [](lua_State* lua, const Target& self) {
                change_face(lua, self,
                            [&](PlanePoints&, Surface& surface) { read_into(lua, surface.*Field); });
            }};
}

template <auto Field>
constexpr Member flag_member(const char* name) {
    return {name,
            [](lua_State* lua, const Target& self) {
                return push(lua, self.face().surface->flags.value_or(FaceFlags{}).*Field);
            },
            [](lua_State* lua, const Target& self) {
                change_face(lua, self, [&](PlanePoints&, Surface& surface) {
                    FaceFlags flags = surface.flags.value_or(FaceFlags{});
                    read_into(lua, flags.*Field);
                    surface.flags = flags;
                });
            }};
}

int plane(lua_State* lua) {
    const auto [normal, distance] = check_target(lua, 1, HandleType::face).face().plane();
    return push_all(lua, normal.x, normal.y, normal.z, distance);
}

int polygon(lua_State* lua) {
    const Target self = check_target(lua, 1, HandleType::face);
    return push_list(lua, self.object.brush()->polygon(self.handle.face));
}

constexpr Member face_members[] = {
    {"brush", [](lua_State* lua, const Target& self) { return push_object(lua, self.handle.id); }},
    {"index", [](lua_State* lua, const Target& self) { return push(lua, self.handle.face + 1); }},
    {"texture",
     [](lua_State* lua, const Target& self) { return push(lua, self.face().surface->texture.text()); },
     [](lua_State* lua, const Target& self) {
         change_face(lua, self,
                     [&](PlanePoints&, Surface& surface) { surface.texture = check_texture(lua, 3); });
     }},
    {"points",
     [](lua_State* lua, const Target& self) { return push_list(lua, PlanePoints(self.face().points)); },
     [](lua_State* lua, const Target& self) {
         change_face(lua, self, [&](PlanePoints& points, Surface&) { points = check_plane_points(lua, 3); });
     }},
    {"normal", [](lua_State* lua, const Target& self) { return push(lua, self.face().plane().normal); }},
    {"center",
     [](lua_State* lua, const Target& self) {
         return push(lua, self.object.brush()->face_center(self.handle.face));
     }},
    {"projection",
     [](lua_State* lua, const Target& self) {
         const Projection kind = self.face().surface->projection;
         return push(lua, kind == Projection::standard ? "standard"
                          : kind == Projection::axes   ? "axes"
                                                       : "matrix");
     }},
    surface_member<&Surface::shift>("shift"),
    surface_member<&Surface::scale>("scale"),
    surface_member<&Surface::rotation>("rotation"),
    surface_member<&Surface::u>("u"),
    surface_member<&Surface::v>("v"),
    flag_member<&FaceFlags::contents>("contents"),
    flag_member<&FaceFlags::flags>("flags"),
    flag_member<&FaceFlags::value>("value"),
    {.name = "plane", .call = plane},
    {.name = "polygon", .call = polygon}};

int patch_point(lua_State* lua) {
    const Patch& patch = *check_target(lua, 1, HandleType::patch).object.patch();
    const ControlPoint point =
        patch.at(check_position(lua, 2, patch.width), check_position(lua, 3, patch.height));
    return push_all(lua, point.position, point.uv);
}

int set_patch_point(lua_State* lua) {
    const Target self = check_target(lua, 1, HandleType::patch);
    Patch patch = *self.object.patch();
    ControlPoint& point = patch.at(check_position(lua, 2, patch.width), check_position(lua, 3, patch.height));
    point.position = check_vector(lua, 4);
    if (!lua_isnoneornil(lua, 5))
        point.uv = Vec2(check_vector(lua, 5, 2));
    replace(lua, self.handle.id, share(std::move(patch)));
    return 0;
}

constexpr Member patch_members[] = {
    {"width", [](lua_State* lua, const Target& self) { return push(lua, self.object.patch()->width); }},
    {"height", [](lua_State* lua, const Target& self) { return push(lua, self.object.patch()->height); }},
    {"texture",
     [](lua_State* lua, const Target& self) {
         return push(lua, self.object.patch()->surface->texture.text());
     },
     [](lua_State* lua, const Target& self) {
         Patch patch = *self.object.patch();
         Surface surface = *patch.surface;
         surface.texture = check_texture(lua, 3);
         patch.surface = surface;
         replace(lua, self.handle.id, share(std::move(patch)));
     }},
    {.name = "point", .call = patch_point},
    {.name = "set_point", .call = set_patch_point}};

std::string check_key_value(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING || lua_isinteger(lua, index))
        return std::string(check_text(lua, index));
    if (lua_type(lua, index) == LUA_TNUMBER)
        return number_text(check_number(lua, index));
    if (!lua_istable(lua, index) && !to_vector(lua, index))
        raise_expected(lua, index, "a string, a number or a vector");
    return vector_text(check_vector(lua, index));
}

/// To the value at stack index 3.
void change_key(lua_State* lua, const Target& self, std::string_view key) {
    Node entity = *self.object.node();
    set_key(lua, entity, key, 3);
    replace(lua, self.handle.id, share(std::move(entity)));
}

int get_key(lua_State* lua) {
    const std::string_view key = check_text(lua, 2);
    if (const std::string* value = check_target(lua, 1, HandleType::entity).object.node()->find(key))
        return push(lua, *value);
    lua_pushnil(lua);
    return 1;
}

int keys(lua_State* lua) {
    const Ref<Node> entity = check_target(lua, 1, HandleType::entity).object.node();
    lua_newtable(lua);
    for (const Pair& pair : entity->pairs) {
        if (!pair.bookkeeping)
            set_field(lua, pair.key.c_str(), pair.value);
    }
    return 1;
}

constexpr Member entity_members[] = {
    {"classname",
     [](lua_State* lua, const Target& self) { return push(lua, self.object.node()->classname()); },
     [](lua_State* lua, const Target& self) { change_key(lua, self, "classname"); }},
    {"origin",
     [](lua_State* lua, const Target& self) {
         return push(lua, parse_vector(self.object.node()->value("origin")).value_or(Vec3(0)));
     },
     [](lua_State* lua, const Target& self) { change_key(lua, self, "origin"); }},
    {.name = "get", .call = get_key},
    {.name = "set",
     .call =
         [](lua_State* lua) {
             const std::string_view key = check_text(lua, 2);
             change_key(lua, check_target(lua, 1, HandleType::entity), key);
             return 0;
         }},
    {.name = "keys", .call = keys}};

constexpr Member holder_members[] = {
    {"name", [](lua_State* lua, const Target& self) { return push(lua, self.object.node()->name); }},
    {"hidden", [](lua_State* lua, const Target& self) { return push(lua, self.object.node()->hidden); }},
    {"locked", [](lua_State* lua, const Target& self) { return push(lua, self.object.node()->locked); }}};

} // namespace

std::span<const Member> own_members(HandleType type) {
    const std::span<const Member> lists[] = {brush_members,  patch_members,  {},          entity_members,
                                             holder_members, holder_members, face_members};
    return lists[static_cast<std::size_t>(type)];
}

Ref<Brush> check_brush(lua_State* lua, int index, std::string_view texture) {
    std::vector<Face> list;
    for_each_item(lua, index, [&](int item) {
        const PlanePoints points = check_plane_points(lua, item);
        lua_getfield(lua, item, "texture");
        const std::string_view own = optional_text(lua, -1);
        list.push_back(
            {points, Interpreter::of(lua).new_surfaces().make(own.empty() ? texture : own, points)});
    });
    return Brush::make(list);
}

void set_key(lua_State* lua, Node& entity, std::string_view key, int value_index) {
    if (lua_isnoneornil(lua, value_index))
        return entity.erase(key);
    const std::string value = check_key_value(lua, value_index);
    value_or_raise(lua, check_storable(Interpreter::of(lua).workspace(), key, value));
    entity.set(key, value);
}

} // namespace bw::lua
