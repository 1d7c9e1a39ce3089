// What readers of model formats have in common.
#pragma once
#include <bw/kit/binary.hpp>
#include <bw/model.hpp>

#include <algorithm>
#include <array>
#include <unordered_map>

namespace bw {

inline Status expect_version(std::uint32_t found, std::uint32_t known, std::uint64_t offset) {
    if (found == known)
        return {};
    return error_at(offset, "The file has version " + std::to_string(found) + " of its format, not version " +
                                std::to_string(known) + ".");
}

/// `stated` is the length that the file's header gives.
inline Status expect_length(Bytes file, std::uint64_t stated) {
    if (stated <= file.size())
        return {};
    return error_at(file.size(),
                    "The file is cut off: its header says that it has " + std::to_string(stated) + " bytes.");
}

/// The record at `offset` holds an index that is out of range. `what` is "vertex", "bone" ...
inline Error missing_at(std::uint64_t offset, std::string_view what) {
    return error_at(offset,
                    "The file is damaged: it uses a " + std::string(what) + " that it does not have.");
}

/// Builds a mesh from corners that number their position and their texture coordinate separately.
class WeldedMesh {
public:
    MeshData mesh;

    /// Corners with the same two numbers share one vertex.
    void add_corner(std::uint32_t position, std::uint32_t coordinate, const bw_model_vertex& vertex) {
        const auto [known, is_new] = known_.try_emplace(std::uint64_t{position} << 32 | coordinate,
                                                        static_cast<std::uint32_t>(mesh.vertices.size()));
        if (is_new)
            mesh.vertices.push_back(vertex);
        mesh.indices.push_back(known->second);
    }

private:
    std::unordered_map<std::uint64_t, std::uint32_t> known_;
};

} // namespace bw
