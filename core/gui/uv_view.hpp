#pragma once
#include "geometry/skin.hpp"
#include "gui/context.hpp"
#include "gui/thumbnails.hpp"

#include <wx/window.h>

namespace bw::gui {

/// The outline of a face or patch over its repeating image. Dragging slides the image, on the whole
/// selection.
class UvView : public wxWindow {
public:
    UvView(wxWindow* parent, Context& context);

    /// Ends any drag.
    void show(const std::optional<Skin>& skin);

private:
    /// Logical pixels to a texel.
    double zoom() const;
    void paint();
    void drag_to(const wxMouseEvent& event);
    void end_drag(bool keep);
    Arguments shift_arguments() const;

    Context& context_;
    std::string texture_;
    Vec2 image_size_{1};
    std::vector<Vec2> outline_; // In texels.
    std::vector<Vec2> corners_; // That a drag snaps to.
    Bounds box_;                // Of the outline.
    std::optional<wxPoint> pressed_;
    Vec2 shift_{0}; // Of the drag so far.
    Thumbnails thumbnails_;
};

} // namespace bw::gui
