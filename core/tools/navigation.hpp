// Moving the views.
#pragma once
#include "tools/tool.hpp"

namespace bw {

class Navigation {
public:
    explicit Navigation(const ToolContext& context) : context_(context) {}

    /// Empty unless `action` moves a view.
    Gesture drag(MouseAction action, const PointerEvent& press);
    /// A wheel, a trackpad or a pinch.
    void scroll(const PointerEvent& event);

    /// Whether it is a key for flying. `looking` says that the mouse turns the camera, which frees the
    /// letters.
    bool key(const KeyEvent& event, bool looking);
    void release_keys() { held_.clear(); }
    bool flying() const { return !held_.empty(); }
    void advance(double seconds);

    InputSettings settings;

private:
    /// To what the pointer is over, or a usual distance if that is nothing.
    double depth_under(const PointerEvent& event) const;

    ToolContext context_;
    std::map<std::string, Motion> held_;
    bool fast_ = false;
};

} // namespace bw
