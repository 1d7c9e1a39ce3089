// DirectDraw surfaces: the largest mip level of the first face. libsquish expands compressed blocks.
#include <bw/image.hpp>
#include <bw/kit/binary.hpp>

#include <squish.h>

#include <algorithm>

namespace bw {
namespace {

struct Masks {
    std::uint32_t red, green, blue, alpha;
};

struct Header {
    char magic[4];
    std::uint32_t size, flags, height, width, unused[14];
    std::uint32_t format_size, format_flags;
    char four_cc[4];
    std::uint32_t bits;
    Masks masks;
    std::uint32_t capabilities[5];
};
static_assert(sizeof(Header) == 128);

struct Dx10Header {
    std::uint32_t format, unused[4];
};

constexpr std::uint32_t has_alpha = 0x1, has_four_cc = 0x4, is_luminance = 0x20000;
constexpr std::size_t block_side = 4;

struct Layout {
    int compression = 0; // libsquish's flag; 0 for pixels described by masks.
    std::size_t pixel_size = 0;
    Masks masks{};
};

Result<Layout> dx10_layout(ByteReader& reader) {
    BW_TRY(header, reader.read<Dx10Header>("the DX10 header"));
    // DXGI numbers each format's typeless, linear and sRGB forms side by side.
    const auto is = [&](std::uint32_t first) { return header.format >= first && header.format < first + 3; };
    if (is(27))
        return Layout{0, 4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}};
    if (is(70) || is(73) || is(76))
        return Layout{is(70) ? squish::kDxt1 : is(73) ? squish::kDxt3 : squish::kDxt5};
    return error_at(sizeof(Header), "DXGI format " + std::to_string(header.format) +
                                        " cannot be read. Save the image as BC1, BC2, BC3 or RGBA8.");
}

Result<Layout> read_layout(const Header& header, ByteReader& reader) {
    if (header.format_flags & has_four_cc) {
        const std::string_view code = field_text(header.four_cc);
        if (code == "DX10")
            return dx10_layout(reader);
        if (code == "DXT1")
            return Layout{squish::kDxt1};
        if (code == "DXT2" || code == "DXT3")
            return Layout{squish::kDxt3};
        if (code == "DXT4" || code == "DXT5")
            return Layout{squish::kDxt5};
    } else if (header.bits % 8 == 0 && header.bits >= 8 && header.bits <= 32) {
        Masks masks = header.masks;
        if (header.format_flags & is_luminance)
            masks.green = masks.blue = masks.red;
        if (!(header.format_flags & has_alpha))
            masks.alpha = 0;
        return Layout{0, header.bits / 8, masks};
    }
    return error_at(offsetof(Header, four_cc),
                    "This kind of DDS image cannot be read. Save it as DXT1, DXT3, "
                    "DXT5 or uncompressed, with up to 32 bits a pixel.");
}

Status decode_masked(const Header& header, const Layout& layout, ByteReader reader, ImageSink sink) {
    BW_TRY(bytes, slice(reader.file, reader.offset, std::uint64_t{header.width} * header.height,
                        layout.pixel_size, "the pixels"));
    BW_TRY(pixels, sink.allocate(header.width, header.height));
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        std::uint32_t packed = 0;
        std::memcpy(&packed, &bytes[index * layout.pixel_size], layout.pixel_size);
        const auto channel = [packed](std::uint32_t mask, std::uint8_t absent) {
            return mask == 0 ? absent : static_cast<std::uint8_t>(std::uint64_t{packed & mask} * 255 / mask);
        };
        pixels[index] = {channel(layout.masks.red, 0), channel(layout.masks.green, 0),
                         channel(layout.masks.blue, 0), channel(layout.masks.alpha, 255)};
    }
    return {};
}

/// Block by block, since squish::DecompressImage may start threads of its own.
Status decode_blocks(const Header& header, int compression, ByteReader reader, ImageSink sink) {
    const std::size_t width = header.width, height = header.height;
    const std::size_t block_size = compression == squish::kDxt1 ? 8 : 16;
    const auto blocks_along = [](std::uint64_t side) { return (side + block_side - 1) / block_side; };
    BW_TRY(bytes, slice(reader.file, reader.offset, blocks_along(width) * blocks_along(height), block_size,
                        "the pixels"));
    BW_TRY(pixels, sink.allocate(header.width, header.height));

    const std::uint8_t* next = bytes.data();
    Rgba block[block_side * block_side];
    for (std::size_t top = 0; top < height; top += block_side) {
        for (std::size_t left = 0; left < width; left += block_side, next += block_size) {
            squish::Decompress(reinterpret_cast<squish::u8*>(block), next, compression);
            for (std::size_t y = 0; y < std::min(block_side, height - top); ++y)
                std::copy_n(block + y * block_side, std::min(block_side, width - left),
                            &pixels[(top + y) * width + left]);
        }
    }
    return {};
}

Result<Header> parse_header(Bytes file) {
    BW_TRY(header, read_at<Header>(file, 0, "the DDS header"));
    if (field_text(header.magic) != "DDS ")
        return error_at(0, "This is not a DDS image.");
    return header;
}

Result<bw_image_header> read_header(std::string_view, Bytes start) {
    BW_TRY(header, parse_header(start));
    return bw_image_header{header.width, header.height};
}

Status decode(const ImageFile& file, ImageSink sink) {
    BW_TRY(header, parse_header(file.bytes));
    ByteReader reader{file.bytes, sizeof header};
    BW_TRY(layout, read_layout(header, reader));
    return layout.compression != 0 ? decode_blocks(header, layout.compression, reader, sink)
                                   : decode_masked(header, layout, reader, sink);
}

constexpr ImageFormat dds{"dds", read_header, decode};

} // namespace
} // namespace bw

BW_MODULE("imagedds", bw::provide_image<bw::dds>("dds"));
