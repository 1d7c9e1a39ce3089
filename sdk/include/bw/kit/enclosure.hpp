// Which space some brushes close in round some entities, or else the way out.
#pragma once
#include <bw/kit/portals.hpp>

namespace bw {

/// Convex brushes, in flat arrays.
struct Solids {
    struct Solid {
        WindingPool::Slot corners;
        std::uint32_t first_face = 0, face_count = 0;
    };
    std::vector<Solid> solids;
    WindingPool corners;
    TreeFaces faces;

    /// Follow it with `add_face` for each face that has a polygon.
    void begin(std::span<const Vec3> points) {
        solids.push_back({corners.add(points), static_cast<std::uint32_t>(faces.faces.size())});
    }
    void add_face(WindingView winding, std::uint32_t plane) {
        faces.add(winding, plane);
        ++solids.back().face_count;
    }

    /// Calls `take(index, leaf)` for the leaves inside each solid. The tree must divide space along their
    /// faces.
    template <class Take>
    void for_leaves_inside(const SpaceTree& tree, const Portals& portals, const PlaneTable& planes,
                           const Take& take) const {
        constexpr double skin = 0.02; // Planes nearer than half of this are one.
        TreeWalker walker(tree);
        for (std::size_t index = 0; index < solids.size(); ++index) {
            const auto sides =
                std::span(faces.faces).subspan(solids[index].first_face, solids[index].face_count);
            walker.touch(corners[solids[index].corners], portals.bounds, [&](std::uint32_t leaf) {
                if (std::all_of(sides.begin(), sides.end(), [&](const TreeFaces::Face& side) {
                        return planes[side.plane].height_of(portals.centers[leaf]) < skin;
                    }))
                    take(index, leaf);
            });
        }
    }
};

struct Enclosure {
    enum class Space : std::uint8_t { unreached, solid, reached };

    SpaceTree tree;
    std::vector<Space> space; // For each node that is a leaf. Unfinished if there is a leak.
    bool occupied = false;    // Some origin is not in a wall.

    /// From an origin to the void. Empty if there is no leak.
    std::vector<Vec3> trail;
    std::size_t leaking = 0; // The index of that origin.

    bool reaches(std::uint32_t leaf) const { return space[leaf] == Space::reached; }
};

/// Floods from each origin, raised a unit as entities often stand on a floor. Nothing if cancelled.
inline std::optional<Enclosure> enclose(const Solids& walls, PlaneTable& planes,
                                        std::span<const Vec3> origins, const Cancelled& cancelled) {
    using enum Enclosure::Space;
    Enclosure result{.tree = build_tree(walls.faces, planes, {}, cancelled)};
    const Portals portals = make_portals(result.tree, cancelled);
    if (cancelled())
        return std::nullopt;
    result.space.resize(result.tree.nodes.size(), unreached);
    walls.for_leaves_inside(result.tree, portals, planes,
                            [&](std::size_t, std::uint32_t leaf) { result.space[leaf] = solid; });

    struct Step {
        std::uint32_t leaf;
        std::size_t origin;
        std::size_t from = SIZE_MAX; // An earlier step, unless this is the origin's own leaf.
        std::uint32_t portal = 0;
    };
    std::vector<Step> steps;
    const auto enter = [&](const Step& step) {
        if (result.space[step.leaf] == unreached) {
            result.space[step.leaf] = reached;
            steps.push_back(step);
        }
    };
    for (std::size_t index = 0; index < origins.size(); ++index) {
        const Vec3 point = origins[index] + Vec3(0, 0, 1);
        if (!result.tree.bounds.contains(point)) {
            result.occupied = true;
            result.leaking = index;
            result.trail = {origins[index], origins[index] + Vec3(0, 0, 64)};
            return result;
        }
        enter({result.tree.leaf_at(point), index});
    }
    result.occupied = !steps.empty();
    for (std::size_t next = 0; next < steps.size(); ++next) {
        const Step step = steps[next];
        for (const std::uint32_t portal : portals.of(step.leaf)) {
            if (const std::uint32_t beyond = portals.all[portal].beyond(step.leaf);
                beyond != Portal::outside) {
                enter({beyond, step.origin, next, portal});
                continue;
            }
            for (Step back{0, 0, next, portal}; back.from != SIZE_MAX; back = steps[back.from])
                result.trail.push_back(center_of(portals.windings[portals.all[back.portal].winding]));
            result.trail.push_back(origins[step.origin]);
            std::reverse(result.trail.begin(), result.trail.end());
            result.leaking = step.origin;
            return result;
        }
    }
    // A leaf as thin as a needle has only cracks round it, but faces must not be lost in it.
    for (std::uint32_t leaf = 0; leaf < result.space.size(); ++leaf) {
        if (result.space[leaf] == unreached && portals.of(leaf).empty())
            result.space[leaf] = reached;
    }
    return result;
}

} // namespace bw
