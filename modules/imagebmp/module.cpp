// Windows bitmaps, through stb_image. That takes missing bytes for zeros, so the length is checked here.
#include <bw/image.hpp>
#include <bw/kit/binary.hpp>

#include <stb_image.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <memory>

namespace bw {
namespace {

#pragma pack(push, 1)
struct Header {
    char magic[2];
    std::uint32_t file_size, reserved, pixels_offset, info_size;
    std::int32_t width, height; // The height is negative if the top row comes first.
    std::uint16_t planes, bits;
    std::uint32_t compression;
};
#pragma pack(pop)

constexpr std::uint32_t smallest_windows_info = 40, uncompressed = 0, bit_fields = 3;

Result<Header> parse_header(Bytes file) {
    BW_TRY(header, read_at<Header>(file, 0, "the BMP header"));
    if (field_text(header.magic) != "BM" || header.info_size < smallest_windows_info || header.bits == 0)
        return error_at(0, "This is not a Windows BMP image.");
    if (header.compression != uncompressed && header.compression != bit_fields)
        return error_at(offsetof(Header, compression),
                        "The BMP image is compressed. Save it without compression.");
    return header;
}

bw_image_header size_of(const Header& header) {
    return {static_cast<std::uint32_t>(header.width), static_cast<std::uint32_t>(std::llabs(header.height))};
}

Result<bw_image_header> read_header(std::string_view, Bytes start) {
    BW_TRY(header, parse_header(start));
    return size_of(header);
}

Status decode(const ImageFile& file, ImageSink sink) {
    BW_TRY(header, parse_header(file.bytes));
    const bw_image_header size = size_of(header);
    const std::size_t stride = (std::size_t{size.width} * header.bits + 31) / 32 * 4;
    BW_CHECK(slice(file.bytes, header.pixels_offset, size.height, stride, "the pixels"));
    BW_TRY(pixels, sink.allocate(size.width, size.height));

    int width = 0, height = 0, channels = 0;
    const auto length = static_cast<int>(std::min<std::size_t>(file.bytes.size(), INT_MAX));
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(file.bytes.data(), length, &width, &height, &channels, STBI_rgb_alpha),
        stbi_image_free);
    if (!decoded || std::int64_t{width} * height != std::ssize(pixels))
        return error_at(0, "The BMP image is damaged, or of a kind that cannot be read.");
    std::copy_n(reinterpret_cast<const Rgba*>(decoded.get()), pixels.size(), pixels.begin());
    return {};
}

constexpr ImageFormat bmp{"bmp", read_header, decode};

} // namespace
} // namespace bw

BW_MODULE("imagebmp", bw::provide_image<bw::bmp>("bmp"));
