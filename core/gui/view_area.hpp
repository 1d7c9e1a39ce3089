#pragma once
#include "gui/context.hpp"
#include "gui/launch.hpp"

#include <wx/timer.h>
#include <wx/window.h>

namespace bw::gui {

class Viewport;
struct Drawing;

enum class ViewLayout { one, two, four, with_z };

/// The middle of the window: the viewports, with bars between them that can be dragged.
class ViewArea : public wxWindow {
public:
    /// Draws nothing until `start` has run, which is posted once the views are on the screen.
    ViewArea(wxWindow* parent, Context& context, Session& session, std::function<void()> start);
    ~ViewArea() override;

    ViewLayout layout() const { return layout_; }
    void set_layout(ViewLayout layout);
    bool maximised() const { return maximised_.has_value(); }
    /// Has the active view fill the area, or brings the others back.
    void toggle_maximised();

    /// Runs `open` with drawing held back. The 2D views then go on fitting the map until they are moved.
    void while_opening(const std::function<void()>& open);

    /// Flies, and repaints the views whose pictures have changed.
    void refresh();
    void focus();
    bool has_focus() const;
    void show_menu(const MenuRequest& request, wxMenu& menu);
    void remember() const;

private:
    using Clock = std::chrono::steady_clock;
    using Areas = std::array<wxRect, 4>; // By view. Empty for one that is not shown.

    Areas areas() const;
    void arrange();
    void resize_view(std::size_t index, wxSize size);
    void on_mouse(wxMouseEvent& event);
    void fly();
    void follow_with_z_view();
    void repaint_incomplete();

    Context& context_;
    std::unique_ptr<Drawing> drawing_;
    std::array<Viewport*, 4> viewports_{};      // Each is made when it is first shown.
    std::array<std::optional<View>, 4> fitted_; // Each view as it stood after it was last fitted to the map.
    ViewLayout layout_;
    std::optional<std::size_t> maximised_;
    Vec2 split_;                // Where the bars stand, as fractions of the area.
    glm::bvec2 dragged_{false}; // Which of them.
    std::optional<Vec3> z_target_;
    std::optional<Clock::time_point> last_flight_;
    wxTimer flight_timer_;
};

/// "one", "two", "four" or "z".
const char* layout_name(ViewLayout layout);

} // namespace bw::gui
