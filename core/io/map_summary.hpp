#pragma once
#include "document/document.hpp"

namespace bw {

/// What a map holds, valid or not.
struct MapSummary {
    std::size_t entities = 0; // With the world, and the layers and groups that the file stores as entities.
    std::size_t brushes = 0;
    std::size_t patches = 0;
    std::size_t faces = 0;
    std::size_t layers = 0;
    std::size_t groups = 0;
    std::size_t invalid_brushes = 0;
    std::size_t unreadable = 0;
    Bounds bounds;                     // Of the valid brushes and patches.
    std::vector<std::string> textures; // Sorted. Names that differ only in case count once.
};

MapSummary summarize(const Document& document);

} // namespace bw
