// The depth buffer at every coarseness, to ask cheaply whether something lies behind all that is drawn.
#pragma once
#include "render/lens.hpp"

#include <functional>

namespace bw::render {

class DepthPyramid {
public:
    /// `read` writes each pixel's Lens::closeness, in rows.
    void build(glm::ivec2 size, const std::function<void(float*)>& read);

    /// [any thread] True only if every one of the pixels holds something nearer than `depth`.
    bool hides(const PixelRect& pixels, float depth) const;

private:
    struct Level {
        glm::ivec2 size;
        std::vector<float> farthest;
    };
    std::vector<Level> levels_;
};

} // namespace bw::render
