#include "xmap.hpp"

#include <bw/kit/text.hpp>

namespace bw::xmap {

std::size_t next_tag(std::string_view text, std::size_t from) {
    constexpr std::pair<std::string_view, std::string_view> skipped[] = {
        {"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}};
    while ((from = text.find('<', from)) != std::string_view::npos) {
        const auto* kind = std::find_if(std::begin(skipped), std::end(skipped), [&](const auto& marks) {
            return text.substr(from).starts_with(marks.first);
        });
        if (kind == std::end(skipped))
            break;
        from = text.find(kind->second, from + 1);
    }
    return from;
}

bool recognizes(Bytes file) {
    const std::string_view start = trim(without_bom(as_text(file).substr(0, std::size_t{64} << 10)));
    if (!start.starts_with('<'))
        return false;
    const std::string_view tag = start.substr(std::min(next_tag(start, 0), start.size()));
    return tag.starts_with("<mapq3") || tag.starts_with("<mapdoom3") || tag.starts_with("<!DOCTYPE map");
}

constexpr bw_map_traits traits{"Radiant XML",
                               "xmap",
                               "xmap",
                               BW_PROJECTION_STANDARD | BW_PROJECTION_MATRIX,
                               BW_MAP_PATCHES | BW_MAP_FACE_FLAGS | BW_MAP_FLAGS_BY_DEFAULT,
                               0};

} // namespace bw::xmap

BW_MODULE("mapxmap",
          bw::provide_map<bw::xmap::traits, bw::xmap::recognizes, bw::xmap::read, bw::xmap::write>("xmap"));
