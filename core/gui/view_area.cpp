#include "gui/view_area.hpp"

#include "gui/look.hpp"
#include "gui/preferences.hpp"
#include "gui/viewport.hpp"
#include "scene/start_view.hpp"

namespace bw::gui {
namespace {

// Indices into Workspace::views. The front view serves as the Z view.
constexpr std::size_t camera_view = 0, top_view = 1, front_view = 2, side_view = 3;

constexpr int bar_width = 4, z_view_width = 110; // Logical pixels.
constexpr double least_share = 0.1;
constexpr int flight_step_ms = 8;

ViewLayout layout_named(std::string_view name) {
    for (const ViewLayout layout : {ViewLayout::one, ViewLayout::two, ViewLayout::with_z}) {
        if (name == layout_name(layout))
            return layout;
    }
    return ViewLayout::four;
}

} // namespace

const char* layout_name(ViewLayout layout) {
    constexpr const char* names[] = {"one", "two", "four", "z"};
    return names[static_cast<int>(layout)];
}

ViewArea::ViewArea(wxWindow* parent, Context& context, Session& session, std::function<void()> start)
    : wxWindow(parent, wxID_ANY), context_(context),
      drawing_(new Drawing{.session = session, .before_first_picture = std::move(start), .waiting = true}),
      layout_(layout_named(context.preferences().text("views/layout"))),
      split_(clamp(Vec2(context.preferences().number("views/split_x", 0.5),
                        context.preferences().number("views/split_y", 0.5)),
                   least_share, 1 - least_share)) {
    SetBackgroundColour(colors().chrome);
    Bind(wxEVT_SIZE, [this](wxSizeEvent&) { arrange(); });
    for (const auto& type :
         {wxEVT_MOTION, wxEVT_LEFT_DOWN, wxEVT_LEFT_UP, wxEVT_LEFT_DCLICK, wxEVT_LEAVE_WINDOW})
        Bind(type, &ViewArea::on_mouse, this);
    Bind(wxEVT_MOUSE_CAPTURE_LOST, [](wxMouseCaptureLostEvent&) {});
    flight_timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { context_.changed(); });
    session.assets_arrived.answer_with([this] { CallAfter(&ViewArea::repaint_incomplete); });
    arrange();
}

ViewArea::~ViewArea() {
    drawing_->session.assets_arrived.answer_with({});
    for (const Viewport* viewport : viewports_) {
        if (viewport && viewport->IsShown() && !drawing_->waiting && drawing_->gl->IsOK())
            viewport->SetCurrent(*drawing_->gl);
    }
    drawing_->session.renderer.reset();
    drawing_->gl.reset();
    DestroyChildren();
}

ViewArea::Areas ViewArea::areas() const {
    const wxSize size = {std::max(GetClientSize().x, 64), std::max(GetClientSize().y, 64)};
    const int bar = FromDIP(bar_width);
    const int left = static_cast<int>(size.x * split_.x), right = left + bar;
    const int upper = static_cast<int>(size.y * split_.y), lower = upper + bar;
    Areas areas;
    if (maximised_ || layout_ == ViewLayout::one) {
        areas[maximised_.value_or(camera_view)] = size;
    } else if (layout_ == ViewLayout::four) {
        areas[camera_view] = {0, 0, left, upper};
        areas[top_view] = {right, 0, size.x - right, upper};
        areas[front_view] = {0, lower, left, size.y - lower};
        areas[side_view] = {right, lower, size.x - right, size.y - lower};
    } else {
        areas[camera_view] = {0, 0, left, size.y};
        areas[top_view] = {right, 0, size.x - right, size.y};
        if (layout_ == ViewLayout::with_z) {
            const int strip = std::min(FromDIP(z_view_width), areas[top_view].width / 2);
            areas[front_view] = {size.x - strip, 0, strip, size.y};
            areas[top_view].width -= strip + bar;
        }
    }
    return areas;
}

void ViewArea::arrange() {
    const Areas placed = areas();
    for (std::size_t index = 0; index < placed.size(); ++index) {
        Viewport*& viewport = viewports_[index];
        if (!placed[index].IsEmpty()) {
            if (!viewport)
                viewport = new Viewport(this, context_, *drawing_, index);
            resize_view(index, ToDIP(placed[index].GetSize()));
            viewport->SetSize(placed[index]);
        }
        if (viewport)
            viewport->Show(!placed[index].IsEmpty());
    }
    if (std::size_t& active = context_.editor().active_view_index; placed[active].IsEmpty())
        active = maximised_.value_or(camera_view);
}

void ViewArea::resize_view(std::size_t index, wxSize size) {
    Editor& editor = context_.editor();
    View& view = editor.views[index];
    if (view.size == Vec2(size.x, size.y))
        return;
    const bool unmoved = fitted_[index] && fitted_[index]->kind == view.kind &&
                         fitted_[index]->position == view.position && fitted_[index]->zoom == view.zoom;
    view.size = {size.x, size.y};
    if (unmoved && view.flat()) {
        show_start(view, editor.scene(), editor.game().profile());
        fitted_[index] = view;
    }
}

void ViewArea::set_layout(ViewLayout layout) {
    const bool z_view_goes = layout_ == ViewLayout::with_z && layout != layout_;
    layout_ = layout;
    maximised_.reset();
    z_target_.reset();
    if (z_view_goes)
        fitted_[front_view] = context_.editor().views[front_view];
    arrange();
    focus();
}

void ViewArea::toggle_maximised() {
    maximised_ = maximised_ ? std::nullopt : std::optional(context_.editor().active_view_index);
    arrange();
    focus();
}

void ViewArea::while_opening(const std::function<void()>& open) {
    const Document before = context_.editor().document();
    const bool first = std::exchange(drawing_->waiting, true);
    open();
    drawing_->waiting = false;
    if (first || context_.editor().document() != before) {
        std::copy(context_.editor().views.begin(), context_.editor().views.end(), fitted_.begin());
        z_target_.reset();
    }
    Refresh(false);
    context_.changed();
}

void ViewArea::on_mouse(wxMouseEvent& event) {
    const Vec2 size(GetClientSize().x, GetClientSize().y), at(event.GetX(), event.GetY());
    if (!HasCapture()) {
        dragged_ = lessThan(abs(at - split_ * size), Vec2(FromDIP(2 * bar_width)));
        dragged_.y &= layout_ == ViewLayout::four;
        const wxStockCursor shape = all(dragged_) ? wxCURSOR_SIZING
                                    : dragged_.x  ? wxCURSOR_SIZEWE
                                                  : wxCURSOR_SIZENS;
        // The viewports inherit it.
        SetCursor(any(dragged_) && !event.Leaving() ? wxCursor(shape) : wxNullCursor);
        if (event.LeftDown() && any(dragged_))
            CaptureMouse();
    } else if (event.LeftUp()) {
        ReleaseMouse();
    }
    if (event.LeftDClick() || (HasCapture() && event.Dragging())) {
        const Vec2 wanted = event.LeftDClick() ? Vec2(0.5) : clamp(at / size, least_share, 1 - least_share);
        split_ = mix(split_, wanted, dragged_);
        arrange();
    }
}

void ViewArea::refresh() {
    if (drawing_->waiting)
        return;
    fly();
    if (layout_ == ViewLayout::with_z && !maximised_)
        follow_with_z_view();
    for (Viewport* viewport : viewports_) {
        if (viewport && viewport->IsShown()) {
            viewport->follow_gesture();
            viewport->refresh();
        }
    }
}

void ViewArea::fly() {
    Interaction& interaction = context_.editor().interaction();
    if (!interaction.flying())
        return last_flight_.reset();
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> step = now - last_flight_.value_or(now);
    interaction.advance(step.count());
    last_flight_ = now;
    flight_timer_.StartOnce(flight_step_ms);
}

/// Keeps the selection, or else the camera, in the strip.
void ViewArea::follow_with_z_view() {
    Editor& editor = context_.editor();
    const Bounds& selected = editor.scene().selection().bounds;
    const Vec3 target = selected.empty() ? editor.camera().position : selected.center();
    if (target == z_target_ || (editor.interaction().dragging() && editor.active_view_index == front_view))
        return;
    View& view = editor.views[front_view];
    if (!z_target_)
        view.zoom = View{}.zoom;
    const bool in_sight = z_target_ && std::abs(target.z - view.position.z) * view.zoom < 0.4 * view.size.y;
    view.kind = ViewKind::front;
    view.position = {target.x, target.y, in_sight ? view.position.z : target.z};
    z_target_ = target;
}

void ViewArea::repaint_incomplete() {
    for (Viewport* viewport : viewports_) {
        if (viewport && viewport->incomplete())
            viewport->Refresh(false);
    }
}

void ViewArea::focus() {
    viewports_[context_.editor().active_view_index]->SetFocus();
}

bool ViewArea::has_focus() const {
    return IsDescendant(FindFocus());
}

void ViewArea::show_menu(const MenuRequest& request, wxMenu& menu) {
    const glm::ivec2 pixel(request.pixel);
    viewports_.at(request.view)->PopupMenu(&menu, FromDIP(wxPoint(pixel.x, pixel.y)));
}

void ViewArea::remember() const {
    // Left alone if it is unchanged, since another editor may have changed it.
    if (layout_ != layout_named(context_.preferences().text("views/layout")))
        context_.preferences().set("views/layout", layout_name(layout_));
    context_.preferences().set("views/split_x", split_.x);
    context_.preferences().set("views/split_y", split_.y);
}

} // namespace bw::gui
