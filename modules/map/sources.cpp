#include "sources.hpp"

#include <bw/kit/text.hpp>

namespace bw::textmap {
namespace {

/// No real tail starts with this. The oddities follow, then each piece's position, size and text.
constexpr char packed_mark = '#';

std::size_t take_count(std::string_view& text) {
    const std::size_t size = std::min(text.find(' '), text.size());
    const std::size_t count = parse_number<std::size_t>(text.substr(0, size)).value_or(0);
    text.remove_prefix(std::min(size + 1, text.size()));
    return count;
}

} // namespace

std::string packed_tail(const NodeText& text) {
    std::string packed = packed_mark + std::to_string(text.oddities) + ' ';
    for (const auto& [position, piece] : std::span(text.pieces).subspan(1))
        packed.append(std::to_string(position) + ' ' + std::to_string(piece.size()) + ' ').append(piece);
    return packed;
}

NodeText node_text(const bw_node& node) {
    std::string_view tail = view(node.source_tail);
    if (!tail.starts_with(packed_mark))
        return {{{0, view(node.source)}, {SIZE_MAX, tail}}};

    tail.remove_prefix(1);
    NodeText text{{{0, view(node.source)}}, static_cast<std::uint32_t>(take_count(tail))};
    do {
        const std::size_t position = take_count(tail);
        const std::size_t size = take_count(tail);
        text.pieces.push_back({position, tail.substr(0, size)});
        tail.remove_prefix(text.pieces.back().text.size());
    } while (!tail.empty());
    return text;
}

std::string packed_ending(const Ending& ending) {
    return (packed_mark + std::to_string(ending.comment_layer_count) + ' ').append(ending.text);
}

Ending ending_of(std::string_view source_tail) {
    if (!source_tail.starts_with(packed_mark))
        return {source_tail};
    source_tail.remove_prefix(1);
    const std::size_t count = take_count(source_tail);
    return {source_tail, count};
}

} // namespace bw::textmap
