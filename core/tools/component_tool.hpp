#pragma once
#include "tools/tool.hpp"

namespace bw {

enum class Component { vertex, edge, face };

/// Drags the corners, edges or faces of the selected brushes, and the control points of the selected patches.
class ComponentTool final : public Tool {
public:
    ComponentTool(const ToolContext& context, Component component) : Tool(context), component_(component) {}

    bool click(MouseAction action, const PointerEvent& event) override;
    Gesture drag(MouseAction action, const PointerEvent& press) override;
    bool clear() override;
    void draw(const View& view, Overlay& overlay) const override;
    std::string hint() const override;

    /// The corners of the picked handles, handle after handle.
    std::vector<Vec3> picked_corners() const;

private:
    struct Handle {
        Vec3 position;
        std::vector<Vec3>
            corners; // That it moves. None on an edge's middle, from which a new corner is pulled.
    };

    std::vector<Handle> handles(const MapState& state) const;
    /// The nearest handle within reach, and in a flat view all that lie behind it.
    std::vector<Handle> handles_at(const PointerEvent& event) const;
    bool is_picked(const Vec3& position) const;
    void pick(const std::vector<Handle>& handles, bool picked);

    Component component_;
    std::vector<Vec3> picked_; // Handles' positions.
};

} // namespace bw
