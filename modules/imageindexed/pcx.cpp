#include "pcx.hpp"

#include <bw/kit/palette.hpp>

#include <bw/kit/binary.hpp>

namespace bw::pcx {
namespace {

struct Header {
    std::uint8_t maker, version, encoding, bits;
    std::uint16_t left, top, right, bottom;
    std::uint8_t unused[53], planes;
    std::uint16_t stride;
    std::uint8_t padding[60];

    std::uint32_t width() const { return right - left + 1U; }
    std::uint32_t height() const { return bottom - top + 1U; }
};
static_assert(sizeof(Header) == 128);

constexpr std::uint8_t zsoft = 10, run_marker = 0xC0, longest_run = 63, palette_marker = 12;

Result<Header> parse_header(Bytes file) {
    BW_TRY(header, read_at<Header>(file, 0, "the PCX header"));
    if (header.maker != zsoft || header.encoding != 1)
        return error_at(0, "This is not a run-length PCX image.");
    if (header.bits != 8 || (header.planes != 1 && header.planes != 3 && header.planes != 4))
        return error_at(3, "Only PCX images of 256 colours, 24 bits or 32 bits can be read.");
    if (header.right < header.left || header.bottom < header.top || header.stride < header.width())
        return error_at(4, "The file is damaged: the image's edges do not fit its rows.");
    return header;
}

/// Runs may cross rows.
class RunReader {
public:
    explicit RunReader(Bytes file) : reader_{file, sizeof(Header)} {}

    Status fill(std::span<std::uint8_t> row) {
        for (std::uint8_t& byte : row) {
            while (left_ == 0)
                BW_CHECK(start_run());
            byte = value_;
            --left_;
        }
        return {};
    }

    std::uint64_t offset() const { return reader_.offset; }

private:
    Status start_run() {
        BW_TRY(first, reader_.read<std::uint8_t>("the pixels"));
        left_ = 1;
        value_ = first;
        if (first >= run_marker) {
            BW_TRY(repeated, reader_.read<std::uint8_t>("the pixels"));
            left_ = first - run_marker;
            value_ = repeated;
        }
        return {};
    }

    ByteReader reader_;
    int left_ = 0;
    std::uint8_t value_ = 0;
};

/// Quake 2 draws every PCX with the game's palette, whatever the file's own.
Result<indexed::Palette> palette_of(const ImageFile& file, std::uint64_t pixels_end) {
    if (const std::string_view path = file.host.setting("palette"); !path.empty())
        return indexed::read_palette(file.host, path);
    if (file.bytes.size() <= pixels_end + indexed::palette_bytes ||
        file.bytes.last(indexed::palette_bytes + 1).front() != palette_marker)
        return error_at(pixels_end, "The file is cut off or damaged: no palette follows the pixels.");
    return indexed::palette_from(file.bytes.last(indexed::palette_bytes));
}

} // namespace

Result<bw_image_header> read_header(std::string_view, Bytes start) {
    BW_TRY(header, parse_header(start));
    return bw_image_header{header.width(), header.height()};
}

Status decode(const ImageFile& file, ImageSink sink) {
    BW_TRY(header, parse_header(file.bytes));
    const std::size_t width = header.width(), stride = header.stride;
    if (std::uint64_t{stride} * header.planes * header.height() > file.bytes.size() * longest_run)
        return too_short_for(file.bytes, header.width(), header.height());
    BW_TRY(pixels, sink.allocate(header.width(), header.height()));

    constexpr std::uint8_t Rgba::* channels[] = {&Rgba::r, &Rgba::g, &Rgba::b, &Rgba::a};
    std::fill(pixels.begin(), pixels.end(), Rgba{});
    RunReader runs(file.bytes);
    std::vector<std::uint8_t> line(stride);
    for (std::size_t row = 0; row < pixels.size(); row += width) {
        for (const auto channel : std::span(channels).first(header.planes)) {
            BW_CHECK(runs.fill(line));
            for (std::size_t x = 0; x < width; ++x)
                pixels[row + x].*channel = line[x];
        }
    }
    if (header.planes == 1) {
        BW_TRY(palette, palette_of(file, runs.offset()));
        for (Rgba& pixel : pixels)
            pixel = palette[pixel.r]; // The one plane was read as red.
    }
    return {};
}

} // namespace bw::pcx
