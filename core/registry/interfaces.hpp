// The interfaces that a library can provide, and their rules.
#pragma once
#include "registry/library.hpp"

#include <span>

namespace bw {

enum class Required {
    no,
    always,
    for_maps // Unless the profile is for UI files alone.
};

struct Interface {
    std::string_view name;
    std::string_view guid;
    std::uint32_t revision; // The newest that is served. 0 for one that profiles may list, but has no table.
    std::size_t table_size; // At revision 1.
    bool several;           // More than one module may be active.
    bool ordered;           // Their order in the profile changes the result.
    Required required;
};

inline constexpr std::string_view ui_format_interface = "ui format module";

std::span<const Interface> known_interfaces();

/// Ignores case. Null for an unknown one.
const Interface* find_interface(std::string_view name);

/// Whether this Brushwork can serve every row of a library.
Status check_declaration(const Declaration& declaration);

/// For messages: image module "tga".
std::string module_title(std::string_view interface_name, std::string_view version);

} // namespace bw
