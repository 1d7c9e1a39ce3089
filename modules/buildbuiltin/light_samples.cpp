#include "light_samples.hpp"

namespace bw::compiler {

namespace {

constexpr float wall_margin = 0.125F;
constexpr float edge_inset = 1; // How far a sample steps in from an edge that a wall may stand on.

/// The point of a mesh that is nearest to a texel.
struct Footing {
    float gap = 2; // Squared, in texels. Filtering blends in nothing from farther away.
    std::int32_t triangle = -1;
    glm::vec3 nearest{0}; // As weights of the triangle's corners.
    glm::vec3 exact{0};   // The texel itself, which may lie beyond an edge.
};

float signed_area(const glm::vec2& a, const glm::vec2& b) {
    return a.x * b.y - a.y * b.x;
}

/// `corners` count from the texel.
Footing footing_in(const std::array<glm::vec2, 3>& corners, float area, std::int32_t triangle) {
    const glm::vec3 exact =
        glm::vec3(signed_area(corners[1], corners[2]), signed_area(corners[2], corners[0]),
                  signed_area(corners[0], corners[1])) /
        area;
    if (exact.x >= 0 && exact.y >= 0 && exact.z >= 0)
        return {0, triangle, exact, exact};
    Footing best{.triangle = triangle, .exact = exact};
    for (int from = 0; from < 3; ++from) {
        if (exact[(from + 2) % 3] >= 0)
            continue;
        const int to = (from + 1) % 3;
        const glm::vec2 edge = corners[to] - corners[from];
        const float along = std::clamp(-dot(corners[from], edge) / dot(edge, edge), 0.0F, 1.0F);
        const glm::vec2 point = corners[from] + edge * along;
        if (dot(point, point) < best.gap) {
            best.gap = dot(point, point);
            best.nearest = glm::vec3(0);
            best.nearest[from] = 1 - along;
            best.nearest[to] = along;
        }
    }
    return best;
}

std::vector<Footing> find_footings(const LightMesh& mesh, glm::ivec2 size, glm::vec2 shift) {
    std::vector<Footing> footings(static_cast<std::size_t>(size.x) * size.y);
    for (std::int32_t i = 0; i < std::ssize(mesh.triangles); ++i) {
        const glm::ivec3& triangle = mesh.triangles[i];
        const glm::vec2 a = mesh.vertices[triangle.x].lightmap - shift,
                        b = mesh.vertices[triangle.y].lightmap - shift,
                        c = mesh.vertices[triangle.z].lightmap - shift;
        const float area = signed_area(b - a, c - a);
        if (std::abs(area) < 1e-5F)
            continue;
        const glm::ivec2 first = max(glm::ivec2(floor(min(a, min(b, c)))), 0);
        const glm::ivec2 last = min(glm::ivec2(ceil(max(a, max(b, c)))), size - 1);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                Footing& known = footings[y * size.x + x];
                if (known.gap == 0)
                    continue;
                const glm::vec2 texel(x, y);
                if (const Footing found = footing_in({a - texel, b - texel, c - texel}, area, i);
                    found.gap < known.gap)
                    known = found;
            }
        }
    }
    return footings;
}

/// Two steps of `size` within the plane.
std::array<glm::vec3, 2> steps_across(const glm::vec3& normal, float size) {
    const glm::vec3 first = normalize(cross(normal, glm::vec3(axis_vector((dominant_axis(normal) + 1) % 3))));
    return {first * size, cross(normal, first) * size};
}

/// Samples that would rather lie beyond their surface's edge, where a neighbour in the same plane has its
/// own: then no seam shows. Each goes there if no wall is in the way.
class Overhangs {
public:
    explicit Overhangs(const Tracer& tracer) : tracer_(tracer) {}

    void add(LightSample& sample, const glm::vec3& position, std::int32_t cluster) {
        rays_.from.set(count_, sample.position);
        rays_.direction.set(count_, unit_or(position - sample.position, sample.normal));
        rays_.length[count_] = distance(position, sample.position);
        moves_[count_] = {&sample, position, cluster};
        if (++count_ == lane_count)
            flush();
    }

    void flush() {
        if (count_ == 0)
            return;
        const VectorLanes passed = tracer_.transmit(rays_);
        for (int i = 0; i < count_; ++i) {
            if (passed.at(i) != glm::vec3(0)) {
                moves_[i].sample->position = moves_[i].position;
                moves_[i].sample->cluster = moves_[i].cluster;
            }
        }
        rays_.length.fill(0);
        count_ = 0;
    }

private:
    struct Move {
        LightSample* sample;
        glm::vec3 position;
        std::int32_t cluster;
    };

    const Tracer& tracer_;
    RayPacket rays_{};
    std::array<Move, lane_count> moves_{};
    int count_ = 0;
};

} // namespace

OpenSpace::OpenSpace(const Bsp& bsp, const LightInput& input) : bsp_(bsp), leaf_brushes_(bsp.leaves.size()) {
    std::vector<bool> opaque(bsp.brushes.size());
    for (const std::int32_t brush : input.opaque_brushes)
        opaque[brush] = true;
    for (std::size_t i = 0; i < bsp.leaves.size(); ++i) {
        const BspLeaf& leaf = bsp.leaves[i];
        for (const std::int32_t brush :
             std::span(bsp.leaf_brushes).subspan(leaf.first_brush, leaf.brush_count))
            if (leaf.cluster >= 0 && opaque[brush])
                leaf_brushes_[i].push_back(brush);
    }
}

std::int32_t OpenSpace::cluster_under(std::int32_t node, const glm::vec3& point) const {
    const auto height_over = [&](std::int32_t plane) {
        return dot(bsp_.planes[plane].normal, point) - bsp_.planes[plane].distance;
    };
    while (node >= 0) {
        const BspNode& split = bsp_.nodes[node];
        const float height = height_over(split.plane);
        if (std::abs(height) < wall_margin && cluster_under(split.children[height < 0 ? 0 : 1], point) < 0)
            return -1;
        node = split.children[height < 0 ? 1 : 0];
    }
    for (const std::int32_t index : leaf_brushes_[-1 - node]) {
        const auto first = bsp_.sides.begin() + bsp_.brushes[index].first_side;
        if (std::all_of(first, first + bsp_.brushes[index].side_count,
                        [&](const BspSide& side) { return height_over(side.plane) < wall_margin; }))
            return -1;
    }
    return bsp_.leaves[-1 - node].cluster;
}

LightSample OpenSpace::settle(LightSample sample, std::span<const glm::vec3> steps) const {
    const glm::vec3 start = sample.position;
    const auto open = [&](const glm::vec3& offset) {
        sample.position = start + offset;
        sample.cluster = cluster_at(sample.position);
        return sample.cluster >= 0;
    };
    if (open(glm::vec3(0)))
        return sample;
    for (const float share : {0.125F, 1.0F})
        for (const glm::vec3& step : steps)
            if (open(step * share) || open(step * -share))
                return sample;
    for (std::size_t i = 1; i < steps.size(); ++i)
        for (const glm::vec3& diagonal : {steps[i - 1] + steps[i], steps[i - 1] - steps[i]})
            if (open(diagonal) || open(-diagonal))
                return sample;
    return sample;
}

void sample_texels(const SampledSurface& surface, glm::vec2 shift, const OpenSpace& space,
                   const Tracer& tracer, std::span<LightSample> samples) {
    const LightMesh& mesh = surface.mesh;
    const std::vector<Footing> footings = find_footings(mesh, surface.size, shift);
    Overhangs overhangs(tracer);
    for (std::size_t i = 0; i < footings.size(); ++i) {
        const Footing& footing = footings[i];
        LightSample& sample = samples[i] = {.shadowed = surface.shadowed};
        if (footing.triangle < 0)
            continue;
        const glm::ivec3& triangle = mesh.triangles[footing.triangle];
        const std::array<glm::vec3, 3> corners = mesh.corners(triangle);
        const auto point_at = [&](const glm::vec3& weights) {
            return corners[0] + (corners[1] - corners[0]) * weights.y + (corners[2] - corners[0]) * weights.z;
        };
        sample.normal = mesh.vertices[triangle.x].normal;
        if (sample.normal != mesh.vertices[triangle.y].normal ||
            sample.normal != mesh.vertices[triangle.z].normal)
            sample.normal = unit_or(mesh.blend(&BspVertex::normal, triangle, footing.nearest), sample.normal);
        const glm::vec3 lift = sample.normal * surface.lift;
        const glm::vec3 exact = point_at(footing.exact) + lift;
        const std::int32_t exact_cluster = surface.flat || footing.gap == 0 ? space.cluster_at(exact) : -1;
        const bool well_inside = std::min({footing.exact.x, footing.exact.y, footing.exact.z}) > 1e-4F;
        if (well_inside && exact_cluster >= 0) {
            sample.position = exact;
            sample.cluster = exact_cluster;
            continue;
        }
        const glm::vec3 nearest = point_at(footing.nearest), inward = point_at(glm::vec3(1.0F / 3)) - nearest;
        sample.position = nearest + inward * (edge_inset / std::max(length(inward), edge_inset)) + lift;
        sample = space.settle(sample, steps_across(sample.normal, 8));
        if (sample.cluster >= 0 && exact_cluster >= 0)
            overhangs.add(sample, exact, exact_cluster);
    }
    overhangs.flush();
}

void sample_vertices(const SampledSurface& surface, const OpenSpace& space, std::span<LightSample> samples) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const BspVertex& vertex = surface.mesh.vertices[i];
        const glm::vec3 normal = unit_or(vertex.normal, {0, 0, 1});
        samples[i] = space.settle({vertex.position + normal * surface.lift, normal, -1, surface.shadowed},
                                  steps_across(normal, 8));
    }
}

} // namespace bw::compiler
