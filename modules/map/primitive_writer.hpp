// The text of a brush or patch: its source, changed only where it differs.
#pragma once
#include "grammar.hpp"
#include "splicer.hpp"

namespace bw::textmap {

/// Takes the layout of brushes from this one's source.
void learn_brush_manner(std::string_view source, Manner& manner);

/// For one thread.
class PrimitiveWriter {
public:
    /// With `respell`, numbers that did not change are spelt afresh too.
    PrimitiveWriter(const Manner& manner, bool respell) : manner_(manner), respell_(respell) {}

    /// Appends to `out`. `source` is empty for a new primitive, which is then the `number`th of its entity. A
    /// failure gives the cause alone.
    Status write(const bw_primitive_batch& batch, const bw_primitive& primitive, std::string_view source,
                 std::size_t number, std::string& out);

private:
    bool parse(std::string_view source, std::uint32_t kind);
    std::string_view blank_text(std::uint32_t kind, std::size_t number);

    void write_brush(const bw_primitive_batch& batch, std::span<const bw_face> faces, Splicer& splicer);
    void edit_face(std::size_t old_index, const bw_face& face, const bw_surface& surface, Splicer& splicer);
    void write_patch(const bw_primitive_batch& batch, const bw_primitive& patch, Splicer& splicer);
    void edit_tokens(const Token* tokens, std::span<const double> numbers, Splicer& splicer);
    void edit_name(const Token& token, const bw_surface& old, const bw_surface& surface, Splicer& splicer);

    void append_pattern(std::string& out, std::string_view pattern, const double* numbers,
                        std::string_view texture = {});
    void append_surface(std::string& out, const bw_surface& surface);
    void append_flags(std::string& out, const bw_surface& surface);
    void append_name(std::string& out, std::string_view name, bool in_quotes = false);
    void append_finite(std::string& out, double number);
    std::array<double, 3> flags_of(const bw_surface& surface);

    const Manner& manner_;
    bool respell_;

    // Of the primitive being written.
    std::string_view source_, line_end_;
    PrimitiveBatch old_;
    PrimitiveLayout layout_;
    std::vector<Match> matches_;
    std::string blank_;
    std::string problem_; // Why it cannot be written. Checked once it has been.
};

} // namespace bw::textmap
