// Failure as a value: what went wrong, and where.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>

namespace bw {

struct Error {
    std::string message; // A sentence for the mapper.
    std::string file;    // Empty until a caller that knows the file fills it in.
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::optional<std::uint64_t> offset; // In a binary file.
};

template <class T>
class [[nodiscard]] Result {
public:
    template <class From = T>
        requires(std::is_convertible_v<From, T> && !std::is_same_v<std::remove_cvref_t<From>, Error> &&
                 !std::is_same_v<std::remove_cvref_t<From>, Result>)
    Result(From&& value) : state_(std::in_place_index<0>, std::forward<From>(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T&& operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    Error& error() { return std::get<1>(state_); }
    const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_; }
    Error& error() { return error_.value(); }
    const Error& error() const { return error_.value(); }

private:
    std::optional<Error> error_;
};

using Status = Result<void>;

/// Names `file` in a failure that names none yet.
template <class T>
Result<T> in_file(Result<T> result, const std::string& file) {
    if (!result && result.error().file.empty())
        result.error().file = file;
    return result;
}

} // namespace bw

/// Declares `name` as the value of a Result, or returns its error.
#define BW_TRY(name, ...)                                                                                    \
    auto name##_result = (__VA_ARGS__);                                                                      \
    if (!name##_result)                                                                                      \
        return std::move(name##_result.error());                                                             \
    auto& name = *name##_result

/// Returns the error of a Result, if it holds one.
#define BW_CHECK(...)                                                                                        \
    do {                                                                                                     \
        if (auto bw_checked = (__VA_ARGS__); !bw_checked)                                                    \
            return std::move(bw_checked.error());                                                            \
    } while (false)
