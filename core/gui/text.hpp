// Text on its way into and out of wxWidgets, whatever the locale.
#pragma once
#include <wx/string.h>

#include <string>
#include <string_view>

namespace bw::gui {

/// Bytes that are not UTF-8, as old maps hold them, come back unchanged from `from_wx`.
inline wxString to_wx(std::string_view text) {
    return {text.data(), wxMBConvUTF8(wxMBConvUTF8::MAP_INVALID_UTF8_TO_PUA), text.size()};
}

inline std::string from_wx(const wxString& text) {
    return text.ToStdString(wxMBConvUTF8(wxMBConvUTF8::MAP_INVALID_UTF8_TO_PUA));
}

/// "1 brush", "2 brushes".
inline std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return std::to_string(count).append(" ").append(count == 1 ? one : many);
}

} // namespace bw::gui
