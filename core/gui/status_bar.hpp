#pragma once
#include "editor/editor.hpp"

#include <wx/timer.h>
#include <wx/window.h>

namespace bw::gui {

/// What the mouse does, what is selected, the grid and the map's format.
class StatusBar : public wxWindow {
public:
    StatusBar(wxWindow* parent, Editor& editor);

    void refresh();
    /// Stands in place of the hint for a few seconds, or until the next gesture.
    void notify(Diagnostic notice);
    void drop_notice();

    bool AcceptsFocus() const override { return false; }

private:
    struct Fields {
        std::string hint;
        std::optional<Severity> severity;
        std::array<std::string, 3> facts; // From right to left.

        bool operator==(const Fields&) const = default;
    };

    void paint();

    Editor& editor_;
    Fields fields_;
    std::optional<Diagnostic> notice_;
    wxTimer notice_timer_;
};

} // namespace bw::gui
