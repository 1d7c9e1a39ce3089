// Paths inside a game: text with forward slashes, compared without case.
#pragma once
#include <bw/kit/text.hpp>

namespace bw {

inline std::string with_forward_slashes(std::string_view path) {
    std::string out(path);
    std::replace(out.begin(), out.end(), '\\', '/');
    return out;
}

/// The spelling under which two names for one game file are equal.
inline std::string path_key(std::string_view path) {
    return with_forward_slashes(lower(path));
}

/// "a/b.tga" gives "b.tga".
constexpr std::string_view file_name(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

/// "a/b.tga" gives "a/".
constexpr std::string_view folder_of(std::string_view path) {
    return path.substr(0, path.size() - file_name(path).size());
}

/// "a/b.tga" gives "tga".
constexpr std::string_view extension_of(std::string_view path) {
    const std::string_view name = file_name(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string_view::npos ? std::string_view{} : name.substr(dot + 1);
}

/// "a/b.tga" gives "a/b".
constexpr std::string_view without_extension(std::string_view path) {
    const std::size_t length = extension_of(path).size();
    return length == 0 ? path : path.substr(0, path.size() - length - 1);
}

} // namespace bw
