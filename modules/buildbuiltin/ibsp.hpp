// The compiled map of Quake 3 (IBSP 46) and Wolfenstein (47), record for record as the file has it.
#pragma once
#include <bw/abi.hpp>

#include <glm/glm.hpp>

#include <array>

namespace bw::compiler {

inline constexpr int lightmap_side = 128; // In texels.
inline constexpr std::int32_t no_lightmap = -1, vertex_lit = -3;

struct BspShader {
    char name[64]{};
    std::uint32_t surface_flags = 0, contents = 0;
};

/// Index ^ 1 is the opposite plane.
struct BspPlane {
    glm::vec3 normal{0};
    float distance = 0;
};

struct BspNode {
    std::int32_t plane = 0;
    std::int32_t children[2]{}; // Front, then back. Leaf i is -1 - i.
    glm::ivec3 min{0}, max{0};
};

struct BspLeaf {
    std::int32_t cluster = -1; // -1 in a wall or the void.
    std::int32_t area = -1;
    glm::ivec3 min{0}, max{0};
    std::int32_t first_surface = 0, surface_count = 0; // In `leaf_surfaces`.
    std::int32_t first_brush = 0, brush_count = 0;     // In `leaf_brushes`.
};

/// Model 0 is the world.
struct BspModel {
    glm::vec3 min{0}, max{0};
    std::int32_t first_surface = 0, surface_count = 0;
    std::int32_t first_brush = 0, brush_count = 0;
};

/// Its first six sides face -X, +X, -Y, +Y, -Z and +Z.
struct BspBrush {
    std::int32_t first_side = 0, side_count = 0, shader = 0;
};

struct BspSide {
    std::int32_t plane = 0, shader = 0;
};

struct BspVertex {
    glm::vec3 position{0};
    glm::vec2 texture{0}, lightmap{0};
    glm::vec3 normal{0};
    std::array<std::uint8_t, 4> color{255, 255, 255, 255};
};

struct BspFog {
    char shader[64]{};
    std::int32_t brush = 0, visible_side = -1;
};

enum class SurfaceType : std::int32_t { planar = 1, patch, soup, flare };

struct BspSurface {
    std::int32_t shader = 0, fog = -1;
    SurfaceType type = SurfaceType::planar;
    std::int32_t first_vertex = 0, vertex_count = 0; // No vertex belongs to two surfaces.
    /// Triangles are clockwise from the front, and count from `first_vertex`. A patch has none.
    std::int32_t first_index = 0, index_count = 0;
    std::int32_t lightmap = no_lightmap;
    glm::ivec2 lightmap_corner{0}, lightmap_size{0};
    glm::vec3 lightmap_origin{0};
    /// The engine reads a planar surface's normal from the third, and a patch's bounds from the first two.
    glm::vec3 vectors[3]{};
    std::int32_t patch_width = 0, patch_height = 0; // The control points are `patch_height` rows.
};

/// RGB, row after row.
using LightmapPage = std::array<std::uint8_t, std::size_t{3} * lightmap_side * lightmap_side>;

struct BspGridPoint {
    std::array<std::uint8_t, 3> ambient{}, directed{};
    std::uint8_t polar = 0, azimuth = 0; // Towards the light, 256 to a turn; `polar` starts at +Z.
};

struct Bsp {
    std::int32_t version = 46;
    std::string entities; // Without the closing NUL.
    std::vector<BspShader> shaders;
    std::vector<BspPlane> planes;
    std::vector<BspNode> nodes;
    std::vector<BspLeaf> leaves;
    std::vector<std::int32_t> leaf_surfaces, leaf_brushes;
    std::vector<BspModel> models;
    std::vector<BspBrush> brushes;
    std::vector<BspSide> sides;
    std::vector<BspVertex> vertices;
    std::vector<std::int32_t> indices;
    std::vector<BspFog> fogs;
    std::vector<BspSurface> surfaces;
    std::vector<LightmapPage> lightmaps;
    std::vector<BspGridPoint> grid;
    std::int32_t cluster_count = 0, row_bytes = 0;
    std::vector<std::uint8_t> visibility; // A row of bits for each cluster. Empty if all see all.

    const BspLeaf& leaf_at(const glm::vec3& point) const {
        std::int32_t at = 0;
        while (at >= 0) {
            const BspPlane& plane = planes[nodes[at].plane];
            at = nodes[at].children[dot(plane.normal, point) < plane.distance];
        }
        return leaves[-1 - at];
    }

    /// Both are clusters, so not negative.
    bool sees(std::int32_t from, std::int32_t to) const {
        return visibility.empty() || (visibility[from * row_bytes + to / 8] >> (to % 8) & 1) != 0;
    }
};

std::string write_bsp(const Bsp& bsp);

/// Checks that the lumps lie in the file, but not the indices in them.
Result<Bsp> read_bsp(Bytes file);

} // namespace bw::compiler
