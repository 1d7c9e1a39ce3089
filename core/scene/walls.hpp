#pragma once
#include "scene/scene.hpp"

#include <map>

namespace bw {

/// [one thread] Which brushes are solid and fixed, so that nothing can stand inside them.
class Walls {
public:
    /// `scene` outlives it.
    Walls(const Game& game, const Scene& scene);

    /// Whether walls close in `point` on every side. A point on a wall's surface is free.
    bool enclose(const Vec3& point);
    /// The nearest origin, straight out along an axis, at which `box` is clear of walls. `box` lies about the
    /// origin.
    std::optional<Vec3> way_out(const Vec3& origin, const Bounds& box);

    /// A wall further from a point than this has no bearing on `enclose`.
    static constexpr double reach = 0.25;

private:
    std::vector<const Brush*> touching(const Bounds& box);
    bool is_solid(const Surface& surface);

    const Game& game_;
    const Scene& scene_;
    std::vector<std::string> wall_classes_, open_textures_;
    std::string open_marks_; // First characters of texture names.
    std::int64_t open_contents_;
    std::map<std::array<std::int64_t, 3>, bool> solid_; // By texture, contents and flags.
};

} // namespace bw
