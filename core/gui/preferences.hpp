#pragma once
#include "base/files.hpp"

#include <memory>
#include <vector>

class wxFileConfig;

namespace bw::gui {

/// What the window remembers between runs. A key is "group/name".
class Preferences {
public:
    /// Reads window.ini in the user's configuration folder, if it is there.
    Preferences();
    ~Preferences();

    std::string text(std::string_view key, std::string_view fallback = {}) const;
    double number(std::string_view key, double fallback) const;
    /// The entries hold no line breaks.
    std::vector<std::string> list(std::string_view key) const;

    void set(std::string_view key, std::string_view text);
    void set(std::string_view key, double number);
    void set(std::string_view key, const std::vector<std::string>& list);

    /// Replaces the file whole.
    Status save();

private:
    std::unique_ptr<wxFileConfig> values_;
};

} // namespace bw::gui
