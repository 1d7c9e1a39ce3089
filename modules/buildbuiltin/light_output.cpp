#include "light_output.hpp"

#include <numbers>

namespace bw::compiler {

namespace {

constexpr double most_grid_points = 1 << 23;

/// Fills pages with rows of lightmaps, which must come tallest first.
class Shelves {
public:
    void place(BspSurface& surface) {
        const glm::ivec2 size = surface.lightmap_size;
        int room = size.x;
        while (room < lightmap_side && by_room_[room].empty())
            ++room;
        if (room == lightmap_side)
            open_shelf(size.y);
        Spot spot = by_room_[room].back();
        by_room_[room].pop_back();
        surface.lightmap = spot.page;
        surface.lightmap_corner = spot.corner;
        spot.corner.x += size.x;
        by_room_[room - size.x].push_back(spot);
    }

    std::size_t page_count() const { return heights_.size(); }

private:
    struct Spot {
        std::int32_t page;
        glm::ivec2 corner;
    };

    void open_shelf(int height) {
        auto page = std::find_if(heights_.begin(), heights_.end(),
                                 [&](int used) { return used + height <= lightmap_side; });
        if (page == heights_.end())
            page = heights_.insert(page, 0);
        by_room_[lightmap_side].push_back({static_cast<std::int32_t>(page - heights_.begin()), {0, *page}});
        *page += height;
    }

    std::array<std::vector<Spot>, lightmap_side + 1> by_room_; // Each shelf's free end, by its width.
    std::vector<int> heights_;                                 // What each page has given to shelves.
};

std::uint8_t angle_byte(float radians) {
    return static_cast<std::uint8_t>(std::lround(radians * 128 / std::numbers::pi));
}

} // namespace

std::array<std::uint8_t, 3> light_bytes(glm::vec3 color, const glm::vec3& least) {
    color = max(max(color, least), 0.0F);
    const glm::u8vec3 bytes(color * (255 / std::max(largest(color), 255.0F)) + 0.5F);
    return {bytes.r, bytes.g, bytes.b};
}

void pack_pages(Bsp& bsp) {
    std::vector<BspSurface*> surfaces;
    for (BspSurface& surface : bsp.surfaces)
        if (surface.lightmap_size.x > 0)
            surfaces.push_back(&surface);
    std::stable_sort(surfaces.begin(), surfaces.end(), [](const BspSurface* a, const BspSurface* b) {
        return std::pair(a->lightmap_size.y, a->lightmap_size.x) >
               std::pair(b->lightmap_size.y, b->lightmap_size.x);
    });
    Shelves shelves;
    for (BspSurface* surface : surfaces) {
        shelves.place(*surface);
        for (BspVertex& vertex :
             std::span(bsp.vertices).subspan(surface->first_vertex, surface->vertex_count))
            vertex.lightmap =
                (vertex.lightmap + glm::vec2(surface->lightmap_corner) + 0.5F) / float{lightmap_side};
    }
    bsp.lightmaps.resize(shelves.page_count());
}

Status light_grid(Bsp& bsp, const Entity& world, const OpenSpace& space, const Gatherer& gatherer) {
    // In the engine's own precision, since it drops a grid whose size it does not expect.
    const glm::vec3 spacing = world.vector("gridsize", {64, 64, 128});
    const glm::vec3 first = ceil(bsp.models[0].min / spacing);
    const glm::vec3 counts = max(floor(bsp.models[0].max / spacing) - first + 1.0F, 0.0F);
    if (any(lessThan(spacing, glm::vec3(1))) || !(double{counts.x} * counts.y * counts.z <= most_grid_points))
        return Error{"The light grid would pass the limit of " + number_text(most_grid_points) +
                     " points. Give the world a larger gridsize."};

    const glm::ivec3 size(counts);
    const std::array<glm::vec3, 3> steps{
        {{spacing.x / 4, 0, 0}, {0, spacing.y / 4, 0}, {0, 0, spacing.z / 4}}};
    std::vector<LightSample> samples(static_cast<std::size_t>(size.x) * size.y * size.z);
    gatherer.host.parallel_for(static_cast<std::size_t>(size.y) * size.z, [&](std::size_t row) {
        const glm::ivec2 place(row % size.y, row / size.y);
        for (int x = 0; x < size.x; ++x)
            samples[row * size.x + x] = space.settle({(first + glm::vec3(x, place)) * spacing}, steps);
    });

    const WorldLight base = world_light(world);
    const std::vector<ModelLight> lights = gatherer.in_the_air(samples);
    bsp.grid.resize(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (samples[i].cluster < 0)
            continue;
        const ModelLight& light = lights[i];
        // No ambient light at all would tell the engine that the point is in a wall.
        bsp.grid[i] = {light_bytes(light.ambient + base.ambient, max(base.least_grid, 1.0F)),
                       light_bytes(light.directed, glm::vec3(0)),
                       angle_byte(std::acos(std::clamp(light.direction.z, -1.0F, 1.0F))),
                       angle_byte(std::atan2(light.direction.y, light.direction.x))};
    }
    return {};
}

} // namespace bw::compiler
