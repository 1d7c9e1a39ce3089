// A binary partition of space by the planes of some faces.
#pragma once
#include <bw/kit/plane_table.hpp>
#include <bw/kit/winding.hpp>

#include <functional>

namespace bw {

/// [any thread] Whether to give up. What has been made by then is of no use.
using Cancelled = std::function<bool()>;

/// A face that reaches no further than this across a plane is not cut by it, and so narrower gaps are closed.
inline constexpr double tree_epsilon = 0.2;

struct TreeFaces {
    struct Face {
        WindingPool::Slot winding;
        std::uint32_t plane = 0;
        std::int16_t priority = 0; // Faces with more divide space first.
        std::uint16_t marks = 0;   // The caller's own bits, which the face's node inherits.
    };
    std::vector<Face> faces;
    WindingPool windings;

    void add(WindingView winding, std::uint32_t plane, std::int16_t priority = 0, std::uint16_t marks = 0) {
        faces.push_back({windings.add(winding), plane, priority, marks});
    }
};

/// Node 0 is the root, and children come after their parent. Leaves are nodes too.
struct SpaceTree {
    struct Node {
        Plane plane;
        std::uint32_t plane_number = 0;
        std::uint32_t front = 0; // The back child follows it. 0 in a leaf.
        std::uint32_t parent = 0;
        std::uint16_t marks = 0;

        bool is_leaf() const { return front == 0; }
    };
    std::vector<Node> nodes;
    Bounds bounds; // With room to spare round every face.

    std::uint32_t leaf_at(const Vec3& point) const {
        std::uint32_t at = 0;
        while (!nodes[at].is_leaf())
            at = nodes[at].front + (nodes[at].plane.height_of(point) < 0);
        return at;
    }
};

/// [one thread] Finds the leaves that things lie in. Keeps its buffers between calls.
class TreeWalker {
public:
    explicit TreeWalker(const SpaceTree& tree) : tree_(tree) {}

    /// Calls `take(leaf, piece)` for the pieces of `winding` under the node `start`. One that lies on a
    /// node's plane goes to the side that `facing` points to.
    template <class Take>
    void cut(WindingView winding, const Vec3& facing, std::uint32_t start, double epsilon, const Take& take) {
        piece_.assign(winding.begin(), winding.end());
        for (std::uint32_t at = start;;) {
            const SpaceTree::Node& node = tree_.nodes[at];
            if (node.is_leaf()) {
                take(at, WindingView(piece_));
                if (pending_.empty())
                    return;
                const auto [next, slot] = pending_.back();
                piece_.assign(waiting_[slot].begin(), waiting_[slot].end());
                waiting_.drop_from(slot);
                pending_.pop_back();
                at = next;
                continue;
            }
            const PlaneSide side = split_winding(piece_, node.plane, epsilon, front_, back_);
            if (side == PlaneSide::across) {
                pending_.emplace_back(node.front + 1, waiting_.add(back_));
                piece_.swap(front_);
            }
            at = node.front +
                 (side == PlaneSide::on ? dot(facing, node.plane.normal) < 0 : side == PlaneSide::back);
        }
    }

    /// Calls `take(leaf)` for each leaf that the hull of `points` reaches into, and perhaps a few beside it.
    /// `node_bounds` holds a box for each node.
    template <class Take>
    void touch(std::span<const Vec3> points, std::span<const Bounds> node_bounds, const Take& take) {
        constexpr double reach = 0.01;
        const Bounds box = bounds_of(points).expanded(tree_epsilon);
        for (stack_.assign(1, 0); !stack_.empty();) {
            const std::uint32_t at = stack_.back();
            stack_.pop_back();
            const SpaceTree::Node& node = tree_.nodes[at];
            if (!node_bounds[at].intersects(box))
                continue;
            if (node.is_leaf()) {
                take(at);
                continue;
            }
            const PlaneSide side = side_of(points, node.plane, reach);
            if (side != PlaneSide::front)
                stack_.push_back(node.front + 1);
            if (side != PlaneSide::back)
                stack_.push_back(node.front);
        }
    }

private:
    const SpaceTree& tree_;
    Winding piece_, front_, back_;
    WindingPool waiting_;
    std::vector<std::pair<std::uint32_t, WindingPool::Slot>> pending_;
    std::vector<std::uint32_t> stack_;
};

struct TreeStyle {
    /// Few and well-shaped leaves, for working out visibility. Otherwise the tree is only quick to make.
    bool careful = false;
    Vec3 block{0}; // Space is first divided on multiples of these. 0 for not along that axis.
};

namespace detail {

class TreeBuilder {
public:
    TreeBuilder(TreeFaces faces, PlaneTable& planes, const TreeStyle& style)
        : windings_(std::move(faces.windings)), planes_(planes), style_(style) {
        for (const TreeFaces::Face& face : faces.faces) {
            pieces_.push_back(piece_of(face));
            tree_.bounds.add(bounds_of(windings_[face.winding]));
        }
    }

    SpaceTree build(const Cancelled& cancelled) {
        constexpr double spare_room = 16;
        tree_.nodes.emplace_back();
        std::vector<Task> tasks{{0, 0, tree_.bounds}};
        tree_.bounds = pieces_.empty() ? Bounds{Vec3(-spare_room), Vec3(spare_room)}
                                       : Bounds{floor(tree_.bounds.min) - spare_room,
                                                ceil(tree_.bounds.max) + spare_room};
        for (std::size_t done = 0; !tasks.empty() && (done % 64 != 0 || !cancelled()); ++done) {
            const Task task = tasks.back();
            tasks.pop_back();
            if (task.first < pieces_.size())
                divide(task, tasks);
        }
        return std::move(tree_);
    }

private:
    struct Piece : TreeFaces::Face {
        Vec3 center, half; // Of its box.
    };
    /// The newest task owns the pieces from `first` on.
    struct Task {
        std::uint32_t node;
        std::size_t first;
        Bounds bounds;
    };

    Piece piece_of(const TreeFaces::Face& face) const {
        const Bounds box = bounds_of(windings_[face.winding]);
        return {face, box.center(), box.size() * 0.5};
    }

    PlaneSide side_of_piece(const Piece& piece, const Plane& plane, bool axial) const {
        const double height = plane.height_of(piece.center), reach = dot(abs(plane.normal), piece.half);
        const auto by_box = static_cast<PlaneSide>((height + reach > tree_epsilon ? 1 : 0) |
                                                   (height - reach < -tree_epsilon ? 2 : 0));
        return axial || by_box != PlaneSide::across ? by_box
                                                    : side_of(windings_[piece.winding], plane, tree_epsilon);
    }

    std::optional<std::uint32_t> block_plane(const Bounds& bounds) {
        for (int axis = 0; axis < 3; ++axis) {
            const double size = style_.block[axis];
            if (size < 1)
                continue;
            const double at = std::round(bounds.center()[axis] / size) * size;
            if (at > bounds.min[axis] + 1 && at < bounds.max[axis] - 1)
                return planes_.add(axis_vector(axis), axis_vector(axis) * at);
        }
        return std::nullopt;
    }

    double score(std::uint32_t number, std::span<const Piece> pieces) const {
        const Plane& plane = planes_[number];
        const bool axial = planes_.is_axial(number);
        int counts[4]{};
        double area = 0;
        for (const Piece& piece : pieces) {
            if (piece.plane / 2 != number / 2) {
                ++counts[static_cast<int>(side_of_piece(piece, plane, axial))];
                continue;
            }
            ++counts[0];
            area += dot(piece.half, Vec3(piece.half.y, piece.half.z, piece.half.x));
        }
        const auto [on, front, back, across] = counts;
        const double tidiness = on - across + (axial ? 1 : 0);
        if (!style_.careful)
            return tidiness * 4 - std::abs(front - back);
        return tidiness + area / (area + 4096); // Of equals, the large walls hide most.
    }

    std::uint32_t best_plane(std::span<const Piece> pieces) {
        const auto first = std::max_element(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) {
            return a.priority < b.priority;
        });
        seen_in_.resize(planes_.all().size() / 2);
        candidates_.clear();
        for (const Piece& piece : pieces) {
            if (piece.priority == first->priority && seen_in_[piece.plane / 2] != tree_.nodes.size()) {
                seen_in_[piece.plane / 2] = tree_.nodes.size();
                candidates_.push_back(piece.plane & ~1U);
            }
        }
        const std::size_t stride = 1 + candidates_.size() / (style_.careful ? 512 : 8);
        std::uint32_t best = candidates_.front();
        double best_score = -std::numeric_limits<double>::infinity();
        for (std::size_t i = 0; i < candidates_.size() && candidates_.size() > 1; i += stride) {
            if (const double value = score(candidates_[i], pieces); value > best_score) {
                best_score = value;
                best = candidates_[i];
            }
        }
        return best;
    }

    void divide(const Task& task, std::vector<Task>& tasks) {
        const std::optional<std::uint32_t> block = block_plane(task.bounds);
        const std::uint32_t number = block ? *block : best_plane(std::span(pieces_).subspan(task.first));
        const Plane plane = planes_[number];
        const bool axial = planes_.is_axial(number);
        std::uint16_t marks = 0;
        std::size_t kept = task.first; // Those behind stay, and those in front go after them.
        ahead_.clear();
        for (std::size_t i = task.first; i < pieces_.size(); ++i) {
            Piece piece = pieces_[i];
            if (piece.plane / 2 == number / 2) {
                marks |= piece.marks;
                continue;
            }
            const PlaneSide side = side_of_piece(piece, plane, axial);
            if (side == PlaneSide::across &&
                split_winding(windings_[piece.winding], plane, tree_epsilon, front_, back_) == side) {
                piece.winding = windings_.add(front_);
                ahead_.push_back(piece_of(piece));
                piece.winding = windings_.add(back_);
                pieces_[kept++] = piece_of(piece);
            } else if (side == PlaneSide::front) {
                ahead_.push_back(piece);
            } else if (side != PlaneSide::on) {
                pieces_[kept++] = piece;
            }
        }
        pieces_.resize(kept);
        pieces_.insert(pieces_.end(), ahead_.begin(), ahead_.end());

        const auto child = static_cast<std::uint32_t>(tree_.nodes.size());
        tree_.nodes[task.node] = {plane, number, child, tree_.nodes[task.node].parent, marks};
        tree_.nodes.insert(tree_.nodes.end(), 2, {.parent = task.node});
        Task front{child, kept, task.bounds}, back{child + 1, task.first, task.bounds};
        if (axial) {
            const int axis = dominant_axis(plane.normal);
            front.bounds.min[axis] = back.bounds.max[axis] = plane.distance;
        }
        tasks.insert(tasks.end(), {back, front});
    }

    WindingPool windings_;
    PlaneTable& planes_;
    TreeStyle style_;
    SpaceTree tree_;
    std::vector<Piece> pieces_, ahead_;
    std::vector<std::uint32_t> candidates_;
    std::vector<std::size_t>
        seen_in_; // For each pair of planes: the size of the tree when it was last listed.
    Winding front_, back_;
};

} // namespace detail

/// No face passes through a leaf. The planes of blocks are added to `planes`.
inline SpaceTree build_tree(TreeFaces faces, PlaneTable& planes, const TreeStyle& style,
                            const Cancelled& cancelled) {
    return detail::TreeBuilder(std::move(faces), planes, style).build(cancelled);
}

} // namespace bw
