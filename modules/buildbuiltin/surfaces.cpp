// Neighbouring faces on one plane with one material become one surface.
#include "junctions.hpp"
#include "output.hpp"

namespace bw::compiler {
namespace {

constexpr std::int32_t most_planar_vertices = 64;

auto kind_of(const Face& face) {
    return std::tie(face.material, face.plane, face.entity, face.fog);
}

/// The engine turns each four vertices of such a surface into a sprite.
bool is_sprite(const Material& material) {
    return std::any_of(material.directives.begin(), material.directives.end(), [](const Directive& line) {
        return line.keyword == "deformvertexes" && !line.arguments.empty() &&
               istarts_with(line.arguments.front(), "autosprite");
    });
}

std::vector<Vec3> corners_of(const Source& source, std::span<const Face> faces) {
    std::vector<Vec3> corners;
    for (const Face& face : faces)
        corners.insert(corners.end(), source.windings[face.winding].begin(),
                       source.windings[face.winding].end());
    return corners;
}

class Merger {
public:
    Merger(Output& output, const Source& source, std::span<const Face> faces, const Space& space)
        : output_(output), source_(source), space_(space), junctions_(corners_of(source, faces)),
          walker_(space.tree) {}

    /// All are of one kind.
    void add(std::span<const Face> faces) {
        const Material& material = source_.materials[faces.front().material];
        const bool sprite = is_sprite(material);
        lighting_ = lighting_for(source_, faces.front().material, faces.front().entity);
        triangulate(faces, !sprite && !material.find("q3map_notjunc"));
        for (Part& seed : parts_) {
            if (seed.taken || seed.first == seed.last)
                continue;
            begin_surface(*seed.face);
            take(seed);
            for (std::size_t next = 0; next < points_.size() && !sprite; ++next) {
                const std::uint32_t point = points_[next];
                for (auto user =
                         std::lower_bound(users_.begin(), users_.end(), std::pair(point, std::size_t{0}));
                     user != users_.end() && user->first == point; ++user) {
                    if (Part& part = parts_[user->second]; !part.taken && fits(part))
                        take(part);
                }
            }
        }
    }

private:
    struct Part {
        const Face* face;
        Bounds box;
        std::size_t first, last; // Its triangles.
        bool taken = false;
    };

    void triangulate(std::span<const Face> faces, bool mended) {
        parts_.clear();
        triangles_.clear();
        users_.clear();
        for (const Face& face : faces) {
            const std::size_t first = triangles_.size();
            junctions_.triangulate(source_.windings[face.winding], mended, triangles_);
            for (const Junctions::Triangle& triangle : std::span(triangles_).subspan(first)) {
                for (const std::uint32_t point : triangle)
                    users_.emplace_back(point, parts_.size());
            }
            parts_.push_back({&face, bounds_of(source_.windings[face.winding]), first, triangles_.size()});
        }
        std::sort(users_.begin(), users_.end());
    }

    /// Roughly, with a border.
    double texels_in(const Bounds& box) const {
        const Vec3 size = box.size() / double{lighting_.sample_size} + 2.0;
        return size.x * size.y * size.z / size[dominant_axis(output_.bsp.surfaces.back().vectors[2])];
    }

    /// A ring of trim would make one large, empty lightmap.
    bool fits(const Part& part) const {
        Bounds box = box_;
        box.add(part.box);
        return points_.size() + (part.last - part.first) + 5 <= most_planar_vertices &&
               (!lighting_.lightmapped ||
                (all(lessThanEqual(box.size(), Vec3(lighting_.sample_size * (most_samples_across - 1)))) &&
                 texels_in(box) <= 1.25 * (texels_ + texels_in(part.box))));
    }

    void begin_surface(const Face& face) {
        BspSurface& surface = output_.add_surface(source_, SurfaceType::planar, face.material, face.entity);
        surface.fog = face.fog;
        surface.vectors[2] = source_.planes[face.plane].normal;
        points_.clear();
        box_ = {};
        texels_ = 0;
    }

    void list_in_leaves(const Face& face) {
        if (lighting_.model != 0)
            return;
        walker_.cut(source_.windings[face.winding], source_.planes[face.plane].normal, 0, tree_epsilon,
                    [&](std::uint32_t leaf, WindingView) {
                        if (space_.is_open(leaf))
                            output_.leaf_surfaces.emplace_back(leaf, output_.bsp.surfaces.size() - 1);
                    });
    }

    void take(Part& part) {
        part.taken = true;
        list_in_leaves(*part.face);
        for (std::size_t index = part.first; index < part.last; ++index) {
            if (points_.size() + 3 > most_planar_vertices) {
                begin_surface(*part.face);
                list_in_leaves(*part.face);
            }
            for (const std::uint32_t point : triangles_[index])
                add_index(*part.face, point);
        }
        box_.add(part.box);
        texels_ += texels_in(part.box);
    }

    void add_index(const Face& face, std::uint32_t point) {
        Bsp& bsp = output_.bsp;
        BspSurface& surface = bsp.surfaces.back();
        const Vec4 position(junctions_.point(point), 1);
        const glm::vec2 texture(dot(face.s, position), dot(face.t, position));
        std::int32_t index = 0;
        while (index < surface.vertex_count &&
               (points_[index] != point ||
                distance(bsp.vertices[surface.first_vertex + index].texture, texture) > 1e-4F))
            ++index;
        if (index == surface.vertex_count) {
            bsp.vertices.push_back(
                {.position = Vec3(position), .texture = texture, .normal = surface.vectors[2]});
            points_.push_back(point);
            ++surface.vertex_count;
        }
        bsp.indices.push_back(index);
        ++surface.index_count;
    }

    Output& output_;
    const Source& source_;
    const Space& space_;
    Junctions junctions_;
    TreeWalker walker_;

    SurfaceLighting lighting_;
    std::vector<Part> parts_;
    std::vector<Junctions::Triangle> triangles_;
    std::vector<std::pair<std::uint32_t, std::size_t>> users_; // A point, and a part that has it.

    // Of the newest surface.
    std::vector<std::uint32_t> points_; // For each vertex.
    Bounds box_;
    double texels_ = 0; // That its parts would need apart.
};

} // namespace

void add_faces(Output& output, const Source& source, std::span<const Face> faces, const Space& space) {
    std::vector<Face> sorted(faces.begin(), faces.end());
    std::stable_sort(sorted.begin(), sorted.end(),
                     [](const Face& a, const Face& b) { return kind_of(a) < kind_of(b); });
    Merger merger(output, source, faces, space);
    for (auto first = sorted.begin(); first != sorted.end();) {
        const auto last = std::find_if(first, sorted.end(),
                                       [&](const Face& face) { return kind_of(face) != kind_of(*first); });
        merger.add({first, last});
        first = last;
    }
}

} // namespace bw::compiler
