#include "script/handles.hpp"

#include "document/transform_objects.hpp"

#include <fmt/core.h>

#include <bit>

namespace bw::lua {
namespace {

constexpr std::array type_names{"brush", "patch", "opaque", "entity", "layer", "group", "face"};
static_assert(static_cast<int>(HandleType::group) == static_cast<int>(Kind::group));
static_assert(sizeof(Handle) == sizeof(void*), "A handle must fit in a light userdata.");

const char* name_of(HandleType type) {
    return type_names.at(static_cast<std::size_t>(type));
}

std::string title_of(const Handle& handle) {
    return handle.type == HandleType::face ? fmt::format("face {} of brush {}", handle.face + 1, handle.id)
                                           : fmt::format("{} {}", name_of(handle.type), handle.id);
}

int push_handle(lua_State* lua, ObjectId id, HandleType type, std::uint32_t face) {
    Handle handle{id, static_cast<std::uint16_t>(face), type, 0};
    handle.epoch = Interpreter::of(lua).epoch_of(id);
    lua_pushlightuserdata(lua, std::bit_cast<void*>(handle));
    return 1;
}

Handle check_handle(lua_State* lua, int index) {
    const std::optional<Handle> handle = to_handle(lua, index);
    if (!handle)
        raise_expected(lua, index, "an object of the map");
    return *handle;
}

/// Null if it is stale.
const Object* find(lua_State* lua, const Handle& handle) {
    const Interpreter& interpreter = Interpreter::of(lua);
    const Object* object = interpreter.document().find(handle.id);
    if (!object || handle.epoch != interpreter.epoch_of(handle.id))
        return nullptr;
    const bool fits = handle.type == HandleType::face
                          ? object->brush() && handle.face < object->brush()->faces().size()
                          : object->kind() == static_cast<Kind>(handle.type);
    return fits ? object : nullptr;
}

Target resolve(lua_State* lua, const Handle& handle) {
    const Object* object = find(lua, handle);
    if (!object)
        raise(lua, fmt::format("The {} is no longer in the map.", title_of(handle)));
    return {handle, *object};
}

/// Leaves the member on the stack: a method, or a light userdata for a property, which is then returned.
const Member* look_up(lua_State* lua, const Handle& handle) {
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(static_cast<int>(handle.type) + 1)) == LUA_TNIL)
        raise(lua,
              fmt::format("The {} has no member '{}'.{}", title_of(handle), luaL_tolstring(lua, 2, nullptr),
                          handle.type == HandleType::entity ? " For its keys, use get and set." : ""));
    return static_cast<const Member*>(lua_touserdata(lua, -1));
}

int get_member(lua_State* lua) {
    const Handle handle = check_handle(lua, 1);
    const Member* property = look_up(lua, handle);
    return property ? property->get(lua, resolve(lua, handle)) : 1;
}

int set_member(lua_State* lua) {
    const Handle handle = check_handle(lua, 1);
    const Member* property = look_up(lua, handle);
    if (!property || !property->set)
        raise(lua, fmt::format("'{}' of the {} cannot be set.", check_text(lua, 2), title_of(handle)));
    property->set(lua, resolve(lua, handle));
    return 0;
}

template <ObjectId Placement::* Holder>
int get_holder(lua_State* lua, const Target& self) {
    return push_object(lua, self.object.placement.*Holder);
}

/// The object leaves the holders within the new one, and keeps those round it.
template <ObjectId Placement::* Holder, HandleType Type>
void set_holder(lua_State* lua, const Target& self) {
    Placement placement = self.object.placement;
    placement.entity = no_object;
    if (Type == HandleType::layer)
        placement.group = no_object;
    placement.*Holder = lua_isnil(lua, 3) ? no_object : check_target(lua, 3, Type).handle.id;
    value_or_raise(lua, Interpreter::of(lua).transaction(lua).place({&self.handle.id, 1}, placement));
}

/// What the object holds. The world entity holds every loose brush and patch.
std::vector<ObjectId> contents(lua_State* lua, ObjectId id, bool direct_only) {
    const Interpreter& interpreter = Interpreter::of(lua);
    if (id == interpreter.document().world())
        return find_objects(interpreter.document(), {}, {.entity = id}, nullptr);
    if (const Object& object = interpreter.document().at(id);
        object.members == 0 && object.kind() != Kind::layer)
        return {};
    const Hierarchy& hierarchy = interpreter.scene().hierarchy();
    if (!direct_only)
        return hierarchy.descendants(id);
    std::vector<ObjectId> ids = hierarchy.children(id).nodes;
    ids.insert(ids.end(), hierarchy.children(id).primitives.begin(), hierarchy.children(id).primitives.end());
    return ids;
}

std::vector<ObjectId> bodies_of(lua_State* lua, ObjectId id) {
    std::vector<ObjectId> ids = contents(lua, id, false);
    ids.push_back(id);
    const Document& document = Interpreter::of(lua).document();
    std::erase_if(ids, [&](ObjectId each) {
        return !document.find(each) || !document.is_body(each, document.at(each));
    });
    return ids;
}

int bounds(lua_State* lua) {
    const Interpreter& interpreter = Interpreter::of(lua);
    const auto classes = interpreter.workspace().game().entity_classes();
    Bounds box;
    for (const ObjectId id : bodies_of(lua, check_object(lua, 1).handle.id))
        box.add(body_bounds(interpreter.document().at(id), *classes));
    return box.empty() ? 0 : push_all(lua, box.min, box.max);
}

/// Bigger things carry keys and frames along, which the commands look after.
int transform_body(lua_State* lua, const Transform& transform) {
    const Interpreter& interpreter = Interpreter::of(lua);
    const Target self = check_object(lua, 1);
    if (!interpreter.document().is_body(self.handle.id, self.object))
        raise(lua, fmt::format("The {} is not a brush, a patch or a point entity. Select it, and use "
                               "bw.selection.move or bw.selection.rotate.",
                               title_of(self.handle)));
    SurfacePool pool;
    const Ref<Record> moved =
        transformed_record(self.object, transform, interpreter.workspace().options.texture_lock, pool);
    if (!moved)
        raise(lua, fmt::format("The {} would become invalid.", title_of(self.handle)));
    replace(lua, self.handle.id, moved);
    return 0;
}

int rotate(lua_State* lua) {
    const Vec3 axis = check_vector(lua, 2);
    if (length(axis) < direction_epsilon)
        raise(lua, "The axis has no direction.");
    return transform_body(lua,
                          Transform::rotation(normalize(axis), check_number(lua, 3), check_vector(lua, 4)));
}

int remove(lua_State* lua) {
    const ObjectId id = check_object(lua, 1).handle.id;
    value_or_raise(lua, Interpreter::of(lua).transaction(lua).remove({&id, 1}));
    return 0;
}

int is_selected(lua_State* lua, const Target& self) {
    const Selection& selection = Interpreter::of(lua).selection();
    if (self.handle.type == HandleType::face)
        return push(lua, std::binary_search(selection.faces.begin(), selection.faces.end(),
                                            FaceId{self.handle.id, self.handle.face}));
    if (!self.object.node())
        return push(lua, selection.objects.contains(self.handle.id));
    const std::vector<ObjectId> bodies = bodies_of(lua, self.handle.id);
    const ObjectSet& selected = Interpreter::of(lua).selection().objects; // Asking the scene may move it.
    return push(
        lua, std::any_of(bodies.begin(), bodies.end(), [&](ObjectId id) { return selected.contains(id); }));
}

constexpr Member handle_members[] = {
    {"kind", [](lua_State* lua, const Target& self) { return push(lua, name_of(self.handle.type)); }},
    {"selected", is_selected},
    {.name = "exists",
     .call = [](lua_State* lua) { return push(lua, find(lua, check_handle(lua, 1)) != nullptr); }}};

constexpr Member object_members[] = {
    {"id", [](lua_State* lua, const Target& self) { return push(lua, self.handle.id); }},
    {"line",
     [](lua_State* lua, const Target& self) {
         return push(lua, Interpreter::of(lua).document().line_of(self.handle.id));
     }},
    {"omitted",
     [](lua_State* lua, const Target& self) {
         const Node* layer = self.object.kind() == Kind::layer
                                 ? self.object.node()
                                 : layer_of(Interpreter::of(lua).document(), self.object);
         return push(lua, layer && layer->omitted);
     }},
    {"entity", get_holder<&Placement::entity>, set_holder<&Placement::entity, HandleType::entity>},
    {"group", get_holder<&Placement::group>, set_holder<&Placement::group, HandleType::group>},
    {"layer", get_holder<&Placement::layer>, set_holder<&Placement::layer, HandleType::layer>},
    {.name = "children",
     .call =
         [](lua_State* lua) {
             return push_objects(lua, contents(lua, check_object(lua, 1).handle.id, true));
         }},
    {.name = "bounds", .call = bounds},
    {.name = "move",
     .call =
         [](lua_State* lua) { return transform_body(lua, Transform::translation(check_vector(lua, 2))); }},
    {.name = "rotate", .call = rotate},
    {.name = "remove", .call = remove}};

} // namespace

int push_object(lua_State* lua, ObjectId id) {
    if (const Object* object = Interpreter::of(lua).document().find(id))
        return push_handle(lua, id, static_cast<HandleType>(object->kind()), 0);
    lua_pushnil(lua);
    return 1;
}

int push_objects(lua_State* lua, std::span<const ObjectId> ids) {
    return push_list(lua, ids, [lua](ObjectId id) { push_object(lua, id); });
}

int push_face(lua_State* lua, FaceId face) {
    if (face.face > UINT16_MAX)
        raise(lua, "The brush has too many faces.");
    return push_handle(lua, face.brush, HandleType::face, face.face);
}

std::optional<Handle> to_handle(lua_State* lua, int index) {
    if (!lua_islightuserdata(lua, index))
        return std::nullopt;
    return std::bit_cast<Handle>(lua_touserdata(lua, index));
}

Target check_target(lua_State* lua, int index, std::optional<HandleType> type) {
    const Handle handle = check_handle(lua, index);
    if (type && handle.type != *type)
        raise(lua,
              fmt::format("Expected a handle of kind '{}', not the {}.", name_of(*type), title_of(handle)));
    return resolve(lua, handle);
}

Target check_object(lua_State* lua, int index) {
    const Target target = check_target(lua, index);
    if (target.handle.type == HandleType::face)
        raise(lua, "Expected a whole object, not a face.");
    return target;
}

std::vector<const Member*> members_of(HandleType type) {
    std::vector<const Member*> members;
    for (const std::span<const Member> list :
         {own_members(type), std::span<const Member>(handle_members),
          type == HandleType::face ? std::span<const Member>() : std::span<const Member>(object_members)}) {
        for (const Member& member : list)
            members.push_back(&member);
    }
    return members;
}

void replace(lua_State* lua, ObjectId id, const Ref<Record>& record) {
    value_or_raise(lua, Interpreter::of(lua).transaction(lua).replace({&id, 1}, {&record, 1}));
}

void open_handles(lua_State* state) {
    lua_pushlightuserdata(state, nullptr);
    lua_newtable(state);
    for (std::size_t type = 0; type < type_names.size(); ++type) {
        lua_newtable(state);
        for (const Member* member : members_of(static_cast<HandleType>(type))) {
            if (member->call)
                lua_pushcfunction(state, member->call);
            else
                lua_pushlightuserdata(state, const_cast<Member*>(member));
            lua_setfield(state, -2, member->name);
        }
    }
    const luaL_Reg accessors[] = {
        {"__index", get_member},
        {"__newindex", set_member},
        {"__tostring", [](lua_State* lua) { return push(lua, title_of(check_handle(lua, 1))); }},
        {}};
    luaL_setfuncs(state, accessors, type_names.size());
    set_field(state, "__metatable", "handle");
    lua_setmetatable(state, -2);
    lua_pop(state, 1);
}

} // namespace bw::lua
