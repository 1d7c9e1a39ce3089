// Typed values, and their spelling on a command line.
#pragma once
#include "document/object_set.hpp"

#include <bw/kit/value_record.hpp>

#include <map>

namespace bw {

enum class ParameterType {
    flag,    // bool
    integer, // int
    number,  // double
    pair,    // Vec2
    vector,  // Vec3
    points,  // std::vector<Vec3>
    ids,     // std::vector<ObjectId>
    // The rest hold a std::string, and differ in how a dialog asks for it.
    text,
    choice,
    texture,
    classname,
    file_to_read,
    file_to_write
};

using Arguments = std::map<std::string, Value, std::less<>>;

struct Parameter {
    std::string name;
    std::string help;
    ParameterType type = ParameterType::text;
    bool required = false;
    std::optional<Value> fallback; // Nothing if it is required, or if `help` says what leaving it out means.
    std::vector<std::string> choices;
    double least = -1e9; // For an integer or a number.
    double most = 1e9;
};

/// "vector"
const char* type_name(ParameterType type);

/// Vectors are `1,2,3`, points `1,2,3;4,5,6`, ids `4,7`, flags `true` or `false`.
Result<Value> parse_value(const Parameter& parameter, std::string_view text);
/// The spelling that `parse_value` reads.
std::string value_text(const Value& value);

/// `value` as the parameter holds it, if it is of the right type and within the limits.
Result<Value> checked_value(const Parameter& parameter, Value value);

} // namespace bw
