// Layers as NetRadiant-custom stores them: a comment defines each, and another switches to one until the
// next.
#pragma once
#include <bw/map.hpp>

namespace bw::textmap {

struct LayerDefinition {
    std::string_view name;
    int parent = -1; // A layer's number. Brushwork's layers do not nest, but keep this.
    std::uint8_t color[3] = {};

    bool operator==(const LayerDefinition&) const = default;
};

std::optional<LayerDefinition> parse_layer_definition(std::string_view line);
/// Without a line end.
std::string layer_definition_line(const LayerDefinition& layer);

/// The comments and blank lines that an object's text starts with.
std::string_view lead_of(std::string_view text);
/// The number of the layer that is current after `lead`.
std::uint32_t layer_after(std::string_view lead, std::uint32_t current);
/// `lead`, changed to lead from the layer `current` to `wanted`.
std::string lead_to_layer(std::string_view lead, std::uint32_t current, std::uint32_t wanted,
                          std::string_view line_end);

} // namespace bw::textmap
