// The light stage: lightmaps, vertex colours and the light grid of a compiled map.
#pragma once
#include "entity.hpp"
#include "ibsp.hpp"
#include "material.hpp"

#include <bw/build.hpp>

namespace bw::compiler {

/// Along any axis, a planar surface that wants a lightmap spans no more samples than this.
inline constexpr int most_samples_across = lightmap_side - 4;

/// What the lumps cannot say of a surface.
struct SurfaceLighting {
    std::int32_t model = 0;
    bool lightmapped = true; // Never a soup. Without it, the surface has only its vertex colours.
    bool casts_shadows = true,
         receives_shadows = true; // By its entity's keys. Its material may still let light by.
    float sample_size = 16;       // Map units to a texel.
    float smooth_angle = 0; // In degrees: faces that meet at less are shaded as one. Normals arrive flat.
};

struct LightInput {
    Dialect dialect = Dialect::quake3;
    std::vector<Entity> entities;          // The world first. Lights and misc_models are among them.
    std::vector<Material> materials;       // For each of the map's shaders.
    std::vector<SurfaceLighting> surfaces; // For each of its surfaces.
    std::vector<Vec3> model_origins;       // For each of its models: where its vertices count from.
    /// The world's brushes that stop light on every side, drawn or not: caulk has no surface.
    std::vector<std::int32_t> opaque_brushes;
};

enum class LightQuality : std::uint8_t { fast, final };

/// `bsp` arrives whole but unlit: no pages, no grid, white vertices, and every surface `vertex_lit`. This
/// sets lightmap coordinates, pages, the red, green and blue of vertices, and the grid. It reports progress
/// within the current stage of `job`, and fails once that is cancelled.
Status light(Bsp& bsp, const LightInput& input, LightQuality quality, Host host, BuildJob job);

} // namespace bw::compiler
