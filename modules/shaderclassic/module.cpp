// Quake, Quake 2 and Half-Life have no scripts: a texture's name or a face's flags say what it is.
// Surface parameters are spelt as in Quake 3, so that one filter serves every game.
#include <bw/kit/path.hpp>
#include <bw/shader.hpp>

namespace bw {
namespace {

constexpr const char* texture_folder = "textures/";

/// One thing that a name or a flag says of a surface.
struct Effect {
    std::string_view parameter;
    std::uint32_t features = 0;
    float opacity = 1;
    float alpha_test = 0;
};

constexpr std::uint32_t liquid = BW_SHADER_LIQUID | BW_SHADER_NONSOLID | BW_SHADER_TWO_SIDED;

constexpr Effect volume(std::string_view parameter) {
    return {parameter, BW_SHADER_NODRAW | BW_SHADER_NONSOLID, 0.4F};
}

constexpr Effect water{"water", liquid, 0.7F}, slime{"slime", liquid, 0.7F}, lava{"lava", liquid};
constexpr Effect sky{"sky", BW_SHADER_SKY}, masked{.alpha_test = 0.5F};
constexpr Effect nodraw{"nodraw", BW_SHADER_NODRAW};

struct NameRule {
    std::string_view name;
    enum { whole, prefix } match;
    Effect effect;
};

constexpr NameRule common_names[] = {
    {"clip", NameRule::whole, volume("playerclip")}, {"hint", NameRule::whole, volume("hint")},
    {"hintskip", NameRule::whole, volume("skip")},   {"skip", NameRule::whole, volume("skip")},
    {"origin", NameRule::whole, volume("origin")},   {"trigger", NameRule::whole, volume("trigger")}};

constexpr NameRule quake_names[] = {
    {"*lavaskip", NameRule::whole, {"lava", liquid | BW_SHADER_NODRAW, 0.4F}},
    {"*slimeskip", NameRule::whole, {"slime", liquid | BW_SHADER_NODRAW, 0.4F}},
    {"*waterskip", NameRule::whole, {"water", liquid | BW_SHADER_NODRAW, 0.4F}},
    {"*lava", NameRule::prefix, lava},
    {"*slime", NameRule::prefix, slime},
    {"*tele", NameRule::prefix, {"water", liquid}},
    {"*", NameRule::prefix, water},
    {"sky", NameRule::prefix, sky},
    {"{", NameRule::prefix, masked},
    {"skip", NameRule::whole, {"skip", BW_SHADER_NODRAW}}}; // Unlike the later games', it is solid.

constexpr NameRule half_life_names[] = {{"!lava", NameRule::prefix, lava},
                                        {"!slime", NameRule::prefix, slime},
                                        {"!", NameRule::prefix, water},
                                        {"sky", NameRule::prefix, sky},
                                        {"{", NameRule::prefix, masked},
                                        {"aaatrigger", NameRule::whole, volume("trigger")},
                                        {"cliphull", NameRule::prefix, volume("playerclip")},
                                        {"clipbevel", NameRule::prefix, volume("playerclip")},
                                        {"null", NameRule::whole, nodraw},
                                        {"bevel", NameRule::prefix, nodraw}};

struct FlagRule {
    bw_surface_flag flag;
    Effect effect;
};

constexpr FlagRule surface(const char* name, std::uint32_t bit, Effect effect = {}) {
    return {{name, bit, false}, effect};
}
constexpr FlagRule contents(const char* name, std::uint32_t bit, Effect effect = {}) {
    return {{name, bit, true}, effect};
}

constexpr FlagRule quake2_rules[] = {
    surface("light", 0x1),
    surface("slick", 0x2, {"slick"}),
    surface("sky", 0x4, sky),
    surface("warp", 0x8),
    surface("trans33", 0x10, {"trans", 0, 0.33F}),
    surface("trans66", 0x20, {"trans", 0, 0.66F}),
    surface("flowing", 0x40),
    surface("nodraw", 0x80, nodraw),
    surface("hint", 0x100, volume("hint")),
    surface("skip", 0x200, volume("skip")),
    surface("alphatest", 0x2000000, masked), // Later engines added it.
    contents("solid", 0x1),
    contents("window", 0x2),
    contents("aux", 0x4),
    contents("lava", 0x8, lava),
    contents("slime", 0x10, {"slime", liquid}), // Only the trans flags make a liquid clear.
    contents("water", 0x20, {"water", liquid}),
    contents("mist", 0x40, {"nonsolid", BW_SHADER_NONSOLID | BW_SHADER_TWO_SIDED}),
    contents("areaportal", 0x8000, volume("areaportal")),
    contents("playerclip", 0x10000, volume("playerclip")),
    contents("monsterclip", 0x20000, volume("monsterclip")),
    contents("current_0", 0x40000),
    contents("current_90", 0x80000),
    contents("current_180", 0x100000),
    contents("current_270", 0x200000),
    contents("current_up", 0x400000),
    contents("current_down", 0x800000),
    contents("origin", 0x1000000, volume("origin")),
    contents("detail", 0x8000000, {"detail"}),
    contents("translucent", 0x10000000),
    contents("ladder", 0x20000000, {"ladder"})};

constexpr auto quake2_flags = [] {
    std::array<bw_surface_flag, std::size(quake2_rules)> flags{};
    std::transform(std::begin(quake2_rules), std::end(quake2_rules), flags.begin(),
                   [](const FlagRule& rule) { return rule.flag; });
    return flags;
}();

void apply(const Effect& effect, Shader& shader) {
    std::vector<std::string>& parameters = shader.surface_parameters;
    if (!effect.parameter.empty() &&
        std::find(parameters.begin(), parameters.end(), effect.parameter) == parameters.end())
        parameters.emplace_back(effect.parameter);
    shader.features |= effect.features;
    shader.alpha_test = std::max(shader.alpha_test, effect.alpha_test);
    shader.opacity = std::min(shader.opacity, effect.opacity);
    shader.blend = shader.opacity < 1 ? BW_BLEND_ALPHA : BW_BLEND_OPAQUE;
}

/// Applies the first rule that fits. Returns whether one did.
bool apply_first(std::span<const NameRule> rules, Shader& shader) {
    const std::string_view name = file_name(shader.name);
    for (const NameRule& rule : rules) {
        if (rule.match == NameRule::prefix ? istarts_with(name, rule.name) : iequals(name, rule.name)) {
            apply(rule.effect, shader);
            return true;
        }
    }
    return false;
}

/// Engines show a replacement of any size at the scale of the original.
Shader by_name(std::string_view name, std::string_view original_extension,
               std::span<const NameRule> own_rules) {
    Shader shader{.name = std::string(name),
                  .images = {std::string(name)},
                  .original_image = std::string(name).append(original_extension)};
    if (!apply_first(own_rules, shader))
        apply_first(common_names, shader);
    return shader;
}

Shader describe_quake(std::string_view name, const bw_surface_bits&) {
    Shader shader = by_name(name, ".mip", quake_names);
    if (file_name(name).starts_with('*')) // Windows allows no asterisk in a file's name.
        shader.images.emplace_back(name)[folder_of(name).size()] = '#';
    return shader;
}

Shader describe_half_life(std::string_view name, const bw_surface_bits&) {
    return by_name(name, ".mip", half_life_names);
}

Shader describe_quake2(std::string_view name, const bw_surface_bits& bits) {
    Shader shader = by_name(name, ".wal", {});
    for (const auto& [flag, effect] : quake2_rules)
        if ((flag.contents ? bits.contents : bits.flags) & flag.bit)
            apply(effect, shader);
    if (shader.features & BW_SHADER_SKY) // Stock skies carry nodraw too, yet show the sky.
        shader.features &= ~std::uint32_t{BW_SHADER_NODRAW};
    return shader;
}

constexpr bw_shader_traits named_traits{texture_folder, nullptr, 0, false};
constexpr bw_shader_traits quake2_traits{texture_folder, quake2_flags.data(), quake2_flags.size(), true};

} // namespace
} // namespace bw

BW_MODULE("shaderclassic", bw::provide_shader<bw::named_traits, bw::describe_quake>("quake1"),
          bw::provide_shader<bw::quake2_traits, bw::describe_quake2>("quake2"),
          bw::provide_shader<bw::named_traits, bw::describe_half_life>("hl"));
