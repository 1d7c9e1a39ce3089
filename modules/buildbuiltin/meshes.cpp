// Patches, which the engine tessellates, and the triangles of models.
#include "output.hpp"

#include <numeric>

namespace bw::compiler {
namespace {

constexpr std::int32_t most_soup_vertices = 999, most_soup_indices = 5997;

glm::vec3 unit_or_up(const glm::vec3& vector) {
    return dot(vector, vector) > 1e-12F ? normalize(vector) : glm::vec3(0, 0, 1);
}

/// Towards the nearest other point in a direction of the grid, so that collapsed rows are passed over.
glm::vec3 tangent(const Mesh& patch, glm::ivec2 from, glm::ivec2 step) {
    const auto at = [&](glm::ivec2 place) {
        return patch.vertices[(place.y * patch.width) + place.x].position;
    };
    for (glm::ivec2 to = from + step; to.x >= 0 && to.y >= 0 && to.x < patch.width && to.y < patch.height;
         to += step) {
        if (distance(at(to), at(from)) > 0.01F)
            return normalize(at(to) - at(from));
    }
    return glm::vec3(0);
}

glm::vec3 patch_normal(const Mesh& patch, glm::ivec2 place) {
    constexpr int compass[8][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    glm::vec3 sum(0);
    // Rows and columns give the true normal. Diagonals stand in where one of them has collapsed.
    for (const int stride : {2, 1}) {
        for (int i = 0; i < 8; i += stride) {
            const int *a = compass[i], *b = compass[(i + stride) % 8];
            sum += cross(tangent(patch, place, {a[0], a[1]}), tangent(patch, place, {b[0], b[1]}));
        }
        if (length(sum) > 0.01F)
            break;
    }
    return unit_or_up(sum);
}

Bounds bounds_of(std::span<const BspVertex> vertices) {
    Bounds box;
    for (const BspVertex& vertex : vertices)
        box.add(Vec3(vertex.position));
    return box;
}

/// The engine gives patches with the same bounds the same detail, and so no cracks open between those that
/// touch.
std::vector<Bounds> detail_bounds(std::span<const Mesh* const> patches) {
    std::vector<std::pair<std::array<long, 3>, std::size_t>> points;
    for (std::size_t index = 0; index < patches.size(); ++index) {
        for (const BspVertex& vertex : patches[index]->vertices)
            points.push_back({{std::lround(vertex.position.x), std::lround(vertex.position.y),
                               std::lround(vertex.position.z)},
                              index});
    }
    std::sort(points.begin(), points.end());
    std::vector<std::size_t> leader(patches.size());
    std::iota(leader.begin(), leader.end(), 0);
    const auto group_of = [&](std::size_t index) {
        while (leader[index] != index)
            index = leader[index] = leader[leader[index]];
        return index;
    };
    for (std::size_t i = 1; i < points.size(); ++i) {
        if (points[i].first == points[i - 1].first)
            leader[group_of(points[i].second)] = group_of(points[i - 1].second);
    }
    std::vector<Bounds> boxes(patches.size());
    for (std::size_t index = 0; index < patches.size(); ++index)
        boxes[group_of(index)].add(bounds_of(patches[index]->vertices));
    for (std::size_t index = 0; index < patches.size(); ++index)
        boxes[index] = boxes[group_of(index)];
    return boxes;
}

class MeshWriter {
public:
    MeshWriter(Output& output, const Source& source, const Space& space)
        : output_(output), source_(source), space_(space), walker_(space.tree) {}

    void add_patch(const Mesh& patch, const Bounds& detail) {
        BspSurface& surface = output_.add_surface(source_, SurfaceType::patch, patch.material, patch.entity);
        surface.patch_width = patch.width;
        surface.patch_height = patch.height;
        surface.vertex_count = patch.width * patch.height;
        surface.vectors[0] = detail.min;
        surface.vectors[1] = detail.max;
        for (int index = 0; index < surface.vertex_count; ++index)
            output_.bsp.vertices.emplace_back(patch.vertices[index]).normal =
                patch_normal(patch, {index % patch.width, index / patch.width});
        for (int row = 0; row + 2 < patch.height; row += 2) {
            for (int column = 0; column + 2 < patch.width; column += 2) {
                std::array<Vec3, 9> piece;
                for (int i = 0; i < 9; ++i)
                    piece[i] = patch.vertices[((row + i / 3) * patch.width) + column + (i % 3)].position;
                list_in_leaves(patch, piece);
            }
        }
        choose_fog(patch);
    }

    void add_soup(const Mesh& mesh) {
        std::vector<glm::vec3> normals(mesh.vertices.size(), glm::vec3(0));
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const glm::vec3 outward = outward_cross(triangle_at(mesh, first));
            for (const std::uint32_t index : std::span(mesh.indices).subspan(first, 3))
                normals[index] += outward;
        }
        Bsp& bsp = output_.bsp;
        std::vector<std::int32_t> written(mesh.vertices.size(), -1); // Where each vertex was last put.
        for (std::size_t first = 0; first < mesh.indices.size();) {
            BspSurface& surface = output_.add_surface(source_, SurfaceType::soup, mesh.material, mesh.entity);
            for (; first < mesh.indices.size() && surface.vertex_count + 3 <= most_soup_vertices &&
                   surface.index_count < most_soup_indices;
                 first += 3) {
                for (const std::uint32_t index : std::span(mesh.indices).subspan(first, 3)) {
                    if (written[index] < surface.first_vertex) {
                        written[index] = surface.first_vertex + surface.vertex_count++;
                        bsp.vertices.emplace_back(mesh.vertices[index]).normal = unit_or_up(normals[index]);
                    }
                    bsp.indices.push_back(written[index] - surface.first_vertex);
                }
                surface.index_count += 3;
                list_in_leaves(mesh, triangle_at(mesh, first));
            }
            choose_fog(mesh);
        }
    }

private:
    static PlanePoints triangle_at(const Mesh& mesh, std::size_t first) {
        const auto corner = [&](std::size_t i) {
            return Vec3(mesh.vertices[mesh.indices[first + i]].position);
        };
        return {corner(0), corner(1), corner(2)};
    }

    void list_in_leaves(const Mesh& mesh, std::span<const Vec3> points) {
        if (source_.model_of(mesh.entity) != 0)
            return;
        walker_.touch(points, space_.portals.bounds, [&](std::uint32_t leaf) {
            const Output::Listing::value_type entry(leaf, output_.bsp.surfaces.size() - 1);
            if (space_.is_open(leaf) &&
                (output_.leaf_surfaces.empty() || output_.leaf_surfaces.back() != entry))
                output_.leaf_surfaces.push_back(entry);
        });
    }

    /// The engine thins fog to nothing at its open side, so a mesh that stands out of it needs no cut.
    void choose_fog(const Mesh& mesh) {
        if (source_.model_of(mesh.entity) != 0 || source_.materials[mesh.material].find("q3map_nofog"))
            return;
        BspSurface& surface = output_.bsp.surfaces.back();
        const Bounds box = bounds_of(std::span(output_.bsp.vertices).last(surface.vertex_count));
        for (std::size_t index = 0; index < output_.fogs.size(); ++index) {
            if (output_.fogs[index].bounds.expanded(-tree_epsilon).intersects(box))
                surface.fog = static_cast<std::int32_t>(index);
        }
    }

    Output& output_;
    const Source& source_;
    const Space& space_;
    TreeWalker walker_;
};

} // namespace

void add_meshes(Output& output, const Source& source, std::int32_t model, const Space& space) {
    MeshWriter writer(output, source, space);
    std::vector<const Mesh*> patches;
    for (const Mesh& mesh : source.meshes) {
        if (source.model_of(mesh.entity) != model)
            continue;
        if (mesh.width == 0)
            writer.add_soup(mesh);
        else
            patches.push_back(&mesh); // Even an unseen one, for collision.
    }
    const std::vector<Bounds> detail = detail_bounds(patches);
    for (std::size_t index = 0; index < patches.size(); ++index)
        writer.add_patch(*patches[index], detail[index]);
}

} // namespace bw::compiler
