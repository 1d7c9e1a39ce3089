// Collects a file's objects in order, then works out which layers and groups they form.
#pragma once
#include "keys.hpp"
#include "layer_comments.hpp"
#include "sources.hpp"

namespace bw::textmap {

class OutlineBuilder {
public:
    /// Before any other object. `source` ends with the defining comment.
    void add_comment_layer(const LayerDefinition& layer, std::string_view source, std::uint32_t line);
    /// `lead` is the comments before it.
    void begin_entity(std::string_view lead, std::uint32_t line);
    void add_pair(bw_pair pair);
    /// Inside the open entity, if there is one.
    void add_primitive(std::uint32_t kind, std::string_view lead);
    void end_entity(const NodeText& text);

    /// Of the open entity.
    Pairs pairs() const { return Pairs(pairs_).subspan(first_pair_); }

    /// Points into this builder.
    bw_map_outline finish(std::string_view header, std::string_view ending);

private:
    std::uint32_t add_object(std::uint32_t kind, std::size_t record, std::string_view lead);
    void add_missing_world();
    void place_objects();
    void mark_odd_bookkeeping(const bw_map_outline& outline);
    void set_text(bw_node& node, const NodeText& text);

    std::vector<bw_map_object> objects_;
    std::vector<bw_node> nodes_;
    std::vector<bw_pair> pairs_;
    std::deque<std::string> storage_;
    std::uint32_t primitive_count_ = 0;
    std::uint32_t entity_ = BW_NO_OBJECT, world_ = BW_NO_OBJECT;
    std::size_t first_pair_ = 0;
    bool has_bookkeeping_ = false;

    std::uint32_t comment_layer_count_ = 0, current_layer_ = 0; // These layers are the first objects.
    std::vector<std::uint32_t> comment_layers_;                 // By object.
};

} // namespace bw::textmap
