#pragma once
#include "tools/tool.hpp"

namespace bw {

/// The tool that is always there: it selects, draws, moves, resizes, and carries textures between faces.
class SelectTool final : public Tool {
public:
    using Tool::Tool;

    bool click(MouseAction action, const PointerEvent& event) override;
    Gesture drag(MouseAction action, const PointerEvent& press) override;
    /// The selection's dimensions.
    void draw(const View& view, Overlay& overlay) const override;
    std::string hint() const override;

private:
    void select_at(const PointerEvent& event);
    void enter_at(const PointerEvent& event);
    Gesture box_gesture(const PointerEvent& press) const;
    Gesture paste_gesture(MouseAction action, const PointerEvent& press) const;

    Vec2 last_click_{-1000};
};

/// The rectangle that a drag spans on the screen.
struct ScreenBox {
    ScreenBox(const View& shown_in, const Vec2& a, const Vec2& b)
        : view(shown_in), low(min(a, b)), high(max(a, b)) {}

    bool contains(const Vec3& point) const;
    void draw(Overlay& overlay) const;

    View view;
    Vec2 low, high;
};

} // namespace bw
