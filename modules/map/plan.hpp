// The order in which a map's parts are written, with the text of all but the primitives.
#pragma once
#include "dialects.hpp"
#include "splicer.hpp"

#include <deque>

namespace bw::textmap {

struct Part {
    static constexpr std::uint32_t none = BW_NO_OBJECT;

    std::string_view text;
    std::uint32_t record = none; // Of a primitive, which has no `text` yet.
    std::uint32_t number = 0;    // Of a primitive, within its entity.
    std::uint32_t layer = none;  // The comment layer that must be current at its first token.
    bool is_object = false;      // It starts with an object's comments, which may switch layers.
    bool starts_line = false;
    bool is_cut_off = false; // What follows must start a line.
};

struct Plan {
    std::vector<Part> parts;
    std::string_view ending; // The file's last comments and blanks.
    Manner manner;
    bool keeps_sources = false; // They were made by this module.
    std::uint32_t comment_layer_count = 0;
    bool renumbers_layers = false; // A comment layer was added, removed or moved.
    std::deque<std::string> storage;
};

/// The plan points into `map`.
Status make_plan(const bw_map_source& map, const Dialect& dialect, Plan& plan);

/// "The brush from line 12 cannot be saved: `cause`."
Error unwritable(std::string_view object, std::uint32_t line, const Error& cause);

} // namespace bw::textmap
