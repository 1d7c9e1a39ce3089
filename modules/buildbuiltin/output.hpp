// The compiled map while its lumps are filled.
#pragma once
#include "space.hpp"

namespace bw::compiler {

struct Fog {
    const Brush* brush;
    Bounds bounds;
};

struct Output {
    Bsp bsp;
    LightInput lighting;
    std::vector<Fog> fogs; // As in `bsp`.

    /// A leaf's node, and something that lies in it. Pairs may repeat.
    using Listing = std::vector<std::pair<std::uint32_t, std::int32_t>>;
    Listing leaf_surfaces, leaf_brushes;

    /// The number of a material's record.
    std::int32_t shader(const Source& source, std::uint32_t material);

    /// Starts a surface. Its vertices and indices are those added until the next.
    BspSurface& add_surface(const Source& source, SurfaceType type, std::uint32_t material,
                            std::uint32_t entity);

    std::vector<std::int32_t> shader_of_material; // -1 until it has one.
};

/// What an entity's keys and a material ask of the light stage.
SurfaceLighting lighting_for(const Source& source, std::uint32_t material, std::uint32_t entity);

/// Adds one brush with its bevels, and its fog if it is one.
void add_brush(Output& output, Source& source, const Brush& brush);

/// Applies shaders' geometry keys to the source's faces, and cuts them at fog and to the size of a lightmap.
void shape_faces(Output& output, Source& source);

/// The faces must be of one model.
void add_faces(Output& output, const Source& source, std::span<const Face> faces, const Space& space);

void add_meshes(Output& output, const Source& source, std::int32_t model, const Space& space);

/// All but visibility and light.
Output assemble(Source& source, const Space& space, BuildJob job);

} // namespace bw::compiler
