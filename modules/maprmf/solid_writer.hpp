#pragma once
#include "records.hpp"

#include <bw/kit/polyhedron.hpp>

namespace bw::rmf {

/// Writes brushes' lists of faces. Keeps its buffers between them.
class SolidWriter {
public:
    /// What is the same as in `old`, the faces that the brush was read with, keeps its bytes.
    Status put_faces(std::string& out, const bw_primitive_batch& batch, const bw_primitive& brush,
                     std::span<const FaceRecord> old);

private:
    std::vector<PlanePoints> planes_;
    PolyhedronBuilder builder_;
};

} // namespace bw::rmf
