#include "outline_builder.hpp"

#include "group_keys.hpp"

namespace bw::textmap {

std::uint32_t OutlineBuilder::add_object(std::uint32_t kind, std::size_t record, std::string_view lead) {
    if (comment_layer_count_ > 0) {
        current_layer_ = layer_after(lead, current_layer_);
        comment_layers_.push_back(current_layer_ < comment_layer_count_ ? current_layer_ : 0);
    }
    objects_.push_back({kind, static_cast<std::uint32_t>(record), entity_, BW_NO_OBJECT, BW_NO_OBJECT});
    return static_cast<std::uint32_t>(objects_.size() - 1);
}

void OutlineBuilder::add_comment_layer(const LayerDefinition& layer, std::string_view source,
                                       std::uint32_t line) {
    // Its tail is the number by which other definitions name it as their parent.
    const std::string& number = storage_.emplace_back(std::to_string(comment_layer_count_++));
    add_object(BW_KIND_LAYER, nodes_.size(), {});
    nodes_.push_back({.source = to_c(source),
                      .source_tail = to_c(number),
                      .name = to_c(layer.name),
                      .flags = BW_NODE_COLORED,
                      .line = line,
                      .color = {layer.color[0], layer.color[1], layer.color[2]}});
}

void OutlineBuilder::begin_entity(std::string_view lead, std::uint32_t line) {
    entity_ = add_object(BW_KIND_ENTITY, nodes_.size(), lead);
    nodes_.push_back({.flags = BW_NODE_COUNTED, .line = line});
    first_pair_ = pairs_.size();
}

void OutlineBuilder::add_pair(bw_pair pair) {
    pair.bookkeeping = is_bookkeeping(view(pair.key));
    has_bookkeeping_ |= pair.bookkeeping;
    pairs_.push_back(pair);
}

void OutlineBuilder::add_primitive(std::uint32_t kind, std::string_view lead) {
    const std::uint32_t object = add_object(kind, primitive_count_++, lead);
    if (comment_layer_count_ > 0 && entity_ != BW_NO_OBJECT && object == entity_ + 1)
        comment_layers_[entity_] = comment_layers_[object];
}

void OutlineBuilder::end_entity(const NodeText& text) {
    bw_node& node = nodes_.back();
    // Bare brushes, as TrenchBroom puts them on the clipboard, are the world's.
    if (world_ == BW_NO_OBJECT && (text.oddities & unopened) && pairs().empty()) {
        add_pair({to_c("classname"), to_c("worldspawn")});
        node.flags = 0;
    }
    if (world_ == BW_NO_OBJECT && iequals(classname_of(pairs()), "worldspawn")) {
        world_ = entity_;
        node.flags |= BW_NODE_WORLD;
    }
    node.pairs = pairs().data();
    node.pair_count = pairs().size();
    objects_[entity_].kind = kind_from_keys(pairs());
    describe_from_keys(node, objects_[entity_].kind);
    set_text(node, text);
    entity_ = BW_NO_OBJECT;
}

void OutlineBuilder::set_text(bw_node& node, const NodeText& text) {
    node.source = to_c(text.pieces.front().text);
    node.source_tail =
        to_c(text.is_plain() ? text.pieces.back().text : storage_.emplace_back(packed_tail(text)));
}

void OutlineBuilder::add_missing_world() {
    const auto is_loose = [&](const bw_map_object& object) {
        return object.entity != BW_NO_OBJECT && objects_[object.entity].kind != BW_KIND_ENTITY;
    };
    if (world_ == BW_NO_OBJECT && std::any_of(objects_.begin(), objects_.end(), is_loose)) {
        begin_entity({}, 0);
        end_entity({{{0, {}}, {0, {}}}, unopened | unclosed});
    }
}

void OutlineBuilder::place_objects() {
    if (has_bookkeeping_)
        place_from_keys(objects_, nodes_);
    for (bw_map_object& object : objects_) {
        if (object.entity == BW_NO_OBJECT)
            continue;
        const bw_map_object& owner = objects_[object.entity];
        object.group = owner.kind == BW_KIND_GROUP ? object.entity : owner.group;
        object.layer = owner.kind == BW_KIND_LAYER ? object.entity : owner.layer;
        if (owner.kind != BW_KIND_ENTITY)
            object.entity = world_;
    }
    for (std::size_t i = 0; i < comment_layers_.size(); ++i) {
        if (objects_[i].layer == BW_NO_OBJECT && objects_[i].kind != BW_KIND_LAYER && i != world_)
            objects_[i].layer = comment_layers_[i];
    }
}

void OutlineBuilder::mark_odd_bookkeeping(const bw_map_outline& outline) {
    std::vector<bool> stored_as_entity(objects_.size(), true);
    std::fill_n(stored_as_entity.begin(), comment_layer_count_, false);
    const std::vector<KeyList> keys = keys_from_outline(outline, stored_as_entity, storage_);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        if (keys[i].changed()) {
            NodeText text = node_text(nodes_[i]);
            text.oddities |= odd_bookkeeping;
            set_text(nodes_[i], text);
        }
    }
}

bw_map_outline OutlineBuilder::finish(std::string_view header, std::string_view ending) {
    add_missing_world();
    const bw_pair* pairs = pairs_.data(); // They have moved as they grew.
    for (bw_node& node : nodes_)
        node.pairs = std::exchange(pairs, pairs + node.pair_count);
    place_objects();
    if (comment_layer_count_ > 0)
        ending = storage_.emplace_back(packed_ending({ending, comment_layer_count_}));
    const bw_map_outline outline{objects_.data(), objects_.size(), nodes_.data(),
                                 nodes_.size(),   to_c(header),    to_c(ending)};
    if (has_bookkeeping_)
        mark_odd_bookkeeping(outline);
    return outline;
}

} // namespace bw::textmap
