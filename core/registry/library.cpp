#include "registry/library.hpp"

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>

#include <bw/kit/text.hpp>
#include <bw/plugin.h>
#include <bw/settings.h>

#include <cstring>
#include <span>

namespace bw {
namespace {

constexpr std::size_t max_rows = 256;
constexpr std::size_t max_settings = 256;
constexpr std::size_t max_name_length = 256;
constexpr std::size_t max_text_length = 4096;

/// The system's own words, without Boost's wrapping or the file's name.
std::string loader_message(std::string_view what, const Path& file) {
    constexpr std::string_view opening = "(dlerror system message: ";
    if (const std::size_t start = what.find(opening); start != std::string_view::npos)
        what = what.substr(start + opening.size(), what.rfind(')') - start - opening.size());
    if (const std::string prefix = to_utf8(file) + ": "; what.starts_with(prefix))
        what.remove_prefix(prefix.size());
    return std::string(what);
}

std::string name_from(const char* text, std::size_t limit = max_name_length) {
    return text ? std::string(text, strnlen(text, limit)) : std::string();
}

DeclaredSetting read_setting(const bw_setting& setting) {
    const bw_parameter& record = setting.parameter;
    return {.name = name_from(record.name),
            .label = name_from(record.label),
            .help = name_from(record.help, max_text_length),
            .type = record.type,
            .required = record.required,
            .fallback =
                record.fallback ? std::optional(name_from(record.fallback, max_text_length)) : std::nullopt,
            .choices = name_from(record.choices, max_text_length),
            .least = record.least,
            .most = record.most,
            .global = (setting.flags & BW_SETTING_GLOBAL) != 0,
            .needs_restart = (setting.flags & BW_SETTING_NEEDS_RESTART) != 0};
}

ModuleAbout read_about(const DeclaredRow& row, std::span<const bw_setting> settings) {
    ModuleAbout about;
    const auto* plugin = static_cast<const bw_plugin_api*>(row.table);
    if (row.interface_name == BW_PLUGIN_INTERFACE && plugin && BW_HAS(bw_plugin_api, plugin, description))
        about = {name_from(plugin->title), name_from(plugin->description, max_text_length)};
    for (const bw_setting& setting : settings) {
        const std::string owners = name_from(setting.version_names, max_text_length);
        const std::vector<std::string_view> names = split(owners);
        if (std::find(names.begin(), names.end(), row.version) != names.end())
            about.settings.push_back(read_setting(setting));
    }
    return about;
}

Declaration read_declaration(const bw_library& entry) {
    if (entry.abi_revision != BW_ABI_REVISION)
        return {"It was built for ABI revision " + std::to_string(entry.abi_revision) +
                ", and this Brushwork serves revision " + std::to_string(BW_ABI_REVISION) + "."};
    if (!BW_HAS(bw_library, &entry, row_count))
        return {"Its entry point, " BW_ENTRY_NAME ", is too small."};
    if (!entry.rows || entry.row_count == 0)
        return {"It provides nothing."};
    if (entry.row_count > max_rows)
        return {"It has more rows than the limit of " + std::to_string(max_rows) + "."};
    const bool has_settings = BW_HAS(bw_library, &entry, setting_count) && entry.settings;
    const auto settings =
        has_settings ? std::span(entry.settings, entry.setting_count) : std::span<const bw_setting>();
    if (settings.size() > max_settings)
        return {"It has more settings than the limit of " + std::to_string(max_settings) + "."};

    Declaration declaration;
    for (const bw_row& row : std::span(entry.rows, entry.row_count)) {
        const std::uint32_t table_size = row.api ? *static_cast<const std::uint32_t*>(row.api) : 0;
        declaration.rows.push_back({name_from(row.guid), name_from(row.interface_name),
                                    name_from(row.version_name), row.revision, table_size, row.api});
        declaration.rows.back().about = read_about(declaration.rows.back(), settings);
    }
    return declaration;
}

} // namespace

Library load_library(const Path& file) {
    std::shared_ptr<boost::dll::shared_library> library;
    try {
        // Binding now finds a missing symbol here, and not in the middle of a save.
        library = std::make_shared<boost::dll::shared_library>(file, boost::dll::load_mode::rtld_now);
    } catch (const std::system_error& refusal) {
        return {nullptr,
                {"It is not a library that can be loaded: " + loader_message(refusal.what(), file) + "."}};
    }
    if (!library->has(BW_ENTRY_NAME))
        return {library, {"It has no entry point: a Brushwork library exports " BW_ENTRY_NAME "."}};
    return {library, read_declaration(library->get<const bw_library>(BW_ENTRY_NAME))};
}

Path executable_folder() {
    return boost::dll::program_location().parent_path();
}

} // namespace bw
