// The world's inside, divided into clusters and areas.
#pragma once
#include "source.hpp"

#include <bw/kit/enclosure.hpp>

namespace bw::compiler {

struct Space {
    SpaceTree tree;
    Portals portals;
    std::vector<std::int32_t> clusters, areas; // For each node: -1 unless it is an open leaf.
    std::int32_t cluster_count = 0, area_count = 0;

    bool is_open(std::uint32_t leaf) const { return leaf != Portal::outside && clusters[leaf] >= 0; }
    /// Whether one can look through it from one cluster to another.
    bool is_window(const Portal& portal) const;
};

/// Floods the world from its point entities. Nothing if the job is cancelled.
std::optional<Enclosure> enclose_world(Source& source, BuildJob job);

/// Adds to the source's faces what can be seen of its brushes, and divides space by the structural ones.
Space divide_space(Source& source, const Enclosure& enclosure, BuildJob job);

/// The text of a .prt file.
std::string portal_file(const Space& space);

/// The text of a .lin file, which runs from the void to the entity.
std::string leak_file(const Enclosure& enclosure);

} // namespace bw::compiler
