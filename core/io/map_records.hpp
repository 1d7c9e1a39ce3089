// Between the document's records and the plain ones of the map interface.
#pragma once
#include "base/files.hpp"
#include "document/document.hpp"

#include <bw/map.h>

namespace bw {

Surface from_c(const bw_surface& surface);
Node from_c(const bw_node& node, Kind kind);

/// These point into their argument. A node's pairs and source are left to the caller.
bw_surface to_c(const Surface& surface);
bw_node to_c(const Node& node);

/// A sink that passes its bytes to `write`, which must outlive it.
bw_byte_sink sink_for(const WriteBytes& write);

} // namespace bw
