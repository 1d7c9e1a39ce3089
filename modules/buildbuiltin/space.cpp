#include "space.hpp"

namespace bw::compiler {
namespace {

enum Mark : std::uint16_t { hint_mark = 1, antiportal_mark = 2 };
constexpr double usual_block = 1024, smallest_block = 64;

void add_solid(Solids& solids, const Source& source, const Brush& brush) {
    solids.begin(source.windings[brush.corners]);
    for (const Face& side : source.sides_of(brush))
        solids.add_face(source.windings[side.winding], side.plane);
}

/// Trims faces to the convex hull of their parts in open space.
class Trimmer {
public:
    explicit Trimmer(const Enclosure& enclosure) : enclosure_(enclosure), walker_(enclosure.tree) {}

    /// Empty if nothing of it can be seen. Lasts until the next call.
    WindingView trim(WindingView winding, const Vec3& normal) {
        points_.clear();
        bool whole = true;
        walker_.cut(winding, normal, 0, tree_epsilon, [&](std::uint32_t leaf, WindingView piece) {
            if (enclosure_.reaches(leaf))
                points_.insert(points_.end(), piece.begin(), piece.end());
            else
                whole = false;
        });
        hull_.clear();
        if (whole)
            hull_.assign(winding.begin(), winding.end());
        else if (!points_.empty())
            wrap(normal);
        return hull_;
    }

private:
    void wrap(const Vec3& normal) {
        // Sorted along a direction that no edge is likely to cross squarely, so that rounding decides
        // nothing.
        const Vec3 along = cross(normal, Vec3(0.5377, 0.3141, 0.7823));
        std::sort(points_.begin(), points_.end(),
                  [&](const Vec3& a, const Vec3& b) { return dot(a, along) < dot(b, along); });
        for (int half = 0; half < 2; ++half) {
            const std::size_t start = hull_.size();
            for (const Vec3& point : points_) {
                while (hull_.size() >= start + 2 &&
                       !turns(hull_[hull_.size() - 2], hull_.back(), point, normal))
                    hull_.pop_back();
                hull_.push_back(point);
            }
            hull_.pop_back();
            std::reverse(points_.begin(), points_.end());
        }
        if (hull_.size() < 3)
            hull_.clear();
    }

    static bool turns(const Vec3& from, const Vec3& corner, const Vec3& to, const Vec3& normal) {
        return dot(outward_cross({from, corner, to}), normal) >
               weld_epsilon * distance(from, to) + noise_epsilon;
    }

    const Enclosure& enclosure_;
    TreeWalker walker_;
    Winding points_, hull_;
};

bool is_areaportal(const Source& source, const Brush& brush) {
    const std::span<const Face> sides = source.sides_of(brush);
    return brush.model == 0 && !brush.detail && !brush.opaque &&
           std::any_of(sides.begin(), sides.end(),
                       [&](const Face& side) { return source.materials[side.material].has("areaportal"); });
}

TreeFaces sort_sides(Source& source, const Enclosure& enclosure) {
    TreeFaces structure;
    Trimmer trimmer(enclosure);
    for (const Brush& brush : source.brushes) {
        const bool gate = is_areaportal(source, brush);
        for (Face side : source.sides_of(brush)) {
            const Material& material = source.materials[side.material];
            const bool drawn = material.drawn && !brush.hidden;
            const bool divides =
                brush.model == 0 && !brush.detail && (brush.opaque || gate || !material.has("skip"));
            if (brush.model == 0 && (drawn || divides)) {
                const WindingView seen =
                    trimmer.trim(source.windings[side.winding], source.planes[side.plane].normal);
                if (seen.empty())
                    continue;
                side.winding = source.windings.add(seen);
            }
            if (divides) {
                const bool hint = material.has("hint"), blocks = material.has("antiportal");
                structure.add(source.windings[side.winding], side.plane,
                              static_cast<std::int16_t>(gate || blocks ? -1 : hint),
                              blocks ? antiportal_mark
                              : hint ? hint_mark
                                     : 0);
            }
            if (drawn)
                source.faces.push_back(side);
        }
    }
    return structure;
}

/// The leaves inside an areaportal join the first area that reaches them, and lead no further.
void find_areas(Space& space, const Source& source, BuildJob job) {
    Solids gates;
    std::vector<std::uint32_t> objects;
    for (const Brush& brush : source.brushes) {
        if (is_areaportal(source, brush)) {
            add_solid(gates, source, brush);
            objects.push_back(brush.object);
        }
    }
    std::vector<std::int32_t> gate_of(space.tree.nodes.size(), -1);
    gates.for_leaves_inside(
        space.tree, space.portals, source.planes,
        [&](std::size_t gate, std::uint32_t leaf) { gate_of[leaf] = static_cast<std::int32_t>(gate); });

    std::vector<std::vector<std::int32_t>> touching(objects.size());
    std::vector<std::uint32_t> pending;
    const auto enter = [&](std::uint32_t leaf) {
        if (gate_of[leaf] >= 0) {
            if (auto& areas = touching[gate_of[leaf]]; areas.empty() || areas.back() != space.area_count)
                areas.push_back(space.area_count);
        }
        if (space.areas[leaf] < 0) {
            space.areas[leaf] = space.area_count;
            pending.push_back(leaf);
        }
    };
    space.areas.assign(space.tree.nodes.size(), -1);
    for (std::uint32_t start = 0; start < space.areas.size(); ++start) {
        if (!space.is_open(start) || space.areas[start] >= 0 || gate_of[start] >= 0 ||
            space.portals.of(start).empty())
            continue;
        for (enter(start); !pending.empty();) {
            const std::uint32_t leaf = pending.back();
            pending.pop_back();
            for (const std::uint32_t portal : space.portals.of(leaf)) {
                const std::uint32_t beyond = space.portals.all[portal].beyond(leaf);
                if (space.is_open(beyond) && (gate_of[leaf] < 0 || gate_of[beyond] >= 0))
                    enter(beyond);
            }
        }
        ++space.area_count;
    }
    for (std::uint32_t leaf = 0; leaf < space.areas.size(); ++leaf) {
        if (space.is_open(leaf))
            space.areas[leaf] = std::max(space.areas[leaf], 0);
    }
    for (std::size_t gate = 0; gate < objects.size(); ++gate) {
        if (touching[gate].size() != 2)
            warn_of(job, objects[gate],
                    "An areaportal must separate two areas, but this one touches " +
                        std::to_string(touching[gate].size()) + ".");
    }
}

void append_point(std::string& text, const Vec3& point) {
    for (int axis = 0; axis < 3; ++axis) {
        append_number(text, std::round(point[axis] * 1e4) / 1e4);
        text += axis < 2 ? " " : "";
    }
}

} // namespace

bool Space::is_window(const Portal& portal) const {
    return is_open(portal.front) && is_open(portal.back) &&
           (tree.nodes[portal.node].marks & antiportal_mark) == 0;
}

std::optional<Enclosure> enclose_world(Source& source, BuildJob job) {
    Solids walls;
    for (const Brush& brush : source.brushes) {
        if (brush.seals())
            add_solid(walls, source, brush);
    }
    std::vector<Vec3> origins;
    origins.reserve(source.occupants.size());
    for (const std::uint32_t index : source.occupants)
        origins.push_back(source.entities[index].vector("origin"));
    return enclose(walls, source.planes, origins, [&] { return job.cancelled(); });
}

Space divide_space(Source& source, const Enclosure& enclosure, BuildJob job) {
    const Cancelled cancelled = [&] { return job.cancelled(); };
    const Entity& world = source.entities.front();
    Vec3 block = world.vector("_blocksize", Vec3(world.number("_blocksize", usual_block)));
    block = mix(max(block, smallest_block), Vec3(0), lessThanEqual(block, Vec3(0)));

    Space space{.tree = build_tree(sort_sides(source, enclosure), source.planes,
                                   {.careful = true, .block = block}, cancelled)};
    space.portals = make_portals(space.tree, cancelled);
    // The visible faces part the inside from all else, so one point tells which a leaf is.
    space.clusters.assign(space.tree.nodes.size(), -1);
    for (std::uint32_t at = 0; at < space.clusters.size(); ++at) {
        if (space.tree.nodes[at].is_leaf() && !space.portals.bounds[at].empty() &&
            enclosure.reaches(enclosure.tree.leaf_at(space.portals.centers[at])))
            space.clusters[at] = space.cluster_count++;
    }
    find_areas(space, source, job);
    return space;
}

std::string portal_file(const Space& space) {
    std::string windows, walls;
    int window_count = 0, wall_count = 0;
    for (const Portal& portal : space.portals.all) {
        if (!space.is_open(portal.front) && !space.is_open(portal.back))
            continue;
        const bool window = space.is_window(portal);
        std::string& text = window ? windows : walls;
        ++(window ? window_count : wall_count);
        text += std::to_string(portal.winding.count) + " " +
                std::to_string(space.clusters[space.is_open(portal.front) ? portal.front : portal.back]) +
                " ";
        if (window)
            text += std::to_string(space.clusters[portal.back]) +
                    ((space.tree.nodes[portal.node].marks & hint_mark) != 0 ? " 1 " : " 0 ");
        for (const Vec3& point : space.portals.windings[portal.winding]) {
            append_point(text += '(', point);
            text += " ) ";
        }
        text += '\n';
    }
    return "PRT1\n" + std::to_string(space.cluster_count) + "\n" + std::to_string(window_count) + "\n" +
           std::to_string(wall_count) + "\n" + windows + walls;
}

std::string leak_file(const Enclosure& enclosure) {
    std::string text;
    std::for_each(enclosure.trail.rbegin(), enclosure.trail.rend(), [&](const Vec3& point) {
        append_point(text, point);
        text += '\n';
    });
    return text;
}

} // namespace bw::compiler
