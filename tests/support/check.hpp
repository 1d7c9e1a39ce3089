// The one place that names the test framework, with checks for Results.
#pragma once
#include "base/log.hpp"

#include <catch2/catch.hpp>

#include <bw/kit/math.hpp>

#include <cstdio>

/// Ends the test case as skipped, unless `condition` holds.
#define SKIP_UNLESS(condition, reason)                                                                       \
    if (!(condition)) {                                                                                      \
        std::puts("SKIPPED: " reason);                                                                       \
        return;                                                                                              \
    }

namespace bw::test {

/// The value of a Result that must have one.
template <class T>
T must(Result<T> result) {
    if (!result)
        FAIL(describe(result.error()));
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// The described error of a Result that must have one.
template <class T>
std::string failure_of(const Result<T>& result) {
    if (result)
        FAIL("It succeeded.");
    return describe(result.error());
}

template <class Vector>
bool near(const Vector& a, const Vector& b, double tolerance = 1e-6) {
    return glm::distance(a, b) <= tolerance;
}

} // namespace bw::test

template <glm::length_t Length, class Number>
struct Catch::StringMaker<glm::vec<Length, Number>> {
    static std::string convert(const glm::vec<Length, Number>& vector) {
        std::string text = "(";
        for (glm::length_t i = 0; i < Length; ++i)
            text += " " + std::to_string(vector[i]);
        return text + " )";
    }
};
