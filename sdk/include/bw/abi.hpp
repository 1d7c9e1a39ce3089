// Crossing the C boundary from C++, in either direction.
#pragma once
#include <bw/abi.h>
#include <bw/result.hpp>

#include <cstring>
#include <exception>
#include <iterator>
#include <span>
#include <string_view>
#include <vector>

namespace bw {

using Bytes = std::span<const std::uint8_t>;

inline std::string_view view(bw_str text) {
    return {text.data, text.size};
}
inline Bytes view(bw_bytes bytes) {
    return {bytes.data, bytes.size};
}
constexpr bw_str to_c(std::string_view text) {
    return {text.data(), text.size()};
}
inline bw_bytes to_c(Bytes bytes) {
    return {bytes.data(), bytes.size()};
}
inline std::string_view as_text(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline Bytes as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline bw_error to_c(const Error& error) {
    bw_error out{.line = error.line,
                 .column = error.column,
                 .offset = error.offset.value_or(0),
                 .has_offset = error.offset.has_value()};
    error.message.copy(out.message, sizeof out.message - 1);
    error.file.copy(out.file, sizeof out.file - 1);
    return out;
}

inline Error from_c(const bw_error& error) {
    return {.message = {error.message, strnlen(error.message, sizeof error.message)},
            .file = {error.file, strnlen(error.file, sizeof error.file)},
            .line = error.line,
            .column = error.column,
            .offset = error.has_offset ? std::optional(error.offset) : std::nullopt};
}

/// The callee's side: runs `body`, which returns a Status, and lets no exception cross the boundary.
template <class Body>
bool guarded(bw_error* error, Body&& body) noexcept {
    try {
        const Status status = body();
        if (status)
            return true;
        *error = to_c(status.error());
    } catch (const std::exception& exception) {
        *error = to_c(Error{exception.what()});
    } catch (...) {
        *error = to_c(Error{"The module failed without giving a reason."});
    }
    return false;
}

/// The caller's side: `call` takes a bw_error* and returns false on failure.
template <class Call>
Status checked(Call&& call) {
    bw_error error{};
    if (call(&error))
        return {};
    Error failure = from_c(error);
    if (failure.message.empty())
        failure.message = "The module failed without giving a reason.";
    return failure;
}

/// A sink that appends to `out`, which must outlive it.
inline bw_byte_sink append_to(std::string& out) {
    return {&out, [](void* context, bw_bytes bytes) {
                static_cast<std::string*>(context)->append(as_text(view(bytes)));
                return true;
            }};
}

/// A sink that appends to `out`, which must outlive it.
inline bw_string_sink append_to(std::vector<std::string>& out) {
    return {&out, [](void* context, bw_str text) {
                static_cast<std::vector<std::string>*>(context)->emplace_back(view(text));
            }};
}

inline Status write(const bw_byte_sink& sink, std::string_view bytes) {
    if (!sink.write(sink.context, to_c(as_bytes(bytes))))
        return Error{"The receiver stopped the transfer."};
    return {};
}

} // namespace bw

/// A library's whole registration: its name, then one `bw::provide_...` row for each thing it provides.
#define BW_MODULE(name, ...)                                                                                 \
    static constexpr bw_row bw_rows[] = {__VA_ARGS__};                                                       \
    BW_EXPORT const bw_library bw_entry = {sizeof(bw_library), BW_ABI_REVISION, name, bw_rows,               \
                                           std::size(bw_rows)}
