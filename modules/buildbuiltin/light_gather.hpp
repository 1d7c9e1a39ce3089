// How much light reaches given points.
#pragma once
#include "light_sources.hpp"

#include <functional>

namespace bw::compiler {

struct LightSample {
    glm::vec3 position{0};
    glm::vec3 normal{0};
    std::int32_t cluster = -1; // Negative if there is nothing to light here.
    bool shadowed = true;
};

/// The light at a point in the air, as the engine shades models with it.
struct ModelLight {
    glm::vec3 ambient{0}, directed{0};
    glm::vec3 direction{0, 0, 1}; // Towards the light.
};

/// A sample's result depends on nothing but the sample, however the work is shared out.
struct Gatherer {
    Host host;
    const Tracer& tracer;
    std::span<const LightSource> sources;
    const Bsp* visibility = nullptr; // Null if every cluster sees every other.
    /// [any thread] What a surface throws back along a ray. Empty for no bounce.
    std::function<glm::vec3(const RayHit&, const glm::vec3& direction)> reflected;
    /// [any thread] Hears the share that is done. On false, the remaining samples stay black.
    std::function<bool(double)> proceed;

    std::vector<glm::vec3> on_surfaces(std::span<const LightSample> samples) const;
    /// Normals are not used.
    std::vector<ModelLight> in_the_air(std::span<const LightSample> samples) const;
};

} // namespace bw::compiler
