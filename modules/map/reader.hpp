#pragma once
#include <bw/map.hpp>

namespace bw::textmap {

/// Also true for the relatives that read_map refuses by name.
bool recognizes_map(Bytes file);
Status read_map(Host host, Bytes file, const bw_map_sink& sink);

} // namespace bw::textmap
