// Surfaces as the light sees them: triangles in the world, and what their materials do to it.
#pragma once
#include "light.hpp"
#include "rays.hpp"

namespace bw::compiler {

struct LightMesh {
    std::vector<BspVertex> vertices;   // Lightmap coordinates are in texels, whose centres are whole numbers.
    std::vector<glm::ivec3> triangles; // Clockwise from the front.
    std::int32_t material = 0;
    bool casts_shadows = true;

    std::array<glm::vec3, 3> corners(const glm::ivec3& triangle) const {
        return {vertices[triangle.x].position, vertices[triangle.y].position, vertices[triangle.z].position};
    }

    template <class Value>
    Value blend(Value BspVertex::* member, const glm::ivec3& triangle, const glm::vec3& weights) const {
        return vertices[triangle.x].*member * weights.x + vertices[triangle.y].*member * weights.y +
               vertices[triangle.z].*member * weights.z;
    }
};

/// Towards the front, and twice as long as the triangle is large.
inline glm::vec3 area_normal(const std::array<glm::vec3, 3>& corners) {
    return cross(corners[2] - corners[0], corners[1] - corners[0]);
}

inline glm::vec3 unit_or(const glm::vec3& vector, const glm::vec3& fallback) {
    const float size = length(vector);
    return size > 1e-6F ? vector / size : fallback;
}

inline float largest(const glm::vec3& color) {
    return std::max({color.r, color.g, color.b});
}

/// Scaled so that its largest channel is 1. Black counts as white.
inline glm::vec3 full_strength(const glm::vec3& color) {
    return largest(color) > 0 ? color / largest(color) : glm::vec3(1);
}

/// What a material's image does to light.
struct Optics {
    glm::vec3 color{0.5F}; // Its average, from 0 to 1.
    std::optional<Screen> screen;
};

/// Decodes the image only if the material shines or filters light, or if `reflects`.
Optics read_optics(const Material& material, GameAssets assets, bool reflects);

/// Adds the triangles of mesh number `index`, if it casts shadows. They borrow from `optics`.
void add_blockers(std::vector<Blocker>& blockers, const LightMesh& mesh, std::int32_t index,
                  const Material& material, const Optics& optics);

/// The sides of opaque brushes that no surface stands for.
void add_undrawn_blockers(std::vector<Blocker>& blockers, const Bsp& bsp, const LightInput& input);

/// Averages the normals where faces meet at less than their `smooth_angle`.
void smooth_normals(Bsp& bsp, const LightInput& input);

/// Gives the surface its lightmap's size, and its vertices their places in it, in texels.
void unwrap(Bsp& bsp, BspSurface& surface, float sample_size);

LightMesh mesh_of(const Bsp& bsp, const BspSurface& surface, const glm::vec3& origin);

} // namespace bw::compiler
