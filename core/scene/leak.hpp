// A way from an entity to the void.
#pragma once
#include "document/document.hpp"
#include "scene/overlay.hpp"

namespace bw {

struct Leak {
    std::vector<Vec3> trail; // From the entity outward. Empty if the compiler gave none.
    ObjectId entity = no_object;
    std::optional<Vec3> gap; // Roughly where the trail leaves the map.
    std::string text;        // A sentence for the mapper.

    bool operator==(const Leak&) const = default;
};

/// [any thread] `trail` may run either way. Without `entity`, takes the one at an end of the trail.
Leak explain_leak(const Document& document, std::vector<Vec3> trail, ObjectId entity = no_object);

void draw_leak(const Leak& leak, Overlay& overlay);

} // namespace bw
