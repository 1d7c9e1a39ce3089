#include "light_output.hpp"

namespace bw::compiler {

namespace {

/// Where a texel is sampled, from its centre. The centre comes last, and is all that `fast` takes.
constexpr std::array<glm::vec2, 5> texel_shifts{
    {{-0.375F, -0.125F}, {0.125F, -0.375F}, {0.375F, 0.125F}, {-0.125F, 0.375F}, {0, 0}}};

/// The sum of some colours, and in `w` their number.
using ColorSum = glm::vec4;

/// Gives texels that have no sample the light of their neighbours, so that walls do not smear black.
void fill_gaps(std::span<ColorSum> texels, glm::ivec2 size) {
    std::vector<std::pair<int, ColorSum>> filled;
    for (int pass = 0; pass < 3; ++pass) {
        filled.clear();
        for (int at = 0; at < std::ssize(texels); ++at) {
            if (texels[at].w > 0)
                continue;
            const glm::ivec2 texel(at % size.x, at / size.x), first = max(texel - 1, 0),
                                                              last = min(texel + 1, size - 1);
            ColorSum sum(0);
            for (int y = first.y; y <= last.y; ++y)
                for (int x = first.x; x <= last.x; ++x)
                    sum += texels[y * size.x + x];
            for (const auto& [axis, step] : {std::pair(0, 1), std::pair(1, size.x)}) {
                if (last[axis] - first[axis] < 2)
                    continue;
                // Both sides of a wall blend this texel in, and a darker corner shows less than a leak.
                if (const ColorSum &one = texels[at - step], &other = texels[at + step];
                    one.w > 0 && other.w > 0)
                    sum = min(one, other);
            }
            if (sum.w > 0)
                filled.emplace_back(at, sum / sum.w);
        }
        if (filled.empty())
            return;
        for (const auto& [at, color] : filled)
            texels[at] = color;
    }
}

/// Gives vertices in walls the average of the others.
void fill_gaps(std::span<ColorSum> vertices) {
    ColorSum sum(0);
    for (const ColorSum& vertex : vertices)
        sum += vertex;
    for (ColorSum& vertex : vertices)
        if (vertex.w == 0 && sum.w > 0)
            vertex = sum / sum.w;
}

class LightStage {
public:
    LightStage(Bsp& bsp, const LightInput& input, LightQuality quality, Host host, BuildJob job)
        : bsp_(bsp), input_(input), quality_(quality), host_(host), job_(job), space_(bsp, input),
          world_(world_light(input.entities.at(0))) {}

    Status run() {
        const bool thorough = quality_ == LightQuality::final;
        prepare_surfaces();
        BW_TRY(tracer, Tracer::create(blockers()));
        const std::vector<LightSource> sources = find_sources();
        const auto shifts = std::span(texel_shifts).last(thorough ? texel_shifts.size() : 1);
        const double passes = static_cast<double>(shifts.size()) + (thorough ? 2 : 1);
        double passes_done = 0;
        Gatherer gatherer{host_, tracer, sources, &bsp_, {}, [&](double share) {
                              job_.progress((passes_done + share) / passes);
                              return !job_.cancelled();
                          }};

        std::vector<LightSample> samples(starts_.back());
        light_.assign(samples.size(), ColorSum(0));
        for (const glm::vec2& shift : shifts) {
            place_samples(shift, tracer, samples);
            add_light(samples, gatherer.on_surfaces(samples));
            ++passes_done;
        }
        average_light();
        const std::vector<ColorSum> direct = thorough ? light_ : std::vector<ColorSum>();
        if (thorough) {
            gatherer.reflected = [&](const RayHit& hit, const glm::vec3& direction) {
                return reflection(direct, hit, direction);
            };
            add_bounce(gatherer, samples);
            ++passes_done;
        }
        BW_CHECK(light_grid(bsp_, input_.entities[0], space_, gatherer));
        if (job_.cancelled())
            return Error{"The build was cancelled."};
        store();
        job_.log(std::to_string(sources.size()) + " light sources, " + std::to_string(samples.size()) +
                 " samples, " + std::to_string(bsp_.lightmaps.size()) + " lightmap pages");
        return {};
    }

private:
    const Material& material_of(std::size_t surface) const {
        return input_.materials[bsp_.surfaces[surface].shader];
    }
    bool has_lightmap(std::size_t surface) const { return bsp_.surfaces[surface].lightmap_size.x > 0; }

    /// A surface's share of a list with an item for each sample.
    template <class List>
    auto part_of(List& list, std::size_t surface) const {
        return std::span(list).subspan(starts_[surface], starts_[surface + 1] - starts_[surface]);
    }

    void prepare_surfaces() {
        smooth_normals(bsp_, input_);
        meshes_.resize(bsp_.surfaces.size());
        host_.parallel_for(meshes_.size(), [&](std::size_t i) {
            BspSurface& surface = bsp_.surfaces[i];
            const SurfaceLighting& lighting = input_.surfaces[i];
            if (lighting.lightmapped)
                unwrap(bsp_, surface, std::max(lighting.sample_size, 1.0F));
            meshes_[i] = mesh_of(bsp_, surface, input_.model_origins[lighting.model]);
            meshes_[i].casts_shadows = lighting.casts_shadows;
        });
        std::vector<bool> shown(input_.materials.size());
        for (std::size_t i = 0; i < meshes_.size(); ++i) {
            const BspSurface& surface = bsp_.surfaces[i];
            const int vertices = material_of(i).sky ? 0 : surface.vertex_count;
            starts_.push_back(starts_.back() + (has_lightmap(i)
                                                    ? surface.lightmap_size.x * surface.lightmap_size.y
                                                    : vertices));
            shown[surface.shader] = true;
        }
        optics_.resize(input_.materials.size());
        host_.parallel_for(optics_.size(), [&](std::size_t i) {
            optics_[i] =
                read_optics(input_.materials[i], job_.assets(), shown[i] && quality_ == LightQuality::final);
        });
        for (std::size_t i = 0; i < optics_.size(); ++i) {
            const Material& material = input_.materials[i];
            const double scale = material.number("q3map_bouncescale", material.number("q3map_bounce", 1));
            albedos_.push_back(optics_[i].color * static_cast<float>(scale));
        }
    }

    std::vector<Blocker> blockers() const {
        std::vector<Blocker> all;
        for (std::int32_t i = 0; i < std::ssize(meshes_); ++i)
            add_blockers(all, meshes_[i], i, material_of(i), optics_[meshes_[i].material]);
        add_undrawn_blockers(all, bsp_, input_);
        return all;
    }

    /// Without those that are sealed in a wall.
    std::vector<LightSource> find_sources() const {
        std::vector<LightSource> sources;
        add_entity_sources(sources, input_.entities, input_.dialect);
        add_sky_sources(sources, input_.materials, optics_);
        for (const LightMesh& mesh : meshes_)
            add_surface_sources(sources, mesh, input_.materials[mesh.material], optics_[mesh.material],
                                quality_);
        for (LightSource& source : sources) {
            if (source.kind == SourceKind::area)
                uncover(source);
            else if (source.kind != SourceKind::sun)
                source.cluster = bsp_.leaf_at(source.position).cluster;
        }
        std::erase_if(sources, [](const LightSource& source) { return source.cluster < 0; });
        return sources;
    }

    /// If a brush covers the middle of an area, rays go to a part that is in the open.
    void uncover(LightSource& area) const {
        const glm::vec3 middle = area.position;
        area.cluster = space_.cluster_at(middle);
        for (std::size_t i = 0; i < area.outline.size() && area.cluster < 0; ++i) {
            area.position = mix(middle, area.outline[i] + area.direction, 0.75F);
            area.cluster = space_.cluster_at(area.position);
        }
        area.radius += distance(middle, area.position);
    }

    void place_samples(glm::vec2 shift, const Tracer& tracer, std::vector<LightSample>& samples) const {
        host_.parallel_for(meshes_.size(), [&](std::size_t i) {
            const BspSurface& surface = bsp_.surfaces[i];
            const auto lift = static_cast<float>(material_of(i).number("q3map_lightmapsampleoffset", 1));
            const SampledSurface sampled{meshes_[i], surface.lightmap_size,
                                         surface.type == SurfaceType::planar, std::clamp(lift, 0.25F, 256.0F),
                                         input_.surfaces[i].receives_shadows};
            if (has_lightmap(i))
                sample_texels(sampled, shift, space_, tracer, part_of(samples, i));
            else if (shift == glm::vec2(0) && surface.type == SurfaceType::patch)
                sample_control_points(sampled, i, part_of(samples, i));
            else if (shift == glm::vec2(0))
                sample_vertices(sampled, space_, part_of(samples, i));
        });
    }

    void sample_control_points(const SampledSurface& patch, std::size_t index,
                               std::span<LightSample> samples) const {
        BspSurface controls = bsp_.surfaces[index];
        controls.type = SurfaceType::soup;
        const LightMesh mesh = mesh_of(bsp_, controls, input_.model_origins[input_.surfaces[index].model]);
        sample_vertices({mesh, patch.size, false, patch.lift, patch.shadowed}, space_, samples);
    }

    void add_light(std::span<const LightSample> samples, std::span<const glm::vec3> colors) {
        for (std::size_t i = 0; i < samples.size(); ++i)
            if (samples[i].cluster >= 0)
                light_[i] += ColorSum(colors[i], 1);
    }

    void average_light() {
        host_.parallel_for(meshes_.size(), [&](std::size_t i) {
            const std::span<ColorSum> colors = part_of(light_, i);
            for (ColorSum& color : colors)
                color /= std::max(color.w, 1.0F);
            if (has_lightmap(i))
                fill_gaps(colors, bsp_.surfaces[i].lightmap_size);
            else
                fill_gaps(colors);
        });
    }

    void add_bounce(Gatherer gatherer, std::span<const LightSample> samples) {
        gatherer.sources = {};
        const std::vector<ColorSum> direct = std::exchange(light_, std::vector(samples.size(), ColorSum(0)));
        add_light(samples, gatherer.on_surfaces(samples));
        average_light();
        for (std::size_t i = 0; i < light_.size(); ++i)
            light_[i] += direct[i];
    }

    glm::vec3 texel_near(const std::vector<ColorSum>& light, std::size_t surface, glm::vec2 place) const {
        const glm::ivec2 size = bsp_.surfaces[surface].lightmap_size;
        const glm::ivec2 texel = clamp(glm::ivec2(place + 0.5F), glm::ivec2(0), size - 1);
        return part_of(light, surface)[texel.y * size.x + texel.x];
    }

    glm::vec3 reflection(const std::vector<ColorSum>& direct, const RayHit& hit,
                         const glm::vec3& direction) const {
        const Blocker& blocker = *hit.blocker;
        if (blocker.mesh < 0 || !has_lightmap(blocker.mesh) ||
            dot(area_normal(blocker.corners), direction) > 0)
            return glm::vec3(0);
        const LightMesh& mesh = meshes_[blocker.mesh];
        const glm::vec2 place =
            mesh.blend(&BspVertex::lightmap, mesh.triangles[blocker.triangle], hit.weights);
        return clamp(texel_near(direct, blocker.mesh, place), 0.0F, 255.0F) * albedos_[mesh.material];
    }

    void store_vertex_colors(std::size_t index) {
        const BspSurface& surface = bsp_.surfaces[index];
        const std::span<const ColorSum> colors = part_of(light_, index);
        const auto scale = static_cast<float>(material_of(index).number("q3map_vertexscale", 1));
        for (int i = 0; i < surface.vertex_count && !colors.empty(); ++i) {
            BspVertex& vertex = bsp_.vertices[surface.first_vertex + i];
            const glm::vec3 color =
                has_lightmap(index) ? texel_near(light_, index, vertex.lightmap) : glm::vec3(colors[i]);
            std::copy_n(light_bytes((color + world_.ambient) * scale, world_.least_vertex).data(), 3,
                        vertex.color.data());
        }
    }

    void store_lightmap(std::size_t index) {
        const BspSurface& surface = bsp_.surfaces[index];
        const auto given = static_cast<float>(material_of(index).number("q3map_lightmapbrightness"));
        const float scale = given > 0 ? given : 1;
        const ColorSum* color = part_of(light_, index).data();
        for (int y = 0; y < surface.lightmap_size.y; ++y) {
            const int first =
                3 * ((surface.lightmap_corner.y + y) * lightmap_side + surface.lightmap_corner.x);
            std::uint8_t* out = &bsp_.lightmaps[surface.lightmap][first];
            for (int x = 0; x < surface.lightmap_size.x; ++x, ++color)
                out = std::copy_n(
                    light_bytes((glm::vec3(*color) + world_.ambient) * scale, world_.least_texel).data(), 3,
                    out);
        }
    }

    void store() {
        host_.parallel_for(meshes_.size(), [&](std::size_t i) { store_vertex_colors(i); });
        pack_pages(bsp_);
        host_.parallel_for(meshes_.size(), [&](std::size_t i) { store_lightmap(i); });
    }

    Bsp& bsp_;
    const LightInput& input_;
    LightQuality quality_;
    Host host_;
    BuildJob job_;
    OpenSpace space_;
    WorldLight world_;
    std::vector<Optics> optics_; // For each material, as are `albedos_`.
    std::vector<glm::vec3> albedos_;
    std::vector<LightMesh> meshes_;      // For each surface.
    std::vector<std::size_t> starts_{0}; // Of each surface's samples: its texels, or else its vertices.
    std::vector<ColorSum> light_;        // For each sample.
};

} // namespace

Status light(Bsp& bsp, const LightInput& input, LightQuality quality, Host host, BuildJob job) {
    for (const BuildEntry& warning : unsupported_light_keys(input.entities))
        job.entry(warning);
    return LightStage(bsp, input, quality, host, job).run();
}

} // namespace bw::compiler
