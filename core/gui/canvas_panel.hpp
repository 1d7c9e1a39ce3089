#pragma once
#include "gui/panel.hpp"

#include <wx/bitmap.h>

class wxGraphicsContext;

namespace bw::gui {

/// Shows the picture of a plugin's canvas, and sends it the mouse and the keys.
class CanvasPanel : public Panel {
public:
    CanvasPanel(wxWindow* parent, Context& context, std::string id);

    void refresh() override;

private:
    /// An image shape, sampled for the whole panel.
    struct Backdrop {
        Shape2D shape;
        wxSize size;
        wxBitmap bitmap;
    };

    void paint();
    void paint_shape(wxGraphicsContext& graphics, const Shape2D& shape);
    const wxBitmap& backdrop_of(const Shape2D& shape);
    const Image& image_of(const std::string& texture);
    void on_mouse(wxMouseEvent& event);
    void on_key(wxKeyEvent& event, bool pressed);
    bool send(const InputEvent& event);

    std::string id_;
    std::shared_ptr<const Picture> picture_;
    std::uint64_t asset_revision_ = 0;
    // Of the picture that was painted last.
    std::vector<Backdrop> backdrops_;
    std::map<std::string, Image> images_;
};

} // namespace bw::gui
