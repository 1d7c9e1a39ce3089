// Rays through a map's triangles, eight at a time.
#pragma once
#include <bw/build.hpp>

#include <glm/glm.hpp>

#include <array>
#include <memory>

namespace bw::compiler {

/// Loops over this many lanes have no branches, so that the compiler makes vector instructions of them.
inline constexpr int lane_count = 8;
using Lanes = std::array<float, lane_count>;

struct VectorLanes {
    Lanes x, y, z;

    glm::vec3 at(int lane) const { return {x[lane], y[lane], z[lane]}; }
    void set(int lane, const glm::vec3& value) {
        x[lane] = value.x;
        y[lane] = value.y;
        z[lane] = value.z;
    }
};

struct RayPacket {
    VectorLanes from, direction;
    Lanes length; // A lane without a positive length is idle.
};

inline constexpr float endless = 1e6F; // Longer than any map.

/// An image that light passes through. Its densities are whole numbers, so that their sum does not depend
/// on the order in which a ray meets them.
class Screen {
public:
    Screen(const Pixels& image, bool by_alpha, bool by_color);
    glm::ivec3 density_at(const glm::vec2& texture) const;

private:
    glm::ivec2 size_;
    std::vector<glm::u8vec3> densities_;
};

struct Blocker {
    std::array<glm::vec3, 3> corners;
    std::array<glm::vec2, 3> texture{};
    const Screen* screen = nullptr; // Null if it stops all light. It must outlive the tracer.
    bool sky = false;
    std::int32_t mesh = -1, triangle = 0; // For whoever asks what a ray hit.
};

struct RayHit {
    const Blocker* blocker = nullptr;
    glm::vec3 weights{0}; // Of its corners.
    float distance = 0;
};

/// [any thread]
class Tracer {
public:
    static Result<Tracer> create(std::vector<Blocker> blockers);

    /// The share of red, green and blue that passes along each ray. All of it in an idle lane.
    VectorLanes transmit(const RayPacket& rays) const;
    /// How far each ray runs before the sky, whatever is in the way. 0 if it meets none.
    Lanes distances_to_sky(const RayPacket& rays) const;
    /// Screens are passed.
    std::array<RayHit, lane_count> first_hits(const RayPacket& rays) const;

private:
    struct Scenes;
    std::shared_ptr<const Scenes> scenes_;
};

} // namespace bw::compiler
