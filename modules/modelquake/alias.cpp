// Quake's MDL and Quake 2's MD2: every frame stores each vertex in a byte for each axis.
#include "formats.hpp"

#include <bw/kit/path.hpp>

namespace bw {
namespace {

using std::uint32_t;

struct PackedVertex {
    std::uint8_t position[3], normal;
};

struct Unpacking {
    float scale[3], offset[3];
};

bw_model_vertex unpack(const PackedVertex& packed, const Unpacking& frame, double u, double v) {
    bw_model_vertex vertex{.uv = {static_cast<float>(u), static_cast<float>(v)}};
    for (int axis = 0; axis < 3; ++axis)
        vertex.position[axis] = packed.position[axis] * frame.scale[axis] + frame.offset[axis];
    return vertex;
}

struct MdlHeader {
    char magic[4];
    uint32_t version;
    Unpacking unpacking;
    float radius, eye[3];
    uint32_t skins, skin_width, skin_height, vertices, triangles, frames, sync, flags;
    float size;
};

struct MdlCoordinate {
    std::int32_t on_seam, s, t;
};

struct MdlTriangle {
    uint32_t faces_front, vertices[3];
};

constexpr uint32_t mdl_has_holes = 1 << 14;
constexpr std::size_t mdl_frame_heading = 24; // Its bounds and its name.

/// Steps over `count` skins or frames, each one item or an animated group of them.
/// Returns the offset of the wanted one's first item.
Result<std::uint64_t> find_item(ByteReader& reader, uint32_t count, uint32_t wanted, std::uint64_t item_size,
                                std::size_t group_heading, std::string_view what) {
    std::uint64_t found = 0;
    for (uint32_t i = 0; i < count; ++i) {
        BW_TRY(is_group, reader.read<uint32_t>(what));
        uint32_t items = 1;
        if (is_group) {
            BW_TRY(group_size, reader.read<uint32_t>(what));
            if (group_size == 0)
                return error_at(reader.offset - 4, "A group among " + std::string(what) + " is empty.");
            items = group_size;
            BW_CHECK(reader.take(group_heading + std::uint64_t{items} * sizeof(float), what));
        }
        if (i == or_first(wanted, count))
            found = reader.offset;
        BW_TRY(bytes, slice(reader.file, reader.offset, items, item_size, what));
        reader.offset += bytes.size();
    }
    return found;
}

struct Md2Header {
    char magic[4];
    uint32_t version, skin_width, skin_height, frame_size;
    uint32_t skins, vertices, coordinates, triangles, commands, frames;
    uint32_t skins_at, coordinates_at, triangles_at, frames_at, commands_at, end;
};

struct Md2Skin {
    char name[64];
};

struct Md2Coordinate {
    std::int16_t s, t;
};

struct Md2Triangle {
    std::uint16_t vertices[3], coordinates[3];
};

struct Md2Frame {
    Unpacking unpacking;
    char name[16];
};

} // namespace

Result<ModelData> read_mdl(Host host, const ModelRequest& request) {
    ByteReader reader{request.file};
    BW_TRY(header, reader.read<MdlHeader>("the header"));
    BW_CHECK(expect_version(header.version, 6, offsetof(MdlHeader, version)));
    const uint32_t width = header.skin_width, height = header.skin_height;
    if (width == 0 || height == 0 || header.frames == 0)
        return error_at(offsetof(MdlHeader, skin_width), "The model has no skin size or no frame.");
    const std::uint64_t texels = std::uint64_t{width} * height;
    BW_TRY(skin_at, find_item(reader, header.skins, request.skin, texels, 0, "the skins"));
    BW_TRY(coordinates, reader.read_array<MdlCoordinate>(header.vertices, "the texture coordinates"));
    const std::uint64_t triangles_at = reader.offset;
    BW_TRY(triangles, reader.read_array<MdlTriangle>(header.triangles, "the triangles"));
    BW_TRY(frame_at, find_item(reader, header.frames, request.frame,
                               mdl_frame_heading + coordinates.size() * sizeof(PackedVertex),
                               2 * sizeof(PackedVertex), "the frames"));
    BW_TRY(packed,
           read_array<PackedVertex>(request.file, frame_at + mdl_frame_heading, header.vertices, "a frame"));

    ModelBudget budget;
    BW_CHECK(budget.add_mesh(header.vertices, header.triangles));
    WeldedMesh welded;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        for (const uint32_t index : triangles[i].vertices) {
            if (index >= header.vertices)
                return missing_at(triangles_at + i * sizeof(MdlTriangle), "vertex");
            // The back of the model is painted on the right half of the skin.
            const MdlCoordinate& at = coordinates[index];
            const uint32_t shift = at.on_seam && !triangles[i].faces_front ? width / 2 : 0;
            welded.add_corner(
                index, shift,
                unpack(packed[index], header.unpacking, (at.s + 0.5 + shift) / width, (at.t + 0.5) / height));
        }
    }

    ModelData model;
    if (header.skins != 0) {
        const bool masked = header.flags & mdl_has_holes;
        BW_TRY(skin, expand_skin(request.file.subspan(skin_at, texels), width, indexed::quake_palette(host),
                                 masked, budget));
        welded.mesh.look = masked ? BW_LOOK_MASKED : 0;
        model.skins.push_back(std::move(skin));
        welded.mesh.skin = 0;
    }
    model.meshes.push_back(std::move(welded.mesh));
    return model;
}

Result<ModelData> read_md2(Host, const ModelRequest& request) {
    const Bytes file = request.file;
    BW_TRY(header, read_at<Md2Header>(file, 0, "the header"));
    BW_CHECK(expect_version(header.version, 8, offsetof(Md2Header, version)));
    BW_CHECK(expect_length(file, header.end));
    if (header.skin_width == 0 || header.skin_height == 0 || header.frames == 0)
        return error_at(offsetof(Md2Header, skin_width), "The model has no skin size or no frame.");
    BW_TRY(skins, read_array<Md2Skin>(file, header.skins_at, header.skins, "the skin names"));
    BW_TRY(coordinates, read_array<Md2Coordinate>(file, header.coordinates_at, header.coordinates,
                                                  "the texture coordinates"));
    BW_TRY(triangles, read_array<Md2Triangle>(file, header.triangles_at, header.triangles, "the triangles"));
    BW_CHECK(slice(file, header.frames_at, header.frames, header.frame_size, "the frames"));
    if (header.frame_size < sizeof(Md2Frame) + std::uint64_t{header.vertices} * sizeof(PackedVertex))
        return error_at(offsetof(Md2Header, frame_size),
                        "The model's frames are too small for its vertices.");
    ByteReader reader{file, header.frames_at +
                                std::uint64_t{header.frame_size} * or_first(request.frame, header.frames)};
    BW_TRY(frame, reader.read<Md2Frame>("a frame"));
    BW_TRY(packed, reader.read_array<PackedVertex>(header.vertices, "a frame"));

    BW_CHECK(ModelBudget().add_mesh(header.vertices, header.triangles));
    WeldedMesh welded;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        for (int corner = 0; corner < 3; ++corner) {
            const uint32_t vertex = triangles[i].vertices[corner];
            const uint32_t coordinate = triangles[i].coordinates[corner];
            if (vertex >= header.vertices || coordinate >= header.coordinates)
                return missing_at(header.triangles_at + i * sizeof(Md2Triangle), "vertex");
            const auto [s, t] = coordinates[coordinate];
            welded.add_corner(vertex, coordinate,
                              unpack(packed[vertex], frame.unpacking, (s + 0.5) / header.skin_width,
                                     (t + 0.5) / header.skin_height));
        }
    }
    if (skins.empty()) // The game's code chooses the skin, usually one of these.
        welded.mesh.materials = {std::string(without_extension(request.path)),
                                 std::string(folder_of(request.path)) + "skin"};
    else
        welded.mesh.materials.emplace_back(field_text(skins[or_first(request.skin, skins.size())].name));
    ModelData model;
    model.meshes.push_back(std::move(welded.mesh));
    return model;
}

} // namespace bw
