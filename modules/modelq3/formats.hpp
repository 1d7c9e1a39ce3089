// The models of Quake 3 and DarkPlaces: named surfaces, whose shaders a .skin file can replace.
#pragma once
#include <bw/kit/model_reading.hpp>

namespace bw {

/// No name of a surface or shader is longer.
inline constexpr std::size_t longest_name = 255;

/// The .skin file of the requested skin, if the model has one.
class SkinFile {
public:
    SkinFile(Host host, const ModelRequest& request);

    /// What may stand for a surface to which the model itself gives `shader`, the likeliest first.
    std::vector<std::string> materials(std::string_view surface, std::string_view shader) const;

private:
    std::string model_name_;
    std::unordered_map<std::string, std::string> shaders_; // By surface, in lower case.
};

/// `count` triangles of 32-bit indices, as they are numbered from `first_vertex`.
Result<std::vector<std::uint32_t>> read_triangles(Bytes file, std::uint64_t offset, std::uint32_t count,
                                                  std::uint32_t first_vertex, std::uint32_t vertex_count);

Result<ModelData> read_md3(Host host, const ModelRequest& request);
Result<ModelData> read_iqm(Host host, const ModelRequest& request);
Result<ModelData> read_zym(Host host, const ModelRequest& request);
Result<ModelData> read_dpm(Host host, const ModelRequest& request);

} // namespace bw
