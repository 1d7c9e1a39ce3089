#pragma once
#include "commands/workspace.hpp"
#include "scene/overlay.hpp"

namespace bw {

/// [one thread] Link arrows, light radii and the ghosts of movers, worked out once for all views and frames.
class EntityOverlay {
public:
    /// `workspace` outlives it.
    explicit EntityOverlay(const Workspace& workspace);
    ~EntityOverlay();

    void draw(const View& view, Overlay& overlay);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace bw
