// A C++ plugin's parameters, bound to the members of a struct.
#pragma once
#include <bw/kit/plugin_objects.hpp>
#include <bw/kit/value_record.hpp>
#include <bw/parameter.hpp>

#include <functional>

namespace bw::plugin {

using Arguments = std::vector<std::pair<std::string, Value>>;

namespace detail {

template <class T>
T value_from(const bw_value& value) {
    if constexpr (std::is_arithmetic_v<T>) {
        return static_cast<T>(value.numbers[0]);
    } else if constexpr (std::is_same_v<T, std::string>) {
        return std::string(view(value.text));
    } else if constexpr (std::is_same_v<T, std::vector<Id>>) {
        return T(value.ids, value.ids + value.count);
    } else if constexpr (std::is_same_v<T, std::vector<Vec3>>) {
        T points;
        for (const double* point = value.points; points.size() < value.count; point += 3)
            points.emplace_back(point[0], point[1], point[2]);
        return points;
    } else {
        return T(to_vec3(value.numbers));
    }
}

/// A default's spelling.
template <class T>
std::string spelling(const T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (std::is_same_v<T, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_arithmetic_v<T>) {
        return number_text(value);
    } else if constexpr (std::is_same_v<T, Vec2>) {
        return spelling(value.x) + ',' + spelling(value.y);
    } else if constexpr (std::is_same_v<T, Vec3>) {
        return spelling(Vec2(value)) + ',' + spelling(value.z);
    } else {
        std::string text;
        for (const auto& item : value)
            text += (text.empty() ? "" : std::is_same_v<T, std::vector<Id>> ? "," : ";") + spelling(item);
        return text;
    }
}

template <class T>
T held_type(const std::optional<T>&);
template <class T>
T held_type(const T&);

} // namespace detail

/// A parameter, and the member of Args that receives it.
template <class Args>
struct Field {
    bw_parameter parameter; // Without its fallback.
    std::optional<std::string> fallback;
    std::function<void(Args&, const bw_value&)> store;

    Field within(double least, double most) && {
        parameter.least = least;
        parameter.most = most;
        return std::move(*this);
    }
    /// For a string that names something: BW_TYPE_TEXTURE, _CLASSNAME, _FILE_TO_READ or _FILE_TO_WRITE.
    Field as(std::uint32_t type) && {
        parameter.type = type;
        return std::move(*this);
    }
};

/// Its default is the member's own; a std::optional member has none. T is one of Value's types.
template <class Args, class T>
Field<Args> option(T Args::* member, const char* name, const char* help) {
    using Held = decltype(detail::held_type(std::declval<T>()));
    const auto type = static_cast<std::uint32_t>(Value(Held{}).index());
    Field<Args> field{
        typed_parameter(type, name, nullptr, help, nullptr), std::nullopt,
        [member](Args& args, const bw_value& value) { args.*member = detail::value_from<Held>(value); }};
    if constexpr (std::is_same_v<Held, T>)
        field.fallback = detail::spelling(Args{}.*member);
    return field;
}

template <class Args, class T>
Field<Args> required(T Args::* member, const char* name, const char* help) {
    Field<Args> field = option(member, name, help);
    field.parameter.required = true;
    return field;
}

/// For an enum or int member, or a std::optional of one: it receives the index of the chosen name. `names` is
/// a space-separated literal.
template <class Args, class T>
Field<Args> choice(T Args::* member, const char* name, const char* help, const char* names) {
    using Held = decltype(detail::held_type(std::declval<T>()));
    const std::vector<std::string_view> words = split(names);
    Field<Args> field{choice_parameter(name, nullptr, help, names, nullptr), std::nullopt,
                      [member, words](Args& args, const bw_value& value) {
                          const auto chosen = std::find(words.begin(), words.end(), view(value.text));
                          args.*member = static_cast<Held>(chosen - words.begin());
                      }};
    if constexpr (std::is_same_v<Held, T>)
        field.fallback = words.at(static_cast<std::size_t>(Args{}.*member));
    return field;
}

} // namespace bw::plugin
