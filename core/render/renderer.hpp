// Draws maps with OpenGL 3.3 core, into whatever context and framebuffer are current.
#pragma once
#include "assets/game.hpp"
#include "document/edit.hpp"
#include "scene/overlay.hpp"
#include "scene/view.hpp"

namespace bw {

enum class ViewTheme { dark, light };

/// `automatic` is bilinear with a software driver, and anisotropic with any other.
enum class TextureFilter { automatic, nearest, bilinear, trilinear, anisotropic };

/// What one picture shows.
struct Frame {
    MapState state;
    ObjectSet invisible;
    std::optional<Transform> selection_transform; // A drag's preview of the selected objects.
    Overlay overlay;
    double grid = 8;
    ViewTheme theme = ViewTheme::dark;
    TextureFilter filter = TextureFilter::automatic;
    bool decorations = true; // Rulers, the view's title and its axes.
    bool cull = true;        // Off, the camera draws what cannot be seen as well: the same picture, slowly.

    bool operator==(const Frame&) const = default;
};

/// [one thread] One renderer serves every view, so they must share a context.
class Renderer {
public:
    /// Needs no context yet. `wake` is called on a worker when a picture would now be more complete.
    Renderer(std::shared_ptr<const Game> game, std::function<void()> wake);
    /// With the context current, if anything was drawn.
    ~Renderer();

    /// Needs no context: starts decoding the map's textures and models on workers, ahead of the first
    /// picture.
    void prefetch(const Document& document);

    /// Never waits for a texture or a model. Fails if the context cannot do OpenGL 3.3.
    Status draw(const View& view, const Frame& frame);

    /// Whether the last picture lacked a texture or model that is on its way.
    bool loading() const;
    /// Blocks until the next picture of the same map will lack nothing.
    void wait_for_assets();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace bw
