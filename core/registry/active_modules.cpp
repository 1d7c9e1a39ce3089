#include "registry/active_modules.hpp"

#include "registry/interfaces.hpp"
#include "registry/lua_plugins.hpp"
#include "registry/module_settings.hpp"
#include "registry/probe.hpp"

#include <fmt/core.h>

#include <bw/kit/text.hpp>
#include <bw/plugin.h>

#include <map>

namespace bw {
namespace {

Error error_in(const Profile& profile, std::uint32_t line, std::string message) {
    return {std::move(message), to_utf8(profile.file), line};
}

void append_to_list(std::string& list, std::string_view item) {
    list += list.empty() ? "" : ", ";
    list += item;
}

std::string available_versions(const ModuleTable& table, std::string_view interface_name) {
    std::string list;
    for (const ModuleRow& row : table.rows) {
        if (iequals(row.interface_name, interface_name))
            append_to_list(list, row.version);
    }
    return list.empty() ? "none" : list;
}

/// The enabled modules, then the enabled plugins: each once, and under its interface's own spelling.
Result<std::vector<ModuleUse>> enabled_uses(const Profile& profile, Log& log) {
    std::vector<ModuleUse> uses;
    std::map<const Interface*, std::map<std::string, std::uint32_t>> lines;
    for (ModuleUse& use : profile.modules_and_plugins()) {
        if (!use.enabled)
            continue;
        const Interface* known = find_interface(use.interface_name);
        if (!known) {
            log.warn(error_in(profile, use.line,
                              fmt::format("There is no interface called \"{}\".", use.interface_name)));
            continue;
        }
        auto& versions = lines[known];
        if (const auto [earlier, is_new] = versions.emplace(lower(use.version), use.line); !is_new) {
            log.warn(error_in(profile, use.line,
                              fmt::format("The {} is already listed on line {}, so this entry is ignored.",
                                          module_title(known->name, use.version), earlier->second)));
            continue;
        }
        if (!known->several && versions.size() > 1)
            return error_in(
                profile, use.line,
                fmt::format("Only one {} can be enabled, and the profile enables \"{}\" and \"{}\".",
                            known->name, versions.begin()->first, versions.rbegin()->first));
        use.interface_name = known->name;
        uses.push_back(std::move(use));
    }
    return uses;
}

/// A file that changed since the scan goes to the probe again before any of its code runs here.
Result<Library> load_scanned(const ModuleRow& row) {
    BW_TRY(stamp, stamp_of_library(row.file));
    if (stamp != row.stamp)
        BW_CHECK(check_declaration(probe_libraries({row.file}).front().declaration));
    Library library = load_library(row.file);
    BW_CHECK(check_declaration(library.declaration));
    return library;
}

using LoadedLibraries = std::map<Path, Result<Library>>;

Result<ActiveModule> load_module(const ModuleTable& table, const ModuleUse& use, LoadedLibraries& libraries,
                                 Log& log) {
    const std::string title = module_title(use.interface_name, use.version);
    const ModuleRow* row = table.find(use.interface_name, use.version);
    if (!row)
        return Error{fmt::format("The {} is not installed. Install it, or disable it in the profile. "
                                 "Available: {}.",
                                 title, available_versions(table, use.interface_name))};
    const Settings settings = effective_settings(*row, use.settings, log);
    BW_CHECK(check_configured(*row, settings));
    if (is_lua_plugin(row->file))
        return ActiveModule{*row, settings};
    if (!libraries.contains(row->file))
        libraries.emplace(row->file, load_scanned(*row));
    const Result<Library>& library = libraries.at(row->file);
    if (!library)
        return Error{fmt::format("The {} cannot be taken from {}. {}", title, to_utf8(row->file),
                                 library.error().message)};
    for (const DeclaredRow& declared : library->declaration.rows) {
        if (declared.interface_name == row->interface_name && declared.version == row->version)
            return ActiveModule{*row, settings, declared.table, library->handle};
    }
    return Error{fmt::format("The {} is no longer in {}.", title, to_utf8(row->file))};
}

bool is_for_ui_alone(const std::vector<ModuleUse>& uses) {
    const auto for_ui = [](const ModuleUse& use) { return use.interface_name == ui_format_interface; };
    const auto for_maps = [](const ModuleUse& use) {
        return find_interface(use.interface_name)->required == Required::for_maps;
    };
    return std::any_of(uses.begin(), uses.end(), for_ui) && std::none_of(uses.begin(), uses.end(), for_maps);
}

Error empty_interface(const Interface& required, const ModuleTable& table, const Profile& profile) {
    std::string asked;
    std::uint32_t line = 0;
    for (const ModuleUse& use : profile.modules) {
        if (!iequals(use.interface_name, required.name))
            continue;
        append_to_list(asked, use.enabled ? use.version : use.version + " (disabled)");
        line = line ? line : use.line;
    }
    return error_in(
        profile, line,
        fmt::format("The profile needs a {} and has none that works. It asks for: {}. Available: {}.",
                    required.name, asked.empty() ? "none" : asked, available_versions(table, required.name)));
}

} // namespace

std::vector<const ActiveModule*> ActiveModules::of(std::string_view interface_name) const {
    std::vector<const ActiveModule*> found;
    for (const ActiveModule& module : all) {
        if (module.row.interface_name == interface_name)
            found.push_back(&module);
    }
    return found;
}

Result<ActiveModules> activate(const ModuleTable& table, const Profile& profile, Log& log) {
    BW_TRY(uses, enabled_uses(profile, log));
    ActiveModules active;
    LoadedLibraries libraries;
    for (const ModuleUse& use : uses) {
        if (Result<ActiveModule> module = load_module(table, use, libraries, log))
            active.all.push_back(std::move(*module));
        else
            log.warn(error_in(profile, use.line, module.error().message));
    }

    const bool for_maps = !is_for_ui_alone(uses);
    for (const Interface& known : known_interfaces()) {
        const bool required =
            known.required == Required::always || (known.required == Required::for_maps && for_maps);
        if (required && active.of(known.name).empty())
            return empty_interface(known, table, profile);
    }
    return active;
}

} // namespace bw
