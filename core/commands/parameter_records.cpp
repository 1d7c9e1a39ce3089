#include "commands/parameter_records.hpp"

#include <bw/kit/text.hpp>
#include <bw/parameter.hpp>

#include <fmt/core.h>

namespace bw {

static_assert(static_cast<int>(ParameterType::text) == BW_TYPE_TEXT &&
              static_cast<int>(ParameterType::file_to_write) == BW_TYPE_FILE_TO_WRITE);
static_assert(sizeof(Vec3) == 3 * sizeof(double));

Result<Parameter> from_c(const bw_parameter& record) {
    Parameter parameter{.name = std::string(text_or_empty(record.name)),
                        .help = std::string(text_or_empty(record.help)),
                        .required = record.required};
    if (parameter.name.empty() || parameter.name.find_first_of(" \t\r\n\"'=") != std::string::npos)
        return Error{fmt::format("'{}' cannot be the name of a parameter.", parameter.name)};
    if (record.type > BW_TYPE_FILE_TO_WRITE)
        return Error{fmt::format("The parameter '{}' has the unknown type {}.", parameter.name, record.type)};
    parameter.type = static_cast<ParameterType>(record.type);
    for (const std::string_view choice : split(text_or_empty(record.choices), " "))
        parameter.choices.emplace_back(choice);
    if (parameter.type == ParameterType::choice && parameter.choices.empty())
        return Error{fmt::format("The parameter '{}' has nothing to choose from.", parameter.name)};
    if (!(record.least <= record.most))
        return Error{fmt::format("The limits of the parameter '{}' are out of order.", parameter.name)};
    if (record.least != 0 || record.most != 0) {
        parameter.least = record.least;
        parameter.most = record.most;
    }
    if (record.fallback && !record.required) {
        BW_TRY(fallback, parse_value(parameter, record.fallback));
        parameter.fallback = std::move(fallback);
    }
    return parameter;
}

Result<Value> from_c(const bw_value& record) {
    const Vec3 numbers = to_vec3(record.numbers);
    const auto finite = [](const Vec3& point) { return std::isfinite(point.x + point.y + point.z); };
    const Error broken{"A value is not what its type says."};
    if (!finite(numbers))
        return broken;
    switch (record.type) {
    case BW_TYPE_FLAG:
        return Value(numbers.x != 0);
    case BW_TYPE_INTEGER:
        if (std::abs(numbers.x) > std::numeric_limits<int>::max())
            return broken;
        return Value(static_cast<int>(numbers.x));
    case BW_TYPE_NUMBER:
        return Value(numbers.x);
    case BW_TYPE_PAIR:
        return Value(Vec2(numbers));
    case BW_TYPE_VECTOR:
        return Value(numbers);
    case BW_TYPE_POINTS: {
        if (record.count > 0 && !record.points)
            return broken;
        std::vector<Vec3> points;
        for (const double* point = record.points; points.size() < record.count; point += 3) {
            if (!finite(points.emplace_back(point[0], point[1], point[2])))
                return broken;
        }
        return Value(std::move(points));
    }
    case BW_TYPE_IDS:
        if (record.count > 0 && !record.ids)
            return broken;
        return Value(std::vector<ObjectId>(record.ids, record.ids + record.count));
    default:
        if (record.type > BW_TYPE_FILE_TO_WRITE || (record.text.size > 0 && !record.text.data))
            return broken;
        return Value(std::string(view(record.text)));
    }
}

Result<Arguments> from_c(std::span<const bw_argument> records) {
    Arguments arguments;
    for (const bw_argument& record : records) {
        BW_TRY(value, from_c(record.value));
        arguments.insert_or_assign(std::string(view(record.name)), std::move(value));
    }
    return arguments;
}

std::vector<bw_argument> to_c(const Arguments& arguments) {
    std::vector<bw_argument> records;
    records.reserve(arguments.size());
    for (const auto& [name, value] : arguments)
        records.push_back({to_c(name), to_c_value(value)});
    return records;
}

} // namespace bw
