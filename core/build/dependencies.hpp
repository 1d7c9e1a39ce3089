// The game files that a map needs.
#pragma once
#include "assets/game.hpp"
#include "document/document.hpp"

namespace bw {

struct Dependency {
    std::string path;   // A game file. For a missing one, the name that was looked for.
    std::string reason; // The first that was met.
    bool missing = false;
    bool compiled_in = false; // The compiler reads it, and the game does not.
    std::string named_in;     // The script or model that asks for it. Empty for the map.
};

/// [any thread] Each once, sorted by path.
std::vector<Dependency> dependencies_of(const Game& game, const Document& document);

/// [any thread] Changes when any of the map's dependencies does.
std::size_t fingerprint_of_assets(const Game& game, const Document& document);

} // namespace bw
