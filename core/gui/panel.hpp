// A tab at the side of the views, or below them. To add one, derive from Panel and list it in panel_list.cpp.
#pragma once
#include "gui/context.hpp"

#include <wx/panel.h>

namespace bw::gui {

/// Made when it is first shown, and kept until the window closes. Its destructor must wait for its workers.
class Panel : public wxPanel {
public:
    Panel(wxWindow* parent, Context& context) : wxPanel(parent), context_(context) {}

    /// Called while the panel is shown: when it appears, and after every command, input event, post and asset
    /// reload. Compare snapshots (MapState, Options, Game::asset_revision) and do nothing if they are equal.
    virtual void refresh() = 0;

protected:
    Context& context() const { return context_; }
    Editor& editor() const { return context_.editor(); }

private:
    Context& context_;
};

} // namespace bw::gui
