#pragma once
#include "gui/context.hpp"
#include "gui/launch.hpp"

#include <wx/glcanvas.h>

namespace bw::gui {

/// What the viewports share.
struct Drawing {
    Session& session;
    std::unique_ptr<wxGLContext> gl; // Made by the first viewport.
    /// While this is set nothing is drawn. The first viewport to reach the screen posts it.
    std::function<void()> before_first_picture;
    bool waiting = false; // For a map: the renderer belongs to its worker.
    bool broken = false;  // The mapper has been told that OpenGL does not work.
};

/// Whether the display offers the kind of OpenGL window that a viewport needs.
bool display_can_draw();
void explain_missing_opengl(wxWindow* parent, std::string_view reason);

/// Shows one of the editor's views, and passes the pointer's events in it to the tools.
class Viewport : public wxGLCanvas {
public:
    Viewport(wxWindow* parent, Context& context, Drawing& drawing, std::size_t index);

    /// Asks for a repaint if the picture would differ from the last.
    void refresh();
    /// Takes or frees the pointer, as the tools now need it.
    void follow_gesture();

    /// The last picture lacked textures or models that were on their way.
    bool incomplete() const { return incomplete_; }

private:
    struct Picture {
        View view;
        Frame frame;
        std::uint64_t asset_revision;

        bool operator==(const Picture&) const = default;
    };

    Picture current_picture() const;
    void paint();
    Status draw();
    void on_mouse(wxMouseEvent& event);
    void on_pinch(double factor);
    Vec2 track(wxPoint position);
    void send(PointerEvent event);

    Context& context_;
    Drawing& drawing_;
    std::size_t index_;
    std::optional<Picture> painted_;
    bool incomplete_ = false;

    wxPoint pointer_;                // Where it was last seen.
    Vec2 pixel_{0};                  // Where the tools take it to be.
    std::optional<wxPoint> held_at_; // Where it vanished, while the mouse turns the camera.
    bool recentring_ = false;        // It was sent to the middle, and has not been seen there yet.
    double pinch_ = 1;               // The gesture's factor so far.
};

} // namespace bw::gui
