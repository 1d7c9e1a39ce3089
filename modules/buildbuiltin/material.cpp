#include "material.hpp"

#include <bw/abi.hpp>
#include <bw/kit/scanner.hpp>

#include <utility>

namespace bw::compiler {
namespace {

enum Effect : std::uint8_t { nonsolid = 1, translucent = 2, open = nonsolid | translucent };

struct Parameter {
    std::string_view name;
    std::uint32_t contents = 0, surface_flags = 0;
    std::uint8_t effects = 0;
    std::optional<Dialect> only;
};

constexpr std::uint32_t solid_contents = 1;

using enum Dialect;
constexpr Parameter parameters[] = {
    {"lava", 0x8, 0, open},
    {"slime", 0x10, 0, open},
    {"water", 0x20, 0, open},
    {"fog", 0x40, 0, nonsolid},
    {"areaportal", 0x8000, 0, open},
    {"playerclip", 0x10000, 0, open},
    {"monsterclip", 0x20000, 0, open},
    {"clusterportal", 0x100000, 0, open},
    {"donotenter", 0x200000, 0, open},
    {"botclip", 0x400000, 0, open},
    {"origin", 0x1000000, 0, open},
    {"detail", 0x8000000},
    {"structural", 0x10000000},
    {"trans", 0x20000000, 0, translucent},
    {"trigger", 0x40000000, 0, open},
    {"nodrop", 0x80000000, 0, open},
    {"nodamage", 0, 0x1},
    {"slick", 0, 0x2},
    {"sky", 0, 0x4},
    {"ladder", 0x80, 0, open, elite_force},
    {"ladder", 0, 0x8},
    {"noimpact", 0, 0x10},
    {"nomarks", 0, 0x20},
    {"flesh", 0, 0x40},
    {"nodraw", 0, 0x80},
    {"hint", 0, 0x100},
    {"nolightmap", 0, 0xC00},
    {"pointlight", 0, 0xC00},
    {"metalsteps", 0, 0x1000},
    {"nosteps", 0, 0x2000},
    {"nonsolid", 0, 0x4000, nonsolid},
    {"lightfilter", 0, 0x8000, translucent},
    {"alphashadow", 0, 0x10000, translucent},
    {"nodlight", 0, 0x20000},
    {"dust", 0, 0x40000},
    {"skip"},
    {"antiportal"},
    {"lightgrid"},
    {"slag", 0x10, 0, open, wolf},
    {"clipmissile", 0x80, 0, open, wolf},
    {"ai_nosight", 0x1000, 0, open, wolf},
    {"clipshot", 0x2000, 0, open, wolf},
    {"donotenterlarge", 0x400000, 0, open, wolf},
    {"ceramic", 0, 0x40, 0, wolf},
    {"metal", 0, 0x1000, 0, wolf},
    {"woodsteps", 0, 0x40000, 0, wolf},
    {"grasssteps", 0, 0x80000, 0, wolf},
    {"gravelsteps", 0, 0x100000, 0, wolf},
    {"glass", 0, 0x200000, 0, wolf},
    {"snowsteps", 0, 0x400000, 0, wolf},
    {"roofsteps", 0, 0x800000, 0, wolf},
    {"rubble", 0, 0x1000000, 0, wolf},
    {"carpetsteps", 0, 0x2000000, 0, wolf},
    {"monsterslick", 0, 0x4000000, 0, wolf},
    {"shotclip", 0x40000, 0, open, elite_force},
    {"forcefield", 0, 0x40000, 0, elite_force},
};

constexpr std::string_view key_prefix = "q3map_";

/// Without their prefix.
constexpr std::string_view geometry_keys[] = {
    "tesssize",      "notjunc",    "clipmodel",   "offset", "invert",    "tcgen",  "texturesize",
    "globaltexture", "backshader", "cloneshader", "nofog",  "forcemeta", "noclip", "nolightmap"};
constexpr std::string_view light_keys[] = {
    "surfacelight", "lightimage",  "lightrgb",           "lightsubdivide",      "backsplash", "sun",
    "sunext",       "skylight",    "lightmapsamplesize", "nonplanar",           "shadeangle", "bouncescale",
    "bounce",       "vertexscale", "lightmapbrightness", "lightmapsampleoffset"};

const Parameter* find_parameter(std::string_view name, Dialect dialect) {
    const auto* found =
        std::find_if(std::begin(parameters), std::end(parameters), [&](const Parameter& known) {
            return known.name == name && known.only.value_or(dialect) == dialect;
        });
    return found == std::end(parameters) ? nullptr : found;
}

/// Of the first definition in `script`.
std::vector<Directive> directives_in(std::string_view script) {
    std::vector<Directive> lines;
    Scanner scanner(script);
    int depth = 0;
    std::uint32_t open_line = 0; // Where the last directive may go on.
    for (scanner.skip_blank(); !scanner.at_end(); scanner.skip_blank()) {
        const std::uint32_t line = scanner.line();
        std::string word(scanner.take_word());
        if (word == "{" || word == "}") {
            depth += word == "{" ? 1 : -1;
            open_line = 0;
            if (depth == 0)
                break;
        } else if (depth == 1) {
            std::erase_if(word, [](char c) { return c == '(' || c == ')' || c == '"'; });
            if (std::exchange(open_line, line) != line)
                lines.push_back({lower(word)});
            else if (!word.empty())
                lines.back().arguments.push_back(std::move(word));
        }
    }
    return lines;
}

} // namespace

Material read_material(const bw_build_material& source, Dialect dialect) {
    Material material{.source = &source,
                      .name = std::string(view(source.name)),
                      .directives = directives_in(view(source.script))};
    for (const bw_str word : std::span(source.surface_parameters, source.surface_parameter_count)) {
        material.parameters.emplace_back(view(word));
        if (const Parameter* parameter = find_parameter(view(word), dialect)) {
            material.contents |= parameter->contents;
            material.surface_flags |= parameter->surface_flags;
            material.solid &= (parameter->effects & nonsolid) == 0;
            material.translucent |= (parameter->effects & translucent) != 0;
        }
    }
    material.contents |= material.solid ? solid_contents : 0;
    material.drawn = !material.has("nodraw") && !material.has("skip");
    material.sky = (source.features & BW_SHADER_SKY) != 0;
    material.liquid = (source.features & BW_SHADER_LIQUID) != 0;
    material.fog = material.has("fog");
    material.lightmapped = material.drawn && !material.sky && !material.has("nolightmap") &&
                           !material.has("pointlight") && !material.find("q3map_nolightmap");
    return material;
}

std::vector<std::string> unsupported_in(const Material& material, Dialect dialect) {
    std::vector<std::string> ignored;
    for (const Directive& line : material.directives) {
        const auto is_in = [&](std::span<const std::string_view> keys) {
            return std::find(keys.begin(), keys.end(), line.keyword.substr(key_prefix.size())) != keys.end();
        };
        if (line.keyword.starts_with(key_prefix) && !is_in(geometry_keys) && !is_in(light_keys))
            ignored.push_back(line.keyword);
    }
    for (const std::string& word : material.parameters) {
        if (!find_parameter(word, dialect))
            ignored.push_back("surfaceparm " + word);
    }
    return ignored;
}

} // namespace bw::compiler
