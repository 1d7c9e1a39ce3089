// The formats that modelling programs exchange: ASE and OBJ are read, OBJ and glTF written.
#pragma once
#include <bw/kit/model_reading.hpp>

#include <functional>

namespace bw {

/// A number as exporters spell it, which includes a decimal comma.
std::optional<float> parse_float(std::string_view word);

/// The shader names inside a path on an artist's disk: each tail that starts at `textures/` or `models/`.
std::vector<std::string> shader_names_in(std::string_view path);

/// Fails on text that cannot be read as bytes.
Status expect_plain_text(Bytes file);

/// For each material, a name of ASCII letters, digits, `_` and `-` that differs from the others in any case.
std::vector<std::string> portable_names(const bw_scene& scene);

/// Encodes the materials' images as PNG on the host's workers, and passes them on one at a time, in order.
Status for_each_png(Host host, const bw_scene& scene,
                    const std::function<Status(std::uint32_t material, std::string_view png)>& use);

/// Where an export keeps an image that lies beside it.
std::string texture_path(const bw_scene& scene, std::string_view portable_name);

inline std::array<float, 3> to_y_up(const float (&z_up)[3]) {
    return {z_up[0], z_up[2], 0 - z_up[1]};
}

/// The `up` setting of the OBJ module.
Result<bool> obj_is_y_up(Host host);

bool is_ase(Bytes file);
Result<ModelData> read_ase(Host host, const ModelRequest& request);
bool is_obj(Bytes file);
Result<ModelData> read_obj(Host host, const ModelRequest& request);
Status write_obj(Host host, const bw_scene& scene, const bw_scene_sink& sink);
Status write_gltf(Host host, const bw_scene& scene, const bw_scene_sink& sink);

} // namespace bw
