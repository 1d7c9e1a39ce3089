// Constant parameter records in C++. See parameter.h.
//
//     constexpr bw_parameter settings[] = {
//         bw::choice_parameter("order", "Colour order", "How a costume stores colours", "rgb bgr", "rgb"),
//         bw::integer_parameter("depth", "Include depth", "How deep includes may nest", "8", 1, 64)};
#pragma once
#include <bw/abi.hpp>
#include <bw/parameter.h>

namespace bw {

/// `type` is any BW_TYPE_, and `fallback` the default as text.
constexpr bw_parameter typed_parameter(std::uint32_t type, const char* name, const char* label,
                                       const char* help, const char* fallback) {
    return {name, label, help, type, false, fallback, nullptr, 0, 0};
}

constexpr bw_parameter text_parameter(const char* name, const char* label, const char* help,
                                      const char* fallback = "") {
    return typed_parameter(BW_TYPE_TEXT, name, label, help, fallback);
}

constexpr bw_parameter flag_parameter(const char* name, const char* label, const char* help, bool fallback) {
    return typed_parameter(BW_TYPE_FLAG, name, label, help, fallback ? "true" : "false");
}

constexpr bw_parameter integer_parameter(const char* name, const char* label, const char* help,
                                         const char* fallback, double least, double most) {
    return {name, label, help, BW_TYPE_INTEGER, false, fallback, nullptr, least, most};
}

constexpr bw_parameter number_parameter(const char* name, const char* label, const char* help,
                                        const char* fallback, double least, double most) {
    return {name, label, help, BW_TYPE_NUMBER, false, fallback, nullptr, least, most};
}

/// `choices` is space-separated.
constexpr bw_parameter choice_parameter(const char* name, const char* label, const char* help,
                                        const char* choices, const char* fallback) {
    return {name, label, help, BW_TYPE_CHOICE, false, fallback, choices, 0, 0};
}

/// A record's string, which may be NULL.
constexpr std::string_view text_or_empty(const char* text) {
    return text ? text : "";
}

} // namespace bw
