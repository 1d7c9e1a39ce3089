// A game profile: the contents of an .xgc file.
#pragma once
#include "base/files.hpp"
#include "base/log.hpp"
#include "registry/build_preset.hpp"

#include <vector>

namespace bw {

/// The <set> elements of a module, a plugin or the rules, in file order.
struct Settings {
    std::vector<std::pair<std::string, std::string>> values;

    /// Null if it is not set. The last of several wins.
    const std::string* find(std::string_view name) const;
    std::string_view get(std::string_view name, std::string_view fallback = {}) const;
    void set(std::string_view name, std::string_view value);
    void erase(std::string_view name);

    bool operator==(const Settings&) const = default;
};

struct ModuleUse {
    std::string interface_name;
    std::string version;
    bool enabled = true;
    Settings settings;
    std::uint32_t line = 0;
    BuildRecipes recipes; // Of a build module.
};

struct PluginUse {
    std::string name;
    bool enabled = true;
    Settings settings;
    std::uint32_t line = 0;
};

/// Paths are as written; `resolve` expands them. Order is priority.
struct Profile {
    Path file;
    std::string name; // The file's name without ".xgc".
    std::string comment;
    std::string base_path;
    std::string executable;
    std::vector<std::string> mod_paths;
    std::vector<std::string> data_paths;
    std::string map_source_path;
    std::string prefab_path;
    std::vector<ModuleUse> modules;
    std::vector<PluginUse> plugins;
    Settings rules; // Each rule's default stands beside the code that reads it.

    /// Expands `~` and `${NAME}`, and starts a relative path at the base path. Fails on an unset name, and on
    /// another system's path.
    Result<Path> resolve(std::string_view written) const;
    /// Plugins come last, under their own interface name.
    std::vector<ModuleUse> modules_and_plugins() const;
};

inline constexpr int profile_version = 1;

/// The elements that a profile has once.
inline constexpr std::pair<const char*, std::string Profile::*> profile_texts[] = {
    {"comment", &Profile::comment},         {"base-path", &Profile::base_path},
    {"executable", &Profile::executable},   {"map-source-path", &Profile::map_source_path},
    {"prefab-path", &Profile::prefab_path},
};

/// Whether it starts at the base path, on any system.
bool is_relative_path(std::string_view written);

/// Why the path leads nowhere, if it does. One that goes on into an archive or a revision is taken on trust.
Status check_path(const Profile& profile, std::string_view written);

Result<Profile> read_profile(const Path& file, Log& log);

/// The .xgc files in `folders`, by name. Of two with one name, the one in the earlier folder is listed.
std::vector<Path> list_profiles(const std::vector<Path>& folders);

/// `name` is the path of an .xgc, or the name of one in `folders`.
Result<Profile> find_profile(std::string_view name, const std::vector<Path>& folders, Log& log);

/// Whether the profile's game is on this machine: at least one of its data paths exists.
bool is_installed(const Profile& profile);

} // namespace bw
