#include "render/mesh.hpp"

namespace bw::render {

static std::vector<ModelVertex> vertices_of(const PatchMesh& patch) {
    std::vector<ModelVertex> vertices;
    vertices.reserve(patch.points.size());
    for (const ControlPoint& point : patch.points)
        vertices.push_back({point.position, point.uv - floor(patch.points.front().uv)});
    return vertices;
}

Mesh::Mesh(std::vector<ModelVertex> points, std::vector<std::uint32_t> indices)
    : vertices(std::move(points)), triangles(std::move(indices)), normals(vertices.size(), glm::vec3(0)) {
    for (std::size_t first = 0; first + 2 < triangles.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return vertices[triangles[first + i]].position; };
        const glm::vec3 outward(outward_cross({corner(0), corner(1), corner(2)}));
        for (std::size_t i = 0; i < 3; ++i)
            normals[triangles[first + i]] += outward;
    }
}

Mesh::Mesh(const PatchMesh& patch) : Mesh(vertices_of(patch), patch.triangles()) {
    column_height = patch.height;
}

} // namespace bw::render
