#pragma once
#include "assets/asset_source.hpp"

namespace bw {

struct ImageSize {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    bool operator==(const ImageSize&) const = default;
};

struct Image {
    ImageSize size;
    std::vector<std::uint8_t> rgba; // Top row first.
};

/// [any thread] The game file that an image name stands for, trying extensions in the profile's order.
std::optional<std::string> find_image(const AssetSource& source, std::string_view name);

/// [any thread] Decodes the file at exactly this path.
Result<Image> read_image(const AssetSource& source, std::string_view path);

} // namespace bw
