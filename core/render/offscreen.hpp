// Drawing without a window.
#pragma once
#include "render/renderer.hpp"

namespace bw {

/// A surfaceless EGL context with a framebuffer, current on this thread while it lives.
class Offscreen {
public:
    static Result<std::unique_ptr<Offscreen>> create(ImageSize size);
    ~Offscreen();

    /// Waits for the drawing to finish.
    Image read() const;

private:
    Offscreen();
    struct State;
    std::unique_ptr<State> state_;
};

/// One complete picture, at the view's size.
Result<Image> render_picture(std::shared_ptr<const Game> game, const View& view, const Frame& frame);

Status write_png(const Image& image, const Path& file);

} // namespace bw
