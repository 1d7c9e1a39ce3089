// ZYM and DPM, the skeletal formats of DarkPlaces. They are big-endian, and their triangles anticlockwise.
#include "formats.hpp"

#include <boost/endian/arithmetic.hpp>
#include <glm/glm.hpp>

namespace bw {
namespace {

using Word = boost::endian::big_uint32_t;
using Float = boost::endian::big_float32_t;

struct Name {
    char text[32];
};

struct Coordinate {
    Float u, v;
};

struct BonePose {
    Float rows[3][4];
};

/// Each bone's place in the model. `Bone` is the format's record, which has a `parent`.
template <class Bone>
Result<std::vector<glm::mat4>> pose_bones(Bytes file, std::uint64_t bones_at, std::uint32_t count,
                                          std::uint64_t poses_at) {
    BW_TRY(bones, read_array<Bone>(file, bones_at, count, "the bones"));
    BW_TRY(poses, read_array<BonePose>(file, poses_at, count, "a pose"));
    std::vector<glm::mat4> placed;
    for (std::size_t i = 0; i < count; ++i) {
        const std::int32_t parent = bones[i].parent;
        if (parent >= std::ssize(placed))
            return missing_at(bones_at + i * sizeof(Bone), "parent bone");
        glm::mat4 local(1);
        for (int row = 0; row < 3; ++row) {
            for (int column = 0; column < 4; ++column)
                local[column][row] = poses[i].rows[row][column];
        }
        placed.push_back(parent < 0 ? local : placed[parent] * local);
    }
    return placed;
}

Result<std::vector<std::uint32_t>> read_clockwise(ByteReader& reader, std::uint32_t triangles,
                                                  std::size_t vertices) {
    const std::uint64_t start = reader.offset;
    BW_TRY(stored, reader.read_array<Word>(triangles * std::uint64_t{3}, "the triangles"));
    std::vector<std::uint32_t> indices(stored.rbegin(), stored.rend());
    if (std::any_of(indices.begin(), indices.end(), [&](std::uint32_t index) { return index >= vertices; }))
        return missing_at(start, "vertex");
    return indices;
}

struct Lump {
    Word at, size;
};

struct ZymHeader {
    char magic[12];
    Word type, length;
    Float bounds[7];
    Word vertex_count, triangle_count, shader_count, bone_count, scene_count;
    Lump scenes, poses, bones, bones_per_vertex, vertices, coordinates, triangles, shaders;
};

struct ZymScene {
    Name name;
    Float bounds[7], rate;
    Word flags, first_pose, poses;
};

struct ZymBone {
    Name name;
    Word flags;
    boost::endian::big_int32_t parent;
};

struct ZymVertex {
    Word bone;
    Float x, y, z;
};

Result<std::vector<bw_model_vertex>> read_zym_vertices(const ModelRequest& request, const ZymHeader& header) {
    const Bytes file = request.file;
    BW_TRY(scenes, read_array<ZymScene>(file, header.scenes.at, header.scene_count, "the scenes"));
    const std::uint64_t pose =
        scenes.empty() ? 0 : scenes[or_first(request.frame, scenes.size())].first_pose.value();
    BW_TRY(bones, pose_bones<ZymBone>(file, header.bones.at, header.bone_count,
                                      header.poses.at + pose * header.bone_count * sizeof(BonePose)));
    BW_TRY(stored, read_array<ZymVertex>(file, header.vertices.at, header.vertex_count, "the vertices"));
    BW_TRY(uv, read_array<Coordinate>(file, header.coordinates.at, header.vertex_count,
                                      "the texture coordinates"));
    std::vector<bw_model_vertex> vertices;
    for (std::size_t i = 0; i < stored.size(); ++i) {
        const auto& [bone, x, y, z] = stored[i];
        if (bone >= bones.size())
            return missing_at(header.vertices.at + i * sizeof(ZymVertex), "bone");
        const glm::vec4 place = bones[bone] * glm::vec4(x.value(), y.value(), z.value(), 1);
        vertices.push_back({{place.x, place.y, place.z}, {uv[i].u, 1 - uv[i].v}});
    }
    return vertices;
}

struct DpmHeader {
    char magic[16];
    Word type, length;
    Float bounds[8];
    Word bones, meshes, frames, bones_at, meshes_at, frames_at;
};

struct DpmBone {
    Name name;
    boost::endian::big_int32_t parent;
    Word flags;
};

struct DpmFrame {
    Name name;
    Float bounds[8];
    Word poses_at;
};

struct DpmMesh {
    Name shader;
    Word vertices, triangles, vertices_at, coordinates_at, triangles_at, groups_at;
};

/// A bone's share of a vertex. The position is already multiplied by the weight.
struct DpmInfluence {
    Float x, y, z, weight, normal[3];
    Word bone;
};

constexpr std::uint32_t most_influences = 64;

Result<glm::vec4> read_dpm_position(ByteReader& reader, const std::vector<glm::mat4>& bones) {
    BW_TRY(count, reader.read<Word>("the vertices"));
    if (count > most_influences)
        return error_at(reader.offset - sizeof(Word),
                        "A vertex follows more than " + std::to_string(most_influences) + " bones.");
    glm::vec4 place(0);
    for (std::uint32_t i = 0; i < count; ++i) {
        BW_TRY(share, reader.read<DpmInfluence>("the vertices"));
        if (share.bone >= bones.size())
            return missing_at(reader.offset - sizeof(Word), "bone");
        place += bones[share.bone] *
                 glm::vec4(share.x.value(), share.y.value(), share.z.value(), share.weight.value());
    }
    return place;
}

} // namespace

Result<ModelData> read_zym(Host host, const ModelRequest& request) {
    BW_TRY(header, read_at<ZymHeader>(request.file, 0, "the header"));
    BW_CHECK(expect_version(header.type, 1, offsetof(ZymHeader, type)));
    BW_CHECK(expect_length(request.file, header.length));
    BW_TRY(vertices, read_zym_vertices(request, header));
    BW_TRY(shaders,
           read_array<Name>(request.file, header.shaders.at, header.shader_count, "the shader names"));
    const SkinFile skin(host, request);
    ModelData model;
    ModelBudget budget;
    ByteReader reader{request.file, header.triangles.at};
    for (const Name& shader : shaders) {
        BW_TRY(triangles, reader.read<Word>("the triangles"));
        BW_TRY(indices, read_clockwise(reader, triangles, vertices.size()));
        WeldedMesh welded;
        for (const std::uint32_t index : indices)
            welded.add_corner(index, 0, vertices[index]);
        BW_CHECK(budget.add_mesh(welded.mesh.vertices.size(), triangles));
        welded.mesh.materials = skin.materials(field_text(shader.text), field_text(shader.text));
        model.meshes.push_back(std::move(welded.mesh));
    }
    return model;
}

Result<ModelData> read_dpm(Host host, const ModelRequest& request) {
    const Bytes file = request.file;
    BW_TRY(header, read_at<DpmHeader>(file, 0, "the header"));
    BW_CHECK(expect_version(header.type, 2, offsetof(DpmHeader, type)));
    BW_CHECK(expect_length(file, header.length));
    BW_TRY(frames, read_array<DpmFrame>(file, header.frames_at, header.frames, "the frames"));
    if (frames.empty())
        return error_at(offsetof(DpmHeader, frames), "The model has no frame.");
    BW_TRY(bones, pose_bones<DpmBone>(file, header.bones_at, header.bones,
                                      frames[or_first(request.frame, frames.size())].poses_at));
    BW_TRY(records, read_array<DpmMesh>(file, header.meshes_at, header.meshes, "the meshes"));
    const SkinFile skin(host, request);
    ModelData model;
    ModelBudget budget;
    for (const DpmMesh& record : records) {
        BW_TRY(uv, read_array<Coordinate>(file, record.coordinates_at, record.vertices,
                                          "the texture coordinates"));
        ByteReader triangles{file, record.triangles_at}, positions{file, record.vertices_at};
        BW_TRY(indices, read_clockwise(triangles, record.triangles, uv.size()));
        BW_CHECK(budget.add_mesh(record.vertices, record.triangles));
        const std::string_view shader = field_text(record.shader.text);
        MeshData mesh{.indices = std::move(indices), .materials = skin.materials(shader, shader)};
        for (const auto& [u, v] : uv) {
            BW_TRY(place, read_dpm_position(positions, bones));
            mesh.vertices.push_back({{place.x, place.y, place.z}, {u, v}});
        }
        model.meshes.push_back(std::move(mesh));
    }
    return model;
}

} // namespace bw
