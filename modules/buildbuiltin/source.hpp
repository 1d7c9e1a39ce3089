// A map as the compiler holds it: flat arrays, in the coordinates of the model that each thing belongs to.
#pragma once
#include "light.hpp"

#include <bw/kit/plane_table.hpp>
#include <bw/kit/winding.hpp>

#include <deque>
#include <map>

namespace bw::compiler {

/// No point of a map lies further from the origin along an axis.
inline constexpr double map_limit = 65536;

/// A polygon with a texture. `s` and `t` give whole repeats: dot(xyz, point) + w.
struct Face {
    WindingPool::Slot winding;
    std::uint32_t plane = 0, material = 0, entity = 0;
    std::int32_t fog = -1;
    Vec4 s{0}, t{0};
};

struct Brush {
    std::uint32_t first_side = 0, side_count = 0; // In the source's `sides`.
    WindingPool::Slot corners;
    std::uint32_t material = 0; // That gives its contents.
    std::uint32_t object = 0;
    std::int32_t model = 0;
    bool detail = false, opaque = false;
    bool hidden = false; // Its sides are never drawn.

    bool seals() const { return model == 0 && opaque && !detail; }
};

/// A patch's control points, or a model's triangles.
struct Mesh {
    std::vector<BspVertex> vertices;
    std::vector<std::uint32_t> indices;
    int width = 0, height = 0; // Of a patch.
    std::uint32_t material = 0, entity = 0;
};

/// The materials that a map uses, by number.
class MaterialTable {
public:
    MaterialTable(GameAssets assets, Dialect dialect) : assets_(assets), dialect_(dialect) {}

    std::uint32_t add(const bw_build_material& source);
    std::uint32_t add_named(std::string_view name) { return add(assets_.material(name)); }

    /// Stays valid as more are added.
    const Material& operator[](std::uint32_t number) const { return materials_[number]; }
    const std::deque<Material>& all() const { return materials_; }

private:
    GameAssets assets_;
    Dialect dialect_;
    std::deque<Material> materials_;
    std::map<std::string, std::uint32_t> numbers_;
};

struct Source {
    MaterialTable materials;
    std::vector<Entity> entities;          // The world first.
    std::vector<SurfaceLighting> lighting; // For each entity: what its keys ask for, and its model.
    std::vector<Vec3> model_origins;
    std::vector<std::uint32_t> occupants; // The point entities, which the world must enclose.
    Bounds grid_bounds;                   // Of `lightgrid` brushes.

    PlaneTable planes;
    WindingPool windings;
    std::vector<Brush> brushes;
    std::vector<Face> sides;
    std::vector<Face> faces; // Those to draw.
    std::vector<Mesh> meshes;

    std::span<const Face> sides_of(const Brush& brush) const {
        return std::span(sides).subspan(brush.first_side, brush.side_count);
    }
    std::int32_t model_of(std::uint32_t entity) const { return lighting[entity].model; }
};

Result<Source> read_source(Host host, BuildJob job, Dialect dialect);

/// Adds the triangles of each misc_model, and the brushes that they collide as.
void place_models(Source& source, BuildJob job);

/// Whether the game never hears of it.
inline bool is_compiled_away(const Entity& entity) {
    return entity.is("func_group") || entity.is("misc_model") || entity.is("_decal") || entity.is("_skybox");
}

/// Of what the mapper can click on.
inline void warn_of(BuildJob job, std::uint32_t object, std::string text) {
    job.entry({.text = std::move(text), .subject = BW_SUBJECT_OBJECT, .number = object});
}

} // namespace bw::compiler
