#include "plan.hpp"

#include "entity_writer.hpp"
#include "group_keys.hpp"
#include "layer_comments.hpp"
#include "primitive_writer.hpp"

#include <numeric>
#include <unordered_map>

namespace bw::textmap {
namespace {

class Planner {
public:
    Planner(const bw_map_source& map, const Dialect& dialect, Plan& plan)
        : map_(map), dialect_(dialect), plan_(plan), objects_(map.outline.objects, map.outline.object_count),
          stored_as_entity_(objects_.size(), true) {}

    Status run() {
        plan_.keeps_sources =
            std::any_of(std::begin(dialects), std::end(dialects),
                        [&](const Dialect& dialect) { return view(map_.source_format) == dialect.name; });
        const Ending ending = ending_of(kept(map_.outline.source_tail));
        plan_.ending = ending.text;
        BW_CHECK(learn_manner());
        find_world_and_comment_layers(ending.comment_layer_count > 0);
        plan_.renumbers_layers = plan_.comment_layer_count != ending.comment_layer_count;
        gather_members();
        choose_keys();

        plan_.parts.reserve(objects_.size() + map_.outline.node_count + 1);
        add_header();
        BW_CHECK(add_layer_definitions());
        const bool world_first = world_ != BW_NO_OBJECT && !has_place_in_file(node(world_));
        bool world_is_due = world_first;
        for (std::uint32_t i = 0; i < objects_.size(); ++i) {
            if (objects_[i].kind >= BW_KIND_ENTITY) {
                if (stored_as_entity_[i] && std::exchange(world_is_due, false))
                    BW_CHECK(add_entity(world_));
                if (stored_as_entity_[i] && !(world_first && i == world_))
                    BW_CHECK(add_entity(i));
            } else if (container_of(objects_[i]) == BW_NO_OBJECT) {
                if (objects_[i].kind != BW_KIND_OPAQUE)
                    return Error{
                        "A brush or patch belongs to no entity, and the map has no world to hold it."};
                add_primitive(i, 0);
            }
        }
        return {};
    }

private:
    const bw_node& node(std::uint32_t object) const { return map_.outline.nodes[objects_[object].record]; }
    std::string_view kept(bw_str source) const {
        return plan_.keeps_sources ? view(source) : std::string_view();
    }
    bool is_new(const bw_node& node) const {
        return kept(node.source).empty() && kept(node.source_tail).empty();
    }

    /// False also for a world that the reader had to make up.
    bool has_place_in_file(const bw_node& node) const {
        return !is_new(node) && (node.source.size > 0 || node_text(node).pieces.back().position > 0);
    }

    Status learn_manner() {
        if (!plan_.keeps_sources)
            return {};
        Manner& manner = plan_.manner;
        manner.line_end = line_end_of(view(map_.outline.source), line_end_of(plan_.ending, manner.line_end));
        for (const bw_map_object& object : objects_) {
            if (object.kind == BW_KIND_ENTITY && map_.outline.nodes[object.record].source.size > 0) {
                learn_entity_manner(view(map_.outline.nodes[object.record].source), manner);
                break;
            }
        }
        const auto brush = std::find_if(objects_.begin(), objects_.end(), [](const bw_map_object& object) {
            return object.kind == BW_KIND_BRUSH;
        });
        if (brush == objects_.end())
            return {};
        return fetch(map_, {&brush->record, 1}, [&](const bw_primitive_batch& batch) {
            learn_brush_manner(view(batch.primitives->source), manner);
            return Status();
        });
    }

    std::optional<LayerDefinition> stored_definition(const bw_node& layer) const {
        const std::vector<std::string_view> lines = lines_of(kept(layer.source));
        if (lines.empty() || layer.pair_count > 0)
            return std::nullopt;
        return parse_layer_definition(lines.back());
    }

    /// New layers are comments too in a file that has such.
    void find_world_and_comment_layers(bool had_comment_layers) {
        for (std::uint32_t i = 0; i < objects_.size(); ++i) {
            if (objects_[i].kind == BW_KIND_ENTITY && (node(i).flags & BW_NODE_WORLD) &&
                world_ == BW_NO_OBJECT)
                world_ = i;
            if (objects_[i].kind != BW_KIND_LAYER)
                continue;
            if (had_comment_layers && (is_new(node(i)) || stored_definition(node(i)))) {
                stored_as_entity_[i] = false;
                layer_numbers_[i] = plan_.comment_layer_count++;
            }
        }
    }

    /// The node between whose braces a primitive is written.
    std::uint32_t container_of(const bw_map_object& primitive) const {
        if (primitive.entity != world_ &&
            (primitive.entity != BW_NO_OBJECT || primitive.kind == BW_KIND_OPAQUE))
            return primitive.entity;
        if (primitive.group != BW_NO_OBJECT)
            return primitive.group;
        if (primitive.layer != BW_NO_OBJECT && stored_as_entity_[primitive.layer])
            return primitive.layer;
        return world_;
    }

    /// Sorts the primitives by container, keeping their order.
    void gather_members() {
        const auto each_member = [&](const auto& visit) {
            for (std::uint32_t i = 0; i < objects_.size(); ++i) {
                if (objects_[i].kind < BW_KIND_ENTITY && container_of(objects_[i]) != BW_NO_OBJECT)
                    visit(container_of(objects_[i]), i);
            }
        };
        first_member_.assign(objects_.size() + 2, 0);
        each_member([&](std::uint32_t container, std::uint32_t) { ++first_member_[container + 2]; });
        std::partial_sum(first_member_.begin(), first_member_.end(), first_member_.begin());
        members_.resize(first_member_.back());
        each_member(
            [&](std::uint32_t container, std::uint32_t i) { members_[first_member_[container + 1]++] = i; });
    }

    void choose_keys() {
        keys_ = keys_from_outline(map_.outline, stored_as_entity_, plan_.storage);
        // Repeated or dangling ids that came with the file stay until its layers or groups are changed.
        const std::span nodes(map_.outline.nodes, map_.outline.node_count);
        bool any_changed = false, all_came_odd = plan_.keeps_sources;
        for (std::size_t i = 0; i < nodes.size() && all_came_odd; ++i) {
            if (keys_[i].changed()) {
                any_changed = true;
                all_came_odd = !nodes[i].edited && (node_text(nodes[i]).oddities & odd_bookkeeping);
            }
        }
        if (any_changed && all_came_odd && keys_agree_with(map_.outline, stored_as_entity_)) {
            for (std::size_t i = 0; i < nodes.size(); ++i)
                keys_[i] = KeyList(pairs_of(nodes[i]), plan_.storage);
        }

        if (world_ == BW_NO_OBJECT)
            return;
        KeyList& keys = keys_[objects_[world_].record];
        const bool valve = dialect_.traits.projections == BW_PROJECTION_AXES;
        if (valve && (map_.converted || is_new(node(world_))))
            keys.set("mapversion", "220");
        else if (!valve && map_.converted && keys["mapversion"] == "220")
            keys.set("mapversion", "");
    }

    /// TrenchBroom believes its "// Format:" line, so a conversion must correct it.
    void add_header() {
        std::string_view header = kept(map_.outline.source);
        if (const std::size_t start = header.find(format_comment);
            map_.converted && start != std::string_view::npos) {
            const std::size_t end = std::min(header.find_first_of("\r\n", start), header.size());
            header = plan_.storage.emplace_back(header.substr(0, start + format_comment.size()))
                         .append(" ")
                         .append(dialect_.format_comment)
                         .append(header.substr(end));
        }
        plan_.parts.push_back({.text = header});
    }

    Status add_layer_definitions() {
        std::vector<std::uint32_t> layers(layer_numbers_.size());
        std::unordered_map<int, int> renumbered;
        for (const auto& [object, number] : layer_numbers_)
            layers[number] = object;
        for (int number = 0; const std::uint32_t object : layers) {
            if (const std::optional<int> old = parse_number<int>(kept(node(object).source_tail))) {
                renumbered.emplace(*old, number);
                plan_.renumbers_layers |= *old != number;
            }
            ++number;
        }
        for (const std::uint32_t object : layers) {
            const bw_node& layer = node(object);
            const std::optional<LayerDefinition> stored = stored_definition(layer);
            LayerDefinition wanted{view(layer.name), -1, {layer.color[0], layer.color[1], layer.color[2]}};
            if (stored && renumbered.contains(stored->parent))
                wanted.parent = renumbered[stored->parent];
            else if (stored && !plan_.renumbers_layers && !layer.edited)
                wanted.parent = stored->parent;
            BW_CHECK(add_layer_definition(layer, stored, wanted));
        }
        return {};
    }

    Status add_layer_definition(const bw_node& layer, const std::optional<LayerDefinition>& stored,
                                const LayerDefinition& wanted) {
        std::string_view text = kept(layer.source);
        if (stored != wanted) {
            if (wanted.name.find_first_of("\"\r\n") != std::string_view::npos)
                return unwritable("layer \"" + std::string(wanted.name) + "\"", layer.line,
                                  {"its name holds a quote or a line break"});
            text.remove_suffix(stored ? lines_of(text).back().size() : 0);
            text = plan_.storage.emplace_back(text).append(layer_definition_line(wanted) +
                                                           plan_.manner.line_end);
        }
        plan_.parts.push_back({.text = text, .starts_line = !stored});
        return {};
    }

    /// Comments have no way to say "the default layer", so that is the first.
    std::uint32_t comment_layer_of(std::uint32_t object) const {
        const std::uint32_t layer = objects_[object].layer;
        if (layer != BW_NO_OBJECT && stored_as_entity_[layer])
            return Part::none;
        return layer == BW_NO_OBJECT ? 0 : layer_numbers_.at(layer);
    }

    void add_primitive(std::uint32_t object, std::size_t number) {
        plan_.parts.push_back({.record = objects_[object].record,
                               .number = static_cast<std::uint32_t>(number),
                               .layer = comment_layer_of(object),
                               .is_object = true});
    }

    /// Mends the braces of a damaged entity once it has been worked on.
    void mend(NodeText& text, std::span<std::uint32_t> members, bool touched) {
        if (text.oddities & ends_in_opaque) {
            const auto last = std::find_if(members.rbegin(), members.rend(), [&](std::uint32_t member) {
                return objects_[member].kind == BW_KIND_OPAQUE;
            });
            if (last != members.rend())
                std::rotate(last.base() - 1, last.base(), members.end());
        }
        if (touched && (text.oddities & unopened))
            open_entity(text, plan_.manner, plan_.storage);
    }

    Status add_entity(std::uint32_t object) {
        const bw_node& entity = node(object);
        const KeyList& keys = keys_[objects_[object].record];
        const std::span members(members_.data() + first_member_[object],
                                members_.data() + first_member_[object + 1]);
        const bool fresh = is_new(entity);
        if (fresh)
            close_last_entity();
        NodeText text = fresh ? blank_entity(entity_count_, plan_.manner, plan_.storage) : node_text(entity);
        ++entity_count_;

        const bool damaged = text.oddities & (unopened | unclosed);
        const bool touched = fresh || entity.edited || keys.changed() ||
                             (damaged && members.size() != text.pieces.back().position);
        mend(text, members, touched);
        if (touched || (map_.rewrite && !damaged)) {
            if (const Status status = set_keys(text, keys.pairs(), plan_.manner, plan_.storage); !status)
                return unwritable(title_of(object), entity.line, status.error());
        }

        const bool has_layer = members.empty() && object != world_ && objects_[object].kind != BW_KIND_LAYER;
        plan_.parts.push_back({.text = text.pieces.front().text,
                               .layer = has_layer ? comment_layer_of(object) : Part::none,
                               .is_object = true,
                               .starts_line = fresh});
        std::size_t written = 0;
        for (const NodeText::Piece& piece : std::span(text.pieces).subspan(1)) {
            const bool is_tail = &piece == &text.pieces.back();
            for (; written < members.size() && (is_tail || written < piece.position); ++written)
                add_primitive(members[written], written);
            plan_.parts.push_back({.text = piece.text});
        }
        needs_closing_ = (text.oddities & unclosed) && !(text.oddities & ends_in_opaque) &&
                         (touched || !(text.oddities & unopened));
        if (touched)
            close_last_entity();
        return {};
    }

    void close_last_entity() {
        if (std::exchange(needs_closing_, false))
            plan_.parts.push_back(
                {.text = plan_.storage.emplace_back("}" + plan_.manner.line_end), .starts_line = true});
    }

    std::string title_of(std::uint32_t object) const {
        const bw_node& entity = node(object);
        if (objects_[object].kind != BW_KIND_ENTITY)
            return (objects_[object].kind == BW_KIND_LAYER ? "layer \"" : "group \"") +
                   std::string(view(entity.name)) + "\"";
        const std::string_view origin = value_of(pairs_of(entity), "origin");
        return std::string(classname_of(pairs_of(entity))) + " entity" +
               (origin.empty() ? "" : " at " + std::string(origin));
    }

    const bw_map_source& map_;
    const Dialect& dialect_;
    Plan& plan_;
    std::span<const bw_map_object> objects_;
    std::uint32_t world_ = BW_NO_OBJECT;
    std::vector<bool> stored_as_entity_;                             // By object.
    std::unordered_map<std::uint32_t, std::uint32_t> layer_numbers_; // Of comment layers, by object.
    std::vector<std::uint32_t> members_, first_member_;
    std::vector<KeyList> keys_; // By node.
    std::size_t entity_count_ = 0;
    bool needs_closing_ = false;
};

} // namespace

Status make_plan(const bw_map_source& map, const Dialect& dialect, Plan& plan) {
    return Planner(map, dialect, plan).run();
}

Error unwritable(std::string_view object, std::uint32_t line, const Error& cause) {
    const std::string origin = line == 0 ? "" : " from line " + std::to_string(line);
    return {"The " + std::string(object) + origin + " cannot be saved: " + cause.message + "."};
}

} // namespace bw::textmap
