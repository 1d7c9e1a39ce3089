#include "render/depth_pyramid.hpp"

#include <bit>

namespace bw::render {

void DepthPyramid::build(glm::ivec2 size, const std::function<void(float*)>& read) {
    levels_.resize(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))));
    for (Level& level : levels_) {
        level.size = size;
        level.farthest.resize(static_cast<std::size_t>(size.x) * size.y);
        size = (size + 1) / 2;
    }
    read(levels_.front().farthest.data());
    for (std::size_t index = 1; index < levels_.size(); ++index) {
        const Level& fine = levels_[index - 1];
        Level& coarse = levels_[index];
        const std::ptrdiff_t width = fine.size.x;
        for (std::ptrdiff_t y = 0; y < coarse.size.y; ++y) {
            const float* upper = &fine.farthest[2 * y * width];
            const float* lower = 2 * y + 1 < fine.size.y ? upper + width : upper;
            float* out = &coarse.farthest[y * coarse.size.x];
            for (std::ptrdiff_t x = 0; x < width / 2; ++x)
                out[x] = std::min(std::min(upper[2 * x], lower[2 * x]),
                                  std::min(upper[2 * x + 1], lower[2 * x + 1]));
            if (width % 2 != 0)
                out[width / 2] = std::min(upper[width - 1], lower[width - 1]);
        }
    }
}

bool DepthPyramid::hides(const PixelRect& pixels, float depth) const {
    // With room for the rasteriser's rounding, so that a face never hides what lies flush with it.
    const float closeness = near_depth / depth * 1.001F + 2e-7F;
    const glm::ivec2 span = pixels.max - pixels.min;
    const int shift = std::bit_width(static_cast<unsigned>(std::max(span.x, span.y)) / 6);
    const Level& level = levels_[shift];
    for (std::ptrdiff_t y = pixels.min.y >> shift; y <= pixels.max.y >> shift; ++y) {
        for (std::ptrdiff_t x = pixels.min.x >> shift; x <= pixels.max.x >> shift; ++x) {
            if (level.farthest[y * level.size.x + x] <= closeness)
                return false;
        }
    }
    return true;
}

} // namespace bw::render
