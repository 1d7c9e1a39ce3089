#include "gui/preferences.hpp"

#include "base/system.hpp"
#include "gui/text.hpp"

#include <bw/kit/text.hpp>

#include <wx/fileconf.h>
#include <wx/sstream.h>

namespace bw::gui {

static Path preferences_file() {
    return user_config_folder() / "window.ini";
}

Preferences::Preferences() {
    const Result<std::string> bytes = read_file(preferences_file());
    wxStringInputStream stream(bytes ? to_wx(*bytes) : wxString());
    values_ = std::make_unique<wxFileConfig>(stream);
    values_->SetExpandEnvVars(false);
}

Preferences::~Preferences() = default;

std::string Preferences::text(std::string_view key, std::string_view fallback) const {
    return from_wx(values_->Read(to_wx(key), to_wx(fallback)));
}

double Preferences::number(std::string_view key, double fallback) const {
    return parse_number(text(key)).value_or(fallback);
}

std::vector<std::string> Preferences::list(std::string_view key) const {
    const std::string lines = text(key);
    const std::vector<std::string_view> entries = split(lines, "\n");
    return {entries.begin(), entries.end()};
}

void Preferences::set(std::string_view key, std::string_view text) {
    values_->Write(to_wx(key), to_wx(text));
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

Status Preferences::save() {
    wxStringOutputStream stream;
    values_->Save(stream);
    std::error_code ignored; // The write fails next, and says why.
    create_directories(user_config_folder(), ignored);
    return replace_file(preferences_file(), from_wx(stream.GetString()), {.sync = false});
}

} // namespace bw::gui
