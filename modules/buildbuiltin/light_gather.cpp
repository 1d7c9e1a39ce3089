// Samples are sorted into ever smaller groups of neighbours, each of which drops the sources that cannot
// reach it. What is left is worked out for a packet at a time, and only light that matters is traced.
#include "light_gather.hpp"

#include <numbers>
#include <numeric>

namespace bw::compiler {

namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float nearest_distance = 16; // A point light grows no brighter within this.
constexpr float spot_edge = 32;
constexpr float point_like_radii = 4; // From this far, an area is as good as a point.
constexpr float ray_margin = 0.125F;  // Rays end short of a face that their source lies on.
constexpr int bounce_directions = 256;
constexpr std::size_t batch_size = 1024, group_fan_out = 4;

using Sources = std::vector<const LightSource*>;
using Indices = std::span<const std::uint32_t>;

struct Packet {
    VectorLanes position, normal;
    Lanes used, shadowed; // 1 or 0.
    bool in_the_air;
};

/// Light from one direction.
struct Arrival {
    VectorLanes color, direction;
};

float dot_at(const VectorLanes& a, int i, const glm::vec3& b) {
    return a.x[i] * b.x + a.y[i] * b.y + a.z[i] * b.z;
}

float dot_at(const VectorLanes& a, int i, const VectorLanes& b) {
    return a.x[i] * b.x[i] + a.y[i] * b.y[i] + a.z[i] * b.z[i];
}

/// By value, since std::max's references keep loops from being vectorised.
float at_least(float value, float least) {
    return value > least ? value : least;
}

bool any_nonzero(const Lanes& values) {
    int count = 0;
    for (const float value : values)
        count += value != 0 ? 1 : 0;
    return count != 0;
}

RayPacket rays_to(const Packet& packet, const glm::vec3 target) {
    RayPacket rays;
    rays.from = packet.position;
    for (int i = 0; i < lane_count; ++i) {
        const float x = target.x - rays.from.x[i], y = target.y - rays.from.y[i],
                    z = target.z - rays.from.z[i];
        rays.length[i] = std::sqrt(x * x + y * y + z * z + 1e-12F);
        const float scale = 1 / rays.length[i];
        rays.direction.x[i] = x * scale;
        rays.direction.y[i] = y * scale;
        rays.direction.z[i] = z * scale;
    }
    return rays;
}

RayPacket rays_along(const Packet& packet, const glm::vec3& direction) {
    RayPacket rays;
    rays.from = packet.position;
    rays.direction.x.fill(direction.x);
    rays.direction.y.fill(direction.y);
    rays.direction.z.fill(direction.z);
    rays.length.fill(endless);
    return rays;
}

Lanes incidence(const Packet& packet, const RayPacket& rays) {
    if (packet.in_the_air)
        return packet.used;
    Lanes cosines;
    for (int i = 0; i < lane_count; ++i)
        cosines[i] = at_least(dot_at(packet.normal, i, rays.direction), 0) * packet.used[i];
    return cosines;
}

/// The share of each sample's view that the outline fills, weighted by the cosine.
Lanes form_factors(const Packet& packet, std::span<const glm::vec3> outline) {
    VectorLanes sum{}, from = rays_to(packet, outline.back()).direction;
    for (const glm::vec3& corner : outline) {
        const VectorLanes to = rays_to(packet, corner).direction;
        for (int i = 0; i < lane_count; ++i) {
            // The edge's angle over its sine, from the arc cosine of Abramowitz and Stegun, 4.4.45.
            const float cosine = dot_at(from, i, to), c = std::abs(cosine);
            const float acute =
                (1.5707288F + c * (-0.2121144F + c * (0.074261F - c * 0.0187293F))) / std::sqrt(1 + c);
            const float obtuse = pi / std::sqrt(at_least(1 - c * c, 1e-7F)) - acute;
            const float weight = (cosine > 0 ? acute : obtuse) / (2 * pi);
            sum.x[i] += (from.y[i] * to.z[i] - from.z[i] * to.y[i]) * weight;
            sum.y[i] += (from.z[i] * to.x[i] - from.x[i] * to.z[i]) * weight;
            sum.z[i] += (from.x[i] * to.y[i] - from.y[i] * to.x[i]) * weight;
        }
        from = to;
    }
    Lanes factors;
    for (int i = 0; i < lane_count; ++i)
        factors[i] = packet.used[i] *
                     (packet.in_the_air ? length(sum.at(i)) : at_least(dot_at(sum, i, packet.normal), 0));
    return factors;
}

Lanes area_levels(const Packet& packet, const LightSource& source, const RayPacket& rays,
                  const Lanes& cosines) {
    Lanes levels, close;
    for (int i = 0; i < lane_count; ++i) {
        const float distance = rays.length[i];
        const float height =
            1 - dot_at(rays.direction, i, source.direction) * distance; // Rays end one unit up.
        levels[i] = at_least(height, 0) * cosines[i] * source.area / (pi * distance * distance * distance);
        close[i] = distance < point_like_radii * source.radius + 8 ? at_least(height, 0) : 0;
    }
    if (any_nonzero(close)) {
        const Lanes exact = form_factors(packet, source.outline);
        for (int i = 0; i < lane_count; ++i)
            levels[i] = close[i] != 0 ? exact[i] : levels[i];
    }
    for (float& level : levels)
        level *= source.strength;
    return levels;
}

void narrow_to_cone(Lanes& levels, const LightSource& spot, const RayPacket& rays) {
    for (int i = 0; i < lane_count; ++i) {
        const float cosine = -dot_at(rays.direction, i, spot.direction);
        const float inside =
            rays.length[i] * (cosine * spot.spread - std::sqrt(at_least(1 - cosine * cosine, 0)));
        levels[i] *= 1 - at_least(1 - at_least(inside / spot_edge, 0), 0);
    }
}

/// What the source would give if nothing were in the way.
Lanes unshadowed_levels(const Packet& packet, const LightSource& source, const RayPacket& rays) {
    Lanes levels = incidence(packet, rays);
    if (!source.by_angle)
        for (float& level : levels)
            level = level > 0 ? 1 : 0;
    const float strength = source.strength, fade = source.fade;
    switch (source.kind) {
    case SourceKind::sun:
        for (float& level : levels)
            level *= strength;
        return levels;
    case SourceKind::area:
        levels = area_levels(packet, source, rays, levels);
        break;
    case SourceKind::linear:
        for (int i = 0; i < lane_count; ++i)
            levels[i] = std::copysign(
                at_least(levels[i] * std::abs(strength) - at_least(rays.length[i], nearest_distance) * fade,
                         0),
                strength);
        break;
    case SourceKind::point:
        for (int i = 0; i < lane_count; ++i)
            levels[i] *=
                strength / at_least(rays.length[i] * rays.length[i], nearest_distance * nearest_distance);
        if (source.spread > 0)
            narrow_to_cone(levels, source, rays);
    }
    const float reach = source.reach, faintest = source.faintest;
    for (int i = 0; i < lane_count; ++i) {
        const float level = rays.length[i] < reach ? levels[i] : 0;
        levels[i] = std::abs(level) > faintest ? level : 0;
    }
    return levels;
}

bool shine(const Tracer& tracer, const Packet& packet, const LightSource& source, Arrival& arrival) {
    const bool sun = source.kind == SourceKind::sun;
    RayPacket rays = sun ? rays_along(packet, source.direction) : rays_to(packet, source.position);
    Lanes levels = unshadowed_levels(packet, source, rays);
    if (!any_nonzero(levels))
        return false;
    for (int i = 0; i < lane_count; ++i)
        rays.length[i] = (rays.length[i] - ray_margin) * packet.shadowed[i] * (levels[i] != 0 ? 1.0F : 0.0F);
    if (sun) {
        rays.length = tracer.distances_to_sky(rays);
        for (int i = 0; i < lane_count; ++i) {
            if (rays.length[i] == 0 && packet.shadowed[i] != 0)
                levels[i] = 0;
            rays.length[i] -= ray_margin;
        }
    }
    arrival = {tracer.transmit(rays), rays.direction};
    const glm::vec3 color = source.color;
    for (int i = 0; i < lane_count; ++i) {
        arrival.color.x[i] *= levels[i] * color.r;
        arrival.color.y[i] *= levels[i] * color.g;
        arrival.color.z[i] *= levels[i] * color.b;
    }
    return true;
}

/// Every sample looks in the same directions: rays stay parallel, and there is neither noise nor a seam.
void add_bounce(const Gatherer& gatherer, const Packet& packet, std::vector<Arrival>& arrivals) {
    static const auto directions = [] {
        std::array<glm::vec3, bounce_directions> all{};
        for (int i = 0; i < bounce_directions; ++i)
            all[i] = spread_direction({0, 0, 1}, pi, i, bounce_directions);
        return all;
    }();
    for (const glm::vec3& direction : directions) {
        RayPacket rays = rays_along(packet, direction);
        const Lanes cosines = incidence(packet, rays);
        if (!any_nonzero(cosines))
            continue;
        for (int i = 0; i < lane_count; ++i)
            rays.length[i] = cosines[i] > 0 ? endless : 0;
        const std::array<RayHit, lane_count> hits = gatherer.tracer.first_hits(rays);
        Arrival& arrival = arrivals.emplace_back(Arrival{{}, rays.direction});
        for (int i = 0; i < lane_count; ++i)
            if (hits[i].blocker) // Over a whole sphere, the cosines that are positive average a quarter.
                arrival.color.set(i, gatherer.reflected(hits[i], direction) *
                                         (cosines[i] * 4 / bounce_directions));
    }
}

/// What a group of samples has in common.
struct Extent {
    glm::vec3 min{endless}, max{-endless};
    glm::vec3 normal{0}; // Zero unless all share it.
    float least_offset = endless;

    Extent(std::span<const LightSample> samples, Indices group) : normal(samples[group[0]].normal) {
        for (const std::uint32_t index : group) {
            const LightSample& sample = samples[index];
            min = glm::min(min, sample.position);
            max = glm::max(max, sample.position);
            least_offset = std::min(least_offset, dot(sample.normal, sample.position));
            if (sample.normal != normal)
                normal = glm::vec3(0);
        }
    }

    bool may_get(const LightSource& source) const {
        if (source.kind == SourceKind::sun)
            return dot(normal, source.direction) >= 0;
        const glm::vec3 gap = clamp(source.position, min, max) - source.position;
        if (dot(gap, gap) > source.reach * source.reach ||
            (normal != glm::vec3(0) && dot(normal, source.position) + source.radius + 2 < least_offset))
            return false;
        const glm::vec3 half = (max - min) * 0.5F, to_center = min + half - source.position;
        const float ahead = dot(to_center, source.direction);
        if (source.spread > 0)
            return length(to_center - source.direction * ahead) - ahead * source.spread <
                   length(half) * std::sqrt(1 + source.spread * source.spread) + 1;
        return ahead + dot(half, abs(source.direction)) > -2;
    }
};

/// Lights some samples of one cluster. `finish` takes a packet's samples and all that arrives at them.
template <class Finish>
struct Batch {
    const Gatherer& gatherer;
    std::span<const LightSample> samples;
    bool in_the_air;
    const Finish& finish;
    std::vector<Arrival> arrivals;

    void light_group(Indices group, const Sources& candidates) {
        if (group.size() <= lane_count) {
            light_packet(group, candidates);
            return;
        }
        const Extent extent(samples, group);
        Sources sources;
        sources.reserve(candidates.size());
        std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(sources),
                     [&](const LightSource* source) { return extent.may_get(*source); });
        std::size_t part = lane_count;
        while (part * group_fan_out < group.size())
            part *= group_fan_out;
        for (std::size_t at = 0; at < group.size(); at += part)
            light_group(group.subspan(at, std::min(part, group.size() - at)), sources);
    }

    void light_packet(Indices group, const Sources& sources) {
        Packet packet{.in_the_air = in_the_air};
        for (int i = 0; i < lane_count; ++i) {
            const bool used = i < std::ssize(group);
            const LightSample& sample = samples[group[used ? i : 0]];
            packet.position.set(i, sample.position);
            packet.normal.set(i, sample.normal);
            packet.used[i] = used ? 1 : 0;
            packet.shadowed[i] = sample.shadowed ? 1 : 0;
        }
        arrivals.clear();
        Arrival arrival;
        for (const LightSource* source : sources)
            if (shine(gatherer.tracer, packet, *source, arrival))
                arrivals.push_back(arrival);
        if (gatherer.reflected)
            add_bounce(gatherer, packet, arrivals);
        finish(group, arrivals);
    }
};

/// Samples that face the same way and lie close together have similar keys.
std::uint64_t neighbour_key(const LightSample& sample) {
    const auto spaced = [](float coordinate) { // Two zeros between each two of 16 bits.
        std::uint64_t bits = static_cast<std::uint64_t>(std::clamp(coordinate / 4 + 32768, 0.0F, 65535.0F));
        bits = (bits | bits << 16) & 0x0000FF0000FFU;
        bits = (bits | bits << 8) & 0x00F00F00F00FU;
        bits = (bits | bits << 4) & 0x0C30C30C30C3U;
        return (bits | bits << 2) & 0x249249249249U;
    };
    const int axis = dominant_axis(sample.normal);
    const std::uint64_t facing = 2 * axis + (sample.normal[axis] < 0 ? 1 : 0);
    return facing << 48 | spaced(sample.position.z) << 2 | spaced(sample.position.y) << 1 |
           spaced(sample.position.x);
}

/// The samples of each cluster, neighbours together.
std::vector<std::vector<std::uint32_t>> sort_samples(Host host, std::span<const LightSample> samples) {
    std::vector<std::vector<std::uint32_t>> clusters;
    for (std::uint32_t i = 0; i < samples.size(); ++i) {
        if (samples[i].cluster < 0)
            continue;
        if (samples[i].cluster >= std::ssize(clusters))
            clusters.resize(samples[i].cluster + 1);
        clusters[samples[i].cluster].push_back(i);
    }
    host.parallel_for(clusters.size(), [&](std::size_t cluster) {
        std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
        keyed.reserve(clusters[cluster].size());
        for (const std::uint32_t index : clusters[cluster])
            keyed.emplace_back(neighbour_key(samples[index]), index);
        std::sort(keyed.begin(), keyed.end());
        std::transform(keyed.begin(), keyed.end(), clusters[cluster].begin(),
                       [](auto pair) { return pair.second; });
    });
    return clusters;
}

template <class Finish>
void gather(const Gatherer& gatherer, std::span<const LightSample> samples, bool in_the_air,
            const Finish& finish) {
    const std::vector<std::vector<std::uint32_t>> clusters = sort_samples(gatherer.host, samples);
    std::vector<Indices> batches;
    for (const Indices cluster : clusters)
        for (std::size_t at = 0; at < cluster.size(); at += batch_size)
            batches.push_back(cluster.subspan(at, std::min(batch_size, cluster.size() - at)));
    std::atomic<std::size_t> started = 0;
    gatherer.host.parallel_for(batches.size(), [&](std::size_t index) {
        if (!gatherer.proceed(static_cast<double>(started++) / static_cast<double>(batches.size())))
            return;
        const std::int32_t cluster = samples[batches[index][0]].cluster;
        Sources sources;
        for (const LightSource& source : gatherer.sources)
            if ((in_the_air ? source.lights_grid : source.lights_surfaces) &&
                (!gatherer.visibility || source.kind == SourceKind::sun ||
                 gatherer.visibility->sees(cluster, source.cluster)))
                sources.push_back(&source);
        Batch<Finish>{gatherer, samples, in_the_air, finish}.light_group(batches[index], sources);
    });
}

} // namespace

std::vector<glm::vec3> Gatherer::on_surfaces(std::span<const LightSample> samples) const {
    std::vector<glm::vec3> colors(samples.size(), glm::vec3(0));
    gather(*this, samples, false, [&](Indices group, std::span<const Arrival> arrivals) {
        VectorLanes sum{};
        for (const Arrival& arrival : arrivals) {
            for (int i = 0; i < lane_count; ++i) {
                sum.x[i] += arrival.color.x[i];
                sum.y[i] += arrival.color.y[i];
                sum.z[i] += arrival.color.z[i];
            }
        }
        for (int i = 0; i < std::ssize(group); ++i)
            colors[group[i]] = sum.at(i);
    });
    return colors;
}

std::vector<ModelLight> Gatherer::in_the_air(std::span<const LightSample> samples) const {
    std::vector<ModelLight> lights(samples.size());
    gather(*this, samples, true, [&](Indices group, std::span<const Arrival> arrivals) {
        for (int i = 0; i < std::ssize(group); ++i) {
            ModelLight& light = lights[group[i]];
            glm::vec3 pull(0);
            for (const Arrival& arrival : arrivals)
                pull += arrival.direction.at(i) * dot_at(arrival.color, i, glm::vec3(1));
            light.direction = unit_or(pull, light.direction);
            for (const Arrival& arrival : arrivals) {
                const float aligned = at_least(dot_at(arrival.direction, i, light.direction), 0);
                light.directed += arrival.color.at(i) * aligned;
                light.ambient += arrival.color.at(i) * ((1 - aligned) / 4);
            }
        }
    });
    return lights;
}

} // namespace bw::compiler
