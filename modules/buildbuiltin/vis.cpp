// Each portal is two one-way doors. A door's row of bits first holds the doors that it might see, and then,
// once lines have been followed through every chain of them, those that it does.
#include "vis.hpp"

#include "sight.hpp"

#include <bit>
#include <memory>
#include <utility>

namespace bw::compiler {
namespace {

using Word = std::uint64_t;
constexpr std::size_t word_bits = 64;
constexpr std::size_t lane_words = 4; // Rows are combined this many words at a time, which vectorises.

bool test(const Word* row, std::size_t bit) {
    return (row[bit / word_bits] >> (bit % word_bits) & 1) != 0;
}
void set(Word* row, std::size_t bit) {
    row[bit / word_bits] |= Word{1} << (bit % word_bits);
}
void clear(Word* row, std::size_t bit) {
    row[bit / word_bits] &= ~(Word{1} << (bit % word_bits));
}

template <class Take>
void for_each_bit(const Word* row, std::size_t words, const Take& take) {
    for (std::size_t word = 0; word < words; ++word) {
        for (Word left = row[word]; left != 0; left &= left - 1)
            take((word * word_bits) + std::countr_zero(left));
    }
}

struct Door {
    HalfSpace plane; // Faces the cluster that it leads to.
    glm::vec3 center;
    float radius;
    std::uint32_t to, reverse;
};

/// The doors out of one cluster are numbered together.
struct Doors {
    std::vector<Door> all;
    std::vector<Opening> openings;
    std::vector<std::uint32_t> first_of; // For each cluster, and one more.
    std::size_t words = 0;
    std::vector<Word> rows;
    std::vector<bool> finished;

    Word* row(std::size_t door) { return &rows[door * words]; }
    const Word* row(std::size_t door) const { return &rows[door * words]; }
};

/// One with too many corners is replaced by the outline of its box.
Opening opening_of(WindingView winding, const Plane& plane) {
    Winding outline, rest, kept;
    if (winding.size() > Opening::capacity) {
        const Bounds box = bounds_of(winding).expanded(1);
        cover_plane(plane, box, outline);
        for (int axis = 0; axis < 3; ++axis) {
            for (const Plane& wall :
                 {Plane{axis_vector(axis), box.min[axis]}, Plane{-axis_vector(axis), -box.max[axis]}}) {
                if (split_winding(outline, wall, 0, kept, rest) == PlaneSide::across)
                    outline.swap(kept);
            }
        }
        winding = outline;
    }
    Opening opening{.count = static_cast<int>(winding.size())};
    std::copy(winding.begin(), winding.end(), opening.points);
    return opening;
}

Doors make_doors(const Space& space) {
    Doors doors;
    std::vector<std::uint32_t> earlier(space.portals.all.size(), UINT32_MAX);
    for (std::uint32_t leaf = 0; leaf < space.clusters.size(); ++leaf) {
        if (!space.is_open(leaf))
            continue;
        doors.first_of.push_back(static_cast<std::uint32_t>(doors.all.size()));
        for (const std::uint32_t index : space.portals.of(leaf)) {
            const Portal& portal = space.portals.all[index];
            if (!space.is_window(portal))
                continue;
            const Plane& plane = space.tree.nodes[portal.node].plane;
            Opening opening = opening_of(space.portals.windings[portal.winding], plane);
            const std::span<glm::vec3> points(opening.points, opening.count);
            Door door{.plane = {plane.normal, static_cast<float>(plane.distance)},
                      .center = bounds_of(space.portals.windings[portal.winding]).center(),
                      .to = static_cast<std::uint32_t>(space.clusters[portal.beyond(leaf)]),
                      .reverse = earlier[index]};
            if (leaf == portal.front) {
                door.plane = door.plane.flipped();
                std::reverse(points.begin(), points.end());
            }
            for (const glm::vec3& point : points)
                door.radius = std::max(door.radius, distance(point, door.center) + sight_epsilon);
            earlier[index] = static_cast<std::uint32_t>(doors.all.size());
            if (door.reverse != UINT32_MAX)
                doors.all[door.reverse].reverse = earlier[index];
            doors.all.push_back(door);
            doors.openings.push_back(opening);
        }
    }
    doors.first_of.push_back(static_cast<std::uint32_t>(doors.all.size()));
    doors.words = ((doors.all.size() / (word_bits * lane_words)) + 1) * lane_words;
    doors.rows.resize(doors.words * doors.all.size());
    doors.finished.resize(doors.all.size());
    return doors;
}

bool reaches_into(const Doors& doors, std::size_t index, const HalfSpace& half) {
    const float height = half.height_of(doors.all[index].center);
    if (height > sight_epsilon + 1 + doors.all[index].radius || height < -doors.all[index].radius)
        return height > 0;
    const Opening& opening = doors.openings[index];
    return std::any_of(opening.points, opening.points + opening.count,
                       [&](const glm::vec3& point) { return half.height_of(point) > sight_epsilon; });
}

/// Marks the doors that lie ahead of `source` and can be reached through such doors. Returns how many.
std::size_t flood(Doors& doors, std::size_t source) {
    std::vector<std::uint8_t> entered(doors.first_of.size());
    std::vector<std::uint32_t> pending{doors.all[source].to};
    entered[pending.front()] = true;
    std::size_t count = 0;
    while (!pending.empty()) {
        const std::uint32_t cluster = pending.back();
        pending.pop_back();
        for (std::size_t index = doors.first_of[cluster]; index < doors.first_of[cluster + 1]; ++index) {
            const Door& door = doors.all[index];
            if (!reaches_into(doors, source, door.plane.flipped()) ||
                !reaches_into(doors, index, doors.all[source].plane))
                continue;
            set(doors.row(source), index);
            ++count;
            if (!std::exchange(entered[door.to], true))
                pending.push_back(door.to);
        }
    }
    return count;
}

/// Follows lines from one door, depth first, for as long as they may show a door that is not yet seen.
class Flow {
public:
    Flow(const Doors& doors, std::size_t source, Word* seen)
        : doors_(doors), source_(doors.all[source]), seen_(seen) {
        Step& first = step_at(0);
        first.source.assign(doors.openings[source]);
        first.beam.aim(source_.plane);
        enter(first, source_);
        first.begin = 0;
        first.end = doors.words;
        // Sight is mutual, so what is known of a door's reverse settles the question either way.
        for_each_bit(doors.row(source), doors.words, [&](std::size_t index) {
            const std::uint32_t reverse = doors.all[index].reverse;
            if (!test(doors.row(reverse), source_.reverse))
                return;
            set(first.might.data(), index);
            if (doors.finished[reverse])
                set(seen_, index);
        });
    }

    void run(BuildJob job) {
        std::size_t depth = 0;
        for (std::uint16_t turn = 1; turn != 0 || !job.cancelled(); ++turn) {
            Step& next = step_at(depth + 1);
            Step& step = *steps_[depth];
            while (step.exit < step.last_exit && !(step.allows(step.exit) && pass(step, step.exit, next)))
                ++step.exit;
            if (step.exit++ < step.last_exit)
                ++depth;
            else if (depth-- == 0)
                return;
        }
    }

private:
    struct Step {
        Opening source; // What is left of it.
        Beam beam;
        std::vector<Word> might; // Only the words from `begin` to `end` count.
        std::size_t begin, end;
        std::uint32_t exit, last_exit;

        bool allows(std::size_t door) const {
            return door / word_bits >= begin && door / word_bits < end && test(might.data(), door);
        }
    };

    Step& step_at(std::size_t depth) {
        if (depth == steps_.size())
            steps_.emplace_back(std::make_unique<Step>())->might.resize(doors_.words);
        return *steps_[depth];
    }

    void enter(Step& step, const Door& door) const {
        step.exit = doors_.first_of[door.to];
        step.last_exit = doors_.first_of[door.to + 1];
    }

    /// Whether anything unseen is left to look for.
    bool narrow(const Step& step, const Word* __restrict row, Step& next) const {
        const Word* __restrict before = step.might.data();
        const Word* __restrict seen = seen_;
        Word* __restrict after = next.might.data();
        Word unseen[lane_words]{};
        for (std::size_t first = step.begin; first < step.end; first += lane_words) {
            for (std::size_t lane = 0; lane < lane_words; ++lane) {
                after[first + lane] = before[first + lane] & row[first + lane];
                unseen[lane] |= after[first + lane] & ~seen[first + lane];
            }
        }
        const auto is_empty = [](const Word* lanes) {
            return (lanes[0] | lanes[1] | lanes[2] | lanes[3]) == 0;
        };
        if (is_empty(unseen))
            return false;
        for (next.begin = step.begin; is_empty(after + next.begin);)
            next.begin += lane_words;
        for (next.end = step.end; is_empty(after + next.end - lane_words);)
            next.end -= lane_words;
        return true;
    }

    bool shows(const Step& step, std::size_t index, Opening& part) const {
        return step.beam.clip(doors_.openings[index], doors_.all[index].center, doors_.all[index].radius,
                              part);
    }

    /// Drops unseen doors that the beam misses, until it meets one. That spares whole trees of chains.
    bool has_prospect(Step& step) const {
        Opening part;
        for (std::size_t word = step.begin; word < step.end; ++word) {
            for (Word left = step.might[word] & ~seen_[word]; left != 0; left &= left - 1) {
                const std::size_t index = (word * word_bits) + std::countr_zero(left);
                if (shows(step, index, part))
                    return true;
                clear(step.might.data(), index);
            }
        }
        return false;
    }

    /// Looks through a door. True if `next` is then worth following.
    bool pass(const Step& step, std::size_t index, Step& next) {
        const bool promising = narrow(step, doors_.row(index), next);
        Opening part;
        if ((!promising && test(seen_, index)) || !shows(step, index, part))
            return false;
        const Door& door = doors_.all[index];
        next.source.assign(step.source);
        if (!next.source.clip(door.plane.flipped()))
            return false;
        set(seen_, index);
        if (!promising)
            return false;
        next.beam.aim(next.source, source_.plane, part, door.plane);
        enter(next, door);
        return has_prospect(next);
    }

    const Doors& doors_;
    const Door& source_;
    Word* seen_;
    std::vector<std::unique_ptr<Step>> steps_;
};

void write_rows(Bsp& bsp, const Doors& doors, Host host) {
    bsp.row_bytes = (bsp.cluster_count + 63) / 64 * 8;
    bsp.visibility.assign(static_cast<std::size_t>(bsp.row_bytes) * bsp.cluster_count, 0);
    host.parallel_for(bsp.cluster_count, [&](std::size_t cluster) {
        const auto sees = [&](std::size_t other) {
            bsp.visibility[(cluster * bsp.row_bytes) + (other / 8)] |= 1U << (other % 8);
        };
        std::vector<Word> any(doors.words);
        for (std::size_t index = doors.first_of[cluster]; index < doors.first_of[cluster + 1]; ++index) {
            set(any.data(), index);
            std::transform(any.begin(), any.end(), doors.row(index), any.begin(), std::bit_or());
        }
        sees(cluster);
        for_each_bit(any.data(), doors.words, [&](std::size_t index) { sees(doors.all[index].to); });
    });
}

} // namespace

Status find_visibility(Bsp& bsp, const Space& space, Host host, BuildJob job) {
    Doors doors = make_doors(space);
    std::vector<std::pair<std::size_t, std::size_t>> order(doors.all.size());
    host.parallel_for(order.size(), [&](std::size_t index) { order[index] = {flood(doors, index), index}; });
    std::sort(order.begin(), order.end());

    // Finished doors shorten the work of later ones. They are published in waves of a fixed size, so that
    // what a door knows of the others does not depend on the threads.
    const std::size_t wave = std::max<std::size_t>(32, order.size() / 64);
    std::vector<Word> seen;
    for (std::size_t first = 0; first < order.size(); first += wave) {
        const std::size_t count = std::min(wave, order.size() - first);
        seen.assign(count * doors.words, 0);
        host.parallel_for(count, [&](std::size_t i) {
            Flow(doors, order[first + i].second, &seen[i * doors.words]).run(job);
        });
        if (job.cancelled())
            return Error{"The build was cancelled."};
        for (std::size_t i = 0; i < count; ++i) {
            std::copy_n(&seen[i * doors.words], doors.words, doors.row(order[first + i].second));
            doors.finished[order[first + i].second] = true;
        }
        job.progress(std::pow(static_cast<double>(first + count) / static_cast<double>(order.size()), 2));
    }
    write_rows(bsp, doors, host);
    return {};
}

} // namespace bw::compiler
