#include "registry/installs.hpp"

#include "base/system.hpp"

#include <bw/kit/path.hpp>

#include <iomanip>
#include <set>
#include <sstream>

namespace bw {
namespace {

namespace fs = std::filesystem;

constexpr const char* steam_folders[] = {".steam/steam",
                                         ".steam/debian-installation",
                                         ".local/share/Steam",
                                         ".var/app/com.valvesoftware.Steam/.local/share/Steam",
                                         "snap/steam/common/.local/share/Steam",
                                         "Library/Application Support/Steam",
                                         "C:/Program Files (x86)/Steam"};

std::vector<std::string> names_in(const Path& folder) {
    std::vector<std::string> names;
    std::error_code cause;
    for (fs::directory_iterator entry(folder, cause), end; !cause && entry != end; entry.increment(cause))
        names.push_back(to_utf8(entry->path().filename()));
    return names;
}

/// Ignores case: a game that was made on Windows may have "Id1" or "ID1".
bool holds_any(const Path& folder, const std::vector<std::string_view>& wildcards) {
    const std::vector<std::string> names = names_in(folder);
    return std::find_first_of(names.begin(), names.end(), wildcards.begin(), wildcards.end(),
                              [](const std::string& name, std::string_view wildcard) {
                                  return matches_wildcard(wildcard, name);
                              }) != names.end();
}

std::vector<std::string_view> folder_names(const std::vector<std::string>& paths) {
    std::vector<std::string_view> names;
    names.reserve(paths.size());
    for (const std::string& path : paths)
        names.push_back(file_name(path));
    return names;
}

/// As written, each with a slash at its end.
std::vector<std::string> home_folders(const Profile& profile) {
    std::vector<std::string> homes;
    for (const std::string& path : profile.data_paths) {
        if (path.starts_with("~/"))
            homes.emplace_back(folder_of(path));
    }
    for (const std::string_view home : split(profile.rules.get("home-folders"), ";"))
        homes.push_back(std::string(home) + '/');
    return homes;
}

std::vector<std::string> mods_in(const std::vector<Path>& folders, const Profile& profile) {
    const std::vector<std::string_view> markers = split(profile.rules.get("mod-markers", "maps")),
                                        own = folder_names(profile.data_paths);
    std::set<std::string> mods;
    for (const Path& folder : folders) {
        for (const std::string& name : names_in(folder)) {
            const auto same = [&](std::string_view other) { return iequals(name, other); };
            if (std::none_of(own.begin(), own.end(), same) && holds_any(folder / to_path(name), markers))
                mods.insert(name);
        }
    }
    return {mods.begin(), mods.end()};
}

void add_once(std::vector<std::string>& paths, std::string path) {
    if (std::find(paths.begin(), paths.end(), path) == paths.end())
        paths.push_back(std::move(path));
}

} // namespace

std::vector<Path> steam_libraries() {
    std::vector<Path> libraries;
    const auto add = [&](const Path& folder) {
        std::error_code cause;
        const Path real = folder.is_absolute() ? fs::canonical(folder / "steamapps", cause) : Path();
        if (!real.empty() &&
            std::find(libraries.begin(), libraries.end(), real.parent_path()) == libraries.end())
            libraries.push_back(real.parent_path());
    };
    for (const char* name : steam_folders) {
        const Path steam = home_folder() / name;
        add(steam);
        for (const char* list : {"steamapps/libraryfolders.vdf", "config/libraryfolders.vdf"}) {
            // The old and the new layout differ, but in both the only paths are the libraries'.
            const Result<std::string> text = read_file(steam / list);
            std::istringstream words(text ? *text : "");
            for (std::string word; words >> std::quoted(word);)
                add(to_path(word));
        }
    }
    return libraries;
}

std::vector<Install> find_installs(const Profile& profile) {
    std::vector<Install> candidates;
    std::vector<Path> homes;
    const auto consider = [&](std::string_view written) {
        if (const Result<Path> folder = profile.resolve(written))
            candidates.push_back({*folder});
    };
    consider("");
    for (const std::string_view folder : split(profile.rules.get("install-folders"), ";"))
        consider(folder);
    if (const auto names = split(profile.rules.get("steam-folders"), ";"); !names.empty()) {
        for (const Path& library : steam_libraries()) {
            for (const std::string_view name : names)
                candidates.push_back({library / "steamapps/common" / to_path(name), true});
        }
    }
    for (const std::string& home : home_folders(profile)) {
        if (const Result<Path> folder = profile.resolve(home))
            homes.push_back(*folder);
    }

    std::vector<Install> installs;
    std::set<Path> seen;
    const auto holds_mod = [&](const Path& folder) {
        return holds_any(folder, folder_names(profile.mod_paths));
    };
    const auto take = [&](Install install) {
        std::vector<Path> folders = homes;
        folders.push_back(install.folder);
        std::error_code ignored;
        if (holds_any(install.folder, folder_names(profile.data_paths)) &&
            (profile.mod_paths.empty() || std::any_of(folders.begin(), folders.end(), holds_mod)) &&
            seen.insert(fs::canonical(install.folder, ignored)).second) {
            install.mods = mods_in(folders, profile);
            installs.push_back(std::move(install));
        }
    };
    std::for_each(candidates.begin(), candidates.end(), take);
    // Beside a real install, a home folder holds only downloads and settings.
    for (auto home = homes.begin(); home != homes.end() && installs.empty(); ++home)
        take({*home});
    return installs;
}

Profile with_install(Profile profile, const Install& install) {
    if (const Result<Path> base = profile.resolve(""); !base || *base != install.folder)
        profile.base_path = to_utf8(install.folder);
    const std::vector<std::string> homes = home_folders(profile);
    for (std::vector<std::string>* paths : {&profile.mod_paths, &profile.data_paths}) {
        std::vector<std::string> all;
        for (const std::string& path : *paths) {
            for (const std::string& home : homes) {
                if (folder_of(path).empty() && check_path(profile, home + path))
                    add_once(all, home + path);
            }
            add_once(all, path);
        }
        *paths = std::move(all);
    }
    return profile;
}

Profile with_mod(Profile profile, const std::string& mod) {
    profile.mod_paths.clear();
    for (const std::string& path : profile.data_paths) {
        if (!mod.empty())
            add_once(profile.mod_paths, std::string(folder_of(path)) + mod);
    }
    if (const std::vector<std::string>& own = mod.empty() ? profile.data_paths : profile.mod_paths;
        !own.empty()) {
        profile.map_source_path = own.front() + "/maps";
        profile.prefab_path = own.front() + "/prefabs";
    }
    return profile;
}

} // namespace bw
