// Half-Life's studio models. Textures may lie in NAMET.mdl, and animations in NAME01.mdl and onward.
#include "formats.hpp"

#include <bw/kit/path.hpp>

#include <glm/gtc/quaternion.hpp>

#include <map>

namespace bw {
namespace {

using std::uint32_t;

struct Table {
    uint32_t count, at;
};

struct Header {
    char magic[4];
    uint32_t version;
    char name[64];
    uint32_t length;
    float eye_and_boxes[15];
    uint32_t flags;
    Table bones, controllers, hit_boxes, sequences, sequence_groups, textures;
    uint32_t texels_at, skin_slots, skin_families, skins_at;
    Table parts;
};

struct Bone {
    char name[32];
    std::int32_t parent;
    uint32_t flags, controllers[6];
    float value[6], scale[6]; // A position, then angles about X, Y and Z.
};

struct Sequence {
    char label_and_events[68];
    uint32_t motion_axes, motion_bone;
    char movement_and_bounds[48];
    uint32_t animation_at;
    char blending[28];
    uint32_t group, transitions[4];
};

/// Where each of a bone's six values is animated, from the start of this record. 0 if it is not.
using Channels = std::array<std::uint16_t, 6>;

struct FirstRun {
    std::uint8_t stored, frames;
    std::int16_t value;
};

struct Part {
    char name[64];
    uint32_t alternatives, base, at;
};

struct Alternative {
    char name[64];
    uint32_t type;
    float radius;
    Table meshes;
    uint32_t vertices, vertex_bones_at, vertices_at, normals, normal_bones_at, normals_at;
    Table groups;
};

struct Mesh {
    uint32_t triangles, commands_at, skin_slot;
    Table normals;
};

struct Corner {
    std::uint16_t vertex, normal;
    std::int16_t s, t;
};

struct Texture {
    char name[64];
    uint32_t flags, width, height, at;
};

enum TextureFlag : uint32_t { chrome = 0x2, additive = 0x20, masked = 0x40 };

static_assert(sizeof(Bone) == 112 && sizeof(Sequence) == 176 && sizeof(Alternative) == 112);

Result<Header> read_header(Bytes file) {
    BW_TRY(version, read_at<uint32_t>(file, offsetof(Header, version), "the header"));
    BW_CHECK(expect_version(version, 10, offsetof(Header, version)));
    BW_TRY(header, read_at<Header>(file, 0, "the header"));
    BW_CHECK(expect_length(file, header.length));
    return header;
}

/// A file beside the model.
struct Companion {
    std::string path;
    std::string bytes;
};

/// Nothing, with a warning, if it cannot be read.
std::optional<Companion> read_companion(Host host, std::string_view model, const std::string& suffix,
                                        const std::string& consequence) {
    std::string path = std::string(without_extension(model)) + suffix + ".mdl";
    if (Result<std::string> bytes = host.read_file(path))
        return Companion{std::move(path), std::move(*bytes)};
    host.warn({path + " cannot be read, so the model " + consequence + "."});
    return std::nullopt;
}

Status move_to_first_frame(Bytes animations, const Sequence& sequence, std::vector<Bone>& bones) {
    BW_TRY(channels, read_array<Channels>(animations, sequence.animation_at, bones.size(), "an animation"));
    for (std::size_t i = 0; i < bones.size(); ++i) {
        for (std::size_t k = 0; k < 6; ++k) {
            if (channels[i][k] != 0) {
                const std::uint64_t at = sequence.animation_at + i * sizeof(Channels) + channels[i][k];
                BW_TRY(run, read_at<FirstRun>(animations, at, "an animation"));
                bones[i].value[k] += run.value * bones[i].scale[k];
            }
            // The game moves the entity along these axes instead.
            if (i == sequence.motion_bone && k < 3 && (sequence.motion_axes >> k & 1))
                bones[i].value[k] = 0;
        }
    }
    return {};
}

/// Each bone's place in the model, in the first frame of the sequence that `request.frame` numbers.
Result<std::vector<glm::mat4>> pose_bones(Host host, const ModelRequest& request, const Header& header) {
    BW_TRY(bones, read_array<Bone>(request.file, header.bones.at, header.bones.count, "the bones"));
    BW_TRY(sequences,
           read_array<Sequence>(request.file, header.sequences.at, header.sequences.count, "the sequences"));
    if (!sequences.empty()) {
        const Sequence& sequence = sequences[or_first(request.frame, sequences.size())];
        const std::string suffix = (sequence.group < 10 ? "0" : "") + std::to_string(sequence.group);
        if (sequence.group == 0)
            BW_CHECK(move_to_first_frame(request.file, sequence, bones));
        else if (const auto group = read_companion(host, request.path, suffix, "stands in its resting pose"))
            BW_CHECK(in_file(move_to_first_frame(as_bytes(group->bytes), sequence, bones), group->path));
    }
    std::vector<glm::mat4> poses;
    for (const Bone& bone : bones) {
        if (bone.parent >= std::ssize(poses))
            return missing_at(header.bones.at + poses.size() * sizeof(Bone), "parent bone");
        glm::mat4 local = glm::mat4_cast(glm::quat(glm::vec3(bone.value[3], bone.value[4], bone.value[5])));
        local[3] = {bone.value[0], bone.value[1], bone.value[2], 1};
        poses.push_back(bone.parent < 0 ? local : poses[bone.parent] * local);
    }
    return poses;
}

/// The textures of one skin family. Each is expanded when a mesh first uses it.
class Wardrobe {
public:
    Status open(Bytes file, uint32_t family) {
        file_ = file;
        BW_TRY(header, read_header(file));
        BW_TRY(textures,
               read_array<Texture>(file, header.textures.at, header.textures.count, "the textures"));
        slots_at_ = header.skins_at + std::uint64_t{header.skin_slots} * sizeof(std::uint16_t) *
                                          or_first(family, header.skin_families);
        BW_TRY(slots, read_array<std::uint16_t>(file, slots_at_, header.skin_slots, "the skin table"));
        textures_ = std::move(textures);
        slots_ = std::move(slots);
        return {};
    }

    /// Gives `mesh` its skin, and returns the texture behind it.
    Result<Texture> dress(MeshData& mesh, uint32_t slot, ModelData& model, ModelBudget& budget) {
        if (textures_.empty())
            return Texture{.width = 1, .height = 1};
        if (slot >= slots_.size() || slots_[slot] >= textures_.size())
            return missing_at(slots_at_, "texture");
        const Texture& texture = textures_[slots_[slot]];
        const auto [known, is_new] = skins_.try_emplace(slots_[slot], model.skins.size());
        if (is_new) {
            ByteReader reader{file_, texture.at};
            BW_TRY(texels, reader.take(std::uint64_t{texture.width} * texture.height, "a texture"));
            BW_TRY(triples, reader.take(indexed::palette_bytes, "a texture's palette"));
            if (texels.empty())
                return error_at(texture.at, "A texture of the model has no texels.");
            BW_TRY(skin, expand_skin(texels, texture.width, indexed::palette_from(triples),
                                     texture.flags & masked, budget));
            model.skins.push_back(std::move(skin));
        }
        mesh.skin = known->second;
        mesh.look =
            (texture.flags & masked ? BW_LOOK_MASKED : 0) | (texture.flags & additive ? BW_LOOK_ADDITIVE : 0);
        return texture;
    }

private:
    Bytes file_;
    std::uint64_t slots_at_ = 0;
    std::vector<Texture> textures_;
    std::vector<std::uint16_t> slots_;
    std::map<uint32_t, uint32_t> skins_; // From a texture to its place in the model.
};

/// One alternative of a body part, in a pose.
struct PosedPart {
    Bytes file;
    Alternative record;
    const std::vector<glm::mat4>& bones;

    /// `w` is 1 for a position and 0 for a normal.
    Result<glm::vec3> posed(std::uint64_t vectors_at, std::uint64_t bones_at, uint32_t index, float w) const {
        BW_TRY(vector, read_at<glm::vec3>(file, vectors_at + index * sizeof(glm::vec3), "the vertices"));
        BW_TRY(bone, read_at<std::uint8_t>(file, bones_at + index, "the vertices"));
        if (bone >= bones.size())
            return missing_at(bones_at + index, "bone");
        return glm::vec3(bones[bone] * glm::vec4(vector, w));
    }

    Result<bw_model_vertex> read_vertex(ByteReader& commands, const Texture& texture) const {
        BW_TRY(corner, commands.read<Corner>("the triangles"));
        if (corner.vertex >= record.vertices || (texture.flags & chrome && corner.normal >= record.normals))
            return missing_at(commands.offset - sizeof(Corner), "vertex");
        BW_TRY(place, posed(record.vertices_at, record.vertex_bones_at, corner.vertex, 1));
        glm::vec2 uv = glm::vec2(corner.s, corner.t) / glm::vec2(texture.width, texture.height);
        if (texture.flags & chrome) {
            // The game maps it by where the viewer stands. This is the view from the front.
            BW_TRY(normal, posed(record.normals_at, record.normal_bones_at, corner.normal, 0));
            uv = glm::vec2(1 + normal.y, 1 - normal.z) / 2.0F;
        }
        return bw_model_vertex{{place.x, place.y, place.z}, {uv.x, uv.y}};
    }

    /// Runs of corners, each after its count: a strip if that is positive, a fan if negative. Zero ends them.
    Status read_triangles(uint32_t at, const Texture& texture, MeshData& mesh, ModelBudget& budget) const {
        for (ByteReader commands{file, at};;) {
            BW_TRY(count, commands.read<std::int16_t>("the triangles"));
            if (count == 0)
                return {};
            const auto corners = static_cast<uint32_t>(std::abs(count));
            BW_CHECK(budget.add_geometry(corners, std::max(corners, 2U) - 2));
            const auto first = static_cast<uint32_t>(mesh.vertices.size());
            for (uint32_t i = 0; i < corners; ++i) {
                BW_TRY(vertex, read_vertex(commands, texture));
                mesh.vertices.push_back(vertex);
                const uint32_t last = first + i, odd = i % 2;
                if (i >= 2 && count < 0)
                    mesh.indices.insert(mesh.indices.end(), {first, last - 1, last});
                else if (i >= 2)
                    mesh.indices.insert(mesh.indices.end(), {last - 2 + odd, last - 1 - odd, last});
            }
        }
    }
};

} // namespace

Result<ModelData> read_studio_model(Host host, const ModelRequest& request) {
    const Bytes file = request.file;
    ModelData model;
    if (as_text(file).starts_with("IDSQ")) // Only animations.
        return model;
    BW_TRY(header, read_header(file));
    BW_TRY(parts, read_array<Part>(file, header.parts.at, header.parts.count, "the body parts"));
    if (parts.empty())
        return model;
    BW_TRY(bones, pose_bones(host, request, header));

    const std::optional<Companion> textures = header.textures.count == 0
                                                  ? read_companion(host, request.path, "T", "has no textures")
                                                  : std::nullopt;
    const std::string textures_path = textures ? textures->path : "";
    Wardrobe wardrobe;
    if (textures || header.textures.count != 0)
        BW_CHECK(
            in_file(wardrobe.open(textures ? as_bytes(textures->bytes) : file, request.skin), textures_path));

    ModelBudget budget;
    for (const Part& part : parts) {
        if (part.alternatives == 0)
            continue;
        BW_TRY(first, read_at<Alternative>(file, part.at, "a body part"));
        BW_TRY(meshes, read_array<Mesh>(file, first.meshes.at, first.meshes.count, "the meshes"));
        for (const Mesh& record : meshes) {
            BW_CHECK(budget.add_mesh(0, 0));
            MeshData mesh;
            BW_TRY(texture, in_file(wardrobe.dress(mesh, record.skin_slot, model, budget), textures_path));
            BW_CHECK(PosedPart{file, first, bones}.read_triangles(record.commands_at, texture, mesh, budget));
            model.meshes.push_back(std::move(mesh));
        }
    }
    return model;
}

} // namespace bw
