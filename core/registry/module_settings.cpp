#include "registry/module_settings.hpp"

#include "base/system.hpp"
#include "registry/interfaces.hpp"
#include "registry/settings_file.hpp"

#include <fmt/core.h>

#include <bw/kit/text.hpp>
#include <bw/plugin.h>

namespace bw {

Path global_settings_file(const ModuleRow& row) {
    const bool plugin = row.interface_name == BW_PLUGIN_INTERFACE;
    std::string name = lower(plugin ? row.version : row.interface_name + " " + row.version);
    std::replace_if(
        name.begin(), name.end(), [](char c) { return c == ' ' || c == '/' || c == '\\' || c == ':'; }, '-');
    return user_config_folder() / (plugin ? "plugins" : "modules") / to_path(name + ".xml");
}

Settings effective_settings(const ModuleRow& row, const Settings& in_profile, Log& log) {
    Settings settings;
    bool any_global = false;
    for (const DeclaredSetting& declared : row.about.settings) {
        any_global |= declared.global;
        if (declared.fallback && !declared.fallback->empty())
            settings.set(declared.name, *declared.fallback);
    }
    const auto override_with = [&](const Settings& stronger) {
        settings.values.insert(settings.values.end(), stronger.values.begin(), stronger.values.end());
    };
    if (any_global) {
        const SettingsFile file(global_settings_file(row));
        if (!file.status())
            log.warn(file.status().error());
        override_with(file.values());
    }
    override_with(in_profile);
    return settings;
}

Status check_configured(const ModuleRow& row, const Settings& effective) {
    for (const DeclaredSetting& declared : row.about.settings) {
        if (declared.required && trim(effective.get(declared.name)).empty())
            return Error{fmt::format(
                "The {} needs its setting \"{}\". Set it in the preferences, or disable the {}.",
                module_title(row.interface_name, row.version), declared.name, row.interface_name)};
    }
    return {};
}

std::optional<Unconfigured> find_unconfigured(const Profile& profile, const ModuleTable& table) {
    Log quiet([](const Diagnostic&) {}); // Activation reports a broken file.
    for (const ModuleUse& use : profile.modules_and_plugins()) {
        const ModuleRow* row = use.enabled ? table.find(use.interface_name, use.version) : nullptr;
        const Status configured =
            row ? check_configured(*row, effective_settings(*row, use.settings, quiet)) : Status();
        if (!configured)
            return Unconfigured{row, {configured.error().message, to_utf8(profile.file), use.line}};
    }
    return std::nullopt;
}

} // namespace bw
