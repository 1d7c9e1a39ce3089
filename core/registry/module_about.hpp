// What a module or plugin says of itself, which is known without activating it.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace bw {

/// A bw_setting.
struct DeclaredSetting {
    std::string name;
    std::string label;
    std::string help;
    std::uint32_t type = 0;
    bool required = false;
    std::optional<std::string> fallback;
    std::string choices;
    double least = 0;
    double most = 0;
    bool global = false;
    bool needs_restart = false;
};

struct ModuleAbout {
    std::string title; // Only a plugin has these two.
    std::string description;
    std::vector<DeclaredSetting> settings;
};

} // namespace bw
