// Handles that turn, stretch and shear the selection.
#pragma once
#include "tools/tool.hpp"

namespace bw {

/// A ring for each axis, round a pivot that can be dragged.
class RotateTool final : public Tool {
public:
    using Tool::Tool;

    Gesture drag(MouseAction action, const PointerEvent& press) override;
    void draw(const View& view, Overlay& overlay) const override;
    std::string hint() const override;

private:
    /// Nothing without a selection.
    std::optional<Vec3> pivot() const;
    Gesture turn_gesture(const PointerEvent& press, int axis);

    Vec3 kept_pivot_{0};
    ObjectSet kept_for_; // The selection that `kept_pivot_` belongs to.
};

/// Handles on the selection's bounds.
class BoxTool final : public Tool {
public:
    enum class Job { scale, shear };

    BoxTool(const ToolContext& context, Job job) : Tool(context), job_(job) {}

    Gesture drag(MouseAction action, const PointerEvent& press) override;
    void draw(const View& view, Overlay& overlay) const override;
    std::string hint() const override;

private:
    /// Each says, for each axis, which side it moves: -1, 1, or 0 for neither.
    std::vector<Vec3> handles(const View& view) const;
    Vec3 position_of(const Vec3& handle) const;

    Job job_;
};

} // namespace bw
