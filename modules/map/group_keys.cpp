#include "group_keys.hpp"

#include <array>
#include <unordered_map>
#include <unordered_set>

namespace bw::textmap {
namespace {

constexpr std::string_view type_key = "_tb_type", name_key = "_tb_name", id_key = "_tb_id";
// As keys these name a parent; as values of the type key, a kind.
constexpr std::string_view layer_key = "_tb_layer", group_key = "_tb_group";
constexpr std::string_view color_key = "_tb_layer_color", order_key = "_tb_layer_sort_index";
constexpr std::string_view link_key = "_tb_linked_group_id", transform_key = "_tb_transformation";

constexpr std::pair<std::uint32_t, std::string_view> flag_keys[] = {
    {BW_NODE_HIDDEN, "_tb_layer_hidden"},
    {BW_NODE_LOCKED, "_tb_layer_locked"},
    {BW_NODE_OMITTED, "_tb_layer_omit_from_export"}};

/// A host that moves groups about keeps only the first three rows of a transform.
constexpr std::size_t affine_size = 12;
constexpr double identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// Nothing unless every word is a number.
std::vector<double> numbers_in(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view word : split(text)) {
        const std::optional<double> number = parse_number(word);
        if (!number)
            return {};
        numbers.push_back(*number);
    }
    return numbers;
}

std::string joined(std::span<const double> numbers) {
    std::string text;
    for (const double number : numbers)
        append_number(text.append(text.empty() ? "" : " "), number);
    return text;
}

void read_color(bw_node& node) {
    const std::vector<double> color = numbers_in(value_of(pairs_of(node), color_key));
    if (color.size() < 3)
        return;
    const double scale = std::max({color[0], color[1], color[2]}) > 1 ? 1 : 255;
    for (int i = 0; i < 3; ++i)
        node.color[i] = static_cast<std::uint8_t>(std::lround(std::clamp(color[i] * scale, 0.0, 255.0)));
    node.flags |= BW_NODE_COLORED;
}

bool holds_layer_state(const bw_node& node, std::uint32_t kind) {
    return kind == BW_KIND_LAYER || (node.flags & BW_NODE_WORLD);
}

/// The opposite of describe_from_keys. A key that already means the right thing keeps its spelling.
void describe_in_keys(const bw_node& node, std::uint32_t kind, KeyList& keys) {
    bw_node stored{.pairs = node.pairs, .pair_count = node.pair_count, .flags = node.flags & BW_NODE_WORLD};
    describe_from_keys(stored, kind);
    if (holds_layer_state(node, kind)) {
        const std::uint32_t differing = node.flags ^ stored.flags;
        for (const auto& [flag, key] : flag_keys) {
            if (differing & flag)
                keys.set(key, node.flags & flag ? "1" : "");
        }
        if (!(node.flags & BW_NODE_COLORED) && (differing & BW_NODE_COLORED))
            keys.set(color_key, "");
        else if ((node.flags & BW_NODE_COLORED) &&
                 ((differing & BW_NODE_COLORED) || !std::equal(node.color, node.color + 3, stored.color)))
            keys.set(color_key,
                     joined(std::array{node.color[0] / 255.0, node.color[1] / 255.0, node.color[2] / 255.0}));
    }
    if (kind != BW_KIND_GROUP)
        return;
    keys.set(link_key, view(node.link));
    if (node.link.size == 0 && stored.link.size != 0)
        keys.set(transform_key, "");
    else if (node.link.size != 0 &&
             !std::equal(node.transform, node.transform + affine_size, stored.transform))
        keys.set(transform_key, joined(node.transform));
}

/// One more than the highest number that any of these keys holds.
std::int64_t next_free(std::span<const bw_node> nodes, std::initializer_list<std::string_view> keys,
                       std::int64_t first) {
    for (const bw_node& node : nodes) {
        for (const std::string_view key : keys) {
            if (const auto number = parse_number<std::int32_t>(value_of(pairs_of(node), key)))
                first = std::max(first, std::int64_t{*number} + 1);
        }
    }
    return first;
}

/// Gives each layer and group its type, its name and an id of its own.
void identify(const bw_map_outline& outline, const std::vector<bool>& stored_as_entity,
              std::vector<KeyList>& lists) {
    const std::span nodes(outline.nodes, outline.node_count);
    std::optional<std::int64_t> next_id, next_order;
    std::unordered_set<std::string_view> taken;
    for (std::size_t i = 0; i < outline.object_count; ++i) {
        const bw_map_object& object = outline.objects[i];
        if (object.kind <= BW_KIND_ENTITY || !stored_as_entity[i])
            continue;
        KeyList& keys = lists[object.record];
        const bool is_new = kind_from_keys(keys.pairs()) != object.kind;
        if (is_new) {
            keys.set("classname", "func_group");
            keys.set(type_key, object.kind == BW_KIND_LAYER ? layer_key : group_key);
        }
        keys.set(name_key, view(nodes[object.record].name));
        while (keys[id_key].empty() || !taken.insert(keys[id_key]).second) {
            if (!next_id)
                next_id = next_free(nodes, {id_key, layer_key, group_key}, 1);
            keys.set(id_key, std::to_string((*next_id)++));
        }
        if (is_new && object.kind == BW_KIND_LAYER) {
            if (!next_order)
                next_order = next_free(nodes, {order_key}, 0);
            keys.set(order_key, std::to_string((*next_order)++));
        }
    }
}

std::uint32_t keyed_layer(const bw_map_object& object, const std::vector<bool>& stored_as_entity) {
    return object.layer != BW_NO_OBJECT && stored_as_entity[object.layer] ? object.layer : BW_NO_OBJECT;
}

bool has_parent_keys(const bw_map_object& object, const bw_node& node) {
    return object.kind != BW_KIND_LAYER && !(node.flags & BW_NODE_WORLD);
}

} // namespace

bool is_bookkeeping(std::string_view key) {
    return key.starts_with("_tb_") &&
           (key.starts_with(layer_key) || key == group_key || key == type_key || key == name_key ||
            key == id_key || key == link_key || key == transform_key || key == "_tb_protected_properties");
}

std::uint32_t kind_from_keys(Pairs pairs) {
    const std::string_view type = value_of(pairs, type_key);
    if ((type != layer_key && type != group_key) || !iequals(classname_of(pairs), "func_group"))
        return BW_KIND_ENTITY;
    return type == layer_key ? BW_KIND_LAYER : BW_KIND_GROUP;
}

void describe_from_keys(bw_node& node, std::uint32_t kind) {
    const Pairs pairs = pairs_of(node);
    std::copy_n(identity, 16, node.transform);
    if (kind != BW_KIND_ENTITY)
        node.name = to_c(value_of(pairs, name_key));
    if (holds_layer_state(node, kind)) {
        for (const auto& [flag, key] : flag_keys)
            node.flags |= value_of(pairs, key) == "1" ? flag : 0;
        read_color(node);
    }
    if (kind == BW_KIND_GROUP) {
        node.link = to_c(value_of(pairs, link_key));
        if (const std::vector<double> matrix = numbers_in(value_of(pairs, transform_key));
            matrix.size() == 16)
            std::copy_n(matrix.begin(), 16, node.transform);
    }
}

void place_from_keys(std::span<bw_map_object> objects, std::span<const bw_node> nodes) {
    std::unordered_map<std::string_view, std::uint32_t> layers, groups;
    for (std::uint32_t i = 0; i < objects.size(); ++i) {
        if (objects[i].kind <= BW_KIND_ENTITY)
            continue;
        if (const std::string_view id = value_of(pairs_of(nodes[objects[i].record]), id_key); !id.empty())
            (objects[i].kind == BW_KIND_LAYER ? layers : groups).emplace(id, i);
    }
    for (bw_map_object& object : objects) {
        if (object.kind < BW_KIND_ENTITY)
            continue;
        const bw_node& node = nodes[object.record];
        const auto parent = [&](const auto& by_id, std::string_view key) {
            if (by_id.empty() || !has_parent_keys(object, node))
                return BW_NO_OBJECT;
            const auto found = by_id.find(value_of(pairs_of(node), key));
            return found == by_id.end() ? BW_NO_OBJECT : found->second;
        };
        object.group = parent(groups, group_key);
        object.layer = parent(layers, layer_key);
    }

    // Climbs from each node to one that is settled, then hands the layer down.
    enum State : char { unseen, climbing, settled };
    std::vector<State> states(objects.size(), unseen);
    std::vector<std::uint32_t> path;
    for (std::uint32_t first = 0; first < objects.size(); ++first) {
        if (objects[first].kind < BW_KIND_ENTITY)
            continue;
        for (std::uint32_t i = first; i != BW_NO_OBJECT && states[i] == unseen; i = objects[i].group) {
            states[i] = climbing;
            path.push_back(i);
            if (objects[i].group != BW_NO_OBJECT && states[objects[i].group] == climbing)
                objects[i].group = BW_NO_OBJECT;
        }
        for (; !path.empty(); path.pop_back()) {
            bw_map_object& object = objects[path.back()];
            if (object.group != BW_NO_OBJECT)
                object.layer = objects[object.group].layer;
            states[path.back()] = settled;
        }
    }
}

std::vector<KeyList> keys_from_outline(const bw_map_outline& outline,
                                       const std::vector<bool>& stored_as_entity,
                                       std::deque<std::string>& storage) {
    std::vector<KeyList> lists;
    lists.reserve(outline.node_count);
    for (const bw_node& node : std::span(outline.nodes, outline.node_count)) {
        lists.emplace_back(pairs_of(node), storage).remove_if([](const bw_pair& pair) {
            return pair.bookkeeping && !is_bookkeeping(view(pair.key)); // Another format's.
        });
    }
    identify(outline, stored_as_entity, lists);

    const auto id_of = [&](std::uint32_t object) {
        return object == BW_NO_OBJECT ? std::string_view() : lists[outline.objects[object].record][id_key];
    };
    for (std::size_t i = 0; i < outline.object_count; ++i) {
        const bw_map_object& object = outline.objects[i];
        if (object.kind < BW_KIND_ENTITY || !stored_as_entity[i])
            continue;
        const bw_node& node = outline.nodes[object.record];
        KeyList& keys = lists[object.record];
        if (kind_from_keys(keys.pairs()) != object.kind)
            keys.set(type_key, "");
        describe_in_keys(node, object.kind, keys);
        if (has_parent_keys(object, node)) {
            keys.set(group_key, id_of(object.group));
            keys.set(layer_key, id_of(object.group == BW_NO_OBJECT ? keyed_layer(object, stored_as_entity)
                                                                   : BW_NO_OBJECT));
        }
    }
    return lists;
}

bool keys_agree_with(const bw_map_outline& outline, const std::vector<bool>& stored_as_entity) {
    std::vector<bw_map_object> placed(outline.objects, outline.objects + outline.object_count);
    place_from_keys(placed, {outline.nodes, outline.node_count});
    return std::equal(placed.begin(), placed.end(), outline.objects,
                      [&](const bw_map_object& read, const bw_map_object& wanted) {
                          return read.kind < BW_KIND_ENTITY ||
                                 (read.group == wanted.group &&
                                  read.layer == keyed_layer(wanted, stored_as_entity));
                      });
}

} // namespace bw::textmap
