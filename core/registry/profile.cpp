#include "registry/profile.hpp"

#include "base/system.hpp"

#include <fmt/core.h>

#include <bw/kit/path.hpp>

#include <cstdlib>
#include <map>

namespace bw {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view profile_suffix = ".xgc";

Result<Path> expand(std::string_view written) {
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

/// Also true of a path that leads into a file, which may be an archive.
bool is_reachable(Path path) {
    std::error_code ignored;
    if (fs::exists(path, ignored))
        return true;
    while (path.has_relative_path() && !fs::exists(path, ignored))
        path = path.parent_path();
    return fs::is_regular_file(path, ignored);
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
        const Result<Path> path = profile.resolve(written);
        return path && is_reachable(*path);
    });
}

} // namespace bw
