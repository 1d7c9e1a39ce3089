// An image module in C++. See image.h for threads and lifetimes.
#pragma once
#include <bw/host.hpp>
#include <bw/image.h>

namespace bw {

struct Rgba {
    std::uint8_t r = 0, g = 0, b = 0, a = 255;

    bool operator==(const Rgba&) const = default;
};

/// Top row first.
using Pixels = std::span<Rgba>;

struct ImageFile {
    Host host;
    std::string_view path;
    Bytes bytes;
};

class ImageSink {
public:
    explicit ImageSink(const bw_image_sink* sink) : sink_(sink) {}

    /// Call it only once the file has been seen to be long enough for an image of this size.
    Result<Pixels> allocate(std::uint32_t width, std::uint32_t height) const {
        std::uint8_t* bytes = nullptr;
        BW_CHECK(checked([&](bw_error* error) {
            bytes = sink_->allocate(sink_->context, width, height, error);
            return bytes != nullptr;
        }));
        return Pixels(reinterpret_cast<Rgba*>(bytes), std::size_t{width} * height);
    }

    /// One byte for each of the allocated `pixels`.
    std::span<std::uint8_t> allocate_fullbright(Pixels pixels) const {
        return {sink_->allocate_fullbright(sink_->context), pixels.size()};
    }

private:
    const bw_image_sink* sink_;
};

/// For a compressed file that could not hold its image even at the format's best ratio.
inline Error too_short_for(Bytes file, std::uint32_t width, std::uint32_t height) {
    return {.message = "The file is cut off or damaged: it is too short for an image of " +
                       std::to_string(width) + " by " + std::to_string(height) + " pixels.",
            .offset = file.size()};
}

struct ImageFormat {
    const char* extensions;
    Result<bw_image_header> (*read_header)(std::string_view path, Bytes start);
    Status (*decode)(const ImageFile& file, ImageSink sink);
};

namespace detail {

template <const ImageFormat& Format>
inline constexpr bw_image_api image_api{
    sizeof(bw_image_api), Format.extensions,
    [](bw_str path, bw_bytes start, bw_image_header* out, bw_error* error) {
        return guarded(error, [&]() -> Status {
            BW_TRY(header, Format.read_header(view(path), view(start)));
            *out = header;
            return {};
        });
    },
    [](const bw_host* host, bw_str path, bw_bytes file, const bw_image_sink* sink, bw_error* error) {
        return guarded(error,
                       [&] { return Format.decode({Host(host), view(path), view(file)}, ImageSink(sink)); });
    }};

} // namespace detail

template <const ImageFormat& Format>
constexpr bw_row provide_image(const char* version) {
    return {BW_IMAGE_GUID, BW_IMAGE_INTERFACE, version, BW_IMAGE_REVISION, &detail::image_api<Format>};
}

} // namespace bw
