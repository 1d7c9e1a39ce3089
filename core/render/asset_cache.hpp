// The textures and models that a map uses, loaded on workers in the order they are asked for.
#pragma once
#include "assets/game.hpp"
#include "render/mesh.hpp"
#include "render/texture.hpp"

namespace bw::render {

/// How a surface is drawn.
struct Look {
    std::shared_ptr<Texture> texture; // A cube for a sky.
    Vec2 size{64};                    // What texture coordinates are measured by.
    Blend blend = Blend::opaque;
    float opacity = 1;
    float alpha_test = 0;
    bool two_sided = false;
};

/// A model, ready to draw. It has no parts while it loads, or if that failed.
struct Figure {
    struct Part {
        Mesh mesh;
        Look look;
    };
    std::vector<Part> parts;
    Bounds bounds;
    std::size_t triangle_count = 0;
    bool billboard = false;
};

/// The part of a Surface that decides its Look.
struct LookKey {
    explicit LookKey(const Surface& surface)
        : texture(surface.texture),
          flags(surface.flags ? static_cast<std::uint32_t>(surface.flags->flags) : 0),
          contents(surface.flags ? static_cast<std::uint32_t>(surface.flags->contents) : 0) {}

    Name texture;
    std::uint32_t flags;
    std::uint32_t contents;

    bool operator==(const LookKey&) const = default;
};

/// [one thread] What it returns keeps its address until `drop_unused`, and changes only in `receive`.
class AssetCache {
public:
    /// `game` outlives it. `wake` is called on a worker when there is enough to `receive`.
    AssetCache(const Game& game, std::function<void()> wake);
    ~AssetCache();

    /// Each starts loading on first use. Until then a look is plain grey.
    const Look& look(const LookKey& key);
    const Figure& figure(const ModelChoice& choice);
    /// White, for what has a colour but no texture.
    const Look& blank() const;

    struct Arrivals {
        bool looks = false;
        bool figures = false;
    };
    /// Takes in what the workers have finished.
    Arrivals receive();
    /// Whether anything that was asked for has not been received.
    bool loading() const;
    void wait();

    /// Loads everything again. The old stays until the new arrives.
    void reload();
    void mark_all_unused();
    /// Frees what has not been asked for since `mark_all_unused`.
    void drop_unused();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace bw::render
