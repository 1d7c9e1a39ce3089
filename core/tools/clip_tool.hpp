#pragma once
#include "tools/tool.hpp"

namespace bw {

/// Cuts the selected brushes along the plane through two or three points.
class ClipTool final : public Tool {
public:
    using Tool::Tool;

    bool click(MouseAction action, const PointerEvent& event) override;
    Gesture drag(MouseAction action, const PointerEvent& press) override;
    bool clear() override;
    void draw(const View& view, Overlay& overlay) const override;
    std::string hint() const override;

    bool ready() const { return plane_points().has_value(); }
    /// The other side. In TrenchBroom's controls it goes on to both sides.
    void flip();
    Status apply(bool keep_both);

private:
    enum class Keep { back, front, both };

    struct Point {
        Vec3 position;
        Vec3 depth; // The way that the plane runs from here while there are only two points.
    };

    std::optional<Point> point_at(const PointerEvent& event, std::size_t index) const;
    std::optional<PlanePoints> plane_points() const;

    std::vector<Point> points_;
    Keep keep_ = Keep::back;
};

} // namespace bw
