// Where light is measured: never inside a wall, nor on the far side of one.
#pragma once
#include "light_gather.hpp"

namespace bw::compiler {

/// [any thread] Tells open space from walls.
class OpenSpace {
public:
    OpenSpace(const Bsp& bsp, const LightInput& input);

    /// Negative inside an opaque brush, on its face, or outside the map.
    std::int32_t cluster_at(const glm::vec3& point) const { return cluster_under(0, point); }

    /// The sample at the first of `position` and its neighbours that is in the open. Those lie up to one of
    /// each of `steps` away.
    LightSample settle(LightSample sample, std::span<const glm::vec3> steps) const;

private:
    std::int32_t cluster_under(std::int32_t node, const glm::vec3& point) const;

    const Bsp& bsp_;
    std::vector<std::vector<std::int32_t>> leaf_brushes_; // The opaque ones of each open leaf.
};

struct SampledSurface {
    const LightMesh& mesh;
    glm::ivec2 size; // Of its lightmap.
    bool flat;
    float lift; // How far from the surface samples lie.
    bool shadowed;
};

/// One sample for each texel, row after row, `shift` texels from its centre.
void sample_texels(const SampledSurface& surface, glm::vec2 shift, const OpenSpace& space,
                   const Tracer& tracer, std::span<LightSample> samples);

/// One sample for each vertex.
void sample_vertices(const SampledSurface& surface, const OpenSpace& space, std::span<LightSample> samples);

} // namespace bw::compiler
