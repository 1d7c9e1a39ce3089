// Running and completing what is typed.
#include "script/handles.hpp"

#include <bw/kit/text.hpp>

#include <set>

namespace bw {
namespace {

using namespace lua;
using Names = std::set<std::string>;

constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
constexpr int max_items_shown = 50;

/// As an expression if it is one. Pushes the function, or else the message.
bool compile(lua_State* lua, std::string_view code) {
    const std::string expression = std::string("return ").append(code);
    if (luaL_loadbufferx(lua, expression.data(), expression.size(), "=console", "t") == LUA_OK)
        return true;
    lua_pop(lua, 1);
    return luaL_loadbufferx(lua, code.data(), code.size(), "=console", "t") == LUA_OK;
}

std::string plain_text(lua_State* lua, int index) {
    std::string text = luaL_tolstring(lua, index, nullptr);
    lua_pop(lua, 1);
    return text;
}

/// A table shows its first items.
std::string shown_text(lua_State* lua, int index) {
    if (!lua_istable(lua, index))
        return plain_text(lua, index);
    std::string items;
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (++count > max_items_shown)
            continue;
        items += count > 1 ? ", " : "";
        if (!lua_isinteger(lua, -2) || lua_tointeger(lua, -2) != count)
            items += plain_text(lua, lua_gettop(lua) - 1) + " = ";
        items += plain_text(lua, lua_gettop(lua));
    }
    if (count > max_items_shown)
        items += ", ... " + std::to_string(count) + " in all";
    return "{" + items + "}";
}

/// The end of `text` that is made of `letters`.
std::string_view tail_of(std::string_view text, std::string_view letters) {
    return text.substr(text.find_last_not_of(letters) + 1);
}

/// "bw.doc." of "print(bw.doc."
std::string_view path_ending(std::string_view text) {
    static const std::string path_letters = std::string(".:").append(name_letters);
    return tail_of(text, path_letters);
}

void add_keys(lua_State* lua, Names& names) {
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) == LUA_TSTRING && !check_text(lua, -2).starts_with("__"))
            names.emplace(check_text(lua, -2));
    }
}

void add_members(lua_State* lua, std::string_view path, Names& names) {
    lua_pushglobaltable(lua);
    for (const std::string_view word : split(path, ".:")) {
        push(lua, word);
        lua_gettable(lua, -2);
        lua_remove(lua, -2);
    }
    if (const std::optional<Handle> handle = to_handle(lua, -1)) {
        for (const Member* member : members_of(handle->type)) {
            if (member->call || !path.ends_with(':'))
                names.insert(member->name);
        }
    } else if (to_vector(lua, -1)) {
        names.insert({"x", "y", "z"});
        lua_getmetatable(lua, -1);
    }
    if (lua_istable(lua, -1))
        add_keys(lua, names);
    if (path.starts_with("bw.")) {
        for (std::string& word : command_words(Interpreter::of(lua).extensions().commands(), path.substr(3)))
            names.insert(std::move(word));
    }
}

/// The command whose next argument's name would follow `text`. Null for none.
const Command* command_awaiting_name(const CommandTable& commands, std::string_view text) {
    text = trim(text);
    if (!text.ends_with('{') && !text.ends_with(','))
        return nullptr;
    for (int depth = 0; !text.empty() && depth >= 0; text.remove_suffix(1))
        depth += text.back() == '}' ? 1 : text.back() == '{' ? -1 : 0;
    const std::string_view path = path_ending(text.substr(0, text.find_last_not_of(" (") + 1));
    return path.starts_with("bw.") ? commands.find(path.substr(3)) : nullptr;
}

} // namespace

ScriptConsole::ScriptConsole(Extensions& extensions, Printer print)
    : interpreter_(std::make_unique<Interpreter>(extensions, std::move(print))) {}

ScriptConsole::~ScriptConsole() = default;

bool ScriptConsole::is_whole(std::string_view code) {
    bool whole = true;
    const Status asked = interpreter_->call(
        [&](lua_State* lua) { whole = compile(lua, code) || !check_text(lua, -1).ends_with("<eof>"); });
    return whole || !asked;
}

Status ScriptConsole::run(std::string_view code) {
    const auto evaluate = [&](lua_State* lua) {
        if (!compile(lua, code))
            lua_error(lua);
        lua_call(lua, 0, LUA_MULTRET);
        luaL_checkstack(lua, LUA_MINSTACK, nullptr);
        for (int index = 1, count = lua_gettop(lua); index <= count; ++index)
            interpreter_->print(shown_text(lua, index));
    };
    return interpreter_->extensions().transact("script", "Lua Console",
                                               [&](Transaction&) { return interpreter_->call(evaluate); });
}

ScriptConsole::Completions ScriptConsole::complete(std::string_view text) {
    const std::string_view typed = tail_of(text, name_letters);
    text.remove_suffix(typed.size());
    Names names;
    if (const Command* command = command_awaiting_name(interpreter_->extensions().commands(), text)) {
        for (const Parameter& parameter : command->parameters)
            names.insert(parameter.name);
    } else if (!interpreter_->call([&](lua_State* lua) { add_members(lua, path_ending(text), names); })) {
        return {};
    }
    std::erase_if(names, [&](const std::string& name) { return !name.starts_with(typed); });
    return {typed.size(), {names.begin(), names.end()}};
}

} // namespace bw
