// Three numbers, as in an `origin` value.
#pragma once
#include <bw/kit/math.hpp>
#include <bw/kit/text.hpp>

namespace bw {

inline std::optional<Vec3> parse_vector(std::string_view text) {
    Vec3 vector;
    for (int axis = 0; axis < 3; ++axis) {
        text = trim(text);
        const std::string_view word = text.substr(0, text.find_first_of(whitespace));
        const std::optional<double> number = parse_number(word);
        if (!number)
            return std::nullopt;
        vector[axis] = *number;
        text.remove_prefix(word.size());
    }
    return text.empty() ? std::optional(vector) : std::nullopt;
}

inline std::string vector_text(const Vec3& vector) {
    return number_text(vector.x) + ' ' + number_text(vector.y) + ' ' + number_text(vector.z);
}

} // namespace bw
