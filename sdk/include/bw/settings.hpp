// Reading a module's settings.
#pragma once
#include <bw/host.hpp>
#include <bw/kit/text.hpp>

namespace bw {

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
