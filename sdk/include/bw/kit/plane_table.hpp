// Planes by number, so that faces on one plane can be told by comparing integers.
#pragma once
#include <bw/kit/math.hpp>

#include <cmath>
#include <cstdint>
#include <vector>

namespace bw {

/// Number ^ 1 is the opposite plane. An even one faces along its dominant axis.
class PlaneTable {
public:
    /// The plane through `point`, or a known one that is as good.
    std::uint32_t add(Vec3 normal, const Vec3& point) {
        const int axis = dominant_axis(normal);
        const bool flipped = normal[axis] < 0;
        normal = flipped ? -normal : normal;
        if (same_direction(normal, axis_vector(axis)))
            normal = axis_vector(axis);
        const Plane plane{normal, dot(normal, point)};
        for (const double near : {plane.distance - same_distance, plane.distance + same_distance}) {
            for (std::uint32_t pair = buckets_[bucket_of(normal, near)]; pair != none; pair = next_[pair]) {
                const Plane& known = planes_[std::size_t{pair} * 2];
                if (same_direction(normal, known.normal) && std::abs(known.height_of(point)) < same_distance)
                    return pair * 2 + flipped;
            }
        }
        const auto pair = static_cast<std::uint32_t>(next_.size());
        planes_.insert(planes_.end(), {plane, plane.flipped()});
        next_.push_back(none);
        if (next_.size() > buckets_.size()) {
            buckets_.assign(buckets_.size() * 4, none);
            for (std::uint32_t earlier = 0; earlier < pair; ++earlier)
                link(earlier);
        }
        link(pair);
        return pair * 2 + flipped;
    }

    const Plane& operator[](std::uint32_t number) const { return planes_[number]; }
    const std::vector<Plane>& all() const { return planes_; }

    bool is_axial(std::uint32_t number) const {
        const Vec3& normal = planes_[number & ~1U].normal;
        return normal.x == 1 || normal.y == 1 || normal.z == 1;
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr double same_distance = 0.01;

    static bool same_direction(const Vec3& a, const Vec3& b) { return all_near(a - b, 1e-5); }
    static bool all_near(const Vec3& apart, double limit) {
        return glm::all(lessThan(abs(apart), Vec3(limit)));
    }

    /// Normals that round apart give two numbers for one plane, which costs a little and harms nothing.
    std::size_t bucket_of(const Vec3& normal, double distance) const {
        std::uint64_t hash = 0;
        for (const double part : {normal.x * 61, normal.y * 61, normal.z * 61, distance})
            hash = (hash + static_cast<std::uint64_t>(static_cast<std::int64_t>(part + 0.37))) *
                   0x9E3779B97F4A7C15;
        return (hash >> 32) & (buckets_.size() - 1);
    }

    void link(std::uint32_t pair) {
        const Plane& plane = planes_[std::size_t{pair} * 2];
        std::uint32_t& head = buckets_[bucket_of(plane.normal, plane.distance)];
        next_[pair] = head;
        head = pair;
    }

    std::vector<Plane> planes_;
    std::vector<std::uint32_t> buckets_ = std::vector<std::uint32_t>(1024, none);
    std::vector<std::uint32_t> next_; // In the same bucket, for each pair of planes.
};

} // namespace bw
