// A small line drawing of a map, for choosing among prefabs.
#pragma once
#include "assets/entity_classes.hpp"
#include "document/document.hpp"

namespace bw {

struct Wireframe {
    struct Line {
        Vec2 from, to; // From -1 to 1, about the middle of the map; y grows downward.
        bool of_entity;
    };

    std::vector<Line> lines;
    Bounds bounds;
    std::size_t primitives = 0;
    std::size_t entities = 0;
};

/// [any thread] Seen from above one corner, without the faces that look away. A big map gives only some of
/// its bodies, spread over all of it.
Wireframe wireframe_of(const Document& document, const EntityClasses& classes);

} // namespace bw
