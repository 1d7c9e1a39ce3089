// MD3 and IQM, which both store a mesh as arrays that are ready to draw.
#include "formats.hpp"

#include <glm/glm.hpp>

namespace bw {
namespace {

using std::uint32_t;

struct Md3Header {
    char magic[4];
    uint32_t version;
    char name[64];
    uint32_t flags, frames, tags, surfaces, skins, frames_at, tags_at, surfaces_at, end;
};

/// Its offsets count from its own start.
struct Md3Surface {
    char magic[4];
    char name[64];
    uint32_t flags, frames, shaders, vertices, triangles;
    uint32_t triangles_at, shaders_at, coordinates_at, vertices_at, end;
};

struct Md3Shader {
    char name[64];
    uint32_t index;
};

struct Md3Vertex {
    std::int16_t x, y, z, normal;
};

constexpr float md3_unit = 1.0F / 64;

Result<MeshData> read_md3_surface(const ModelRequest& request, std::uint64_t start, const Md3Surface& surface,
                                  const SkinFile& skin) {
    const Bytes file = request.file;
    const std::size_t frame_size = surface.vertices * sizeof(Md3Vertex);
    const std::uint64_t frames_at = start + surface.vertices_at;
    BW_CHECK(slice(file, frames_at, surface.frames, frame_size, "a surface's frames"));
    BW_TRY(packed,
           read_array<Md3Vertex>(file, frames_at + frame_size * or_first(request.frame, surface.frames),
                                 surface.vertices, "a surface's vertices"));
    BW_TRY(uv, read_array<glm::vec2>(file, start + surface.coordinates_at, surface.vertices,
                                     "the texture coordinates"));
    BW_TRY(indices,
           read_triangles(file, start + surface.triangles_at, surface.triangles, 0, surface.vertices));
    const std::uint64_t shader_at =
        start + surface.shaders_at + or_first(request.skin, surface.shaders) * sizeof(Md3Shader);
    BW_TRY(shader,
           surface.shaders == 0 ? Md3Shader{} : read_at<Md3Shader>(file, shader_at, "a shader's name"));

    MeshData mesh{.indices = std::move(indices),
                  .materials = skin.materials(field_text(surface.name), field_text(shader.name))};
    for (std::size_t i = 0; i < packed.size(); ++i)
        mesh.vertices.push_back(
            {{packed[i].x * md3_unit, packed[i].y * md3_unit, packed[i].z * md3_unit}, {uv[i].x, uv[i].y}});
    return mesh;
}

struct IqmHeader {
    char magic[16];
    uint32_t version, length, flags, text_size, text_at, meshes, meshes_at;
    uint32_t arrays, vertices, arrays_at, triangles, triangles_at;
};

struct IqmMesh {
    uint32_t name, material, first_vertex, vertices, first_triangle, triangles;
};

struct IqmArray {
    uint32_t meaning, flags, format, components, at;
};

enum IqmMeaning : uint32_t { iqm_position, iqm_coordinate };
constexpr uint32_t iqm_float = 7;

/// Empty if the file has no such array.
template <class Vector>
Result<std::vector<Vector>> read_iqm_array(Bytes file, const IqmHeader& header, IqmMeaning meaning) {
    ByteReader reader{file, header.arrays_at};
    for (uint32_t i = 0; i < header.arrays; ++i) {
        BW_TRY(array, reader.read<IqmArray>("the list of vertex arrays"));
        if (array.meaning != meaning)
            continue;
        if (array.format != iqm_float || array.components != sizeof(Vector) / sizeof(float))
            return error_at(reader.offset - sizeof(IqmArray),
                            "Positions and texture coordinates must be 32-bit floats, as the games require.");
        return read_array<Vector>(file, array.at, header.vertices, "a vertex array");
    }
    return std::vector<Vector>();
}

std::string_view iqm_text(Bytes text, uint32_t offset) {
    const std::string_view rest =
        as_text(text).substr(std::min<std::size_t>(offset, text.size()), longest_name);
    return rest.substr(0, rest.find('\0'));
}

} // namespace

Result<ModelData> read_md3(Host host, const ModelRequest& request) {
    BW_TRY(header, read_at<Md3Header>(request.file, 0, "the header"));
    BW_CHECK(expect_version(header.version, 15, offsetof(Md3Header, version)));
    BW_CHECK(expect_length(request.file, header.end));
    const SkinFile skin(host, request);
    ModelData model;
    ModelBudget budget;
    std::uint64_t start = header.surfaces_at;
    for (uint32_t i = 0; i < header.surfaces; ++i) {
        BW_TRY(surface, read_at<Md3Surface>(request.file, start, "a surface"));
        if (surface.end < sizeof(Md3Surface) && i + 1 < header.surfaces)
            return error_at(start + offsetof(Md3Surface, end), "The file is damaged: two surfaces overlap.");
        BW_TRY(mesh, read_md3_surface(request, start, surface, skin));
        BW_CHECK(budget.add_mesh(surface.vertices, surface.triangles));
        model.meshes.push_back(std::move(mesh));
        start += surface.end;
    }
    return model;
}

Result<ModelData> read_iqm(Host host, const ModelRequest& request) {
    const Bytes file = request.file;
    BW_TRY(header, read_at<IqmHeader>(file, 0, "the header"));
    if (header.version != 1) // Which differs only in its joints.
        BW_CHECK(expect_version(header.version, 2, offsetof(IqmHeader, version)));
    BW_CHECK(expect_length(file, header.length));
    BW_TRY(text, slice(file, header.text_at, header.text_size, 1, "the names"));
    BW_TRY(records, read_array<IqmMesh>(file, header.meshes_at, header.meshes, "the meshes"));
    BW_TRY(positions, read_iqm_array<glm::vec3>(file, header, iqm_position));
    BW_TRY(uv, read_iqm_array<glm::vec2>(file, header, iqm_coordinate));
    uv.resize(positions.size(), glm::vec2(0));

    const SkinFile skin(host, request);
    ModelData model;
    ModelBudget budget;
    for (const IqmMesh& record : records) {
        const std::uint64_t end = std::uint64_t{record.first_vertex} + record.vertices;
        if (end > positions.size())
            return missing_at(header.meshes_at + model.meshes.size() * sizeof(IqmMesh), "vertex");
        const std::uint64_t triangles_at = header.triangles_at + record.first_triangle * sizeof(uint32_t[3]);
        BW_TRY(indices,
               read_triangles(file, triangles_at, record.triangles, record.first_vertex, record.vertices));
        BW_CHECK(budget.add_mesh(record.vertices, record.triangles));
        MeshData mesh{.indices = std::move(indices),
                      .materials =
                          skin.materials(iqm_text(text, record.name), iqm_text(text, record.material))};
        for (std::size_t i = record.first_vertex; i < end; ++i)
            mesh.vertices.push_back({{positions[i].x, positions[i].y, positions[i].z}, {uv[i].x, uv[i].y}});
        model.meshes.push_back(std::move(mesh));
    }
    return model;
}

} // namespace bw
