// Triangles on their way to the driver.
#pragma once
#include "render/asset_cache.hpp"
#include "scene/overlay.hpp"

namespace bw::render {

struct SurfaceVertex {
    glm::vec3 position; // In eye space.
    glm::vec2 uv{0};
    glm::vec2 grid{0.5F};   // Lines are drawn at whole numbers.
    Color color;            // Multiplies the texture. Its alpha is 255 on a selected surface, and else 0.
    glm::u8vec4 edges{255}; // For each of a quad's sides: 0 if the vertex lies on it and it gets a line.
};

/// A range of indices with one look.
struct Batch {
    const Look* look;
    std::uint32_t first;
    std::uint32_t count;
    float depth = 0;
};

struct Soup {
    std::vector<SurfaceVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Batch> batches;

    /// Makes a batch of the indices that were added since the last one.
    void close_batch(const Look& look, float depth);
    /// One batch for each look, in the order they first came. Skies go last, being behind most things.
    void group_by_look();
    void sort_far_to_near();
    void clear();
};

} // namespace bw::render
