#include "registry/profile.hpp"

#include "base/system.hpp"

#include <fmt/core.h>

#include <bw/kit/path.hpp>
#include <bw/plugin.h>

#include <cstdlib>
#include <map>

namespace bw {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view profile_suffix = ".xgc";

/// With a drive letter, or on a server's share.
bool is_windows_path(std::string_view path) {
    return path.starts_with(R"(\\)") || matches_wildcard("?:/*", with_forward_slashes(path) + '/');
}

Result<Path> expand(std::string_view written) {
    if (fs::path::preferred_separator == '/' && is_windows_path(trim(written)))
        return Error{fmt::format(
            "\"{}\" is a Windows path. Change it to where the folder lies on this system.", written)};
    const std::string text = with_forward_slashes(trim(written));
    std::string_view rest = text;
    std::string expanded;
    if (rest == "~" || rest.starts_with("~/")) {
        expanded = to_utf8(home_folder());
        rest.remove_prefix(1);
    }
    for (std::size_t start = 0; (start = rest.find("${")) != std::string_view::npos;) {
        const std::size_t end = rest.find('}', start);
        if (end == std::string_view::npos)
            return Error{fmt::format("The path \"{}\" has a \"${{\" with no \"}}\" after it.", written)};
        const std::string name(rest.substr(start + 2, end - start - 2));
        const char* value = std::getenv(name.c_str());
        if (!value || !*value)
            return Error{fmt::format("The path \"{}\" needs the environment variable {}, which is not set.",
                                     written, name)};
        expanded.append(rest.substr(0, start)).append(value);
        rest.remove_prefix(end + 1);
    }
    return to_path(expanded.append(rest));
}

/// Also true of a path that leads into a file, which may be an archive, or into FOLDER@REVISION.
bool is_reachable(Path path) {
    std::error_code ignored;
    if (fs::exists(path, ignored))
        return true;
    std::string missing;
    for (; path.has_relative_path() && !fs::exists(path, ignored); path = path.parent_path())
        missing = to_utf8(path.filename());
    const std::size_t at = missing.find('@', 1);
    return fs::is_regular_file(path, ignored) ||
           (at != std::string::npos && fs::is_directory(path / to_path(missing.substr(0, at)), ignored));
}

} // namespace

const std::string* Settings::find(std::string_view name) const {
    for (auto entry = values.rbegin(); entry != values.rend(); ++entry) {
        if (entry->first == name)
            return &entry->second;
    }
    return nullptr;
}

std::string_view Settings::get(std::string_view name, std::string_view fallback) const {
    const std::string* value = find(name);
    return value ? *value : fallback;
}

void Settings::set(std::string_view name, std::string_view value) {
    const auto entry =
        std::find_if(values.rbegin(), values.rend(), [&](const auto& each) { return each.first == name; });
    if (entry == values.rend())
        values.emplace_back(name, value);
    else
        entry->second = value;
}

void Settings::erase(std::string_view name) {
    std::erase_if(values, [&](const auto& entry) { return entry.first == name; });
}

std::vector<ModuleUse> Profile::modules_and_plugins() const {
    std::vector<ModuleUse> listed = modules;
    for (const PluginUse& plugin : plugins)
        listed.push_back({BW_PLUGIN_INTERFACE, plugin.name, plugin.enabled, plugin.settings, plugin.line});
    return listed;
}

bool is_relative_path(std::string_view written) {
    return !written.starts_with('~') && !written.starts_with("${") && !is_windows_path(written) &&
           !to_path(with_forward_slashes(written)).has_root_directory();
}

Status check_path(const Profile& profile, std::string_view written) {
    BW_TRY(path, profile.resolve(written));
    if (!is_reachable(path))
        return Error{fmt::format("{} does not exist. Make it, or correct the path.", to_utf8(path)),
                     to_utf8(profile.file)};
    return {};
}

Result<Path> Profile::resolve(std::string_view written) const {
    BW_TRY(path, in_file(expand(written), to_utf8(file)));
    if (!path.is_absolute()) {
        BW_TRY(base, in_file(expand(base_path), to_utf8(file)));
        // The real folder, so that ".." means what it does in a shell.
        std::error_code cause;
        const Path folder = fs::canonical(file.parent_path(), cause);
        path = (cause ? file.parent_path() : folder) / base / path;
    }
    path = path.lexically_normal();
    return path.has_filename() ? path : path.parent_path();
}

std::vector<Path> list_profiles(const std::vector<Path>& folders) {
    std::map<std::string, Path> by_name;
    for (const Path& folder : folders) {
        std::error_code cause, ignored;
        for (fs::directory_iterator entry(folder, cause), end; !cause && entry != end;
             entry.increment(cause)) {
            if (iequals(to_utf8(entry->path().extension()), profile_suffix) &&
                entry->is_regular_file(ignored))
                by_name.emplace(lower(to_utf8(entry->path().stem())), entry->path());
        }
    }
    std::vector<Path> files;
    files.reserve(by_name.size());
    for (auto& entry : by_name)
        files.push_back(std::move(entry.second));
    return files;
}

Result<Profile> find_profile(std::string_view name, const std::vector<Path>& folders, Log& log) {
    const bool has_suffix = iends_with(name, profile_suffix);
    std::error_code ignored;
    if (!folder_of(name).empty() || (has_suffix && fs::exists(to_path(name), ignored)))
        return read_profile(to_path(name), log);

    std::string available;
    for (const Path& file : list_profiles(folders)) {
        const std::string stem = to_utf8(file.stem());
        if (iequals(stem, has_suffix ? without_extension(name) : name))
            return read_profile(file, log);
        available += (available.empty() ? "" : ", ") + stem;
    }
    return Error{fmt::format("There is no profile called \"{}\". Available: {}.", name,
                             available.empty() ? "none" : available)};
}

bool is_installed(const Profile& profile) {
    return std::any_of(profile.data_paths.begin(), profile.data_paths.end(), [&](const std::string& written) {
        return static_cast<bool>(check_path(profile, written));
    });
}

} // namespace bw
