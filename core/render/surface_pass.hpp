// Draws textured triangles, with the depth test.
#pragma once
#include "render/gl.hpp"
#include "render/lens.hpp"
#include "render/palette.hpp"
#include "render/soup.hpp"

#include <map>

namespace bw::render {

class SurfacePass {
public:
    SurfacePass();

    void set_filter(TextureFilter filter);
    /// Clears the current framebuffer.
    void begin(const Lens& lens, const Palette& palette);
    /// The batches, in their order.
    /// `depth_first` costs a second pass over the triangles, and saves shading pixels that end up covered.
    Status draw(const Soup& soup, bool depth_first = false);
    void end();

private:
    enum Style { solid, masked, blended, sky, depth_only, style_count };
    struct Program {
        GlName name;
        GLint material;
        bool prepared = false; // Its uniforms are this picture's.
    };

    static Style style_of(const Look& look);
    Status draw_depths(const Soup& soup);
    Result<const Program*> use(Style style);
    void bind(const std::shared_ptr<Texture>& texture);
    void filter_bound_texture() const;
    void upload(Texture& texture) const;

    TriangleStream stream_;
    std::array<std::optional<Program>, style_count> programs_; // Compiled on first use.
    std::map<std::shared_ptr<Texture>, GlName> textures_;
    bool exact_depth_;
    bool software_;
    bool anisotropy_;
    TextureFilter filter_ = TextureFilter::automatic;
    std::optional<Lens> lens_;
    glm::vec3 selected_{0};
};

} // namespace bw::render
