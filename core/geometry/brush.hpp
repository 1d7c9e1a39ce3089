// A convex solid. Its faces' points are the truth; corners and polygons are derived from them.
#pragma once
#include "geometry/surface.hpp"
#include "geometry/transform.hpp"

#include <bw/kit/polyhedron.hpp>

namespace bw {

struct Face {
    PlanePoints points;
    SurfaceRef surface;

    /// A zero normal if the points lie on a line; such a face has no polygon.
    Plane plane() const { return plane_through(points).value_or(Plane{}); }

    bool operator==(const Face&) const = default;
};

/// One allocation, holding its arrays behind it. An invalid brush has faces, but no corners or polygons.
class Brush final : public Record {
public:
    /// [any thread] Builds the brush as loading a map would. Check `valid()` before keeping an edit.
    static Ref<Brush> make(std::span<const Face> faces);

    Brush(const Brush&) = delete;
    ~Brush() override;
    static void operator delete(void* memory) { ::operator delete(memory); }

    std::span<const Face> faces() const { return {reinterpret_cast<const Face*>(this + 1), face_count_}; }
    std::span<const Vec3> corners() const {
        return {reinterpret_cast<const Vec3*>(faces().data() + face_count_), corner_count_};
    }
    /// Indices into `corners()`, clockwise seen from outside. Empty for a face that does not touch the brush.
    std::span<const std::uint16_t> loop(std::size_t face) const {
        const std::uint16_t* loops = starts() + face_count_ + 1;
        return {loops + starts()[face], loops + starts()[face + 1]};
    }
    std::vector<Vec3> polygon(std::size_t face) const;
    /// The mean of the face's corners; without a polygon, one of its points.
    Vec3 face_center(std::size_t face) const;

    const Bounds& bounds() const { return bounds_; }
    BrushFault fault() const { return fault_; }
    bool valid() const { return fault_ == BrushFault::none; }

    std::size_t bytes() const override;

private:
    Brush(std::span<const Face> faces, const Polyhedron& shape);

    const std::uint16_t* starts() const {
        return reinterpret_cast<const std::uint16_t*>(corners().data() + corner_count_);
    }

    BrushFault fault_;
    std::uint16_t corner_count_;
    std::uint32_t face_count_;
    Bounds bounds_;
};

/// Completes "The brush ...".
const char* describe(BrushFault fault);

/// For treating a box like any other solid.
Ref<Brush> box_brush(const Bounds& box, const SurfaceRef& surface = Surface{});

/// Possibly invalid, if `transform` flattens the brush or takes it out of the world.
Ref<Brush> transformed(const Brush& brush, const Transform& transform, bool texture_lock, SurfacePool& pool);

} // namespace bw
