// An entity's keys, read as the Quake 3 tools read them.
#pragma once
#include <bw/kit/math.hpp>
#include <bw/kit/text.hpp>

#include <cstdint>

namespace bw::compiler {

struct Entity {
    std::vector<std::pair<std::string, std::string>> pairs; // No key repeats.
    std::uint32_t object = 0;                               // In the job's outline: a BW_SUBJECT_OBJECT.

    /// Ignores the key's case. Empty if there is none.
    std::string_view text(std::string_view key) const {
        for (const auto& [name, value] : pairs)
            if (iequals(name, key))
                return value;
        return {};
    }

    void set(std::string_view key, std::string_view text) {
        for (auto& [name, value] : pairs) {
            if (iequals(name, key)) {
                value = text;
                return;
            }
        }
        pairs.emplace_back(key, text);
    }

    bool is(std::string_view classname) const { return iequals(text("classname"), classname); }

    /// Numbers that are missing are those of `fallback`.
    Vec3 vector(std::string_view key, Vec3 fallback = Vec3(0)) const {
        const std::vector<std::string_view> words = split(text(key));
        for (int axis = 0; axis < 3 && axis < std::ssize(words); ++axis)
            fallback[axis] = parse_number(words[axis]).value_or(fallback[axis]);
        return fallback;
    }

    double number(std::string_view key, double fallback = 0) const { return vector(key, Vec3(fallback)).x; }
};

} // namespace bw::compiler
