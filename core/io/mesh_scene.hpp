// The triangles of a map, sorted by entity and material.
#pragma once
#include "assets/game.hpp"
#include "document/document.hpp"

#include <bw/model.h>

#include <map>

namespace bw {

struct MeshScene {
    struct Look {
        Material material;
        std::shared_ptr<const Image> skin; // Stands for the material's image.
    };
    struct Mesh {
        std::vector<bw_scene_vertex> vertices;
        std::vector<std::uint32_t> indices; // Never empty. Clockwise.
    };
    struct Entity {
        std::string name;
        std::map<std::uint32_t, Mesh> meshes; // By index into `looks`.
    };

    std::vector<Look> looks;
    std::map<ObjectId, Entity> entities;
};

/// [any thread] `only` is as for export_mesh. Leaves out tool textures and sprites. A model that cannot be
/// read is reported and left out.
Result<MeshScene> build_mesh_scene(const Game& game, const Document& document, const ObjectSet* only);

} // namespace bw
