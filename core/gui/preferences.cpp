#include "gui/preferences.hpp"

#include "base/system.hpp"

#include <bw/kit/text.hpp>

namespace bw::gui {

Preferences::Preferences() : SettingsFile(user_config_folder() / "preferences.xml") {}

std::string Preferences::text(std::string_view key, std::string_view fallback) const {
    return std::string(values().get(key, fallback));
}

double Preferences::number(std::string_view key, double fallback) const {
    return parse_number(values().get(key)).value_or(fallback);
}

bool Preferences::flag(std::string_view key, bool fallback) const {
    return values().get(key, fallback ? "true" : "false") == "true";
}

std::vector<std::string> Preferences::list(std::string_view key) const {
    const std::vector<std::string_view> entries = split(values().get(key), "\n");
    return {entries.begin(), entries.end()};
}

void Preferences::set(std::string_view key, std::string_view text) {
    values().set(key, text);
}

void Preferences::set(std::string_view key, double number) {
    set(key, number_text(number));
}

void Preferences::set(std::string_view key, const std::vector<std::string>& list) {
    std::string lines;
    for (const std::string& entry : list)
        lines += entry + '\n';
    set(key, trim(lines));
}

void Preferences::set_flag(std::string_view key, bool on) {
    set(key, on ? "true" : "false");
}

} // namespace bw::gui
