// Values on their way into and out of Lua. Whatever takes a lua_State may raise a Lua error, which unwinds as
// a C++ exception does.
#pragma once
#include <bw/kit/math.hpp>
#include <bw/result.hpp>

#include <lauxlib.h>
#include <lua.h>

#include <initializer_list>
#include <string_view>
#include <vector>

namespace bw::lua {

/// Blames the line that called the running function.
[[noreturn]] void raise(lua_State* lua, std::string_view message);
[[noreturn]] void raise(lua_State* lua, const Error& error);
/// "Expected WANTED, not a table."
[[noreturn]] void raise_expected(lua_State* lua, int index, std::string_view wanted);

template <class T>
T value_or_raise(lua_State* lua, Result<T> result) {
    if (!result)
        raise(lua, result.error());
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

// Each returns 1, the number of values that it pushed.
int push(lua_State* lua, std::string_view text);
int push(lua_State* lua, const Vec3& vector);
inline int push(lua_State* lua, const Vec2& vector) {
    return push(lua, Vec3(vector, 0));
}
template <class Number>
    requires std::is_arithmetic_v<Number>
int push(lua_State* lua, Number number) {
    if constexpr (std::is_same_v<Number, bool>)
        lua_pushboolean(lua, number);
    else if constexpr (std::is_integral_v<Number>)
        lua_pushinteger(lua, static_cast<lua_Integer>(number));
    else
        lua_pushnumber(lua, number);
    return 1;
}

template <class... Values>
int push_all(lua_State* lua, const Values&... values) {
    (push(lua, values), ...);
    return sizeof...(values);
}

template <class List, class Push>
int push_list(lua_State* lua, const List& list, const Push& push_item) {
    lua_createtable(lua, static_cast<int>(list.size()), 0);
    lua_Integer position = 0;
    for (const auto& item : list) {
        push_item(item);
        lua_rawseti(lua, -2, ++position);
    }
    return 1;
}
template <class List>
int push_list(lua_State* lua, const List& list) {
    return push_list(lua, list, [lua](const auto& item) { push(lua, item); });
}

/// Of the table on top of the stack.
template <class T>
void set_field(lua_State* lua, const char* name, const T& value) {
    push(lua, value);
    lua_setfield(lua, -2, name);
}
void set_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions);
/// A new table of functions, as a field of the one on top of the stack.
void set_library(lua_State* lua, const char* name, std::initializer_list<luaL_Reg> functions);

/// Valid while the value is on the stack.
std::string_view check_text(lua_State* lua, int index);
/// Empty for nil.
std::string_view optional_text(lua_State* lua, int index);
/// Finite, and no more than a billion in size.
double check_number(lua_State* lua, int index);
/// Counts from 0, where Lua counts from 1 to `count`.
std::size_t check_position(lua_State* lua, int index, std::size_t count);
/// A `bw.vec`, {1, 2, 3} or {x = 1, y = 2, z = 3}. With 2 `dimensions`, z may be left out.
Vec3 check_vector(lua_State* lua, int index, int dimensions = 3);
std::vector<Vec3> check_vectors(lua_State* lua, int index, int dimensions = 3);
/// Null if it is not a `bw.vec`.
const Vec3* to_vector(lua_State* lua, int index);
/// The position in `names` of the text.
std::size_t check_choice(lua_State* lua, int index, std::initializer_list<std::string_view> names);

/// Calls `visit` with the stack index of each item of a list.
template <class Visit>
void for_each_item(lua_State* lua, int index, const Visit& visit) {
    if (!lua_istable(lua, index))
        raise_expected(lua, index, "a list");
    index = lua_absindex(lua, index);
    const int top = lua_gettop(lua);
    for (lua_Integer position = 1; lua_rawgeti(lua, index, position) != LUA_TNIL; ++position) {
        visit(top + 1);
        lua_settop(lua, top);
    }
    lua_settop(lua, top);
}

/// A table of named arguments, or nil for none.
class Fields {
public:
    /// Refuses a name that is not `known`, since it would be ignored in silence.
    Fields(lua_State* lua, int index, std::initializer_list<std::string_view> known);

    /// Pushes the field and returns its stack index, or 0 if it is nil.
    int find(const char* name) const;
    int require(const char* name) const;
    std::string text(const char* name, std::string_view fallback = {}) const;
    bool flag(const char* name) const;

private:
    lua_State* lua_;
    int index_; // 0 for no table.
};

/// Adds `vec` to the table on top of the stack.
void open_vectors(lua_State* lua);

} // namespace bw::lua
