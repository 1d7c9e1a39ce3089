// A Lua plugin is known by its file's name alone. Its ActiveModule has no table: core/script runs it.
#pragma once
#include "base/files.hpp"
#include "registry/module_about.hpp"

#include <bw/kit/text.hpp>

namespace bw {

/// Not a hidden file, such as a text editor's lock.
inline bool is_lua_plugin(const Path& file) {
    const std::string name = to_utf8(file.filename());
    return iends_with(name, ".lua") && !name.starts_with('.');
}

/// From the comments that the file starts with, so that none of it runs.
Result<ModuleAbout> read_lua_about(const Path& file);

} // namespace bw
