#include "geometry/brush.hpp"

#include "geometry/projection.hpp"

#include <memory>

namespace bw {
namespace {

std::size_t allocation_size(std::size_t faces, std::size_t corners, std::size_t loop_indices) {
    return sizeof(Brush) + faces * sizeof(Face) + corners * sizeof(Vec3) +
           (faces + 1 + loop_indices) * sizeof(std::uint16_t);
}

/// Axes that do not turn with their face can end up edge-on to it, which smears the texture.
bool projects_edge_on(const Surface& surface, const Plane& plane) {
    return surface.projection == Projection::axes &&
           std::abs(dot(cross(surface.u, surface.v), plane.normal)) < direction_epsilon;
}

} // namespace

Ref<Brush> Brush::make(std::span<const Face> faces) {
    thread_local PolyhedronBuilder builder;
    thread_local std::vector<PlanePoints> points;
    points.clear();
    for (const Face& face : faces)
        points.push_back(face.points);
    const Polyhedron& shape = builder.build(points);
    void* memory = ::operator new(allocation_size(faces.size(), shape.corners.size(), shape.loops.size()));
    return ::new (memory) Brush(faces, shape);
}

Brush::Brush(std::span<const Face> faces, const Polyhedron& shape)
    : Record(Kind::brush), fault_(shape.fault),
      corner_count_(static_cast<std::uint16_t>(shape.corners.size())),
      face_count_(static_cast<std::uint32_t>(faces.size())) {
    void* next = std::uninitialized_copy(faces.begin(), faces.end(), reinterpret_cast<Face*>(this + 1));
    next = std::uninitialized_copy(shape.corners.begin(), shape.corners.end(), static_cast<Vec3*>(next));
    next =
        std::uninitialized_copy(shape.starts.begin(), shape.starts.end(), static_cast<std::uint16_t*>(next));
    std::uninitialized_copy(shape.loops.begin(), shape.loops.end(), static_cast<std::uint16_t*>(next));
    for (const Vec3& corner : shape.corners)
        bounds_.add(corner);
}

Brush::~Brush() {
    std::destroy_n(faces().data(), face_count_);
}

std::vector<Vec3> Brush::polygon(std::size_t face) const {
    std::vector<Vec3> points;
    points.reserve(loop(face).size());
    for (const std::uint16_t corner : loop(face))
        points.push_back(corners()[corner]);
    return points;
}

Vec3 Brush::face_center(std::size_t face) const {
    if (loop(face).empty())
        return faces()[face].points[1];
    Vec3 sum(0);
    for (const std::uint16_t corner : loop(face))
        sum += corners()[corner];
    return sum / static_cast<double>(loop(face).size());
}

std::size_t Brush::bytes() const {
    return allocation_size(face_count_, corner_count_, starts()[face_count_]);
}

const char* describe(BrushFault fault) {
    switch (fault) {
    case BrushFault::open:
        return "is not closed, or reaches outside the world";
    case BrushFault::empty:
        return "has no volume";
    case BrushFault::too_many_faces:
        return "has too many faces";
    case BrushFault::none:
        break;
    }
    return "is valid";
}

Ref<Brush> box_brush(const Bounds& box, const SurfaceRef& surface) {
    std::vector<Face> faces;
    for (const PlanePoints& points : box_points(box))
        faces.push_back({points, surface});
    return Brush::make(faces);
}

Ref<Brush> transformed(const Brush& brush, const Transform& transform, bool texture_lock, SurfacePool& pool) {
    thread_local std::vector<Face> faces;
    const bool mirrors = transform.mirrors(), turns = !transform.is_translation();
    for (std::size_t i = 0; i < brush.faces().size(); ++i) {
        const Face& face = brush.faces()[i];
        Face& moved = faces.emplace_back(
            Face{{transform(face.points[0]), transform(face.points[1]), transform(face.points[2])}});
        if (mirrors)
            std::swap(moved.points[0], moved.points[2]);

        const Surface& surface = *face.surface;
        const bool carry = texture_lock || (turns && projects_edge_on(surface, moved.plane()));
        if (const std::optional<Plane> plane = carry ? plane_through(face.points) : std::nullopt) {
            const Surface locked =
                locked_surface(surface, *plane, transform, turns ? brush.face_center(i) : Vec3());
            if (locked != surface)
                moved.surface = pool.intern(locked);
        }
        if (!moved.surface)
            moved.surface = face.surface;
    }
    Ref<Brush> result = Brush::make(faces);
    faces.clear();
    return result;
}

} // namespace bw
