// Whether things touch a brush or lie inside it. A gap of up to weld_epsilon counts as none.
#pragma once
#include "geometry/brush.hpp"
#include "geometry/patch.hpp"

namespace bw {

/// A valid brush, which outlives it, made ready for many questions.
class ConvexVolume {
public:
    explicit ConvexVolume(const Brush& brush);

    bool contains(const Vec3& point) const;
    /// Whether they have any point in common.
    bool touches(const Brush& other) const;
    bool touches(const Patch& patch) const;
    bool touches(const Bounds& box) const;

private:
    bool touches_polygon(std::vector<Vec3> polygon) const;

    const Brush& brush_;
    std::vector<Plane> planes_; // Moved outward by the tolerance.
};

} // namespace bw
