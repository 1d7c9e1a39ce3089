#pragma once
#include "assets/asset_source.hpp"

namespace bw {

struct ImageSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    bool operator==(const ImageSize&) const = default;
};

/// The numbers that a map can store on each face.
struct SurfaceBits {
    std::uint32_t contents = 0;
    std::uint32_t flags = 0;
    std::int32_t value = 0;

    bool operator==(const SurfaceBits&) const = default;
};

struct ImageHeader {
    ImageSize size;
    SurfaceBits defaults; // For faces that have none of their own.
};

struct Image {
    ImageSize size;
    std::vector<std::uint8_t> rgba; // Top row first.
    std::vector<std::uint8_t>
        fullbright; // 255 for each texel that ignores lighting, else 0. Empty if none does.
};

/// [any thread] Whether an active image module reads files with this path's extension.
bool is_image(const AssetSource& source, std::string_view path);

/// [any thread] The game file that an image name stands for, trying extensions in the profile's order.
std::optional<std::string> find_image(const AssetSource& source, std::string_view name);

/// [any thread] Decodes the file at exactly this path.
Result<Image> read_image(const AssetSource& source, std::string_view path);

/// [any thread] Decodes no pixels, and needs no palette.
Result<ImageHeader> read_image_header(const AssetSource& source, std::string_view path);

} // namespace bw
