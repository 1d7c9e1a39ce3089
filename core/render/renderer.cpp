#include "render/renderer.hpp"

#include "render/camera_view.hpp"
#include "render/decorations.hpp"
#include "render/flat_view.hpp"

namespace bw {

using namespace render;

namespace {

/// All that needs the context.
struct Drawing {
    Painter painter;
    CameraView camera;
    std::map<ViewKind, FlatView> flat_views;
};

Status check_size(const Lens& lens) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (std::max(lens.size.x, lens.size.y) > limit)
        return Error{"The graphics driver draws at most " + std::to_string(limit) + " pixels along a side."};
    return {};
}

} // namespace

struct Renderer::State {
    State(std::shared_ptr<const Game> drawn, std::function<void()> wake)
        : game(std::move(drawn)), assets(*game, std::move(wake)), bodies(*game, assets) {}

    std::shared_ptr<const Game> game;
    AssetCache assets;
    Bodies bodies;
    std::optional<Drawing> drawing;
};

Renderer::Renderer(std::shared_ptr<const Game> game, std::function<void()> wake)
    : state_(std::make_unique<State>(std::move(game), std::move(wake))) {}

Renderer::~Renderer() = default;

void Renderer::prefetch(const Document& document) {
    state_->bodies.follow(document);
}

Status Renderer::draw(const View& view, const Frame& frame) {
    if (!state_->drawing) {
        if (epoxy_gl_version() < 33 || !epoxy_is_desktop_gl())
            return Error{"Brushwork needs OpenGL 3.3, which the graphics driver does not offer."};
        state_->drawing.emplace();
    }
    Drawing& drawing = *state_->drawing;
    const Lens lens(view);
    BW_CHECK(check_size(lens));

    state_->bodies.follow(frame.state.document);
    const AssetCache::Arrivals arrivals = state_->assets.receive();
    if (arrivals.figures)
        state_->bodies.fit_figures();
    if (arrivals.looks)
        drawing.camera.invalidate();

    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glViewport(0, 0, lens.size.x, lens.size.y);
    const DrawInput input{view, frame, state_->bodies, state_->assets};
    drawing.painter.begin(lens);
    if (view.flat())
        drawing.flat_views[view.kind].draw(input, drawing.painter, target);
    else
        BW_CHECK(drawing.camera.draw(input, drawing.painter, target));
    drawing.painter.overlay(frame.overlay);
    if (frame.decorations)
        draw_decorations(drawing.painter, view, palette_of(frame.theme));
    return drawing.painter.end();
}

bool Renderer::loading() const {
    return state_->assets.loading();
}

void Renderer::wait_for_assets() {
    state_->assets.wait();
}

} // namespace bw
