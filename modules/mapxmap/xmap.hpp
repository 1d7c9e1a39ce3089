// Radiant's XML maps.
//
// An object's `source` starts where the one before it ends, so it includes the comments and unknown elements
// that lead up to it. An entity's runs to its last key, and its `source_tail` closes it.
#pragma once
#include <bw/map.hpp>

namespace bw::xmap {

inline constexpr std::string_view texture_folder = "textures/";

/// Whether a file that starts with `prolog` lists a patch's points as a .map does. GtkRadiant 1.4 and 1.6,
/// which name their DTD, do; the other editors run along the width first.
inline bool lists_columns_first(std::string_view prolog) {
    const std::size_t doctype = prolog.find("<!DOCTYPE");
    return doctype != std::string_view::npos && prolog.find("mapq3.dtd", doctype) < prolog.find('>', doctype);
}

/// Where the point that a file lists at `position` lies in a bw_primitive's run of points.
inline std::size_t point_index(std::size_t position, const bw_primitive& patch, bool columns_first) {
    return columns_first ? position : position % patch.width * patch.height + position / patch.width;
}

/// Where the next tag, end tag or declaration starts, past comments and the like. npos if there is none.
std::size_t next_tag(std::string_view text, std::size_t from);

bool recognizes(Bytes file);
Status read(Host host, Bytes file, const bw_map_sink& sink);
Status write(Host host, const bw_map_source& map, const bw_byte_sink& out);

} // namespace bw::xmap
