#include "layer_comments.hpp"

#include "cursor.hpp"

namespace bw::textmap {
namespace {

constexpr std::string_view definition_prefix = "//@$& layerdef ";
constexpr std::string_view switch_prefix = "//@$& layer ";

std::optional<std::uint32_t> parse_switch(std::string_view line) {
    line = trim(line);
    if (!line.starts_with(switch_prefix))
        return std::nullopt;
    return parse_number<std::uint32_t>(trim(line.substr(switch_prefix.size())));
}

} // namespace

std::optional<LayerDefinition> parse_layer_definition(std::string_view line) {
    line = trim(line);
    const std::size_t open = line.find('"'), close = line.rfind('"');
    if (!line.starts_with(definition_prefix) || open == close)
        return std::nullopt;
    LayerDefinition layer{line.substr(open + 1, close - open - 1)};
    std::vector<std::string_view> words = split(line.substr(close + 1));
    words.resize(4);
    layer.parent = parse_number<int>(words[0]).value_or(-1);
    for (std::size_t i = 0; i < 3; ++i)
        layer.color[i] = parse_number<std::uint8_t>(words[i + 1]).value_or(0);
    return layer;
}

std::string layer_definition_line(const LayerDefinition& layer) {
    std::string line(definition_prefix);
    line.append("\"").append(layer.name).append("\" ").append(std::to_string(layer.parent));
    for (const std::uint8_t channel : layer.color)
        line.append(" ").append(std::to_string(channel));
    return line;
}

std::string_view lead_of(std::string_view text) {
    Cursor cursor(text);
    cursor.next();
    return cursor.since(text.data());
}

std::uint32_t layer_after(std::string_view lead, std::uint32_t current) {
    if (lead.find(switch_prefix) == std::string_view::npos)
        return current;
    for (const std::string_view line : lines_of(lead))
        current = parse_switch(line).value_or(current);
    return current;
}

std::string lead_to_layer(std::string_view lead, std::uint32_t current, std::uint32_t wanted,
                          std::string_view line_end) {
    std::string text;
    if (current != wanted)
        text.append(switch_prefix).append(std::to_string(wanted)).append(line_end);
    for (const std::string_view line : lines_of(lead)) {
        if (!parse_switch(line))
            text.append(line);
    }
    return text;
}

} // namespace bw::textmap
