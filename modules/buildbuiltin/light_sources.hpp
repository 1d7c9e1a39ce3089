// What gives light: entities, shining surfaces and skies. Light is measured in lightmap levels.
#pragma once
#include "light_mesh.hpp"

namespace bw::compiler {

enum class SourceKind : std::uint8_t { point, linear, area, sun };

struct LightSource {
    SourceKind kind = SourceKind::point;
    bool by_angle = true; // Slanting light is weaker.
    bool lights_surfaces = true, lights_grid = true;
    std::int32_t cluster = 0;
    glm::vec3 position{0};      // Where shadow rays end.
    float reach = endless;      // It gives nothing to what is farther away.
    float faintest = 1.0F / 32; // Less than this is not worth a ray.
    glm::vec3 direction{0};     // Of a spot's axis, of an area's normal, or towards the sun.
    glm::vec3 color{1};
    /// A point's at one unit's distance, a linear light's at none, an area's on touching it.
    float strength = 0;
    float fade = 1;   // Of a linear light, for each unit.
    float spread = 0; // A spot's radius for each unit along its axis. 0 for other lights.
    float area = 0, radius = 0;
    std::vector<glm::vec3> outline; // Of an area: convex, and clockwise from the front.
};

struct WorldLight {
    glm::vec3 ambient{0};
    glm::vec3 least_texel{0}, least_vertex{0}, least_grid{0};
};

WorldLight world_light(const Entity& world);

void add_entity_sources(std::vector<LightSource>& sources, std::span<const Entity> entities, Dialect dialect);

/// Adds nothing unless the material shines.
void add_surface_sources(std::vector<LightSource>& sources, const LightMesh& mesh, const Material& material,
                         const Optics& optics, LightQuality quality);

/// The suns and sky light of each material, once for each name.
void add_sky_sources(std::vector<LightSource>& sources, std::span<const Material> materials,
                     std::span<const Optics> optics);

/// One warning for each key of the world or a light that other compilers obey and this one does not.
std::vector<BuildEntry> unsupported_light_keys(std::span<const Entity> entities);

/// Number `index` of `count` directions, spread evenly over those within `angle` radians of `axis`.
glm::vec3 spread_direction(const glm::vec3& axis, float angle, int index, int count);

} // namespace bw::compiler
