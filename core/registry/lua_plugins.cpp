#include "registry/lua_plugins.hpp"

#include <bw/kit/scanner.hpp>
#include <bw/parameter.h>

namespace bw {
namespace {

/// `NAME TYPE[=DEFAULT] HELP`, where a type of several words with `|` between them is a choice.
Result<DeclaredSetting> parse_setting(std::string_view text, bool global) {
    static const std::pair<std::string_view, std::uint32_t> types[] = {
        {"flag", BW_TYPE_FLAG},        {"integer", BW_TYPE_INTEGER}, {"number", BW_TYPE_NUMBER},
        {"vector", BW_TYPE_VECTOR},    {"text", BW_TYPE_TEXT},       {"texture", BW_TYPE_TEXTURE},
        {"file", BW_TYPE_FILE_TO_READ}};
    Scanner words(text);
    DeclaredSetting setting{.name = std::string(words.take_word()), .type = BW_TYPE_CHOICE, .global = global};
    words.take_while(is_space);
    const std::string_view type = words.take_while([](char c) { return c != '=' && !is_space(c); });
    if (words.accept("="))
        setting.fallback = words.take_word();
    setting.help = trim(words.rest());
    for (const auto& [name, number] : types) {
        if (name == type)
            setting.type = number;
    }
    if (setting.type != BW_TYPE_CHOICE)
        return setting;
    if (type.find('|') == std::string_view::npos)
        return Error{"The setting '" + setting.name + "' has the unknown type '" + std::string(type) + "'."};
    setting.choices = type;
    std::replace(setting.choices.begin(), setting.choices.end(), '|', ' ');
    return setting;
}

} // namespace

Result<ModuleAbout> read_lua_about(const Path& file) {
    BW_TRY(text, read_file(file));
    ModuleAbout about;
    for (Scanner lines(text); lines.accept("--"); lines.take_while(is_space)) {
        const std::string_view line = trim(lines.take_line()), label = line.substr(0, line.find(':') + 1);
        const std::string_view value = trim(line.substr(label.size()));
        if (label == "title:") {
            about.title = value;
        } else if (label == "description:") {
            about.description = value;
        } else if (label == "setting:" || label == "global setting:") {
            BW_TRY(setting, parse_setting(value, label != "setting:"));
            about.settings.push_back(std::move(setting));
        }
    }
    return about;
}

} // namespace bw
