// A shader module in C++. See shader.h for the meaning of each member.
#pragma once
#include <bw/host.hpp>
#include <bw/shader.h>

#include <array>

namespace bw {

/// A bw_shader that owns its text.
struct Shader {
    std::string name;
    std::string file;
    std::uint32_t line = 0;
    std::vector<std::string> images;
    std::string original_image;
    std::array<std::string, 6> sky_box;
    std::uint32_t features = 0;
    std::uint32_t blend = BW_BLEND_OPAQUE;
    float opacity = 1;
    float alpha_test = 0;
    std::vector<std::string> surface_parameters;
    std::vector<std::string> stage_maps;
    std::vector<std::string> used_images;
};

inline void send(const bw_shader_sink& sink, const Shader& shader) {
    const auto borrow = [](const std::vector<std::string>& texts) {
        std::vector<bw_str> out;
        out.reserve(texts.size());
        for (const std::string& text : texts)
            out.push_back(to_c(text));
        return out;
    };
    const std::vector<bw_str> images = borrow(shader.images), parameters = borrow(shader.surface_parameters),
                              maps = borrow(shader.stage_maps), used = borrow(shader.used_images);
    bw_shader record{.name = to_c(shader.name),
                     .file = to_c(shader.file),
                     .line = shader.line,
                     .images = images.data(),
                     .image_count = images.size(),
                     .original_image = to_c(shader.original_image),
                     .features = shader.features,
                     .blend = shader.blend,
                     .opacity = shader.opacity,
                     .alpha_test = shader.alpha_test,
                     .surface_parameters = parameters.data(),
                     .surface_parameter_count = parameters.size(),
                     .stage_maps = maps.data(),
                     .stage_count = maps.size(),
                     .used_images = used.data(),
                     .used_image_count = used.size()};
    for (std::size_t side = 0; side < shader.sky_box.size(); ++side)
        record.sky_box[side] = to_c(shader.sky_box[side]);
    sink.add(sink.context, &record);
}

using ShaderDescriber = Shader (*)(std::string_view name, const bw_surface_bits& bits);
using ScriptReader = Status (*)(Host host, const bw_shader_sink& sink);
using ScriptRecognizer = bool (*)(std::string_view path);

namespace detail {

template <ShaderDescriber Describe>
bool describe_shader(bw_str name, const bw_surface_bits* bits, const bw_shader_sink* sink, bw_error* error) {
    return guarded(error, [&] {
        send(*sink, Describe(view(name), *bits));
        return Status{};
    });
}

template <const bw_shader_traits& Traits, ShaderDescriber Describe>
inline constexpr bw_shader_api unscripted_shader_api{sizeof(bw_shader_api), &Traits,
                                                     describe_shader<Describe>, nullptr, nullptr};

template <const bw_shader_traits& Traits, ShaderDescriber Describe, ScriptReader Read,
          ScriptRecognizer IsScript>
inline constexpr bw_shader_api scripted_shader_api{
    sizeof(bw_shader_api), &Traits, describe_shader<Describe>,
    [](const bw_host* host, const bw_shader_sink* sink, bw_error* error) {
        return guarded(error, [&] { return Read(Host(host), *sink); });
    },
    [](bw_str path) { return IsScript(view(path)); }};

} // namespace detail

/// For a game without scripts.
template <const bw_shader_traits& Traits, ShaderDescriber Describe>
constexpr bw_row provide_shader(const char* version) {
    return {BW_SHADER_GUID, BW_SHADER_INTERFACE, version, BW_SHADER_REVISION,
            &detail::unscripted_shader_api<Traits, Describe>};
}

template <const bw_shader_traits& Traits, ShaderDescriber Describe, ScriptReader Read,
          ScriptRecognizer IsScript>
constexpr bw_row provide_shader(const char* version) {
    return {BW_SHADER_GUID, BW_SHADER_INTERFACE, version, BW_SHADER_REVISION,
            &detail::scripted_shader_api<Traits, Describe, Read, IsScript>};
}

} // namespace bw
