// Objects and faces as Lua holds them. A handle is a number in a light userdata: it costs no memory, equals
// every other handle of its object, and is looked up afresh at each use.
#pragma once
#include "script/interpreter.hpp"

#include <span>

namespace bw::lua {

/// Those of Kind, and a face.
enum class HandleType : std::uint8_t { brush, patch, opaque, entity, layer, group, face };

struct Handle {
    static constexpr std::uint32_t epoch_count = 1 << 13;

    ObjectId id;
    std::uint16_t face;
    HandleType type : 3;
    std::uint16_t epoch : 13;
};

/// A handle that is not stale.
struct Target {
    Handle handle;
    /// Valid until the map changes, which a finalizer may do whenever Lua allocates.
    const Object& object;

    const Face& face() const { return object.brush()->faces()[handle.face]; }
};

/// Nil for no_object, or one that has gone.
int push_object(lua_State* lua, ObjectId id);
int push_objects(lua_State* lua, std::span<const ObjectId> ids);
int push_face(lua_State* lua, FaceId face);

std::optional<Handle> to_handle(lua_State* lua, int index);
/// Raises an error if it is stale, or not of `type`.
Target check_target(lua_State* lua, int index, std::optional<HandleType> type = {});
/// Refuses a face.
Target check_object(lua_State* lua, int index);

/// A method has `call`. A property has `get`, and may have `set`, whose value is at stack index 3.
struct Member {
    const char* name;
    int (*get)(lua_State*, const Target&) = nullptr;
    void (*set)(lua_State*, const Target&) = nullptr;
    lua_CFunction call = nullptr;
};

/// Those that every object has are not among them.
std::span<const Member> own_members(HandleType type);
std::vector<const Member*> members_of(HandleType type);

void replace(lua_State* lua, ObjectId id, const Ref<Record>& record);
/// From a list of {point, point, point, texture = name}.
Ref<Brush> check_brush(lua_State* lua, int index, std::string_view texture);
/// Sets a key to a string, a number or a vector, or removes it for nil.
void set_key(lua_State* lua, Node& entity, std::string_view key, int value_index);

void open_handles(lua_State* lua);

} // namespace bw::lua
