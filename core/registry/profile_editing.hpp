// Changing a profile, and saving the changes.
#pragma once
#include "registry/module_table.hpp"
#include "registry/profile.hpp"

namespace bw {

/// A module or plugin that is installed, or that the profile lists.
struct ModuleChoice {
    std::string version;
    bool enabled = false;
    const ModuleRow* row = nullptr; // Null if it is not installed.
};

/// Those that the profile lists, in its order, then the others. Plugins have an interface name too.
std::vector<ModuleChoice> module_choices(const Profile& profile, const ModuleTable& table,
                                         std::string_view interface_name);

/// Refuses to leave a required interface empty. Where only one module can be enabled, it replaces the other.
Status enable_module(Profile& profile, const ModuleTable& table, std::string_view interface_name,
                     std::string_view version, bool enabled);

/// Moves the module to this place among its interface's `module_choices`.
void move_module(Profile& profile, const ModuleTable& table, std::string_view interface_name,
                 std::string_view version, std::size_t place);

/// Its <set> elements. One that the profile does not list is added, disabled.
Settings& module_settings(Profile& profile, std::string_view interface_name, std::string_view version);

/// The paths of a list with `,`, `;` or line ends between them.
std::vector<std::string> split_paths(std::string_view list);

/// With a base path that means the same in any folder.
Profile made_movable(Profile profile);

/// The user's own profile of this name, whether it exists or not. Fails if `name` cannot be a file's.
Result<Path> user_profile_file(std::string_view name);

/// Where changes go: into the profile's own file, or for a shipped one into the user's copy.
Path file_for_changes(const Profile& profile, const Installation& installation);

enum class IfPresent {
    merge,  // Whatever else has changed in the file stays.
    replace // It is kept as NAME.bak.
};

/// Makes in `target` the changes that lead from `original` to `edited`, and returns what it then holds. A new
/// file starts as a copy of the original's, if that has one. A file that is broken is never written.
Result<Profile> save_profile(const Profile& original, const Profile& edited, const Path& target,
                             IfPresent if_present = IfPresent::merge);

} // namespace bw
