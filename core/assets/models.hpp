// Meshes and sprites that stand for entities.
#pragma once
#include "assets/entity_classes.hpp"
#include "assets/image.hpp"

namespace bw {

class Materials;

struct ModelVertex {
    glm::vec3 position;
    glm::vec2 uv; // In repeats; v grows downward.
};

struct ModelMesh {
    std::vector<ModelVertex> vertices;
    std::vector<std::uint32_t> triangles; // Clockwise seen from outside, like a brush's faces.
    std::string material;                 // For Materials::named, when there is no `skin`.
    std::shared_ptr<const Image> skin;    // Stored in the model's own file.
    bool masked = false;                  // The skin's transparent texels are holes.
    bool additive = false;
};

/// One pose with one skin, Z up.
struct Model {
    std::vector<ModelMesh> meshes;
    Bounds bounds;
    bool billboard = false; // A sprite: it lies in the YZ plane, looks along +X, and turns to the viewer.
    std::vector<std::string> companions; // The other game files that it was read from.
};

/// [any thread] Reads models on first use, and remembers them and their failures.
class Models {
public:
    /// `materials` outlives it, and decides between the names that a model offers.
    Models(const AssetSource& source, const Materials& materials);
    ~Models();

    /// `choice.scale` is not applied.
    Result<std::shared_ptr<const Model>> get(const ModelChoice& choice) const;
    /// Neither reads nor waits. Null until a `get` has succeeded.
    std::shared_ptr<const Model> if_read(const ModelChoice& choice) const;
    /// The game files that a model module reads, sorted.
    std::vector<std::string> list() const;

    /// Drops what was read from these game files. Returns whether any model may look different now.
    bool forget(std::span<const std::string> changed_files);

private:
    struct Cache;
    std::unique_ptr<Cache> cache_;
};

} // namespace bw
