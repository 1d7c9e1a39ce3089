#include "gui/viewport.hpp"

#include "gui/keys.hpp"
#include "gui/text.hpp"

#include <wx/dcclient.h>
#include <wx/log.h>
#include <wx/msgdlg.h>
#include <wx/platinfo.h>
#include <wx/toplevel.h>

namespace bw::gui {
namespace {

wxGLAttributes window_attributes() {
    wxGLAttributes attributes;
    attributes.PlatformDefaults().RGBA().MinRGBA(8, 8, 8, 0).DoubleBuffer().Depth(24).EndList();
    return attributes;
}

Vec2 to_vec2(wxPoint point) {
    return {point.x, point.y};
}

} // namespace

bool display_can_draw() {
    const wxLogNull quiet;
    return wxGLCanvas::IsDisplaySupported(window_attributes());
}

void explain_missing_opengl(wxWindow* parent, std::string_view reason) {
    wxMessageDialog dialog(parent, "Brushwork needs OpenGL 3.3 to draw maps.", "No OpenGL",
                           wxOK | wxICON_ERROR);
    dialog.SetExtendedMessage(to_wx(reason) + " Install or update the graphics driver; Mesa's software "
                                              "driver will also do. brushwork-cli works without one.");
    dialog.ShowModal();
}

Viewport::Viewport(wxWindow* parent, Context& context, Drawing& drawing, std::size_t index)
    : wxGLCanvas(parent, window_attributes(), wxID_ANY, wxDefaultPosition, wxDefaultSize,
                 wxWANTS_CHARS | wxFULL_REPAINT_ON_RESIZE),
      context_(context), drawing_(drawing), index_(index) {
    if (!drawing.gl) {
        wxGLContextAttrs attributes;
        attributes.PlatformDefaults().CoreProfile().OGLVersion(3, 3).EndList();
        drawing.gl = std::make_unique<wxGLContext>(this, nullptr, &attributes);
    }
    Bind(wxEVT_PAINT, [this](wxPaintEvent&) { paint(); });
    for (const auto& type : pointer_event_types())
        Bind(type, &Viewport::on_mouse, this);
    Bind(wxEVT_ENTER_WINDOW, [this](wxMouseEvent&) {
        // Keys go to the view under the pointer, unless the mapper is in the middle of typing.
        const wxWindow* focus = FindFocus();
        if (focus && !is_text_field(focus) && wxGetTopLevelParent(FindFocus()) == wxGetTopLevelParent(this))
            SetFocus();
    });
    Bind(wxEVT_MOUSE_CAPTURE_LOST, [this](wxMouseCaptureLostEvent&) {
        context_.editor().interaction().cancel();
        context_.changed();
    });
    Bind(wxEVT_KILL_FOCUS, [this](wxFocusEvent& event) {
        event.Skip();
        // Only a viewport would hear of a held key's release.
        if (!dynamic_cast<const Viewport*>(event.GetWindow()) &&
            !wxGetTopLevelParent(this)->IsBeingDeleted()) {
            context_.editor().interaction().cancel();
            context_.changed();
        }
    });
    Bind(wxEVT_KEY_UP, [this](wxKeyEvent& event) {
        for (const KeyEvent& key : key_readings(event, false))
            context_.editor().interaction().key(key);
        context_.changed();
    });

    EnableTouchEvents(wxTOUCH_ZOOM_GESTURE);
    Bind(wxEVT_GESTURE_ZOOM, [this](wxZoomGestureEvent& event) {
        const double before = event.IsGestureStart() ? 1 : pinch_;
        pinch_ = event.GetZoomFactor();
        on_pinch(pinch_ / before);
    });
}

Viewport::Picture Viewport::current_picture() const {
    const Editor& editor = context_.editor();
    return {editor.views[index_], editor.frame(index_), editor.game().asset_revision()};
}

void Viewport::refresh() {
    if (painted_ && *painted_ != current_picture())
        painted_.reset();
    if (!painted_ && !drawing_.broken)
        Refresh(false);
}

void Viewport::paint() {
    const wxPaintDC dc(this);
    if (drawing_.before_first_picture)
        context_.post(std::exchange(drawing_.before_first_picture, {}));
    if (drawing_.waiting || drawing_.broken)
        return;
    if (const Status drawn = draw(); !drawn) {
        drawing_.broken = true;
        context_.post(
            [this, reason = drawn.error().message] { explain_missing_opengl(context_.window(), reason); });
    }
}

Status Viewport::draw() {
    if (!drawing_.gl->IsOK() || !SetCurrent(*drawing_.gl))
        return Error{"This display offers only an older version."};
    context_.editor().views[index_].pixel_scale = GetDPIScaleFactor();
    painted_ = current_picture();
    Renderer& renderer = *drawing_.session.renderer;
    BW_CHECK(renderer.draw(painted_->view, painted_->frame));
    SwapBuffers();
    incomplete_ = renderer.loading();
    return {};
}

/// While the pointer is held it is kept near the middle, and only its movements count.
Vec2 Viewport::track(wxPoint position) {
    const Vec2 now = to_vec2(position), middle = to_vec2(wxPoint() + GetClientSize() / 2);
    Vec2 before = to_vec2(std::exchange(pointer_, position));
    const double to_logical = GetContentScaleFactor() / GetDPIScaleFactor();
    if (!held_at_)
        return now * to_logical;
    // Events from before the jump may still arrive.
    if (recentring_ && distance(now, middle) <= distance(now, before)) {
        before = middle;
        recentring_ = false;
    }
    if (!recentring_ && distance(now, middle) > std::min(middle.x, middle.y) * 0.6) {
        WarpPointer(static_cast<int>(middle.x), static_cast<int>(middle.y));
        recentring_ = true;
    }
    return pixel_ + (now - before) * to_logical;
}

void Viewport::on_mouse(wxMouseEvent& event) {
    if (event.Leaving() && HasCapture())
        return;
    if (event.IsButton() && !event.ButtonUp())
        SetFocus();
    pixel_ = track(event.GetPosition());
    send(pointer_event_of(event));
}

void Viewport::on_pinch(double factor) {
    if (std::isnormal(factor))
        send({.type = PointerEvent::Type::pinch, .scroll = {0, factor}});
}

void Viewport::send(PointerEvent event) {
    if (drawing_.waiting)
        return;
    event.view = index_;
    event.pixel = pixel_;
    context_.editor().interaction().pointer(event);
    follow_gesture();
    context_.changed();
}

void Viewport::follow_gesture() {
    const Interaction& interaction = context_.editor().interaction();
    const bool mine = context_.editor().active_view_index == index_;
    const bool hold = mine && interaction.holds_pointer();
    // GTK follows a held button by itself. A capture there starts late when the editor is busy, and then
    // takes the next drag from another view.
    const bool capture =
        hold || (mine && interaction.dragging() && wxPlatformInfo::Get().GetPortId() != wxPORT_GTK);
    if (hold != held_at_.has_value()) {
        SetCursor(hold ? wxCursor(wxCURSOR_BLANK) : wxNullCursor);
        if (held_at_)
            WarpPointer(held_at_->x, held_at_->y);
        held_at_ = hold ? std::optional(pointer_) : std::nullopt;
        recentring_ = false;
    }
    if (capture && !HasCapture())
        CaptureMouse();
    else if (!capture && HasCapture())
        ReleaseMouse();
}

} // namespace bw::gui
