#pragma once
#include "registry/settings_file.hpp"

namespace bw::gui {

/// The mapper's preferences, and what the window remembers between runs. A key is "group/name".
class Preferences : public SettingsFile {
public:
    /// Reads preferences.xml in the user's configuration folder, if it is there.
    Preferences();

    std::string text(std::string_view key, std::string_view fallback = {}) const;
    double number(std::string_view key, double fallback) const;
    bool flag(std::string_view key, bool fallback) const;
    /// The entries hold no line breaks.
    std::vector<std::string> list(std::string_view key) const;

    void set(std::string_view key, std::string_view text);
    void set(std::string_view key, double number);
    void set(std::string_view key, const std::vector<std::string>& list);
    void set_flag(std::string_view key, bool on);
};

inline constexpr const char* last_profile_key = "window/profile";
inline constexpr const char* load_last_profile_key = "start/load_last_profile";
inline constexpr const char* load_last_map_key = "start/load_last_map";

/// For a list of maps, newest first.
inline std::string recent_maps_key(const std::string& profile_name) {
    return "recent/" + profile_name;
}

/// For a flag: whether the toolbar has the buttons of this menu.
inline std::string tool_group_key(std::string_view menu) {
    return std::string("toolbar/group/").append(menu);
}

} // namespace bw::gui
