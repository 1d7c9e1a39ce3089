// Between the document's records and the plain ones of the map interface.
#pragma once
#include "base/files.hpp"
#include "document/document.hpp"

#include <bw/kit/faces.hpp>
#include <bw/map.hpp>

namespace bw {

Surface from_c(const bw_surface& surface);
Node from_c(const bw_node& node, Kind kind);

/// These point into their argument. A node's pairs and source are left to the caller.
bw_surface to_c(const Surface& surface);
bw_node to_c(const Node& node);
/// `ids` are those of primitives. Their source, line and `edited` are left to the caller.
PrimitiveBatch to_c(const Document& document, std::span<const ObjectId> ids);

/// Whether every index of the batch names something in it.
bool is_consistent(const bw_primitive_batch& batch);

/// `points` are those of the primitive's batch.
Patch patch_from(const bw_primitive& primitive, std::span<const bw_control_point> points, SurfaceRef surface);

/// A sink that passes its bytes to `write`, which must outlive it.
bw_byte_sink sink_for(const WriteBytes& write);

} // namespace bw
