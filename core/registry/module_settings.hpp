// The values of the settings that modules and plugins declare.
#pragma once
#include "registry/module_table.hpp"
#include "registry/profile.hpp"

namespace bw {

/// Holds the global settings of one module or plugin. It may not exist yet.
Path global_settings_file(const ModuleRow& row);

/// Its defaults, overridden by its global settings, overridden by its <set> elements in a profile.
Settings effective_settings(const ModuleRow& row, const Settings& in_profile, Log& log);

/// Fails if a required setting is empty.
Status check_configured(const ModuleRow& row, const Settings& effective);

struct Unconfigured {
    const ModuleRow* row;
    Error what;
};

/// The first enabled module or plugin that still needs configuring.
std::optional<Unconfigured> find_unconfigured(const Profile& profile, const ModuleTable& table);

} // namespace bw
