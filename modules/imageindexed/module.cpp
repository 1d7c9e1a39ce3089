// The 256-colour images of Quake, Quake 2 and Half-Life. Only the largest mip level is read.
#include "pcx.hpp"

#include <bw/kit/binary.hpp>
#include <bw/kit/palette.hpp>
#include <bw/kit/path.hpp>
#include <bw/settings.hpp>

#include <numeric>

namespace bw::indexed {
namespace {

struct Size {
    std::uint32_t width, height;

    std::uint64_t area() const { return std::uint64_t{width} * height; }
};

struct MiptexHeader {
    char name[16];
    Size size;
    std::uint32_t offsets[4];
};

struct WalHeader {
    char name[32];
    Size size;
    std::uint32_t offsets[4];
    char next_frame[32];
    std::uint32_t flags, contents;
    std::int32_t value;
};

Result<Pixels> show(Bytes indices, Size size, const Palette& palette, std::optional<std::uint8_t> hole,
                    ImageSink sink) {
    BW_TRY(pixels, sink.allocate(size.width, size.height));
    paint(indices, palette, hole, size.width, pixels);
    return pixels;
}

template <class Header>
Result<Bytes> largest_mip(Bytes file, const Header& header) {
    if (header.offsets[0] < sizeof header)
        return error_at(offsetof(Header, offsets), "The texture has a name and a size, but no pixels.");
    return slice(file, header.offsets[0], header.size.area(), 1, "the pixels");
}

/// Half-Life follows the pixels with a count and that many colours. Quake has nothing there.
Result<std::optional<Palette>> own_palette(Bytes file, std::uint64_t offset) {
    const Result<std::uint16_t> count = read_at<std::uint16_t>(file, offset, "the palette");
    if (!count || *count == 0 || *count > Palette{}.size())
        return std::optional<Palette>{};
    BW_TRY(triples, slice(file, offset + sizeof *count, *count, 3, "the palette"));
    return std::optional(palette_from(triples));
}

Result<bw_image_header> read_miptex_header(std::string_view, Bytes start) {
    BW_TRY(header, read_at<MiptexHeader>(start, 0, "the texture's header"));
    return bw_image_header{header.size.width, header.size.height};
}

Status decode_miptex(const ImageFile& file, ImageSink sink) {
    BW_TRY(header, read_at<MiptexHeader>(file.bytes, 0, "the texture's header"));
    BW_TRY(indices, largest_mip(file.bytes, header));
    const std::uint64_t smallest_area = Size{header.size.width / 8, header.size.height / 8}.area();
    BW_CHECK(slice(file.bytes, header.offsets[3], smallest_area, 1, "the smallest mip level"));
    const std::uint64_t end = header.offsets[3] != 0 ? header.offsets[3] + smallest_area : file.bytes.size();
    BW_TRY(own, own_palette(file.bytes, end));

    const auto hole = file_name(file.path).starts_with('{') ? std::optional(masked_index) : std::nullopt;
    BW_TRY(pixels, show(indices, header.size, own ? *own : quake_palette(file.host), hole, sink));
    const auto glows = [&](std::uint8_t index) { return index >= first_fullbright && index != hole; };
    if (!own && std::any_of(indices.begin(), indices.end(), glows))
        std::transform(indices.begin(), indices.end(), sink.allocate_fullbright(pixels).begin(),
                       [&](std::uint8_t index) { return static_cast<std::uint8_t>(glows(index) ? 255 : 0); });
    return {};
}

Result<bw_image_header> read_wal_header(std::string_view, Bytes start) {
    BW_TRY(header, read_at<WalHeader>(start, 0, "the WAL header"));
    return bw_image_header{
        header.size.width, header.size.height, {header.contents, header.flags, header.value}};
}

Status decode_wal(const ImageFile& file, ImageSink sink) {
    BW_TRY(header, read_at<WalHeader>(file.bytes, 0, "the WAL header"));
    BW_TRY(indices, largest_mip(file.bytes, header));
    BW_TRY(palette, read_palette(file.host, file.host.setting("palette", "pics/colormap.pcx")));
    BW_CHECK(show(indices, header.size, palette, masked_index, sink));
    return {};
}

struct LumpLayout {
    Size size;
    std::uint64_t offset = 0;
    std::optional<std::uint8_t> hole;
    bool is_palette = false;
};

/// Three of Quake's lumps have no header, and are known by name.
Result<LumpLayout> lump_layout(std::string_view path, Bytes start) {
    BW_TRY(size, read_at<Size>(start, 0, "the picture's size"));
    const bool could_be_size = size.area() != 0 && std::max(size.width, size.height) <= UINT16_MAX;
    const std::string name = could_be_size ? "" : lower(without_extension(file_name(path)));
    if (name == "palette")
        return LumpLayout{.size = {16, 16}, .is_palette = true};
    if (name == "colormap")
        return LumpLayout{.size = {256, 64}};
    if (name == "conchars")
        return LumpLayout{.size = {128, 128}, .hole = 0};
    return LumpLayout{.size = size, .offset = sizeof size, .hole = masked_index};
}

Result<bw_image_header> read_lump_header(std::string_view path, Bytes start) {
    BW_TRY(layout, lump_layout(path, start));
    return bw_image_header{layout.size.width, layout.size.height};
}

Status decode_lump(const ImageFile& file, ImageSink sink) {
    BW_TRY(layout, lump_layout(file.path, file.bytes));
    if (layout.is_palette) {
        BW_TRY(triples, slice(file.bytes, 0, palette_bytes, 1, "256 colours"));
        std::array<std::uint8_t, 256> swatches{};
        std::iota(swatches.begin(), swatches.end(), std::uint8_t{0});
        BW_CHECK(show(swatches, layout.size, palette_from(triples), std::nullopt, sink));
        return {};
    }
    BW_TRY(indices, slice(file.bytes, layout.offset, layout.size.area(), 1, "the pixels"));
    BW_TRY(own, own_palette(file.bytes, layout.offset + indices.size()));
    BW_CHECK(show(indices, layout.size, own ? *own : quake_palette(file.host), layout.hole, sink));
    return {};
}

constexpr ImageFormat miptex{"mip", read_miptex_header, decode_miptex};
constexpr ImageFormat wal{"wal", read_wal_header, decode_wal};
constexpr ImageFormat lump{"lmp", read_lump_header, decode_lump};

} // namespace
} // namespace bw::indexed

constexpr bw_setting settings[] = {bw::palette_setting("miptex lmp", "gfx/palette.lmp"),
                                   bw::palette_setting("wal", "pics/colormap.pcx"),
                                   bw::palette_setting("pcx", "")};

BW_MODULE_WITH_SETTINGS("imageindexed", settings, bw::provide_image<bw::indexed::miptex>("miptex"),
                        bw::provide_image<bw::indexed::wal>("wal"),
                        bw::provide_image<bw::indexed::lump>("lmp"),
                        bw::provide_image<bw::pcx::format>("pcx"));
