#include "light_mesh.hpp"

#include <bw/kit/polyhedron.hpp>

#include <map>

namespace bw::compiler {

namespace {

constexpr float curve_tolerance = 0.5F; // How far a patch's triangles may lie from it.
constexpr int most_curve_steps = 8;

/// A patch's control points. Axis 0 runs along a row.
struct ControlGrid {
    std::span<const BspVertex> points;
    glm::ivec2 size;

    /// The largest `measure` of the curves that make up each piece along `axis`.
    template <class Measure>
    std::vector<float> measure_pieces(int axis, Measure measure) const {
        const int along = axis == 0 ? 1 : size.x, across = axis == 0 ? size.x : 1;
        std::vector<float> results(size[axis] / 2);
        for (int piece = 0; piece < std::ssize(results); ++piece) {
            for (int line = 0; line < size[1 - axis]; ++line) {
                const int middle = line * across + (2 * piece + 1) * along;
                results[piece] =
                    std::max(results[piece], measure(points[middle - along].position, points[middle].position,
                                                     points[middle + along].position));
            }
        }
        return results;
    }
};

/// A place along one axis of a patch: three control points, and their weights there.
struct CurveStop {
    int first;
    glm::vec3 weights, slopes;
};

std::vector<CurveStop> curve_stops(const ControlGrid& grid, int axis) {
    const std::vector<float> bulges =
        grid.measure_pieces(axis, [](auto a, auto b, auto c) { return length(a - 2.0F * b + c) / 4; });
    std::vector<CurveStop> stops;
    for (int piece = 0; piece < std::ssize(bulges); ++piece) {
        const int steps = std::clamp(static_cast<int>(std::ceil(std::sqrt(bulges[piece] / curve_tolerance))),
                                     1, most_curve_steps);
        for (int step = piece == 0 ? 0 : 1; step <= steps; ++step) {
            const float t = static_cast<float>(step) / static_cast<float>(steps), s = 1 - t;
            stops.push_back({2 * piece, {s * s, 2 * s * t, t * t}, {-s, s - t, t}});
        }
    }
    return stops;
}

BspVertex patch_point(const ControlGrid& grid, const CurveStop& column, const CurveStop& row) {
    BspVertex point;
    glm::vec3 along_row(0), along_column(0);
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            const BspVertex& control = grid.points[(row.first + y) * grid.size.x + column.first + x];
            const float weight = column.weights[x] * row.weights[y];
            point.position += control.position * weight;
            point.texture += control.texture * weight;
            point.lightmap += control.lightmap * weight;
            point.normal += control.normal * weight;
            along_row += control.position * (column.slopes[x] * row.weights[y]);
            along_column += control.position * (column.weights[x] * row.slopes[y]);
        }
    }
    const glm::vec3 exact = cross(along_row, along_column); // Vanishes where control points coincide.
    if (length(exact) > 1)
        point.normal = dot(exact, point.normal) < 0 ? -exact : exact;
    point.normal = unit_or(point.normal, {0, 0, 1});
    return point;
}

void tessellate(const ControlGrid& grid, LightMesh& mesh) {
    const std::vector<CurveStop> columns = curve_stops(grid, 0), rows = curve_stops(grid, 1);
    for (const CurveStop& row : rows)
        for (const CurveStop& column : columns)
            mesh.vertices.push_back(patch_point(grid, column, row));
    const auto add = [&](glm::ivec3 triangle) {
        if (dot(area_normal(mesh.corners(triangle)), mesh.blend(&BspVertex::normal, triangle, glm::vec3(1))) <
            0)
            std::swap(triangle.y, triangle.z);
        mesh.triangles.push_back(triangle);
    };
    const int width = static_cast<int>(columns.size());
    for (int y = 0; y + 1 < std::ssize(rows); ++y) {
        for (int at = y * width; at + 1 < (y + 1) * width; ++at) {
            add({at, at + width, at + width + 1});
            add({at, at + width + 1, at + 1});
        }
    }
}

void unwrap_patch(std::span<BspVertex> points, BspSurface& surface, float sample_size) {
    const ControlGrid grid{points, {surface.patch_width, surface.patch_height}};
    for (int axis = 0; axis < 2; ++axis) {
        std::vector<float> places{0};
        for (const float piece : grid.measure_pieces(axis, [](auto a, auto b, auto c) {
                 return (distance(a, b) + distance(b, c) + distance(a, c)) / 2;
             })) {
            const float start = places.back(), size = std::max(piece, 1.0F);
            places.insert(places.end(), {start + size / 2, start + size});
        }
        const float texels = std::min<float>(std::ceil(places.back() / sample_size), lightmap_side - 1);
        surface.lightmap_size[axis] = static_cast<int>(texels) + 1;
        for (int i = 0; i < std::ssize(points); ++i)
            points[i].lightmap[axis] =
                places[axis == 0 ? i % grid.size.x : i / grid.size.x] / places.back() * texels;
    }
}

/// Texels lie on a lattice of the whole world, so that neighbours in a plane sample the same points.
void unwrap_plane(std::span<BspVertex> vertices, BspSurface& surface, float sample_size) {
    const int facing = dominant_axis(surface.vectors[2]);
    Bounds bounds;
    for (const BspVertex& vertex : vertices)
        bounds.add(Vec3(vertex.position));
    for (int axis = 0; axis < 2; ++axis) {
        const int along = (facing + 1 + axis) % 3;
        const double step = std::max<double>(sample_size, bounds.size()[along] / (lightmap_side - 3));
        const double first = std::floor(bounds.min[along] / step);
        surface.lightmap_size[axis] = static_cast<int>(std::ceil(bounds.max[along] / step) - first) + 1;
        for (BspVertex& vertex : vertices)
            vertex.lightmap[axis] = static_cast<float>(vertex.position[along] / step - first);
    }
}

PlanePoints points_on(const BspPlane& plane) {
    const Vec3 normal(plane.normal), center = normal * (plane.distance / dot(normal, normal));
    const Vec3 across = cross(normal, axis_vector((dominant_axis(normal) + 1) % 3));
    return {center + across, center, center + cross(normal, across)};
}

bool filters_light(const Material& material) {
    return material.has("alphashadow") || material.has("lightfilter");
}

} // namespace

Optics read_optics(const Material& material, GameAssets assets, bool reflects) {
    Optics optics;
    if (!reflects && !filters_light(material) && !material.find("q3map_surfacelight") &&
        !material.find("q3map_skylight"))
        return optics;
    const Directive* named = material.find("q3map_lightimage");
    Result<Pixels> image = Error{};
    if (named && !named->arguments.empty())
        image = assets.image(named->arguments[0]);
    if (!image)
        image = assets.image(view(material.source->image));
    if (!image || image->rgba.empty())
        return optics;
    Vec3 sum(0);
    for (std::size_t at = 0; at < image->rgba.size(); at += 4)
        sum += Vec3(image->rgba[at], image->rgba[at + 1], image->rgba[at + 2]);
    optics.color = sum / (255.0 * image->width * image->height);
    if (filters_light(material))
        optics.screen.emplace(*image, material.has("alphashadow"), material.has("lightfilter"));
    return optics;
}

void add_blockers(std::vector<Blocker>& blockers, const LightMesh& mesh, std::int32_t index,
                  const Material& material, const Optics& optics) {
    const bool clear = material.translucent || material.liquid || material.fog;
    if (!material.sky && (!mesh.casts_shadows || (clear && !optics.screen)))
        return;
    for (std::int32_t i = 0; i < std::ssize(mesh.triangles); ++i) {
        const glm::ivec3& triangle = mesh.triangles[i];
        blockers.push_back({mesh.corners(triangle),
                            {mesh.vertices[triangle.x].texture, mesh.vertices[triangle.y].texture,
                             mesh.vertices[triangle.z].texture},
                            optics.screen && !material.sky ? &*optics.screen : nullptr,
                            material.sky,
                            index,
                            i});
    }
}

void add_undrawn_blockers(std::vector<Blocker>& blockers, const Bsp& bsp, const LightInput& input) {
    PolyhedronBuilder builder;
    std::vector<PlanePoints> faces;
    const auto drawn = [&](const BspSide& side) { return input.materials[side.shader].drawn; };
    for (const std::int32_t index : input.opaque_brushes) {
        const auto sides =
            std::span(bsp.sides).subspan(bsp.brushes[index].first_side, bsp.brushes[index].side_count);
        if (std::all_of(sides.begin(), sides.end(), drawn))
            continue;
        faces.clear();
        for (const BspSide& side : sides)
            faces.push_back(points_on(bsp.planes[side.plane]));
        const Polyhedron& shape = builder.build(faces);
        for (std::size_t face = 0; face < sides.size(); ++face) {
            const auto loop = shape.loop(face);
            for (std::size_t i = 2; i < loop.size() && !drawn(sides[face]); ++i)
                blockers.push_back(
                    {.corners = {shape.corners[loop[0]], shape.corners[loop[i - 1]], shape.corners[loop[i]]},
                     .sky = input.materials[sides[face].shader].sky});
        }
    }
}

void smooth_normals(Bsp& bsp, const LightInput& input) {
    struct Corner {
        BspVertex* vertex;
        float least_cosine;
    };
    std::map<std::array<int, 4>, std::vector<Corner>> meetings;
    for (std::size_t i = 0; i < bsp.surfaces.size(); ++i) {
        const BspSurface& surface = bsp.surfaces[i];
        const SurfaceLighting& lighting = input.surfaces[i];
        if (surface.type != SurfaceType::planar || lighting.smooth_angle <= 0)
            continue;
        for (BspVertex& vertex :
             std::span(bsp.vertices).subspan(surface.first_vertex, surface.vertex_count)) {
            const glm::ivec3 place(round(vertex.position * 8.0F));
            meetings[{lighting.model, place.x, place.y, place.z}].push_back(
                {&vertex, std::cos(glm::radians(std::min(lighting.smooth_angle, 179.0F)))});
        }
    }
    std::vector<glm::vec3> normals;
    for (const auto& [place, corners] : meetings) {
        normals.clear(); // Each plane counts once, however many surfaces it was cut into.
        for (const Corner& corner : corners)
            if (std::none_of(normals.begin(), normals.end(), [&](const glm::vec3& known) {
                    return dot(known, corner.vertex->normal) > 0.9999F;
                }))
                normals.push_back(corner.vertex->normal);
        for (const Corner& corner : corners) {
            glm::vec3 sum(0);
            for (const glm::vec3& normal : normals)
                if (dot(normal, corner.vertex->normal) > corner.least_cosine + 1e-4F)
                    sum += normal;
            corner.vertex->normal = unit_or(sum, corner.vertex->normal);
        }
    }
}

void unwrap(Bsp& bsp, BspSurface& surface, float sample_size) {
    const auto vertices = std::span(bsp.vertices).subspan(surface.first_vertex, surface.vertex_count);
    if (surface.type == SurfaceType::patch)
        unwrap_patch(vertices, surface, sample_size);
    else
        unwrap_plane(vertices, surface, sample_size);
}

LightMesh mesh_of(const Bsp& bsp, const BspSurface& surface, const glm::vec3& origin) {
    LightMesh mesh{.material = surface.shader};
    const auto vertices = std::span(bsp.vertices).subspan(surface.first_vertex, surface.vertex_count);
    if (surface.type == SurfaceType::patch)
        tessellate({vertices, {surface.patch_width, surface.patch_height}}, mesh);
    else
        mesh.vertices.assign(vertices.begin(), vertices.end());
    for (int at = surface.first_index; at + 2 < surface.first_index + surface.index_count; at += 3)
        mesh.triangles.emplace_back(bsp.indices[at], bsp.indices[at + 1], bsp.indices[at + 2]);
    for (BspVertex& vertex : mesh.vertices)
        vertex.position += origin;
    return mesh;
}

} // namespace bw::compiler
