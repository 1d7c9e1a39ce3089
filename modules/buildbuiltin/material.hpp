// What the compiler makes of a shader script.
#pragma once
#include <bw/build.h>
#include <bw/kit/text.hpp>

namespace bw::compiler {

/// Whose meanings `surfaceparm` words have.
enum class Dialect : std::uint8_t { quake3, wolf, elite_force };

/// A line of a script that lies outside its stages.
struct Directive {
    std::string keyword;                // Lower case: "q3map_sun".
    std::vector<std::string> arguments; // Without brackets.

    double number(std::size_t index, double fallback = 0) const {
        return index < arguments.size() ? parse_number(arguments[index]).value_or(fallback) : fallback;
    }
};

struct Material {
    const bw_build_material* source = nullptr;     // Its image, size and look. The host owns it.
    std::string name;                              // In full.
    std::vector<Directive> directives;             // In order, followed by nothing of the stages.
    std::vector<std::string> parameters;           // Its `surfaceparm` words, in lower case.
    std::uint32_t contents = 0, surface_flags = 0; // As the engine reads them.

    bool solid = true;
    bool translucent = false; // It neither seals nor hides, and casts no shadow unless it asks to.
    bool drawn = true;
    bool sky = false, liquid = false, fog = false;
    bool lightmapped = true;

    bool has(std::string_view parameter) const {
        return std::find(parameters.begin(), parameters.end(), parameter) != parameters.end();
    }

    /// The last line with this keyword, or null.
    const Directive* find(std::string_view keyword) const {
        const auto found = std::find_if(directives.rbegin(), directives.rend(),
                                        [&](const Directive& line) { return line.keyword == keyword; });
        return found == directives.rend() ? nullptr : &*found;
    }

    /// The first argument of that line.
    double number(std::string_view keyword, double fallback = 0) const {
        const Directive* line = find(keyword);
        return line ? line->number(0, fallback) : fallback;
    }
};

Material read_material(const bw_build_material& source, Dialect dialect);

/// Its `q3map_` keywords and `surfaceparm` words that the compiler ignores, as a script spells them.
std::vector<std::string> unsupported_in(const Material& material, Dialect dialect);

} // namespace bw::compiler
