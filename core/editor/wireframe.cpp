#include "editor/wireframe.hpp"

#include "scene/scene.hpp"

namespace bw {
namespace {

constexpr std::size_t max_bodies = 1000;

/// Closed loops, or for a patch the lines of its mesh.
std::vector<std::vector<Vec3>> paths_of(const Object& body, const Bounds& box, const Vec3& forward) {
    std::vector<std::vector<Vec3>> paths;
    if (const Patch* patch = body.patch()) {
        const PatchMesh mesh = tessellate(*patch, 4);
        paths.resize(mesh.width + mesh.height);
        for (std::size_t i = 0; i < mesh.points.size(); ++i) {
            paths[i / mesh.height].push_back(mesh.points[i].position);
            paths[mesh.width + i % mesh.height].push_back(mesh.points[i].position);
        }
        return paths;
    }
    const Ref<Brush> brush = body.brush() ? Ref<Brush>(body.brush()) : box_brush(box);
    for (std::size_t face = 0; face < brush->faces().size(); ++face) {
        if (brush->loop(face).empty() || dot(brush->faces()[face].plane().normal, forward) >= 0)
            continue;
        std::vector<Vec3>& loop = paths.emplace_back(brush->polygon(face));
        loop.push_back(loop.front());
    }
    return paths;
}

} // namespace

Wireframe wireframe_of(const Document& document, const EntityClasses& classes) {
    const View view{.pitch = 28, .yaw = 55};
    const Vec3 forward = view.forward(), right = view.right(), down = -view.up();
    const std::size_t stride = document.id_limit() / max_bodies + 1;
    Wireframe drawing;
    Bounds picture;
    document.for_each([&](ObjectId id, const Object& object) {
        drawing.primitives += object.kind() <= Kind::patch;
        drawing.entities += object.kind() == Kind::entity && id != document.world();
        const Bounds box = document.is_body(id, object) ? body_bounds(object, classes) : Bounds{};
        drawing.bounds.add(box);
        if (box.empty() || id % stride != 0)
            return;
        for (std::vector<Vec3>& path : paths_of(object, box, forward)) {
            for (std::size_t i = 0; i < path.size(); ++i) {
                picture.add(path[i] = {dot(path[i], right), dot(path[i], down), 0});
                if (i > 0)
                    drawing.lines.push_back(
                        {path[i - 1], path[i], object.placement.entity != document.world()});
            }
        }
    });
    const double radius = std::max({picture.size().x, picture.size().y, 1.0}) / 2;
    for (Wireframe::Line& line : drawing.lines) {
        for (Vec2* point : {&line.from, &line.to})
            *point = (*point - Vec2(picture.center())) / radius;
    }
    return drawing;
}

} // namespace bw
