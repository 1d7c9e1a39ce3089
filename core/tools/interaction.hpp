// Turns input in the views into navigation, previews and commands.
#pragma once
#include "commands/command.hpp"
#include "scene/overlay.hpp"
#include "scene/view.hpp"
#include "tools/input.hpp"
#include "tools/input_settings.hpp"

#include <memory>

namespace bw {

class Tool;

/// Where the mapper asked for the context menu.
struct MenuRequest {
    std::size_t view;
    Vec2 pixel;
    Vec3 point;  // On the grid: on the surface under the pointer, or at the last selection's depth.
    Vec3 normal; // Of that surface; zero if there is none.
};

/// [one thread] Its arguments outlive it.
class Interaction {
public:
    /// Adds the commands that choose and work the tools to `commands`.
    Interaction(Workspace& workspace, CommandTable& commands);
    ~Interaction();

    InputSettings& settings();
    const InputSettings& settings() const;

    void pointer(const PointerEvent& event);
    /// Whether it was used, for flying or by a gesture. If not, it may be a shortcut.
    bool key(const KeyEvent& event);
    /// Drops the gesture and the held keys: the view lost the focus, or the map is about to be replaced.
    void cancel();

    /// For a tool of someone else's, who must put it down before destroying it. Choosing it again does that.
    void choose(Tool& tool);
    bool in_hand(const Tool& tool) const;

    /// While true, call `advance` for each frame.
    bool flying() const;
    void advance(double seconds);

    /// A gesture is under way: the view needs the pointer's events even outside it.
    bool dragging() const;
    /// The mouse turns the camera: hide the pointer and keep it from reaching an edge.
    bool holds_pointer() const;

    void draw(const View& view, Overlay& overlay) const;
    /// What the gesture is doing, or else what the mouse can do now.
    std::string status() const;
    std::optional<MenuRequest> take_menu_request();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace bw
