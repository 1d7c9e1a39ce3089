// A tool turns clicks and drags into commands. It never changes the map itself.
#pragma once
#include "commands/command.hpp"
#include "commands/workspace.hpp"
#include "scene/overlay.hpp"
#include "tools/controls.hpp"

namespace bw {

/// What a drag would do if it ended now.
struct Proposal {
    std::string command; // Empty for nothing.
    Arguments arguments;
    /// Previews the command more cheaply than running it does.
    std::optional<Transform> transform;
    std::string label; // Its dimensions, shown by the pointer.
    Overlay overlay;
    /// Called when the drag has ended well.
    std::function<void()> finished;
};

/// Called with each event of one drag. It may have state of its own.
using Gesture = std::function<Proposal(const PointerEvent&)>;

struct ToolContext {
    Workspace& workspace;
    const CommandTable& commands;

    const View& view(const PointerEvent& event) const { return workspace.views.at(event.view); }
    Ray ray(const PointerEvent& event) const { return view(event).ray(event.pixel); }
    double grid() const { return workspace.options.grid; }
    /// The nearest selected body under the pointer. In the camera, nothing if another body hides it.
    std::optional<Hit> pick_selected(const PointerEvent& event) const;

    Status attempt(std::string_view id, Arguments arguments = {}) const;
    /// Reports a failure to the log.
    void run(std::string_view id, Arguments arguments = {}) const;
};

/// What it does not take goes to the select tool.
class Tool {
public:
    explicit Tool(const ToolContext& context) : context_(context) {}
    virtual ~Tool() = default;

    /// These see events before anything else does, and return whether they took them. A taken press brings
    /// every event up to its release.
    virtual bool pointer(const PointerEvent&) { return false; }
    virtual bool key(const KeyEvent&) { return false; }

    /// Whether it took the click.
    virtual bool click(MouseAction, const PointerEvent&) { return false; }
    /// Empty if it does not take the drag that started with `press`.
    virtual Gesture drag(MouseAction, const PointerEvent& press) = 0;
    /// Forgets the points that were placed or picked. Whether there were any.
    virtual bool clear() { return false; }

    virtual void draw(const View& view, Overlay& overlay) const = 0;
    virtual std::string hint() const = 0;

protected:
    ToolContext context_;
};

namespace colors {
inline constexpr Color handle{90, 200, 255, 255};
inline constexpr Color picked{255, 210, 60, 255};
inline constexpr Color guide{255, 255, 255, 110};
inline constexpr Color text{240, 240, 240, 255};
inline constexpr Color refused{255, 110, 100, 255};
inline constexpr Color axes[] = {{240, 90, 90, 255}, {110, 210, 90, 255}, {90, 150, 255, 255}};
} // namespace colors

/// How near the pointer must come to a handle, in pixels.
inline constexpr double handle_reach = 9;

/// From the pointer to where `point` shows, in pixels. Infinite behind the camera.
double pixel_distance(const View& view, const Vec2& pixel, const Vec3& point);
double pixel_distance(const View& view, const Vec2& pixel, const Vec3& from, const Vec3& to);

/// "64 × 32 × 16"
std::string size_text(const Vec3& size);
/// "x +64  z -16"
std::string offset_text(const Vec3& offset);

} // namespace bw
