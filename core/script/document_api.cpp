// bw.doc: finding, making and selecting objects.
#include "geometry/hull.hpp"
#include "script/handles.hpp"

#include <fmt/core.h>

namespace bw::lua {
namespace {

constexpr std::size_t max_hull_points = 4096;

Bounds check_box(lua_State* lua, int first, int second) {
    Bounds box;
    box.add(check_vector(lua, first));
    box.add(check_vector(lua, second));
    return box;
}

template <Kind Wanted>
int find(lua_State* lua) {
    const Fields fields(lua, 1, {"selected", "visible", "touching", "classname"});
    const std::string classname = fields.text("classname");
    ObjectQuery query{.kinds = 1U << static_cast<unsigned>(Wanted),
                      .selected = fields.flag("selected"),
                      .visible = fields.flag("visible"),
                      .classname = classname};
    if (const int points = fields.find("touching")) {
        Bounds& box = query.touching.emplace();
        for (const Vec3& point : check_vectors(lua, points))
            box.add(point);
    }
    const Interpreter& interpreter = Interpreter::of(lua);
    const Scene* scene = query.visible || query.touching ? &interpreter.scene() : nullptr;
    return push_objects(lua, find_objects(interpreter.document(), interpreter.selection(), query, scene));
}

int add(lua_State* lua, const Ref<Record>& record) {
    return push_object(lua,
                       value_or_raise(lua, Interpreter::of(lua).transaction(lua).add({&record, 1})).front());
}

int add_box(lua_State* lua) {
    const std::array<PlanePoints, 6> sides = box_points(check_box(lua, 1, 2));
    const std::string_view texture = optional_text(lua, 3);
    NewSurfaces& surfaces = Interpreter::of(lua).new_surfaces();
    std::array<Face, 6> faces;
    for (std::size_t side = 0; side < faces.size(); ++side)
        faces[side] = {sides[side], surfaces.make(texture, sides[side])};
    return add(lua, Brush::make(faces));
}

int add_hull(lua_State* lua) {
    const std::vector<Vec3> corners = check_vectors(lua, 1);
    if (corners.size() > max_hull_points)
        raise(lua, fmt::format("A hull takes at most {} points.", max_hull_points));
    const std::string_view texture = optional_text(lua, 2);
    std::vector<Face> faces;
    for (const std::vector<Vec3>& polygon : convex_hull(corners)) {
        const PlanePoints points = spanning_points(polygon);
        faces.push_back({points, Interpreter::of(lua).new_surfaces().make(texture, points)});
    }
    if (faces.empty())
        raise(lua, "The points have no volume between them.");
    return add(lua, Brush::make(faces));
}

/// The texture is laid once over the whole patch.
int add_patch(lua_State* lua) {
    std::vector<std::vector<Vec3>> columns;
    for_each_item(lua, 1, [&](int column) { columns.push_back(check_vectors(lua, column)); });
    Patch patch;
    patch.width = static_cast<std::uint32_t>(columns.size());
    patch.height = columns.empty() ? 0 : static_cast<std::uint32_t>(columns.front().size());
    const Vec2 last = max(Vec2(patch.width, patch.height) - 1.0, 1.0);
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (columns[column].size() != patch.height)
            raise(lua, "Every column of a patch needs the same number of points.");
        for (std::size_t row = 0; row < patch.height; ++row)
            patch.points.push_back({columns[column][row], Vec2(column, row) / last});
    }
    patch.surface = Interpreter::of(lua).new_surfaces().make(optional_text(lua, 2), {});
    return add(lua, share(std::move(patch)));
}

/// A table has no order, so the keys are sorted: a script then writes the same file every time.
int add_entity(lua_State* lua) {
    check_text(lua, 1);
    Node entity;
    set_key(lua, entity, "classname", 1);
    if (!lua_isnoneornil(lua, 2)) {
        luaL_checktype(lua, 2, LUA_TTABLE);
        for (lua_pushnil(lua); lua_next(lua, 2); lua_pop(lua, 1)) {
            if (lua_type(lua, -2) != LUA_TSTRING)
                raise_expected(lua, -2, "a key's name");
            set_key(lua, entity, check_text(lua, -2), lua_gettop(lua));
        }
    }
    std::sort(entity.pairs.begin() + 1, entity.pairs.end(),
              [](const Pair& a, const Pair& b) { return a.key < b.key; });
    return add(lua, share(std::move(entity)));
}

int selection(lua_State* lua) {
    const Interpreter& interpreter = Interpreter::of(lua);
    std::vector<ObjectId> ids = interpreter.selection().objects.ids();
    std::erase_if(ids, [&](ObjectId id) { return !interpreter.document().find(id); });
    return push_objects(lua, ids);
}

int selected_faces(lua_State* lua) {
    const Interpreter& interpreter = Interpreter::of(lua);
    std::vector<FaceId> faces = interpreter.selection().faces;
    std::erase_if(faces, [&](const FaceId& face) { return !interpreter.document().find(face.brush); });
    return push_list(lua, faces, [lua](const FaceId& face) { push_face(lua, face); });
}

int select(lua_State* lua) {
    std::vector<ObjectId> objects;
    std::vector<FaceId> faces;
    for_each_item(lua, 1, [&](int item) {
        if (const Handle handle = check_target(lua, item).handle; handle.type == HandleType::face)
            faces.push_back({handle.id, handle.face});
        else
            objects.push_back(handle.id);
    });
    std::sort(faces.begin(), faces.end());
    faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
    value_or_raise(lua, Interpreter::of(lua).transaction(lua).select(objects, faces));
    return 0;
}

int pick(lua_State* lua) {
    const Vec3 origin = check_vector(lua, 1), direction = check_vector(lua, 2);
    if (length(direction) < direction_epsilon)
        raise(lua, "The ray has no direction.");
    const std::optional<Hit> hit = Interpreter::of(lua).scene().pick({origin, normalize(direction)});
    if (!hit)
        return 0;
    push_object(lua, hit->id);
    push(lua, hit->point);
    return 2 + (Interpreter::of(lua).document().brush(hit->id) ? push_face(lua, {hit->id, hit->face}) : 0);
}

int by_id(lua_State* lua) {
    const lua_Integer id = luaL_checkinteger(lua, 1);
    return push_object(lua, std::in_range<ObjectId>(id) ? static_cast<ObjectId>(id) : no_object);
}

int path(lua_State* lua) {
    const std::string& file = Interpreter::of(lua).workspace().location().path;
    if (!file.empty())
        return push(lua, file);
    lua_pushnil(lua);
    return 1;
}

} // namespace

void open_document(lua_State* state) {
    set_library(
        state, "doc",
        {{"brushes", find<Kind::brush>},
         {"patches", find<Kind::patch>},
         {"entities", find<Kind::entity>},
         {"layers", find<Kind::layer>},
         {"groups", find<Kind::group>},
         {"world", [](lua_State* lua) { return push_object(lua, Interpreter::of(lua).document().world()); }},
         {"object", by_id},
         {"pick", pick},
         {"add_box", add_box},
         {"add_hull", add_hull},
         {"add_brush", [](lua_State* lua) { return add(lua, check_brush(lua, 1, optional_text(lua, 2))); }},
         {"add_patch", add_patch},
         {"add_entity", add_entity},
         {"selection", selection},
         {"selected_faces", selected_faces},
         {"select", select},
         {"path", path},
         {"format", [](lua_State* lua) { return push(lua, Interpreter::of(lua).document().format()); }}});
}

} // namespace bw::lua
