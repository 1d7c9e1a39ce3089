#include "io/mesh_scene.hpp"

#include "document/entity_pose.hpp"
#include "document/hierarchy.hpp"
#include "geometry/projection.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <bw/kit/path.hpp>

#include <set>

namespace bw {
namespace {

constexpr std::size_t most_triangles = std::size_t{1} << 24;
constexpr ImageSize missing_image_size{64, 64};
constexpr double patch_tolerance = 0.25;
constexpr double crease_cosine = 0.64; // Triangles that meet at more than 50 degrees make a hard edge.

std::array<float, 3> to_floats(const Vec3& vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

bw_scene_vertex make_vertex(glm::vec3 position, glm::vec3 normal, glm::vec2 uv) {
    return {{position.x, position.y, position.z}, {normal.x, normal.y, normal.z}, {uv.x, uv.y}};
}

/// Gives the corners normals that are smooth across seams of the texture and sharp at creases, and drops
/// triangles that have no area.
MeshScene::Mesh with_normals(std::span<const ControlPoint> points, std::span<const std::uint32_t> triangles) {
    struct Side {
        Vec3 first, sum; // Of the normals that meet smoothly at one position.
    };
    std::vector<Side> sides;
    boost::unordered_flat_map<std::array<float, 3>, std::vector<std::size_t>> sides_at;
    boost::unordered_flat_map<std::pair<std::uint32_t, std::size_t>, std::uint32_t> vertex_of;
    MeshScene::Mesh mesh;
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        const auto corners = triangles.subspan(i, 3);
        const std::optional<Plane> plane = plane_through(
            {points[corners[0]].position, points[corners[1]].position, points[corners[2]].position});
        if (!plane)
            continue;
        for (const std::uint32_t point : corners) {
            std::vector<std::size_t>& here = sides_at[to_floats(points[point].position)];
            auto side = std::find_if(here.begin(), here.end(), [&](std::size_t known) {
                return dot(sides[known].first, plane->normal) > crease_cosine;
            });
            if (side == here.end()) {
                side = here.insert(side, sides.size());
                sides.push_back({plane->normal, Vec3(0)});
            }
            sides[*side].sum += plane->normal;
            const auto next = static_cast<std::uint32_t>(vertex_of.size());
            mesh.indices.push_back(vertex_of.try_emplace({point, *side}, next).first->second);
        }
    }
    mesh.vertices.resize(vertex_of.size());
    for (const auto& [source, vertex] : vertex_of) {
        const ControlPoint& point = points[source.first];
        mesh.vertices[vertex] = make_vertex(point.position, normalize(sides[source.second].sum), point.uv);
    }
    return mesh;
}

/// What a face's texture and flags stand for.
struct Paint {
    MeshScene::Look look;
    Vec2 image_size{1};
};

class SceneBuilder {
public:
    SceneBuilder(const Game& game, const Document& document)
        : game_(game), document_(document), classes_(game.entity_classes()) {}

    MeshScene scene;
    std::size_t triangle_count = 0;

    void add_brush(ObjectId entity, const Brush& brush) {
        for (std::size_t i = 0; i < brush.faces().size(); ++i) {
            const Face& face = brush.faces()[i];
            const Paint& paint = paint_of(*face.surface);
            if (paint.look.material.nodraw || !brush.valid())
                continue;
            const Plane plane = face.plane();
            const TextureMap map = texture_map(*face.surface, plane, paint.image_size);
            MeshScene::Mesh mesh;
            for (const Vec3& corner : brush.polygon(i))
                mesh.vertices.push_back(make_vertex(corner, plane.normal, map.at(corner) / paint.image_size));
            for (std::uint32_t last = 2; last < mesh.vertices.size(); ++last)
                mesh.indices.insert(mesh.indices.end(), {0, last - 1, last});
            add(entity, paint.look, mesh);
        }
    }

    void add_patch(ObjectId entity, const Patch& patch) {
        if (const Paint& paint = paint_of(*patch.surface); !paint.look.material.nodraw) {
            const PatchMesh surface = tessellate(patch, patch_tolerance);
            add(entity, paint.look, with_normals(surface.points, surface.triangles()));
        }
    }

    void add_model(ObjectId id, const Node& entity) {
        const std::optional<ModelChoice> choice = model_of(
            classes_->find(entity.classname()), [&](std::string_view key) { return entity.value(key); });
        if (!choice)
            return;
        const Result<std::shared_ptr<const Model>> model = game_.models().get(*choice);
        if (!model && unreadable_.insert(choice->path).second)
            game_.source().log.warn({"A model is left out of the export: " + describe(model.error())});
        if (!model || (*model)->billboard)
            return;
        const Transform pose = model_transform(entity) * Transform::scaling(choice->scale, Vec3(0));
        for (const ModelMesh& mesh : (*model)->meshes) {
            const MeshScene::Look look = look_of(mesh, choice->path);
            if (look.material.nodraw)
                continue;
            std::vector<ControlPoint> points;
            for (const ModelVertex& vertex : mesh.vertices)
                points.push_back({pose(Vec3(vertex.position)), Vec2(vertex.uv)});
            std::vector<std::uint32_t> triangles = mesh.triangles;
            if (pose.mirrors())
                std::reverse(triangles.begin(), triangles.end());
            add(id, look, with_normals(points, triangles));
        }
    }

private:
    const Paint& paint_of(const Surface& surface) {
        const FaceFlags given = surface.flags.value_or(FaceFlags{});
        const auto flags = static_cast<std::uint32_t>(given.flags);
        const auto contents = static_cast<std::uint32_t>(given.contents);
        const auto [known, is_new] = paints_.try_emplace({surface.texture.index(), flags, contents});
        if (is_new) {
            const Materials& materials = game_.materials();
            const std::string& texture = surface.texture.text();
            const ImageSize size = materials.size_for_face(texture).value_or(missing_image_size);
            known->second = {{materials.with_face_flags(materials.for_face(texture), flags, contents)},
                             Vec2(size.width, size.height)};
        }
        return known->second;
    }

    MeshScene::Look look_of(const ModelMesh& mesh, std::string_view model) const {
        Material material = mesh.skin ? Material{.name = std::string(without_extension(model))}
                                      : game_.materials().named(mesh.material);
        if (mesh.masked)
            material.alpha_test = 0.5F;
        if (mesh.additive)
            material.blend = Blend::add;
        return {std::move(material), mesh.skin};
    }

    void add(ObjectId id, const MeshScene::Look& look, const MeshScene::Mesh& mesh) {
        if (mesh.indices.empty())
            return;
        const Material& material = look.material;
        const auto [index, is_new] = look_indices_.try_emplace(
            {lower(material.name), look.skin.get(), material.blend, material.opacity}, scene.looks.size());
        if (is_new)
            scene.looks.push_back(look);
        MeshScene::Entity& entity = scene.entities[id];
        if (entity.name.empty())
            entity.name = name_of(id);
        MeshScene::Mesh& out = entity.meshes[index->second];
        for (const std::uint32_t vertex : mesh.indices)
            out.indices.push_back(static_cast<std::uint32_t>(out.vertices.size()) + vertex);
        out.vertices.insert(out.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
        triangle_count += mesh.indices.size() / 3;
    }

    /// Numbered, since some programs merge objects of one name.
    std::string name_of(ObjectId id) {
        const Node* entity = document_.node(id);
        const std::string name(entity && !entity->classname().empty() ? entity->classname() : "entity");
        return id == document_.world() ? name : name + "_" + std::to_string(++entities_named_[name]);
    }

    const Game& game_;
    const Document& document_;
    std::shared_ptr<const EntityClasses> classes_;
    std::map<std::array<std::uint32_t, 3>, Paint> paints_;
    std::map<std::tuple<std::string, const Image*, Blend, float>, std::uint32_t> look_indices_;
    std::map<std::string, std::size_t> entities_named_;
    std::set<std::string> unreadable_;
};

bool is_omitted(const Document& document, const Object& object) {
    const Node* layer = layer_of(document, object);
    return layer && layer->omitted;
}

bool is_finite(const MeshScene::Mesh& mesh) {
    return std::all_of(mesh.vertices.begin(), mesh.vertices.end(), [](const bw_scene_vertex& vertex) {
        const auto& [x, y, z] = vertex.position;
        return std::isfinite(x + y + z + vertex.uv[0] + vertex.uv[1]);
    });
}

} // namespace

Result<MeshScene> build_mesh_scene(const Game& game, const Document& document, const ObjectSet* only) {
    SceneBuilder builder(game, document);
    document.for_each([&](ObjectId id, const Object& object) {
        if ((only ? !only->contains(id) : is_omitted(document, object)) ||
            builder.triangle_count > most_triangles)
            return;
        if (const Brush* brush = object.brush())
            builder.add_brush(object.placement.entity, *brush);
        else if (const Patch* patch = object.patch())
            builder.add_patch(object.placement.entity, *patch);
        else if (document.is_point_entity(id, object))
            builder.add_model(id, *object.node());
    });
    if (builder.triangle_count > most_triangles)
        return Error{"An export holds at most " + std::to_string(most_triangles) +
                     " triangles. Export the map in parts."};
    for (const auto& [id, entity] : builder.scene.entities) {
        for (const auto& [look, mesh] : entity.meshes) {
            if (!is_finite(mesh))
                return Error{"A position or texture coordinate of " + entity.name +
                             " is too large to export."};
        }
    }
    return std::move(builder.scene);
}

} // namespace bw
