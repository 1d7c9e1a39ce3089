// A map, or part of one, as a textured mesh for a modelling program or another engine.
#pragma once
#include "assets/game.hpp"
#include "document/document.hpp"

namespace bw {

struct MeshFormat {
    std::string title;                   // "Wavefront OBJ"
    std::vector<std::string> extensions; // Without the dot, the usual one first.
};

/// What the profile's model modules write, in its order.
std::vector<MeshFormat> mesh_formats(const Game& game);

/// [any thread] Writes brushes, patches and entities' models in the format that the extension of `file`
/// names. `only` holds the bodies to write; null means all but those of omitted layers. Textures and the like
/// go beside `file`. Each file is replaced whole, and `file` last.
Status export_mesh(const Game& game, const Document& document, const ObjectSet* only, const Path& file);

} // namespace bw
