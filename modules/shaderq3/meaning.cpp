#include "meaning.hpp"

#include <bw/kit/text.hpp>

namespace bw::q3 {
namespace {

constexpr std::array<const char*, 6> sky_suffixes{"_rt", "_lf", "_ft", "_bk", "_up", "_dn"};

bool is_any(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::any_of(choices.begin(), choices.end(), [&](auto choice) { return iequals(word, choice); });
}

/// Not "$lightmap", "*white" or the "-" that stands for none.
bool names_a_file(std::string_view map) {
    return !map.empty() && map != "-" && map.front() != '$' && map.front() != '*';
}

std::optional<float> fraction(std::string_view text) {
    const std::optional<float> number = parse_number<float>(text);
    return number ? std::optional(std::clamp(*number, 0.0F, 1.0F)) : std::nullopt;
}

/// Those of Quake 3, Wolfenstein and Elite Force.
std::uint32_t features_of(std::string_view parameter) {
    if (parameter == "sky")
        return BW_SHADER_SKY;
    if (parameter == "nodraw")
        return BW_SHADER_NODRAW;
    if (is_any(parameter, {"water", "slime", "lava", "slag"}))
        return BW_SHADER_LIQUID | BW_SHADER_NONSOLID;
    if (is_any(parameter, {"nonsolid", "fog", "areaportal", "playerclip", "monsterclip", "clusterportal",
                           "donotenter", "botclip", "origin", "trigger", "nodrop", "clipmissile",
                           "ai_nosight", "clipshot", "donotenterlarge", "shotclip"}))
        return BW_SHADER_NONSOLID;
    return 0;
}

/// The nearest of the blends that the editor draws.
std::uint32_t blend_of(const Directive& blend_func) {
    const std::string_view source = blend_func.argument(0), target = blend_func.argument(1);
    if (is_any(source, {"filter", "gl_dst_color", "gl_zero"}))
        return BW_BLEND_MULTIPLY;
    if (iequals(source, "add") || is_any(target, {"gl_one", "gl_one_minus_src_color", "gl_src_color"}))
        return BW_BLEND_ADD;
    if (iequals(source, "blend") || is_any(target, {"gl_one_minus_src_alpha", "gl_src_alpha"}))
        return BW_BLEND_ALPHA;
    return BW_BLEND_OPAQUE;
}

struct StageLook {
    std::string_view map;
    std::uint32_t blend = BW_BLEND_OPAQUE;
    float alpha_test = 0;
    bool reflection = false;
};

StageLook read_stage(const Stage& stage, std::vector<std::string>& used_images) {
    StageLook look;
    const auto use = [&](std::string_view map) {
        if (look.map.empty())
            look.map = map;
        if (names_a_file(map))
            used_images.emplace_back(map);
    };
    for (const Directive& directive : stage) {
        const std::string_view first = directive.argument(0);
        if (directive.is("map") || directive.is("clampmap")) {
            use(first);
        } else if (directive.is("animmap") || directive.is("clampanimmap")) {
            for (std::size_t frame = 1; frame < directive.argument_count(); ++frame)
                use(directive.argument(frame));
        } else if (directive.is("blendfunc")) {
            look.blend = blend_of(directive);
        } else if (directive.is("alphafunc")) {
            look.alpha_test = iequals(first, "ge128") ? 0.5F : iequals(first, "gt0") ? 1 / 255.0F : 0;
        } else if (directive.is("tcgen")) {
            look.reflection = iequals(first, "environment");
        }
    }
    return look;
}

/// What lies behind shows through only if no stage paints over it.
void apply_stages(const std::vector<StageLook>& stages, Shader& shader) {
    const auto covers = [](const StageLook& stage) {
        return stage.blend == BW_BLEND_OPAQUE && stage.alpha_test == 0;
    };
    const auto first = std::find_if(stages.begin(), stages.end(),
                                    [](const StageLook& stage) { return names_a_file(stage.map); });
    if (first == stages.end() || std::any_of(stages.begin(), stages.end(), covers))
        return;
    shader.blend = first->blend;
    shader.alpha_test = first->alpha_test;
}

void set_sky_box(std::string_view box, Shader& shader) {
    for (std::size_t side = 0; side < sky_suffixes.size(); ++side) {
        shader.sky_box[side] = std::string(box) + sky_suffixes[side];
        shader.used_images.push_back(shader.sky_box[side]);
    }
}

void apply_directive(const Directive& directive, Shader& shader) {
    const std::string_view first = directive.argument(0);
    if (directive.is("surfaceparm") && !first.empty()) {
        shader.features |= features_of(shader.surface_parameters.emplace_back(lower(first)));
    } else if (directive.is("qer_trans")) {
        // Scripts write 0 to mean "not translucent", as Radiant once read it.
        const float opacity = fraction(first).value_or(1);
        shader.opacity = opacity > 0 ? opacity : 1;
    } else if (directive.is("qer_alphafunc") && is_any(first, {"greater", "gequal"})) {
        shader.alpha_test = std::max(fraction(directive.argument(1)).value_or(0.5F), 1 / 255.0F);
    } else if (directive.is("cull") && is_any(first, {"none", "disable", "twosided"})) {
        shader.features |= BW_SHADER_TWO_SIDED;
    } else if (directive.is("skyparms")) {
        shader.features |= BW_SHADER_SKY;
        if (names_a_file(first))
            set_sky_box(first, shader);
    }
}

/// Best first. A reflection says least about how a surface looks.
std::vector<std::string> images_to_show(const Definition& definition, const std::vector<StageLook>& stages) {
    std::vector<std::string> images;
    const auto add_argument_of = [&](std::string_view keyword) {
        for (const Directive& directive : definition.directives)
            if (directive.is(keyword) && names_a_file(directive.argument(0)))
                images.emplace_back(directive.argument(0));
    };
    add_argument_of("qer_editorimage");
    images.emplace_back(definition.name.text);
    add_argument_of("q3map_lightimage");
    for (const bool reflection : {false, true})
        for (const StageLook& stage : stages)
            if (stage.reflection == reflection && names_a_file(stage.map))
                images.emplace_back(stage.map);
    return images;
}

} // namespace

Shader interpret(const Definition& definition) {
    Shader shader{.name = std::string(definition.name.text), .line = definition.name.line};
    std::vector<StageLook> stages;
    for (const Stage& stage : definition.stages) {
        stages.push_back(read_stage(stage, shader.used_images));
        shader.stage_maps.emplace_back(stages.back().map);
    }
    apply_stages(stages, shader);
    for (const Directive& directive : definition.directives)
        apply_directive(directive, shader);

    shader.images = images_to_show(definition, stages);
    if (!shader.sky_box.front().empty())
        shader.images.push_back(shader.sky_box.front());
    if (shader.features & BW_SHADER_SKY)
        shader.blend = BW_BLEND_OPAQUE; // Clouds blend with the box, not with the map.
    if (shader.opacity < 1 && shader.blend == BW_BLEND_OPAQUE)
        shader.blend = BW_BLEND_ALPHA;
    return shader;
}

} // namespace bw::q3
