// Declaring a command whose arguments arrive as a struct.
#pragma once
#include "commands/command.hpp"
#include "commands/workspace.hpp"

#include <algorithm>

namespace bw {

/// A parameter, and the member of Args that receives it.
template <class Args>
struct Field {
    Parameter parameter;
    std::function<void(Args&, const Value&)> store;

    Field within(double least, double most) && {
        parameter.least = least;
        parameter.most = most;
        return std::move(*this);
    }
    /// For a string that names a texture, a class or a file.
    Field as(ParameterType type) && {
        parameter.type = type;
        return std::move(*this);
    }
};

namespace detail {

template <class T>
struct Plain {
    using type = T;
};
template <class T>
struct Plain<std::optional<T>> {
    using type = T;
};

template <class Function>
struct Signature;
template <class... Last>
struct Signature<Status (*)(Edit&, const Workspace&, Last...)> {
    static constexpr bool edits = true;
    using Args = std::remove_cvref_t<std::tuple_element_t<0, std::tuple<Last..., std::monostate>>>;
};
template <class... Last>
struct Signature<Status (*)(Workspace&, Last...)> {
    static constexpr bool edits = false;
    using Args = std::remove_cvref_t<std::tuple_element_t<0, std::tuple<Last..., std::monostate>>>;
};

} // namespace detail

/// Its default is the member's own; a std::optional member has none. T is one of Value's types.
template <class Args, class T>
Field<Args> option(T Args::* member, const char* name, const char* help) {
    using Held = typename detail::Plain<T>::type;
    Parameter parameter{name, help, static_cast<ParameterType>(Value(Held{}).index())};
    if constexpr (std::is_same_v<Held, T>)
        parameter.fallback = Args{}.*member;
    return {std::move(parameter),
            [member](Args& args, const Value& value) { args.*member = std::get<Held>(value); }};
}

template <class Args, class T>
Field<Args> required(T Args::* member, const char* name, const char* help) {
    Field<Args> field = option(member, name, help);
    field.parameter.required = true;
    field.parameter.fallback.reset();
    return field;
}

/// For an enum or int member, or a std::optional of one: it receives the index of the chosen name.
template <class Args, class T>
Field<Args> choice(T Args::* member, const char* name, const char* help, std::vector<std::string> names) {
    using Held = typename detail::Plain<T>::type;
    Parameter parameter{.name = name, .help = help, .type = ParameterType::choice, .choices = names};
    if constexpr (std::is_same_v<Held, T>)
        parameter.fallback = names.at(static_cast<std::size_t>(Args{}.*member));
    return {std::move(parameter), [member, names](Args& args, const Value& value) {
                args.*member = static_cast<Held>(
                    std::find(names.begin(), names.end(), std::get<std::string>(value)) - names.begin());
            }};
}

/// x, y or z, as 0, 1 or 2.
template <class Args, class T>
Field<Args> axis_choice(T Args::* member, const char* help) {
    return choice(member, "axis", help, {"x", "y", "z"});
}

template <auto Function, class... Fields>
void CommandTable::add(CommandInfo info, Fields... fields) {
    using Signature = detail::Signature<decltype(Function)>;
    using Args = typename Signature::Args;
    const auto call = [all = std::vector<Field<Args>>{fields...}](const Arguments& arguments,
                                                                  auto&... context) {
        if constexpr (std::is_same_v<Args, std::monostate>) {
            return Function(context...);
        } else {
            Args args{};
            for (const Field<Args>& field : all) {
                if (const auto given = arguments.find(field.parameter.name); given != arguments.end())
                    field.store(args, given->second);
            }
            return Function(context..., args);
        }
    };
    Command command{std::move(info), {std::move(fields.parameter)...}};
    if constexpr (Signature::edits)
        command.edit = [call](Edit& edit, const Workspace& workspace, const Arguments& arguments) {
            return call(arguments, edit, workspace);
        };
    else
        command.act = [call](Workspace& workspace, const Arguments& arguments) {
            return call(arguments, workspace);
        };
    add(std::move(command));
}

} // namespace bw
