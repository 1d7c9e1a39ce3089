#pragma once
#include <string_view>

namespace bw::gui {

/// The text of icons/`name`.svg, embedded by the build. Empty if there is no such file.
std::string_view icon_file(std::string_view name);

} // namespace bw::gui
