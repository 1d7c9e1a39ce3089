// Commands as `bw.<id>{...}`. They are looked up at each use, since plugins come and go.
#include "script/handles.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

#include <set>

namespace bw::lua {
namespace {

std::vector<ObjectId> check_ids(lua_State* lua, int index) {
    std::vector<ObjectId> ids;
    const auto add = [&](int item) {
        ids.push_back(lua_isinteger(lua, item) && std::in_range<ObjectId>(lua_tointeger(lua, item))
                          ? static_cast<ObjectId>(lua_tointeger(lua, item))
                          : check_object(lua, item).handle.id);
    };
    if (lua_istable(lua, index))
        for_each_item(lua, index, add);
    else
        add(index);
    return ids;
}

Arguments check_arguments(lua_State* lua, int index, const Command& command) {
    Arguments arguments;
    if (lua_isnoneornil(lua, index))
        return arguments;
    if (!lua_istable(lua, index))
        raise_expected(lua, index, "a table of named arguments");
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING)
            raise(lua, fmt::format("The arguments of {} need names.", command.info.id));
        const std::string_view name = check_text(lua, -2);
        const auto parameter = std::find_if(command.parameters.begin(), command.parameters.end(),
                                            [&](const Parameter& each) { return each.name == name; });
        // The table refuses an unknown name, and lists the known ones.
        arguments.emplace(name, parameter == command.parameters.end()
                                    ? Value()
                                    : check_value(lua, lua_gettop(lua), *parameter));
    }
    return arguments;
}

/// bw.run(id, arguments) or bw.run(line).
int run_command(lua_State* lua) {
    Interpreter& interpreter = Interpreter::of(lua);
    const CommandTable& commands = interpreter.extensions().commands();
    const std::string_view id = check_text(lua, 1);
    const Command* command = commands.find(id);
    const Invocation invocation =
        value_or_raise(lua, command                   ? commands.bind(id, check_arguments(lua, 2, *command))
                            : lua_isnoneornil(lua, 2) ? commands.parse(id)
                                                      : commands.bind(id, {}));
    const Status status = interpreter.transaction(lua).run(invocation);
    interpreter.catch_up();
    interpreter.poll(lua);
    value_or_raise(lua, status);
    return 0;
}

int run_own_command(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    return run_command(lua);
}

void stand_for_commands(lua_State* lua, std::string_view prefix);

/// A table for the start of some ids is kept. One for a command is not, since the command may go.
int find_command(lua_State* lua) {
    if (lua_type(lua, 2) != LUA_TSTRING)
        return 0;
    const CommandTable& commands = Interpreter::of(lua).extensions().commands();
    const std::string id = std::string(check_text(lua, lua_upvalueindex(1))).append(check_text(lua, 2));
    if (commands.find(id)) {
        push(lua, id);
        lua_pushcclosure(lua, run_own_command, 1);
        return 1;
    }
    if (!lua_istable(lua, 1) || command_words(commands, id + '.').empty())
        return 0;
    lua_newtable(lua);
    stand_for_commands(lua, id + '.');
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
    return 1;
}

/// Makes the table on top of the stack answer for the ids that start with `prefix`.
void stand_for_commands(lua_State* lua, std::string_view prefix) {
    lua_newtable(lua);
    push(lua, prefix);
    lua_pushcclosure(lua, find_command, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

bool is_name(std::string_view word) {
    constexpr std::string_view keywords =
        " and break do else elseif end false for function goto if in local nil "
        "not or repeat return then true until while ";
    const auto letter = [](char c) { return c == '_' || (lower(c) >= 'a' && lower(c) <= 'z'); };
    return !word.empty() && letter(word.front()) && std::all_of(word.begin(), word.end(), [&](char c) {
        return letter(c) || (c >= '0' && c <= '9');
    }) && keywords.find(fmt::format(" {} ", word)) == std::string_view::npos;
}

std::string annotated_type(const Parameter& parameter) {
    constexpr std::array plain{"boolean",  "integer",    "number", "bw.Point",
                               "bw.Point", "bw.Point[]", "bw.Ids"};
    if (parameter.type < ParameterType::text)
        return plain.at(static_cast<std::size_t>(parameter.type));
    std::string choices;
    for (const std::string& choice : parameter.choices)
        choices += fmt::format("{}\"{}\"", choices.empty() ? "" : "|", choice);
    return !choices.empty() ? choices : parameter.name == "layer" ? "string|bw.Layer" : "string";
}

std::string one_line(std::string text) {
    std::replace_if(text.begin(), text.end(), is_space, ' ');
    return text;
}

/// Declares the parameters' class, if there are any. Returns the comment above the function.
std::string annotate(const Command& command, std::string& page) {
    const std::string comment = fmt::format(
        "---{}\n", one_line(command.info.help.empty() ? command.step_title() : command.info.help));
    if (command.parameters.empty())
        return comment;
    bool required = false;
    page += fmt::format("---@class (exact) bw.args.{}\n", command.info.id);
    for (const Parameter& parameter : command.parameters) {
        required |= parameter.required;
        const std::string fallback = parameter.fallback ? value_text(*parameter.fallback) : "";
        page += one_line(fmt::format("---@field {}{} {} # {}{}", parameter.name,
                                     parameter.required ? "" : "?", annotated_type(parameter), parameter.help,
                                     fallback.empty() ? "" : " (default: " + fallback + ")"));
        page += '\n';
    }
    page += '\n';
    return fmt::format("{}---@param args{} bw.args.{}\n", comment, required ? "" : "?", command.info.id);
}

} // namespace

Value check_value(lua_State* lua, int index, const Parameter& parameter) {
    const ParameterType type = parameter.type;
    const int given = lua_type(lua, index);
    if (given == LUA_TSTRING && type < ParameterType::text) // As a command line spells it.
        return value_or_raise(lua, parse_value(parameter, check_text(lua, index)));
    if (given == LUA_TBOOLEAN && type == ParameterType::flag)
        return static_cast<bool>(lua_toboolean(lua, index));
    if (given == LUA_TNUMBER && type == ParameterType::number)
        return check_number(lua, index);
    if (given == LUA_TNUMBER && type != ParameterType::ids)
        return value_or_raise(lua, parse_value(parameter, number_text(check_number(lua, index))));
    if (type == ParameterType::ids)
        return check_ids(lua, index);
    if (given == LUA_TTABLE || to_vector(lua, index)) {
        if (type == ParameterType::pair)
            return Vec2(check_vector(lua, index, 2));
        if (type == ParameterType::vector)
            return check_vector(lua, index);
        if (type == ParameterType::points)
            return check_vectors(lua, index);
        if (type == ParameterType::text)
            return vector_text(check_vector(lua, index));
    }
    if (given == LUA_TLIGHTUSERDATA && type == ParameterType::text)
        return fmt::format("#{}", check_target(lua, index, HandleType::layer).handle.id);
    if (given != LUA_TSTRING)
        raise_expected(lua, index, fmt::format("the type '{}' for '{}'", type_name(type), parameter.name));
    return std::string(check_text(lua, index));
}

int push_value(lua_State* lua, const Value& value) {
    return std::visit(
        [lua]<class T>(const T& held) {
            if constexpr (std::is_same_v<T, std::vector<ObjectId>>)
                return push_list(lua, held, [lua](ObjectId id) {
                    value_or_raise(lua, object_named(Interpreter::of(lua).document(), id));
                    push_object(lua, id);
                });
            else if constexpr (std::is_same_v<T, std::vector<Vec3>>)
                return push_list(lua, held);
            else
                return push(lua, held);
        },
        value);
}

std::vector<std::string> command_words(const CommandTable& commands, std::string_view prefix) {
    std::set<std::string> words;
    for (const Command& command : commands.all()) {
        if (const std::string& id = command.info.id; id.starts_with(prefix))
            words.insert(id.substr(prefix.size(), id.find('.', prefix.size()) - prefix.size()));
    }
    return {words.begin(), words.end()};
}

void open_commands(lua_State* lua) {
    set_functions(lua, {{"run", run_command}});
    stand_for_commands(lua, "");
}

} // namespace bw::lua

std::string bw::lua_annotations(const CommandTable& commands) {
    std::string page = "---@meta\n-- Written by `brushwork-cli commands --lua`. It goes with bw.lua.\n";
    std::set<std::string> tables;
    for (const Command& command : commands.all()) {
        page += '\n';
        std::string path = "bw";
        for (const std::string_view word : split(command.info.id, ".")) {
            if (path != "bw" && tables.insert(path).second)
                page += path + " = {}\n\n";
            path += lua::is_name(word) ? fmt::format(".{}", word) : fmt::format("[\"{}\"]", word);
        }
        const std::string comment = lua::annotate(command, page);
        page +=
            fmt::format("{}{} = function({}) end\n", comment, path, command.parameters.empty() ? "" : "args");
    }
    return page;
}
