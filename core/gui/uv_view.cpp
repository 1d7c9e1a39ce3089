#include "gui/uv_view.hpp"

#include "gui/look.hpp"

#include <wx/dcbuffer.h>
#include <wx/graphics.h>

namespace bw::gui {
namespace {

constexpr int picture_side = 384; // In logical pixels, like the next two.
constexpr int snap_reach = 6;
constexpr int least_tile = 20; // Bounds how many repeats are drawn.

} // namespace

UvView::UvView(wxWindow* parent, Context& context)
    : wxWindow(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize, wxFULL_REPAINT_ON_RESIZE),
      context_(context), thumbnails_(*this, context.editor().shared_game()) {
    SetBackgroundStyle(wxBG_STYLE_PAINT);
    SetMinSize(FromDIP(wxSize(100, 150)));
    SetCursor(wxCURSOR_SIZING);
    SetToolTip("Drag to slide the texture. Its edges snap to the face's corners, unless Ctrl is held.");
    Bind(wxEVT_PAINT, [this](wxPaintEvent&) { paint(); });
    Bind(wxEVT_LEFT_DOWN, [this](wxMouseEvent& event) {
        if (outline_.empty() || pressed_)
            return;
        pressed_ = event.GetPosition();
        UnsetToolTip(); // It has been understood, and would cover the picture.
        SetFocus();
        CaptureMouse();
    });
    Bind(wxEVT_MOTION, [this](wxMouseEvent& event) { drag_to(event); });
    Bind(wxEVT_LEFT_UP, [this](wxMouseEvent&) { end_drag(true); });
    Bind(wxEVT_MOUSE_CAPTURE_LOST, [this](wxMouseCaptureLostEvent&) { end_drag(false); });
    for (const auto& type : {wxEVT_CHAR_HOOK, wxEVT_KEY_DOWN})
        Bind(type, [this](wxKeyEvent& event) {
            if (!pressed_ || event.GetKeyCode() != WXK_ESCAPE)
                return event.Skip();
            end_drag(false);
        });
}

void UvView::show(const std::optional<Skin>& skin) {
    end_drag(false);
    outline_.clear();
    box_ = {};
    if (skin) {
        texture_ = skin->surface.texture.text();
        image_size_ = skin->image_size;
        corners_ = outline_ = texel_outline(*skin);
        if (const std::optional<Patch>& patch = skin->patch)
            corners_ = {
                patch->points.front().uv * image_size_, patch->at(0, patch->height - 1).uv * image_size_,
                patch->points.back().uv * image_size_, patch->at(patch->width - 1, 0).uv * image_size_};
    }
    for (const Vec2& texel : outline_)
        box_.add(Vec3(texel, 0));
    Refresh();
}

double UvView::zoom() const {
    const Vec2 room = Vec2(GetClientSize().x, GetClientSize().y) * 0.8;
    const Vec2 fitting = room / max(Vec2(box_.size()), image_size_ / 4.0);
    return std::max(std::min(fitting.x, fitting.y),
                    FromDIP(least_tile) / std::sqrt(image_size_.x * image_size_.y));
}

void UvView::paint() {
    wxAutoBufferedPaintDC dc(this);
    fill(dc, GetClientRect(), blend(colors().chrome, colors().text, 0.08));
    if (outline_.empty())
        return;
    fill(dc, GetClientRect(), wxColour(120, 120, 120)); // Shows where there is no image.
    thumbnails_.request({texture_}, FromDIP(picture_side));
    const std::unique_ptr<wxGraphicsContext> canvas(wxGraphicsContext::Create(dc));
    const Vec2 size(GetClientSize().x, GetClientSize().y), tile = image_size_ * zoom();
    const auto on_screen = [&](const Vec2& texel) {
        return (texel - Vec2(box_.center())) * zoom() + size / 2.0;
    };
    const Vec2 start = mod(on_screen(-shift_), tile) - tile;
    const glm::ivec2 tiles = min(ceil(size / tile) + 1.0, Vec2(128));

    if (const Thumbnail* picture = thumbnails_.find(texture_); picture && picture->bitmap.IsOk()) {
        const wxGraphicsBitmap bitmap = canvas->CreateBitmap(picture->bitmap);
        for (int i = 0; i < tiles.x * tiles.y; ++i) {
            const int row = i / tiles.x;
            const Vec2 corner = start + tile * Vec2(i % tiles.x, row);
            canvas->DrawBitmap(bitmap, corner.x, corner.y, tile.x, tile.y);
        }
    }
    canvas->SetPen(wxPen(wxColour(255, 255, 255, 130)));
    for (int i = 0; i <= std::max(tiles.x, tiles.y); ++i) {
        const Vec2 line = round(start + tile * static_cast<double>(i));
        canvas->StrokeLine(line.x, 0, line.x, size.y);
        canvas->StrokeLine(0, line.y, size.x, line.y);
    }

    wxGraphicsPath face = canvas->CreatePath(), beyond = canvas->CreatePath();
    face.MoveToPoint(on_screen(outline_.back()).x, on_screen(outline_.back()).y);
    for (const Vec2& texel : outline_)
        face.AddLineToPoint(on_screen(texel).x, on_screen(texel).y);
    face.CloseSubpath();
    beyond.AddRectangle(0, 0, size.x, size.y);
    beyond.AddPath(face);
    canvas->SetBrush(wxColour(0, 0, 0, 110));
    canvas->FillPath(beyond, wxODDEVEN_RULE);
    canvas->SetPen(wxPen(*wxWHITE, FromDIP(2)));
    canvas->StrokePath(face);

    const double radius = FromDIP(4);
    canvas->SetPen(*wxBLACK_PEN);
    for (const Vec2& corner : corners_) {
        const Vec2 repeats = (corner + shift_) / image_size_,
                   gap = abs(repeats - round(repeats)) * image_size_;
        canvas->SetBrush(std::min(gap.x, gap.y) < 0.01 ? wxColour(255, 190, 40) : *wxWHITE);
        canvas->DrawEllipse(on_screen(corner).x - radius, on_screen(corner).y - radius, 2 * radius,
                            2 * radius);
    }
}

Arguments UvView::shift_arguments() const {
    return {{"shift_s", shift_.x}, {"shift_t", shift_.y}, {"relative", true}};
}

void UvView::drag_to(const wxMouseEvent& event) {
    if (!pressed_)
        return;
    const wxPoint moved = event.GetPosition() - *pressed_;
    const Vec2 shift = snapped_shift(corners_, image_size_, -Vec2(moved.x, moved.y) / zoom(),
                                     event.ControlDown() ? 0 : FromDIP(snap_reach) / zoom());
    if (moved == wxPoint() || shift == shift_)
        return;
    shift_ = shift;
    Editor& editor = context_.editor();
    const Result<Invocation> invocation = editor.commands().bind("texture.set", shift_arguments());
    context_.check(invocation ? preview(editor, *invocation) : invocation.error());
    Refresh();
}

void UvView::end_drag(bool keep) {
    if (!std::exchange(pressed_, std::nullopt))
        return;
    if (HasCapture())
        ReleaseMouse();
    context_.editor().end_preview();
    if (keep && shift_ != Vec2(0))
        context_.run("texture.set", shift_arguments());
    shift_ = Vec2(0);
    context_.changed();
    Refresh();
}

} // namespace bw::gui
