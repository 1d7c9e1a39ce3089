#include "geometry/csg.hpp"

#include "geometry/reshape.hpp"

namespace bw {

Ref<Brush> clipped(const Brush& brush, const Face& face) {
    const Plane plane = face.plane();
    bool any_in_front = false, any_behind = false;
    for (const Vec3& corner : brush.corners()) {
        any_in_front |= plane.height_of(corner) > weld_epsilon;
        any_behind |= plane.height_of(corner) < -weld_epsilon;
    }
    if (!any_in_front || !any_behind)
        return any_behind ? &brush : nullptr;
    std::vector<Face> faces(brush.faces().begin(), brush.faces().end());
    faces.push_back(face);
    return trimmed_brush(std::move(faces));
}

Face flipped(Face face) {
    std::swap(face.points[0], face.points[2]);
    return face;
}

/// Those that touch the brush: level ones first, then upright axial ones, which makes the plainest pieces.
static std::vector<Face> cutting_faces(const Brush& brush) {
    std::vector<Face> faces;
    for (std::size_t i = 0; i < brush.faces().size(); ++i) {
        if (!brush.loop(i).empty())
            faces.push_back(brush.faces()[i]);
    }
    const auto rank = [](const Face& face) {
        const Vec3 normal = abs(face.plane().normal);
        return normal.z == 1 ? 0 : normal.x == 1 || normal.y == 1 ? 1 : 2;
    };
    std::stable_sort(faces.begin(), faces.end(),
                     [&](const Face& a, const Face& b) { return rank(a) < rank(b); });
    return faces;
}

Ref<Brush> intersection(const Brush& a, const Brush& b) {
    if (!a.bounds().intersects(b.bounds()))
        return nullptr;
    Ref<Brush> rest = &a;
    for (const Face& face : cutting_faces(b))
        rest = rest ? clipped(*rest, face) : nullptr;
    return rest;
}

std::vector<Ref<Brush>> difference(const Brush& brush, const Brush& cutter) {
    const Ref<Brush> shared = intersection(brush, cutter);
    if (!shared)
        return {&brush};
    std::vector<Ref<Brush>> pieces;
    Ref<Brush> rest = &brush;
    for (const Face& face : cutting_faces(cutter)) {
        // A face that does not bound the shared part would only split pieces for nothing.
        if (!rest || std::find(shared->faces().begin(), shared->faces().end(), face) == shared->faces().end())
            continue;
        if (const Ref<Brush> outside = clipped(*rest, flipped(face)))
            pieces.push_back(outside);
        rest = clipped(*rest, face);
    }
    return pieces;
}

std::vector<Ref<Brush>> hollowed(const Brush& brush, double thickness,
                                 std::span<const std::uint32_t> open_faces) {
    std::vector<Face> faces(brush.faces().begin(), brush.faces().end());
    for (std::uint32_t i = 0; i < faces.size(); ++i) {
        if (std::find(open_faces.begin(), open_faces.end(), i) != open_faces.end())
            continue;
        // A slope moves along its main axis, so that its points stay on the grid.
        const Vec3 normal = faces[i].plane().normal;
        const int axis = dominant_axis(normal);
        const Transform inward =
            Transform::translation(axis_vector(axis) * (normal[axis] > 0 ? -thickness : thickness));
        for (Vec3& point : faces[i].points)
            point = inward(point);
    }
    const Ref<Brush> other = trimmed_brush(std::move(faces));
    if (!other || !brush.valid())
        return {};
    return thickness > 0 ? difference(brush, *other) : difference(*other, brush);
}

} // namespace bw
