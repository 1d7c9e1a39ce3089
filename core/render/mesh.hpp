// The triangles of a patch, or of a part of a model.
#pragma once
#include "assets/models.hpp"
#include "geometry/patch.hpp"

namespace bw::render {

struct Mesh {
    Mesh(std::vector<ModelVertex> points, std::vector<std::uint32_t> indices);
    explicit Mesh(const PatchMesh& patch);

    std::vector<ModelVertex> vertices;
    std::vector<std::uint32_t> triangles; // Clockwise seen from outside.
    std::vector<glm::vec3> normals;       // One for each vertex. Not of any length.
    std::uint32_t column_height = 0;      // A patch's vertices come in columns.

    /// Calls `visit(from, to)` with the lines of its wireframe.
    template <class Visit>
    void for_each_line(const Visit& visit) const {
        const auto line = [&](std::size_t a, std::size_t b) {
            visit(Vec3(vertices[a].position), Vec3(vertices[b].position));
        };
        if (column_height == 0) {
            for (std::size_t i = 0; i < triangles.size(); ++i)
                line(triangles[i], triangles[i % 3 == 2 ? i - 2 : i + 1]);
            return;
        }
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            if ((i + 1) % column_height != 0)
                line(i, i + 1);
            if (i + column_height < vertices.size())
                line(i, i + column_height);
        }
    }
};

} // namespace bw::render
