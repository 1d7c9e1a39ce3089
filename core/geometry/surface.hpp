// What covers a face: a texture, its numbers in the map's own dialect, and flags.
#pragma once
#include "base/name.hpp"
#include "geometry/shared.hpp"

#include <bw/kit/math.hpp>

#include <vector>

namespace bw {

/// The values are map.h's BW_PROJECTION_ bits.
enum class Projection : std::uint8_t { standard = 1, axes = 2, matrix = 4 };

struct FaceFlags {
    std::int64_t contents = 0;
    std::int64_t flags = 0;
    double value = 0;

    bool operator==(const FaceFlags&) const = default;
};

/// Read and change the numbers through geometry/projection.hpp, which knows what each projection means.
struct Surface {
    Name texture;
    Name extra; // The dialect's own words after the numbers.
    Projection projection = Projection::standard;
    Vec3 u{0}, v{0};
    Vec2 shift{0}, scale{0};
    double rotation = 0;
    std::optional<FaceFlags> flags; // Absent means "as the texture says", unlike three zeros.

    bool operator==(const Surface&) const = default;
};

/// [any thread] One pointer. Most faces of a map share their surface with others.
class SurfaceRef {
public:
    SurfaceRef() = default;
    SurfaceRef(const Surface& surface) : shared_(new Shared(surface)) {}

    const Surface& operator*() const { return shared_->surface; }
    const Surface* operator->() const { return &shared_->surface; }
    explicit operator bool() const { return shared_ != nullptr; }
    bool operator==(const SurfaceRef& other) const { return shared_ == other.shared_ || **this == *other; }

private:
    struct Shared : boost::intrusive_ref_counter<Shared> {
        explicit Shared(const Surface& value) : surface(value) {}
        Surface surface;
    };
    Ref<Shared> shared_;
};

/// [one thread] Lets recent equal surfaces share their memory. For loops that make many.
class SurfacePool {
public:
    SurfaceRef intern(const Surface& surface);

private:
    std::array<SurfaceRef, 256> recent_;
};

} // namespace bw
