#include "registry/profile_editing.hpp"

#include "base/system.hpp"
#include "registry/interfaces.hpp"

#include <fmt/core.h>

#include <bw/kit/text.hpp>
#include <bw/plugin.h>

namespace bw {
namespace {

bool is_plugin(std::string_view interface_name) {
    return interface_name == BW_PLUGIN_INTERFACE;
}

/// Calls `change` with the ModuleUse or PluginUse, which it adds if need be.
template <class Change>
decltype(auto) with_entry(Profile& profile, std::string_view interface_name, std::string_view version,
                          Change change) {
    if (is_plugin(interface_name)) {
        for (PluginUse& plugin : profile.plugins) {
            if (iequals(plugin.name, version))
                return change(plugin);
        }
        return change(profile.plugins.emplace_back(PluginUse{std::string(version), false}));
    }
    for (ModuleUse& use : profile.modules) {
        if (iequals(use.interface_name, interface_name) && iequals(use.version, version))
            return change(use);
    }
    return change(
        profile.modules.emplace_back(ModuleUse{std::string(interface_name), std::string(version), false}));
}

void set_enabled(Profile& profile, std::string_view interface_name, std::string_view version, bool enabled) {
    with_entry(profile, interface_name, version, [&](auto& entry) { entry.enabled = enabled; });
}

} // namespace

std::vector<ModuleChoice> module_choices(const Profile& profile, const ModuleTable& table,
                                         std::string_view interface_name) {
    std::vector<ModuleChoice> choices;
    const auto add = [&](const std::string& version, bool enabled) {
        const auto same = [&](const ModuleChoice& choice) { return iequals(choice.version, version); };
        if (std::none_of(choices.begin(), choices.end(), same))
            choices.push_back({version, enabled, table.find(interface_name, version)});
    };
    for (const ModuleUse& use : profile.modules_and_plugins()) {
        if (iequals(use.interface_name, interface_name))
            add(use.version, use.enabled);
    }
    for (const ModuleRow& row : table.rows) {
        if (row.interface_name == interface_name)
            add(row.version, false);
    }
    return choices;
}

Status enable_module(Profile& profile, const ModuleTable& table, std::string_view interface_name,
                     std::string_view version, bool enabled) {
    const Interface* known = find_interface(interface_name);
    const std::vector<ModuleChoice> choices = module_choices(profile, table, interface_name);
    const bool replaces = enabled && known && !known->several;
    const auto keeps_working = [&](const ModuleChoice& choice) {
        return choice.row && (iequals(choice.version, version) ? enabled : choice.enabled && !replaces);
    };
    if (known && known->required != Required::no &&
        std::none_of(choices.begin(), choices.end(), keeps_working))
        return Error{fmt::format("A profile needs a {} that is installed. Tick another one{}.", known->name,
                                 known->several ? " first" : " instead")};
    for (const ModuleChoice& choice : choices) {
        if (replaces && choice.enabled)
            set_enabled(profile, interface_name, choice.version, false);
    }
    set_enabled(profile, interface_name, version, enabled);
    return {};
}

void move_module(Profile& profile, const ModuleTable& table, std::string_view interface_name,
                 std::string_view version, std::size_t place) {
    // Only what the profile lists has a place in it.
    const std::vector<ModuleChoice> choices = module_choices(profile, table, interface_name);
    for (std::size_t index = 0; index < choices.size() && index <= place; ++index)
        module_settings(profile, interface_name, choices[index].version);
    module_settings(profile, interface_name, version);

    std::vector<ModuleUse*> uses;
    for (ModuleUse& use : profile.modules) {
        if (iequals(use.interface_name, interface_name))
            uses.push_back(&use);
    }
    const auto is_moved = [&](const ModuleUse* use) { return iequals(use->version, version); };
    auto at = static_cast<std::size_t>(std::find_if(uses.begin(), uses.end(), is_moved) - uses.begin());
    while (at < uses.size() && at != std::min(place, uses.size() - 1)) {
        const std::size_t next = at < place ? at + 1 : at - 1;
        std::swap(*uses[at], *uses[next]);
        at = next;
    }
}

Settings& module_settings(Profile& profile, std::string_view interface_name, std::string_view version) {
    return with_entry(profile, interface_name, version,
                      [](auto& entry) -> Settings& { return entry.settings; });
}

std::vector<std::string> split_paths(std::string_view list) {
    const std::vector<std::string_view> paths = split(list, ",;\n");
    return {paths.begin(), paths.end()};
}

Profile made_movable(Profile profile) {
    const auto any_relative = [](const std::vector<std::string>& paths) {
        return std::any_of(paths.begin(), paths.end(),
                           [](const std::string& path) { return !path.empty() && is_relative_path(path); });
    };
    const bool matters = any_relative(profile.mod_paths) || any_relative(profile.data_paths) ||
                         any_relative({profile.base_path, profile.map_source_path, profile.prefab_path});
    if (const Result<Path> base = profile.resolve(""); base && matters && is_relative_path(profile.base_path))
        profile.base_path = to_utf8(*base);
    return profile;
}

Result<Path> user_profile_file(std::string_view name) {
    if (name.empty() || name.starts_with('.') || name.find_first_of(R"(/\:*?"<>|)") != std::string_view::npos)
        return Error{
            R"(A profile needs a name that can be a file's: no dot first, and none of / \ : * ? " < > |.)"};
    const Path folder = user_config_folder() / "configs";
    for (const Path& file : list_profiles({folder})) {
        if (iequals(to_utf8(file.stem()), name))
            return file;
    }
    return folder / to_path(std::string(name) + ".xgc");
}

Path file_for_changes(const Profile& profile, const Installation& installation) {
    std::error_code ignored;
    const Result<Path> own = user_profile_file(profile.name);
    return own && equivalent(profile.file.parent_path(), installation.shipped_profiles(), ignored)
               ? *own
               : profile.file;
}

} // namespace bw
