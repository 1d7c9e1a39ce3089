#include "commands/parameter.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

template <class Item, class Parse>
std::optional<std::vector<Item>> parse_list(std::string_view text, std::string_view separators, Parse parse) {
    std::vector<Item> items;
    for (const std::string_view word : split(text, separators)) {
        const std::optional<Item> item = parse(word);
        if (!item)
            return std::nullopt;
        items.push_back(*item);
    }
    return items;
}

template <class Vector>
std::optional<Vector> parse_components(std::string_view text) {
    const auto numbers = parse_list<double>(text, ", ", parse_number<double>);
    if (!numbers || std::ssize(*numbers) != Vector::length())
        return std::nullopt;
    Vector vector;
    std::copy(numbers->begin(), numbers->end(), &vector.x);
    return vector;
}

std::optional<bool> parse_flag(std::string_view text) {
    const std::string word = lower(text);
    if (word == "true" || word == "yes" || word == "on" || word == "1")
        return true;
    if (word == "false" || word == "no" || word == "off" || word == "0")
        return false;
    return std::nullopt;
}

std::optional<Value> parse_as(ParameterType type, std::string_view text) {
    switch (type) {
    case ParameterType::flag:
        return parse_flag(trim(text));
    case ParameterType::integer:
        return parse_number<int>(trim(text));
    case ParameterType::number:
        return parse_number(trim(text));
    case ParameterType::pair:
        return parse_components<Vec2>(text);
    case ParameterType::vector:
        return parse_components<Vec3>(text);
    case ParameterType::points:
        return parse_list<Vec3>(text, ";", parse_components<Vec3>);
    case ParameterType::ids:
        return parse_list<ObjectId>(text, ", ", parse_number<ObjectId>);
    default:
        return std::string(text);
    }
}

std::string joined(const auto& items, std::string_view separator) {
    std::string text;
    for (const auto& item : items) {
        text += text.empty() ? "" : separator;
        if constexpr (std::is_arithmetic_v<std::remove_cvref_t<decltype(item)>>)
            append_number(text, item);
        else
            text += value_text(item);
    }
    return text;
}

Error wrong_type(const Parameter& parameter, std::string_view given) {
    constexpr const char* wanted[] = {"true or false",
                                      "a whole number",
                                      "a number",
                                      "two numbers, as X,Y",
                                      "three numbers, as X,Y,Z",
                                      "points, as X,Y,Z;X,Y,Z",
                                      "whole numbers, as A,B",
                                      "text"};
    const std::string what = parameter.type == ParameterType::choice
                                 ? "one of " + joined(parameter.choices, ", ")
                                 : wanted[static_cast<int>(std::min(parameter.type, ParameterType::text))];
    return {fmt::format("'{}' takes {}, not '{}'.", parameter.name, what, given)};
}

} // namespace

const char* type_name(ParameterType type) {
    constexpr const char* names[] = {"flag", "integer", "number",  "pair",      "vector", "points", "ids",
                                     "text", "choice",  "texture", "classname", "file",   "file"};
    return names[static_cast<int>(type)];
}

Result<Value> parse_value(const Parameter& parameter, std::string_view text) {
    std::optional<Value> value = parse_as(parameter.type, text);
    if (!value)
        return wrong_type(parameter, text);
    return checked_value(parameter, std::move(*value));
}

std::string value_text(const Value& value) {
    struct Speller {
        std::string operator()(bool flag) const { return flag ? "true" : "false"; }
        std::string operator()(int number) const { return number_text(number); }
        std::string operator()(double number) const { return number_text(number); }
        std::string operator()(const Vec2& pair) const { return joined(std::array{pair.x, pair.y}, ","); }
        std::string operator()(const Vec3& v) const { return joined(std::array{v.x, v.y, v.z}, ","); }
        std::string operator()(const std::vector<Vec3>& points) const { return joined(points, ";"); }
        std::string operator()(const std::vector<ObjectId>& ids) const { return joined(ids, ","); }
        std::string operator()(const std::string& text) const { return text; }
    };
    return std::visit(Speller{}, value);
}

Result<Value> checked_value(const Parameter& parameter, Value value) {
    if (const int* whole = std::get_if<int>(&value); whole && parameter.type == ParameterType::number)
        value = static_cast<double>(*whole);
    // ParameterType's first members are in the order of Value's alternatives.
    if (value.index() != static_cast<std::size_t>(std::min(parameter.type, ParameterType::text)))
        return wrong_type(parameter, value_text(value));

    if (parameter.type == ParameterType::choice) {
        for (const std::string& choice : parameter.choices) {
            if (iequals(choice, trim(std::get<std::string>(value))))
                return Value(choice);
        }
        return wrong_type(parameter, value_text(value));
    }
    if (parameter.type == ParameterType::integer || parameter.type == ParameterType::number) {
        const double number =
            parameter.type == ParameterType::number ? std::get<double>(value) : std::get<int>(value);
        if (!(number >= parameter.least && number <= parameter.most))
            return Error{fmt::format("'{}' must be from {} to {}, not {}.", parameter.name,
                                     number_text(parameter.least), number_text(parameter.most),
                                     value_text(value))};
    }
    return value;
}

} // namespace bw
