#include "output.hpp"

namespace bw::compiler {
namespace {

std::int32_t count_of(const auto& records) {
    return static_cast<std::int32_t>(records.size());
}

void add_brushes(Output& output, Source& source, const Space& space, std::vector<Bounds>& model_bounds) {
    std::stable_sort(source.brushes.begin(), source.brushes.end(),
                     [](const Brush& a, const Brush& b) { return a.model < b.model; });
    TreeWalker walker(space.tree);
    for (const Brush& brush : source.brushes) {
        const std::int32_t number = count_of(output.bsp.brushes);
        if (BspModel& model = output.bsp.models[brush.model]; model.brush_count++ == 0)
            model.first_brush = number;
        add_brush(output, source, brush);
        model_bounds[brush.model].add(bounds_of(source.windings[brush.corners]));
        if (brush.model == 0)
            walker.touch(source.windings[brush.corners], space.portals.bounds,
                         [&](std::uint32_t leaf) { output.leaf_brushes.emplace_back(leaf, number); });
    }
}

void add_models(Output& output, Source& source, const Space& space, std::vector<Bounds>& model_bounds,
                BuildJob job) {
    Bsp& bsp = output.bsp;
    std::vector<std::vector<Face>> faces(bsp.models.size());
    for (const Face& face : source.faces)
        faces[source.model_of(face.entity)].push_back(face);
    for (std::int32_t index = 0; index < count_of(bsp.models) && !job.cancelled(); ++index) {
        BspModel& model = bsp.models[index];
        const std::size_t first_vertex = bsp.vertices.size();
        model.first_surface = count_of(bsp.surfaces);
        add_faces(output, source, faces[index], space);
        add_meshes(output, source, index, space);
        model.surface_count = count_of(bsp.surfaces) - model.first_surface;

        Bounds& box = model_bounds[index];
        for (const BspVertex& vertex : std::span(bsp.vertices).subspan(first_vertex))
            box.add(Vec3(vertex.position));
        if (index == 0 && !source.grid_bounds.empty())
            box = source.grid_bounds;
        if (!box.empty()) {
            model.min = box.min;
            model.max = box.max;
        }
    }
}

/// Moves a leaf's entries, which are the last of `listing`, to `lump`. Returns how many.
std::int32_t take_listed(Output::Listing& listing, std::uint32_t leaf, std::vector<std::int32_t>& lump) {
    std::int32_t count = 0;
    for (; !listing.empty() && listing.back().first == leaf; listing.pop_back(), ++count)
        lump.push_back(listing.back().second);
    return count;
}

void add_tree(Output& output, const Space& space) {
    for (Output::Listing* listing : {&output.leaf_surfaces, &output.leaf_brushes}) {
        std::sort(listing->begin(), listing->end(), std::greater());
        listing->erase(std::unique(listing->begin(), listing->end()), listing->end());
    }
    Bsp& bsp = output.bsp;
    std::vector<std::int32_t> numbers(space.tree.nodes.size());
    for (std::uint32_t at = 0; at < numbers.size(); ++at) {
        const SpaceTree::Node& node = space.tree.nodes[at];
        const Bounds& box = space.portals.bounds[at];
        const glm::ivec3 min = box.empty() ? Vec3(0) : floor(box.min),
                         max = box.empty() ? Vec3(0) : ceil(box.max);
        if (node.is_leaf()) {
            numbers[at] = -1 - count_of(bsp.leaves);
            bsp.leaves.push_back({space.clusters[at], space.areas[at], min, max, count_of(bsp.leaf_surfaces),
                                  take_listed(output.leaf_surfaces, at, bsp.leaf_surfaces),
                                  count_of(bsp.leaf_brushes),
                                  take_listed(output.leaf_brushes, at, bsp.leaf_brushes)});
        } else {
            numbers[at] = count_of(bsp.nodes);
            bsp.nodes.push_back(
                {.plane = static_cast<std::int32_t>(node.plane_number), .min = min, .max = max});
        }
        if (at != 0)
            bsp.nodes[numbers[node.parent]].children[at - space.tree.nodes[node.parent].front] = numbers[at];
    }
    bsp.cluster_count = space.cluster_count;
}

std::string entity_text(const Source& source) {
    const bool keep_lights = source.entities.front().number("_keeplights") != 0;
    std::string text;
    for (const Entity& entity : source.entities) {
        if (is_compiled_away(entity) || (!keep_lights && (entity.is("light") || entity.is("lightjunior"))))
            continue;
        text += "{\n";
        for (const auto& [key, value] : entity.pairs)
            text.append("\"").append(key).append("\" \"").append(value).append("\"\n");
        text += "}\n";
    }
    return text;
}

} // namespace

SurfaceLighting lighting_for(const Source& source, std::uint32_t material, std::uint32_t entity) {
    const Material& shader = source.materials[material];
    SurfaceLighting lighting = source.lighting[entity];
    lighting.lightmapped = shader.lightmapped && !shader.fog;
    if (const double size = shader.number("q3map_lightmapsamplesize"); size > 0)
        lighting.sample_size = static_cast<float>(
            std::clamp(size * lighting.sample_size / SurfaceLighting{}.sample_size, 1.0, 4096.0));
    lighting.smooth_angle = static_cast<float>(shader.number("q3map_shadeangle", lighting.smooth_angle));
    return lighting;
}

std::int32_t Output::shader(const Source& source, std::uint32_t material) {
    shader_of_material.resize(std::max<std::size_t>(shader_of_material.size(), material + 1), -1);
    if (shader_of_material[material] < 0) {
        shader_of_material[material] = count_of(bsp.shaders);
        const Material& added = lighting.materials.emplace_back(source.materials[material]);
        BspShader& record = bsp.shaders.emplace_back();
        added.name.copy(record.name, sizeof record.name - 1);
        record.surface_flags = added.surface_flags;
        record.contents = added.contents;
    }
    return shader_of_material[material];
}

BspSurface& Output::add_surface(const Source& source, SurfaceType type, std::uint32_t material,
                                std::uint32_t entity) {
    lighting.surfaces.emplace_back(lighting_for(source, material, entity)).lightmapped &=
        type != SurfaceType::soup;
    return bsp.surfaces.emplace_back(BspSurface{.shader = shader(source, material),
                                                .type = type,
                                                .first_vertex = count_of(bsp.vertices),
                                                .first_index = count_of(bsp.indices),
                                                .lightmap = vertex_lit});
}

Output assemble(Source& source, const Space& space, BuildJob job) {
    Output output;
    output.bsp.models.resize(source.model_origins.size());
    std::vector<Bounds> model_bounds(source.model_origins.size());
    add_brushes(output, source, space, model_bounds);
    shape_faces(output, source);
    add_models(output, source, space, model_bounds, job);
    add_tree(output, space);
    for (const Plane& plane : source.planes.all())
        output.bsp.planes.push_back({plane.normal + 0.0, static_cast<float>(plane.distance)});
    output.bsp.entities = entity_text(source);
    output.lighting.entities = source.entities;
    output.lighting.model_origins = source.model_origins;
    return output;
}

} // namespace bw::compiler
