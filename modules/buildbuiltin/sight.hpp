// What can be seen from one opening through another, in single precision and without allocation.
#pragma once
#include <glm/glm.hpp>

#include <algorithm>

namespace bw::compiler {

/// Less than this of an opening counts as nothing.
inline constexpr float sight_epsilon = 0.05F;

struct HalfSpace {
    glm::vec3 normal;
    float distance;

    float height_of(const glm::vec3& point) const { return dot(normal, point) - distance; }
    HalfSpace flipped() const { return {-normal, -distance}; }
};

/// A convex polygon, clockwise seen from the side that it looks to.
struct Opening {
    static constexpr int capacity = 16;

    int count;
    glm::vec3 points[capacity];

    void assign(const Opening& other) {
        count = other.count;
        std::copy_n(other.points, count, points);
    }

    /// False if nothing is left. A full polygon stays as it is, which errs towards seeing.
    bool clip(const HalfSpace& keep) {
        float heights[capacity];
        float lowest = 0, highest = 0;
        for (int i = 0; i < count; ++i) {
            heights[i] = keep.height_of(points[i]);
            lowest = std::min(lowest, heights[i]);
            highest = std::max(highest, heights[i]);
        }
        if (highest <= sight_epsilon || lowest >= -sight_epsilon)
            return highest > sight_epsilon;
        glm::vec3 kept[2 * capacity];
        int size = 0;
        for (int from = count - 1, to = 0; to < count; from = to++) {
            const float here = heights[from], there = heights[to];
            if (std::min(here, there) < -sight_epsilon && std::max(here, there) > sight_epsilon)
                kept[size++] = points[from] + (points[to] - points[from]) * (here / (here - there));
            kept[size] = points[to];
            size += there >= -sight_epsilon;
        }
        if (size <= capacity) {
            count = size;
            std::copy_n(kept, size, points);
        }
        return true;
    }
};

/// The space that lines through two openings go on into.
class Beam {
    static constexpr int most_sides = (2 * Opening::capacity) + 1;

public:
    /// All that is in front of `plane`.
    void aim(const HalfSpace& plane) {
        sides_[0] = plane;
        count_ = 1;
    }

    /// `pass` lies in front of `source`, and `source` behind `pass`.
    void aim(const Opening& source, const HalfSpace& source_plane, const Opening& pass,
             const HalfSpace& pass_plane) {
        count_ = 0;
        separate(pass, pass_plane, source, -1);
        separate(source, source_plane, pass, 1);
        sides_[count_++] = source_plane;
    }

    /// Gives in `seen` what lies in the beam of `whole`, which lies in the ball. False if that is nothing.
    bool clip(const Opening& whole, const glm::vec3& center, float radius, Opening& seen) const {
        int crossing[most_sides];
        int crossing_count = 0;
        for (int i = 0; i < count_; ++i) {
            const float height = sides_[i].height_of(center);
            if (height < -radius)
                return false;
            crossing[crossing_count] = i;
            crossing_count += height < radius;
        }
        seen.assign(whole);
        return std::all_of(crossing, crossing + crossing_count, [&](int i) { return seen.clip(sides_[i]); });
    }

private:
    /// For each edge of `edged`, turns a plane about it, from the polygon itself until it meets `other`.
    /// `toward` is 1 if `other` is in front of `plane`, and -1 if it is behind.
    void separate(const Opening& edged, const HalfSpace& plane, const Opening& other, float toward) {
        constexpr float shortest_edge = 0.5F; // The direction of a shorter one is mostly rounding.
        float heights[Opening::capacity];
        for (int i = 0; i < other.count; ++i)
            heights[i] = std::max(toward * plane.height_of(other.points[i]), 0.0F);
        for (int from = edged.count - 1, to = 0; to < edged.count; from = to++) {
            const glm::vec3& corner = edged.points[to];
            const glm::vec3 across = cross(corner - edged.points[from], plane.normal);
            const float size = dot(across, across);
            if (size < shortest_edge * shortest_edge)
                continue;
            const glm::vec3 inward = across / std::sqrt(size);
            glm::vec2 first(-1, 0); // Inward, and away from the plane.
            for (int i = 0; i < other.count; ++i) {
                const glm::vec2 point(dot(other.points[i] - corner, inward), heights[i]);
                if (std::abs(point.x) + point.y > sight_epsilon &&
                    (point.x * first.y > first.x * point.y || (point.y == 0 && point.x > 0)))
                    first = point;
            }
            if (first.y == 0)
                continue;
            first *= toward / length(first);
            const glm::vec3 normal = plane.normal * (toward * first.x) - inward * first.y;
            sides_[count_++] = {normal, dot(normal, corner)};
        }
    }

    HalfSpace sides_[most_sides];
    int count_;
};

} // namespace bw::compiler
