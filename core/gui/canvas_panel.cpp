#include "gui/canvas_panel.hpp"

#include "gui/keys.hpp"
#include "gui/text.hpp"

#include <wx/dcbuffer.h>
#include <wx/graphics.h>
#include <wx/image.h>

namespace bw::gui {
namespace {

/// Cairo's numbers overflow not far beyond.
constexpr double farthest_pixel = 1e6;

wxColour colour_of(const Color& color) {
    return {color.r, color.g, color.b, color.a};
}

bool is_image(const Shape2D& shape) {
    return shape.kind >= Shape2D::Kind::image && shape.points.size() == 2;
}

/// For each pixel along one side of the panel, its texel; -1 for none.
std::vector<int> texels_along(const Shape2D& shape, int axis, int pixels, std::uint32_t texels) {
    const double from = shape.points[0][axis], length = shape.points[1][axis] - from;
    std::vector<int> found(static_cast<std::size_t>(pixels), -1);
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const double repeats = (pixel + 0.5 - from) / length;
        if (std::isfinite(repeats) && (shape.kind == Shape2D::Kind::tiles || (repeats >= 0 && repeats < 1)))
            found[pixel] = static_cast<int>(std::min(glm::fract(repeats) * texels, texels - 1.0));
    }
    return found;
}

/// Sampling costs the same however small or large a repeat is, unlike drawing each one.
wxImage sampled(const Shape2D& shape, const Image& image, wxSize size) {
    wxImage result(size);
    result.SetAlpha();
    unsigned char *rgb = result.GetData(), *alpha = result.GetAlpha();
    const std::vector<int> columns = texels_along(shape, 0, size.x, image.size.width);
    for (const int row : texels_along(shape, 1, size.y, image.size.height)) {
        for (const int column : columns) {
            *alpha = 0;
            if (row >= 0 && column >= 0) {
                const std::uint8_t* texel = &image.rgba[4 * (row * std::size_t{image.size.width} + column)];
                std::copy_n(texel, 3, rgb);
                *alpha = static_cast<unsigned char>(texel[3] * shape.color.a / 255);
            }
            rgb += 3;
            ++alpha;
        }
    }
    return result;
}

} // namespace

CanvasPanel::CanvasPanel(wxWindow* parent, Context& context, std::string id)
    : Panel(parent, context), id_(std::move(id)) {
    SetBackgroundStyle(wxBG_STYLE_PAINT);
    SetWindowStyle(wxWANTS_CHARS);
    Bind(wxEVT_PAINT, [this](wxPaintEvent&) { paint(); });
    Bind(wxEVT_SIZE, [this](wxSizeEvent&) { this->context().changed(); });
    for (const auto& type : pointer_event_types())
        Bind(type, &CanvasPanel::on_mouse, this);
    Bind(wxEVT_MOUSE_CAPTURE_LOST, [this](wxMouseCaptureLostEvent&) { send(CancelEvent{}); });
    Bind(wxEVT_CHAR_HOOK, [this](wxKeyEvent& event) { on_key(event, true); });
    Bind(wxEVT_KEY_UP, [this](wxKeyEvent& event) { on_key(event, false); });
}

void CanvasPanel::refresh() {
    if (const wxString hint = to_wx(editor().extensions().canvas(id_)->hint); hint != GetToolTipText())
        SetToolTip(hint);
    const wxSize size = ToDIP(GetClientSize());
    const std::shared_ptr<const Picture> picture = editor().extensions().picture(id_, {size.x, size.y});
    const std::uint64_t assets = editor().game().asset_revision();
    const bool new_assets = std::exchange(asset_revision_, assets) != assets;
    if (new_assets) {
        images_.clear();
        backdrops_.clear();
    }
    if (std::exchange(picture_, picture) != picture || new_assets)
        Refresh(false);
}

void CanvasPanel::paint() {
    wxAutoBufferedPaintDC dc(this);
    dc.SetBackground(wxColour(32, 34, 38));
    dc.Clear();
    const std::unique_ptr<wxGraphicsContext> graphics(wxGraphicsContext::Create(dc));
    if (!picture_ || !graphics || GetClientSize().x <= 0 || GetClientSize().y <= 0)
        return;
    std::erase_if(backdrops_, [&](const Backdrop& backdrop) {
        return backdrop.size != ToDIP(GetClientSize()) ||
               std::find(picture_->begin(), picture_->end(), backdrop.shape) == picture_->end();
    });
    const double scale = GetDPIScaleFactor() / GetContentScaleFactor();
    graphics->Scale(scale, scale);
    for (const Shape2D& shape : *picture_)
        paint_shape(*graphics, shape);
    std::erase_if(images_, [&](const auto& image) {
        return std::none_of(backdrops_.begin(), backdrops_.end(),
                            [&](const Backdrop& backdrop) { return backdrop.shape.text == image.first; });
    });
}

void CanvasPanel::paint_shape(wxGraphicsContext& graphics, const Shape2D& shape) {
    using enum Shape2D::Kind;
    if (is_image(shape)) {
        const wxBitmap& bitmap = backdrop_of(shape);
        return graphics.DrawBitmap(bitmap, 0, 0, bitmap.GetWidth(), bitmap.GetHeight());
    }
    wxGraphicsPath path = graphics.CreatePath();
    for (const Vec2& given : shape.points) {
        const Vec2 point = clamp(given, -farthest_pixel, farthest_pixel);
        if (shape.kind == text) {
            graphics.SetFont(GetFont(), colour_of(shape.color));
            return graphics.DrawText(to_wx(shape.text), point.x, point.y - GetCharHeight() / 2.0);
        }
        if (shape.kind == handles)
            path.AddCircle(point.x, point.y, shape.size);
        else if (&given == shape.points.data())
            path.MoveToPoint(point.x, point.y);
        else
            path.AddLineToPoint(point.x, point.y);
    }
    if (shape.kind == outline)
        path.CloseSubpath();
    if (shape.kind == fill || shape.kind == handles) {
        graphics.SetBrush(colour_of(shape.color));
        graphics.FillPath(path, wxWINDING_RULE);
    } else {
        graphics.SetPen(graphics.CreatePen(wxGraphicsPenInfo(colour_of(shape.color), shape.size)));
        graphics.StrokePath(path);
    }
}

const wxBitmap& CanvasPanel::backdrop_of(const Shape2D& shape) {
    for (const Backdrop& backdrop : backdrops_) {
        if (backdrop.shape == shape)
            return backdrop.bitmap;
    }
    const wxSize size = ToDIP(GetClientSize());
    return backdrops_.emplace_back(Backdrop{shape, size, sampled(shape, image_of(shape.text), size)}).bitmap;
}

const Image& CanvasPanel::image_of(const std::string& texture) {
    const auto [entry, fresh] = images_.try_emplace(texture);
    if (fresh) {
        const Materials& materials = editor().game().materials();
        Result<Image> image = materials.image(materials.for_face(texture));
        const Image chequer{{2, 2}, {90, 90, 90, 255, 60, 60, 60, 255, 60, 60, 60, 255, 90, 90, 90, 255}};
        entry->second = image ? std::move(*image) : Image(chequer);
    }
    return entry->second;
}

void CanvasPanel::on_mouse(wxMouseEvent& event) {
    if (event.Leaving() && HasCapture())
        return;
    if (event.ButtonDown() || event.ButtonDClick()) {
        SetFocusIgnoringChildren();
        if (!HasCapture())
            CaptureMouse();
    } else if (HasCapture() && event.ButtonUp() && !event.ButtonIsDown(wxMOUSE_BTN_ANY)) {
        ReleaseMouse();
    }
    PointerEvent sent = pointer_event_of(event);
    const wxPoint pixel = ToDIP(event.GetPosition());
    sent.pixel = {pixel.x, pixel.y};
    send(sent);
}

void CanvasPanel::on_key(wxKeyEvent& event, bool pressed) {
    for (const KeyEvent& key : key_readings(event, pressed)) {
        if ((pressed && key.key == "Esc" && send(CancelEvent{})) || send(key))
            return;
    }
    event.Skip(); // It may be a shortcut.
}

bool CanvasPanel::send(const InputEvent& event) {
    context().changed();
    return editor().extensions().send(id_, event);
}

} // namespace bw::gui
