#pragma once
#include "gui/launch.hpp"

class wxWindow;

namespace bw::gui {

/// Each returns the file that was saved, or nothing if the mapper backs out.
std::optional<Path> edit_profile(wxWindow* parent, const Catalog& catalog, const Profile& profile);
/// Starts from the shipped profile called `example`, or else from the first.
std::optional<Path> create_profile(wxWindow* parent, const Catalog& catalog, std::string_view example);

} // namespace bw::gui
