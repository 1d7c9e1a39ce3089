// What the reader leaves in `source` for the writer. That is the file's own text, with the exceptions
// here.
#pragma once
#include <bw/map.hpp>

namespace bw::textmap {

/// Appended to the source of an opaque object in which the file ends. Whatever is written after that object
/// must start a new line. No other source ends in a space.
inline constexpr char cut_off_mark = ' ';

enum Oddity : std::uint32_t {
    unopened = 1,       // No "{".
    unclosed = 2,       // No "}".
    ends_in_opaque = 4, // Unclosed, and its last primitive would swallow what follows.
    odd_bookkeeping = 8 // Its _tb_ keys are not as the writer would set them.
};

/// An entity's text, without its primitives. Keys between brushes are here and not in a brush's source, so
/// they outlive the brush.
struct NodeText {
    struct Piece {
        std::size_t position; // How many primitives come before it.
        std::string_view text;
    };

    std::vector<Piece> pieces; // At least the head and the tail.
    std::uint32_t oddities = 0;

    /// Whether `source` and `source_tail` say it all.
    bool is_plain() const { return oddities == 0 && pieces.size() == 2; }
};

/// The `source_tail` for a text that is not plain.
std::string packed_tail(const NodeText& text);
/// Points into the node's sources.
NodeText node_text(const bw_node& node);

/// What the outline's `source_tail` holds.
struct Ending {
    std::string_view text;
    std::size_t comment_layer_count = 0; // Still needed once all those layers are deleted.
};

std::string packed_ending(const Ending& ending);
Ending ending_of(std::string_view source_tail);

} // namespace bw::textmap
