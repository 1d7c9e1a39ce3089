// The contents of one <brush> or <patch>.
#pragma once
#include "xmap.hpp"

#include <deque>

namespace bw::xmap {

/// The elements of a <plane> or a <patch> that are known, as text.
struct Fields {
    std::optional<std::string> shader, planepts, texdef, bpmatrix, flags, matrix;
    std::string width, height;

    /// Null for an unknown element.
    std::optional<std::string>* find(std::string_view element);
};

/// Collects primitives for the host. A call that fails adds no primitive.
class PrimitiveReader {
public:
    Status add_brush(std::span<const Fields> planes, bw_primitive brush);
    Status add_patch(const Fields& fields, bool columns_first, bw_primitive patch);
    void add_opaque(bw_primitive opaque);

    std::size_t waiting() const { return batch_.primitives.size(); }
    Status send(const bw_primitive_sink& sink);

private:
    Result<bw_surface> read_surface(const Fields& fields);
    Status add_face(const Fields& fields);

    PrimitiveBatch batch_;
    std::deque<std::string> shaders_; // The batch's surfaces point into these.
};

} // namespace bw::xmap
