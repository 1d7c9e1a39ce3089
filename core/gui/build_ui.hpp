// The window's part in building: it follows builds, asks before a profile's commands run, and has the
// dialogs.
#pragma once
#include "gui/context.hpp"

#include <wx/timer.h>

namespace bw::gui {

class BuildWatcher {
public:
    explicit BuildWatcher(Context& context);

    /// Keeps the preset and the switches for this profile's next start.
    void remember() const;

private:
    std::string key(std::string_view name) const;
    void tick();

    Context& context_;
    wxTimer timer_;
};

/// Lists the presets, and builds with the one that is picked.
void choose_build(Context& context);
/// Returns whether they were saved, into the file of the builds' profile.
bool edit_presets(Context& context);
/// Previews the release's files, and offers to write it.
void show_package(Context& context);

} // namespace bw::gui
