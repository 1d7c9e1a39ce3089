// The openings between the leaves of a tree, and with them the shape of each leaf.
#pragma once
#include <bw/kit/space_tree.hpp>

#include <numeric>

namespace bw {

struct Portal {
    WindingPool::Slot winding;
    std::uint32_t front = 0, back = 0; // Leaves. `back` is `outside` on the edge of the tree's bounds.
    std::uint32_t node = 0;            // Whose plane it lies on, unless it leads outside.

    static constexpr std::uint32_t outside = UINT32_MAX;

    std::uint32_t beyond(std::uint32_t leaf) const { return leaf == front ? back : front; }
};

struct Portals {
    std::vector<Portal> all; // Without cracks, which nothing passes through.
    WindingPool windings;
    std::vector<Bounds> bounds; // For each node. Empty for one that has no volume.
    std::vector<Vec3> centers;  // For each node: a point well inside, if it is a leaf with volume.

    /// Indices into `all`.
    std::span<const std::uint32_t> of(std::uint32_t leaf) const {
        return {by_leaf.data() + starts[leaf], by_leaf.data() + starts[leaf + 1]};
    }

    std::vector<std::uint32_t> by_leaf, starts;
};

namespace detail {

class PortalMaker {
public:
    explicit PortalMaker(const SpaceTree& tree)
        : tree_(tree), ahead_(tree), behind_(tree), areas_(tree.nodes.size()) {
        portals_.bounds.resize(tree.nodes.size());
        portals_.centers.resize(tree.nodes.size(), Vec3(0));
        for (int axis = 0; axis < 3; ++axis) {
            walls_.push_back({axis_vector(axis), tree.bounds.min[axis]});
            walls_.push_back({-axis_vector(axis), -tree.bounds.max[axis]});
        }
    }

    Portals make(const Cancelled& cancelled) {
        for (const Plane& wall : walls_) {
            cover_plane(wall, tree_.bounds, winding_);
            keep_in_bounds();
            ahead_.cut(winding_, wall.normal, 0, epsilon, [&](std::uint32_t leaf, WindingView piece) {
                add({.front = leaf, .back = Portal::outside}, piece);
            });
        }
        for (std::uint32_t at = 0; at < tree_.nodes.size() && (at % 256 != 0 || !cancelled()); ++at) {
            if (!tree_.nodes[at].is_leaf())
                open_node(at);
        }
        for (std::size_t at = tree_.nodes.size(); at-- > 0;) {
            portals_.centers[at] /= areas_[at] > 0 ? areas_[at] : 1;
            portals_.bounds[tree_.nodes[at].parent].add(portals_.bounds[at]);
        }
        list_by_leaf();
        return std::move(portals_);
    }

private:
    static constexpr double epsilon = 1e-3;
    static constexpr double widest_crack = 0.2;

    bool keep_front(const Plane& plane) {
        const PlaneSide side = split_winding(winding_, plane, epsilon, front_, back_);
        if (side == PlaneSide::across)
            winding_.swap(front_);
        return side != PlaneSide::back;
    }

    bool keep_in_bounds() {
        return std::all_of(walls_.begin(), walls_.end(), [&](const Plane& wall) { return keep_front(wall); });
    }

    void open_node(std::uint32_t at) {
        const SpaceTree::Node& node = tree_.nodes[at];
        cover_plane(node.plane, tree_.bounds, winding_);
        for (std::uint32_t child = at; child != 0; child = tree_.nodes[child].parent) {
            const SpaceTree::Node& parent = tree_.nodes[tree_.nodes[child].parent];
            if (!keep_front(child == parent.front ? parent.plane : parent.plane.flipped()))
                return;
        }
        if (!keep_in_bounds())
            return;
        ahead_.cut(winding_, node.plane.normal, node.front, epsilon,
                   [&](std::uint32_t front, WindingView part) {
                       behind_.cut(part, -node.plane.normal, node.front + 1, epsilon,
                                   [&](std::uint32_t back, WindingView piece) {
                                       add({.front = front, .back = back, .node = at}, piece);
                                   });
                   });
    }

    void add(Portal portal, WindingView winding) {
        const double area = area_of(winding);
        const Bounds box = bounds_of(winding);
        const Vec3 weighted = center_of(winding) * area;
        for (const std::uint32_t leaf : {portal.front, portal.back}) {
            if (leaf == Portal::outside || area == 0)
                continue;
            portals_.bounds[leaf].add(box);
            portals_.centers[leaf] += weighted;
            areas_[leaf] += area;
        }
        if (area > widest_crack / 2 * length(box.size())) {
            portal.winding = portals_.windings.add(winding);
            portals_.all.push_back(portal);
        }
    }

    void list_by_leaf() {
        const auto for_each_end = [&](const auto& take) {
            for (auto index = static_cast<std::uint32_t>(portals_.all.size()); index-- > 0;) {
                take(portals_.all[index].front, index);
                if (portals_.all[index].back != Portal::outside)
                    take(portals_.all[index].back, index);
            }
        };
        std::vector<std::uint32_t>& starts = portals_.starts;
        starts.assign(tree_.nodes.size() + 1, 0);
        for_each_end([&](std::uint32_t leaf, std::uint32_t) { ++starts[leaf]; });
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        portals_.by_leaf.resize(starts.back());
        for_each_end(
            [&](std::uint32_t leaf, std::uint32_t index) { portals_.by_leaf[--starts[leaf]] = index; });
    }

    const SpaceTree& tree_;
    TreeWalker ahead_, behind_;
    std::vector<double> areas_; // Of each leaf's boundary.
    std::vector<Plane> walls_;  // Of the tree's bounds, facing in.
    Portals portals_;
    Winding winding_, front_, back_;
};

} // namespace detail

inline Portals make_portals(const SpaceTree& tree, const Cancelled& cancelled) {
    return detail::PortalMaker(tree).make(cancelled);
}

} // namespace bw
