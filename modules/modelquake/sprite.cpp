// Sprites of Quake, DarkPlaces, Half-Life and Quake 2, each as one rectangle.
#include "formats.hpp"

namespace bw {
namespace {

using std::uint32_t;

enum Version : uint32_t { quake = 1, half_life = 2, true_color = 32 };
enum HalfLifeBlend : uint32_t { opaque, additive, index_is_alpha, alpha_test };

struct Signature {
    char magic[4];
    uint32_t version;
};

struct Heading {
    float radius;
    uint32_t width, height, frames;
    float beam_length;
    uint32_t sync;
};

struct Picture {
    std::int32_t left, top;
    uint32_t width, height;
};

struct Quake2Frame {
    uint32_t width, height;
    std::int32_t origin_x, origin_y;
    char image[64];
};

ModelData billboard(float left, float top, float width, float height) {
    const float right = left + width, bottom = top - height;
    return {.meshes = {{.vertices = {{{0, left, top}, {0, 0}},
                                     {{0, right, top}, {1, 0}},
                                     {{0, right, bottom}, {1, 1}},
                                     {{0, left, bottom}, {0, 1}}},
                        .indices = {0, 1, 2, 0, 2, 3},
                        .look = BW_LOOK_MASKED}},
            .billboard = true};
}

Result<ModelData> read_quake2_sprite(ByteReader reader, uint32_t wanted) {
    BW_TRY(count, reader.read<uint32_t>("the header"));
    if (count == 0)
        return error_at(sizeof(Signature), "The sprite has no frame.");
    BW_TRY(frames, reader.read_array<Quake2Frame>(count, "the frames"));
    const Quake2Frame& frame = frames[or_first(wanted, count)];
    const auto width = static_cast<float>(frame.width), height = static_cast<float>(frame.height);
    ModelData model = billboard(-static_cast<float>(frame.origin_x),
                                height - static_cast<float>(frame.origin_y), width, height);
    model.meshes[0].materials.emplace_back(field_text(frame.image));
    return model;
}

Result<Palette> read_half_life_palette(ByteReader& reader, uint32_t blend) {
    BW_TRY(colors, reader.read<std::uint16_t>("the palette"));
    BW_TRY(triples, reader.take(colors * 3U, "the palette"));
    Palette palette = indexed::palette_from(triples);
    if (blend == index_is_alpha) {
        const Rgba tint = palette.back();
        for (std::size_t i = 0; i < palette.size(); ++i)
            palette[i] = {tint.r, tint.g, tint.b, static_cast<std::uint8_t>(i)};
    }
    return palette;
}

/// Steps over every frame. Returns the wanted one, or the first picture of it if it is an animated group.
Result<std::pair<Picture, Bytes>> find_picture(ByteReader& reader, uint32_t frames, uint32_t wanted,
                                               std::size_t texel_size) {
    if (frames == 0)
        return error_at(reader.offset, "The sprite has no frame.");
    std::pair<Picture, Bytes> found;
    for (uint32_t frame = 0; frame < frames; ++frame) {
        BW_TRY(is_group, reader.read<uint32_t>("a frame"));
        BW_TRY(pictures, is_group ? reader.read<uint32_t>("a frame") : Result<uint32_t>(1U));
        if (pictures == 0)
            return error_at(reader.offset - 4, "A group of frames is empty.");
        if (is_group)
            BW_CHECK(reader.take(std::uint64_t{pictures} * sizeof(float), "a group's intervals"));
        for (uint32_t i = 0; i < pictures; ++i) {
            BW_TRY(picture, reader.read<Picture>("a frame"));
            BW_TRY(texels, slice(reader.file, reader.offset, std::uint64_t{picture.width} * picture.height,
                                 texel_size, "a frame's texels"));
            if (i == 0 && frame == or_first(wanted, frames)) {
                if (texels.empty())
                    return error_at(reader.offset - sizeof(Picture), "The frame has no texels.");
                found = {picture, texels};
            }
            reader.offset += texels.size();
        }
    }
    return found;
}

} // namespace

Result<ModelData> read_sprite(Host host, const ModelRequest& request) {
    ByteReader reader{request.file};
    BW_TRY(signature, reader.read<Signature>("the header"));
    const uint32_t version = signature.version;
    if (field_text(signature.magic) == "IDS2") {
        BW_CHECK(expect_version(version, 2, offsetof(Signature, version)));
        return read_quake2_sprite(reader, request.frame);
    }
    if (version != half_life && version != true_color)
        BW_CHECK(expect_version(version, quake, offsetof(Signature, version)));
    BW_CHECK(reader.read<uint32_t>("the orientation"));
    BW_TRY(blend, version == half_life ? reader.read<uint32_t>("the header") : Result<uint32_t>(alpha_test));
    BW_TRY(heading, reader.read<Heading>("the header"));
    BW_TRY(palette,
           version == half_life ? read_half_life_palette(reader, blend) : Result<Palette>(Palette{}));
    BW_TRY(found, find_picture(reader, heading.frames, request.frame, version == true_color ? 4 : 1));
    const auto& [picture, texels] = found;

    ModelData model = billboard(static_cast<float>(picture.left), static_cast<float>(picture.top),
                                static_cast<float>(picture.width), static_cast<float>(picture.height));
    model.meshes[0].skin = 0;
    model.meshes[0].look = blend == opaque ? 0 : blend == additive ? BW_LOOK_ADDITIVE : BW_LOOK_MASKED;
    ModelBudget budget;
    if (version == true_color) {
        BW_CHECK(budget.add_skin(picture.width, picture.height));
        model.skins.push_back({picture.width, picture.height, {texels.begin(), texels.end()}});
        return model;
    }
    if (version == quake)
        palette = indexed::quake_palette(host);
    BW_TRY(skin, expand_skin(texels, picture.width, palette, blend == alpha_test, budget));
    model.skins.push_back(std::move(skin));
    return model;
}

} // namespace bw
