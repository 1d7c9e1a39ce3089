#pragma once

class wxWindow;

namespace bw {
class Extensions;
}

namespace bw::gui {

/// Gives a plugin's call that goes on for a while a progress bar with a Cancel button.
void show_plugin_progress(Extensions& extensions, wxWindow* parent);

} // namespace bw::gui
