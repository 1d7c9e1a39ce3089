// Truevision TGA. Read here because stb_image accepts cut-off files and ignores right-to-left rows.
#include <bw/image.hpp>
#include <bw/kit/binary.hpp>

#include <algorithm>

namespace bw {
namespace {

#pragma pack(push, 1)
struct Header {
    std::uint8_t id_length, has_colour_map, type;
    std::uint16_t first_colour, colour_count;
    std::uint8_t colour_bits;
    std::uint16_t left, top, width, height;
    std::uint8_t pixel_bits, descriptor;
};
#pragma pack(pop)

enum Kind { mapped = 1, true_colour = 2, grey = 3 };
constexpr unsigned run_length_type = 8, right_first = 0x10, top_first = 0x20;
constexpr std::size_t longest_packet = 128;

unsigned kind_of(const Header& header) {
    return header.type & ~run_length_type;
}

std::size_t bytes_for(unsigned bits) {
    return (bits + 7) / 8;
}

Result<Header> parse_header(Bytes file) {
    BW_TRY(header, read_at<Header>(file, 0, "the TGA header"));
    const unsigned kind = kind_of(header);
    if (header.has_colour_map > 1 || kind < mapped || kind > grey)
        return error_at(1, "This is not a TGA image. It may be another format under the wrong extension.");
    const auto is_colour_depth = [](unsigned bits) {
        return bits == 15 || bits == 16 || bits == 24 || bits == 32;
    };
    if (kind == true_colour ? !is_colour_depth(header.pixel_bits)
                            : header.pixel_bits != 8 && header.pixel_bits != 16)
        return error_at(16, "This kind of TGA image cannot have " + std::to_string(header.pixel_bits) +
                                " bits a pixel.");
    if (kind == mapped && (!header.has_colour_map || !is_colour_depth(header.colour_bits)))
        return error_at(7, "The image has no usable colour map.");
    return header;
}

/// Calls `use` with a function that turns the bytes of one colour into Rgba.
template <class Use>
Status with_colour_reader(unsigned bits, const Use& use) {
    if (bits == 32)
        return use([](const std::uint8_t* p) { return Rgba{p[2], p[1], p[0], p[3]}; });
    if (bits == 24)
        return use([](const std::uint8_t* p) { return Rgba{p[2], p[1], p[0]}; });
    // Programs disagree on what the sixteenth bit means, so these are opaque.
    return use([](const std::uint8_t* p) {
        const auto channel = [packed = p[0] | p[1] << 8](int shift) {
            return static_cast<std::uint8_t>((packed >> shift & 31) * 255 / 31);
        };
        return Rgba{channel(10), channel(5), channel(0)};
    });
}

template <class Convert>
Status read_plain(ByteReader& reader, std::size_t pixel_size, Pixels pixels, const Convert& convert) {
    BW_TRY(bytes, reader.take(pixels.size() * pixel_size, "the pixels"));
    const std::uint8_t* next = bytes.data();
    for (Rgba& pixel : pixels) {
        pixel = convert(next);
        next += pixel_size;
    }
    return {};
}

/// Packets may cross rows.
template <class Convert>
Status read_packets(ByteReader& reader, std::size_t pixel_size, Pixels pixels, const Convert& convert) {
    while (!pixels.empty()) {
        BW_TRY(packet, reader.read<std::uint8_t>("the pixels"));
        const Pixels run = pixels.first(std::min<std::size_t>(packet % longest_packet + 1, pixels.size()));
        const bool repeats = packet >= longest_packet;
        BW_CHECK(read_plain(reader, pixel_size, repeats ? run.first(1) : run, convert));
        if (repeats)
            std::fill(run.begin() + 1, run.end(), run.front());
        pixels = pixels.subspan(run.size());
    }
    return {};
}

Status read_pixels(const Header& header, ByteReader colour_map, ByteReader reader, Pixels pixels) {
    const std::size_t pixel_size = bytes_for(header.pixel_bits);
    const auto read = [&](const auto& convert) {
        return header.type & run_length_type ? read_packets(reader, pixel_size, pixels, convert)
                                             : read_plain(reader, pixel_size, pixels, convert);
    };
    if (kind_of(header) == true_colour)
        return with_colour_reader(header.pixel_bits, read);
    const bool wide = pixel_size == 2;
    if (kind_of(header) == grey)
        return read([wide](const std::uint8_t* p) {
            return Rgba{p[0], p[0], p[0], wide ? p[1] : std::uint8_t{255}};
        });

    std::vector<Rgba> colours(header.colour_count);
    BW_CHECK(with_colour_reader(header.colour_bits, [&](const auto& convert) {
        return read_plain(colour_map, bytes_for(header.colour_bits), colours, convert);
    }));
    return read([&](const std::uint8_t* p) {
        const auto index = static_cast<std::size_t>((p[0] | (wide ? p[1] << 8 : 0)) - header.first_colour);
        return index < colours.size() ? colours[index] : Rgba{};
    });
}

void put_top_left_first(const Header& header, Pixels pixels) {
    const auto row = [&](std::size_t y) { return pixels.data() + y * header.width; };
    const std::size_t height = header.height;
    if (!(header.descriptor & top_first))
        for (std::size_t y = 0; y < height / 2; ++y)
            std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
    if (header.descriptor & right_first)
        for (std::size_t y = 0; y < height; ++y)
            std::reverse(row(y), row(y + 1));
}

Result<bw_image_header> read_header(std::string_view, Bytes start) {
    BW_TRY(header, parse_header(start));
    return bw_image_header{header.width, header.height};
}

Status decode(const ImageFile& file, ImageSink sink) {
    BW_TRY(header, parse_header(file.bytes));
    const ByteReader colour_map{file.bytes, sizeof header + header.id_length};
    ByteReader reader = colour_map;
    if (header.has_colour_map)
        BW_CHECK(reader.take(header.colour_count * bytes_for(header.colour_bits), "the colour map"));
    const std::uint64_t count = std::uint64_t{header.width} * header.height;
    const std::uint64_t fewest_stored = header.type & run_length_type ? count / longest_packet : count;
    BW_CHECK(slice(file.bytes, reader.offset, fewest_stored, bytes_for(header.pixel_bits), "the pixels"));

    BW_TRY(pixels, sink.allocate(header.width, header.height));
    BW_CHECK(read_pixels(header, colour_map, reader, pixels));
    put_top_left_first(header, pixels);
    return {};
}

constexpr ImageFormat tga{"tga", read_header, decode};

} // namespace
} // namespace bw

BW_MODULE("imagetga", bw::provide_image<bw::tga>("tga"));
