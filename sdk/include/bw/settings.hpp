// Declaring and reading a module's settings. See settings.h.
//
//     constexpr bw_setting settings[] = {
//         {"greeter", bw::text_parameter("name", "Your name", "Who is greeted"), BW_SETTING_GLOBAL}};
//     BW_MODULE_WITH_SETTINGS("greeter", settings, bw::provide_plugin<Greeter>("greeter"));
#pragma once
#include <bw/host.hpp>
#include <bw/kit/text.hpp>
#include <bw/parameter.hpp>
#include <bw/settings.h>

namespace bw {

/// The same, with no default: the module needs configuring.
constexpr bw_parameter must_be_set(bw_parameter parameter) {
    parameter.required = true;
    parameter.fallback = nullptr;
    return parameter;
}

/// The settings that the host itself reads for an entity module.
constexpr bw_setting definition_files_setting(const char* version_name, const char* default_files) {
    return {version_name,
            text_parameter("files", "Definition files",
                           "Paths in the game or on disk, with ; between them. * and ? match names",
                           default_files)};
}
constexpr bw_setting fallback_definitions_setting(const char* version_name) {
    return {version_name,
            text_parameter("fallback", "Fallback definitions",
                           "A file beside the profile, for the classes that the game does not define")};
}

constexpr bw_setting palette_setting(const char* version_names, const char* fallback) {
    return {version_names,
            text_parameter("palette", "Palette", "The game file that holds the 256 colours", fallback)};
}

/// A setting that is one of `allowed`. The first is the default, and stands in for a misspelt value.
inline std::string_view choice_setting(Host host, std::string_view name,
                                       std::initializer_list<std::string_view> allowed) {
    const std::string_view value = host.setting(name, *allowed.begin());
    std::string known;
    for (const std::string_view choice : allowed) {
        if (iequals(choice, value))
            return choice;
        known.append(known.empty() ? "" : ", ").append(choice);
    }
    host.warn({"The setting \"" + std::string(name) + "\" is \"" + std::string(value) +
               "\", but must be one of: " + known + "."});
    return *allowed.begin();
}

} // namespace bw

/// As BW_MODULE, with an array of bw_setting.
#define BW_MODULE_WITH_SETTINGS(name, settings, ...)                                                         \
    static constexpr bw_row bw_rows[] = {__VA_ARGS__};                                                       \
    BW_EXPORT const bw_library                                                                               \
        bw_entry = {sizeof(bw_library), BW_ABI_REVISION,    name, bw_rows, std::size(bw_rows),               \
                    settings,           std::size(settings)}
