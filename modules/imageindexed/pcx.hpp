// ZSoft PCX: one plane of indices, or three or four of colour.
#pragma once
#include <bw/image.hpp>

namespace bw::pcx {

Result<bw_image_header> read_header(std::string_view path, Bytes start);
Status decode(const ImageFile& file, ImageSink sink);

inline constexpr ImageFormat format{"pcx", read_header, decode};

} // namespace bw::pcx
