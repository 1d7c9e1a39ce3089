#include "script/values.hpp"

#include "base/log.hpp"

#include <bw/kit/vector_text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace bw::lua {
namespace {

constexpr double max_number = 1e9;
constexpr char vector_key = 0; // Its address finds the metatable in the registry.
constexpr std::array axis_names{"x", "y", "z"};

double within_limits(lua_State* lua, double number) {
    if (!(std::abs(number) <= max_number))
        raise(lua, fmt::format("The number {} is out of range.", number));
    return number;
}

std::string listed(std::initializer_list<std::string_view> names) {
    std::string list;
    for (const std::string_view name : names)
        list.append(list.empty() ? "" : ", ").append(name);
    return list;
}

/// A number stands for all three coordinates.
Vec3 operand(lua_State* lua, int index) {
    if (const Vec3* vector = to_vector(lua, index))
        return *vector;
    return lua_type(lua, index) == LUA_TNUMBER ? Vec3(lua_tonumber(lua, index)) : check_vector(lua, index);
}

int new_vector(lua_State* lua) {
    if (lua_gettop(lua) == 1)
        return push(lua, operand(lua, 1));
    return push(lua, Vec3(luaL_optnumber(lua, 1, 0), luaL_optnumber(lua, 2, 0), luaL_optnumber(lua, 3, 0)));
}

/// The metatable holds the methods too.
int index_vector(lua_State* lua) {
    const Vec3 vector = operand(lua, 1);
    const bool named = lua_type(lua, 2) == LUA_TSTRING;
    const std::string_view name = named ? check_text(lua, 2) : "";
    if (const lua_Integer axis = name.size() == 1 ? name[0] - 'x' : lua_tointeger(lua, 2) - 1;
        axis >= 0 && axis < 3)
        return push(lua, vector[static_cast<int>(axis)]);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &vector_key);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, -2);
    return 1;
}

} // namespace

void raise(lua_State* lua, std::string_view message) {
    luaL_where(lua, 1);
    push(lua, message);
    lua_concat(lua, 2);
    lua_error(lua);
    std::abort(); // lua_error never returns.
}

void raise(lua_State* lua, const Error& error) {
    raise(lua, describe(error));
}

void raise_expected(lua_State* lua, int index, std::string_view wanted) {
    const char* given = to_vector(lua, index)             ? "vector"
                        : lua_islightuserdata(lua, index) ? "handle"
                                                          : luaL_typename(lua, index);
    raise(lua, lua_isnoneornil(lua, index) ? fmt::format("Expected {}, not nil.", wanted)
                                           : fmt::format("Expected {}, not a {}.", wanted, given));
}

int push(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
    return 1;
}

int push(lua_State* lua, const Vec3& vector) {
    const Vec3 value = vector + 0.0; // Without -0, and copied before a finalizer can run.
    new (lua_newuserdatauv(lua, sizeof(Vec3), 0)) Vec3(value);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &vector_key);
    lua_setmetatable(lua, -2);
    return 1;
}

void set_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions) {
    for (const luaL_Reg& function : functions) {
        lua_pushcfunction(lua, function.func);
        lua_setfield(lua, -2, function.name);
    }
}

void set_library(lua_State* lua, const char* name, std::initializer_list<luaL_Reg> functions) {
    lua_createtable(lua, 0, static_cast<int>(functions.size()));
    set_functions(lua, functions);
    lua_setfield(lua, -2, name);
}

std::string_view check_text(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = lua_tolstring(lua, index, &size);
    if (!text)
        raise_expected(lua, index, "a string");
    return {text, size};
}

std::string_view optional_text(lua_State* lua, int index) {
    return lua_isnoneornil(lua, index) ? std::string_view() : check_text(lua, index);
}

double check_number(lua_State* lua, int index) {
    int is_number = 0;
    const double number = lua_tonumberx(lua, index, &is_number);
    if (!is_number)
        raise_expected(lua, index, "a number");
    return within_limits(lua, number);
}

std::size_t check_position(lua_State* lua, int index, std::size_t count) {
    const double number = check_number(lua, index);
    if (number < 1 || number > static_cast<double>(count) || number != std::floor(number))
        raise(lua, fmt::format("Expected a whole number from 1 to {}, not {}.", count, number));
    return static_cast<std::size_t>(number) - 1;
}

const Vec3* to_vector(lua_State* lua, int index) {
    if (lua_type(lua, index) != LUA_TUSERDATA || !lua_getmetatable(lua, index))
        return nullptr;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &vector_key);
    const bool same = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return same ? static_cast<const Vec3*>(lua_touserdata(lua, index)) : nullptr;
}

Vec3 check_vector(lua_State* lua, int index, int dimensions) {
    if (const Vec3* given = to_vector(lua, index))
        return {within_limits(lua, given->x), within_limits(lua, given->y), within_limits(lua, given->z)};
    if (!lua_istable(lua, index))
        raise_expected(lua, index, "a vector");
    index = lua_absindex(lua, index);
    Vec3 vector{0};
    for (int axis = 0; axis < 3; ++axis) {
        if (lua_rawgeti(lua, index, axis + 1) == LUA_TNIL) {
            lua_pop(lua, 1);
            lua_getfield(lua, index, axis_names[axis]);
        }
        if (!lua_isnil(lua, -1))
            vector[axis] = check_number(lua, -1);
        else if (axis < dimensions)
            raise(lua, fmt::format("The vector has no {}.", axis_names[axis]));
        lua_pop(lua, 1);
    }
    return vector;
}

std::vector<Vec3> check_vectors(lua_State* lua, int index, int dimensions) {
    std::vector<Vec3> vectors;
    for_each_item(lua, index, [&](int item) { vectors.push_back(check_vector(lua, item, dimensions)); });
    return vectors;
}

std::size_t check_choice(lua_State* lua, int index, std::initializer_list<std::string_view> names) {
    const std::string_view name = check_text(lua, index);
    const auto* found = std::find(names.begin(), names.end(), name);
    if (found == names.end())
        raise(lua, fmt::format("'{}' is none of: {}.", name, listed(names)));
    return static_cast<std::size_t>(found - names.begin());
}

Fields::Fields(lua_State* lua, int index, std::initializer_list<std::string_view> known)
    : lua_(lua), index_(lua_isnoneornil(lua, index) ? 0 : lua_absindex(lua, index)) {
    if (index_ == 0)
        return;
    if (!lua_istable(lua, index_))
        raise_expected(lua, index_, "a table");
    for (lua_pushnil(lua); lua_next(lua, index_); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            raise(lua, fmt::format("Each value needs one of these names: {}.", listed(known)));
        check_choice(lua, -2, known);
    }
}

int Fields::find(const char* name) const {
    luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
    return index_ != 0 && lua_getfield(lua_, index_, name) != LUA_TNIL ? lua_gettop(lua_) : 0;
}

int Fields::require(const char* name) const {
    const int index = find(name);
    if (index == 0)
        raise(lua_, fmt::format("'{}' is missing.", name));
    return index;
}

std::string Fields::text(const char* name, std::string_view fallback) const {
    const int index = find(name);
    return std::string(index != 0 ? check_text(lua_, index) : fallback);
}

bool Fields::flag(const char* name) const {
    const int index = find(name);
    return index != 0 && lua_toboolean(lua_, index);
}

void open_vectors(lua_State* state) {
    lua_newtable(state);
    set_field(state, "__name", "vector");
    set_functions(
        state,
        {{"__index", index_vector},
         {"__newindex", [](lua_State* lua) -> int { raise(lua, "A vector cannot change. Make a new one."); }},
         {"__add", [](lua_State* lua) { return push(lua, operand(lua, 1) + operand(lua, 2)); }},
         {"__sub", [](lua_State* lua) { return push(lua, operand(lua, 1) - operand(lua, 2)); }},
         {"__mul", [](lua_State* lua) { return push(lua, operand(lua, 1) * operand(lua, 2)); }},
         {"__div", [](lua_State* lua) { return push(lua, operand(lua, 1) / operand(lua, 2)); }},
         {"__unm", [](lua_State* lua) { return push(lua, -operand(lua, 1)); }},
         {"__eq",
          [](lua_State* lua) {
              return push(lua, to_vector(lua, 1) && to_vector(lua, 2) && operand(lua, 1) == operand(lua, 2));
          }},
         {"__tostring", [](lua_State* lua) { return push(lua, vector_text(operand(lua, 1))); }},
         {"dot", [](lua_State* lua) { return push(lua, dot(operand(lua, 1), operand(lua, 2))); }},
         {"cross", [](lua_State* lua) { return push(lua, cross(operand(lua, 1), operand(lua, 2))); }},
         {"length", [](lua_State* lua) { return push(lua, length(operand(lua, 1))); }},
         {"normalized",
          [](lua_State* lua) {
              const Vec3 vector = operand(lua, 1);
              return push(lua, length(vector) > 0 ? normalize(vector) : vector);
          }},
         {"unpack", [](lua_State* lua) {
              const Vec3 vector = operand(lua, 1);
              return push_all(lua, vector.x, vector.y, vector.z);
          }}});
    lua_rawsetp(state, LUA_REGISTRYINDEX, &vector_key);
    set_functions(state, {{"vec", new_vector}});
}

} // namespace bw::lua
