#include "editor/outline.hpp"

#include "document/layers.hpp"
#include "document/linked_groups.hpp"

#include <bw/kit/path.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

using Type = OutlineRow::Type;

std::string entity_detail(const LinkRules& rules, const Node& entity) {
    std::string detail(rules.name_of(entity));
    if (const std::vector<Link> links = links_of(entity, rules); !links.empty())
        detail.append(detail.empty() ? "→ " : " → ").append(links.front().name);
    if (detail.empty())
        detail = file_name(entity.value("model"));
    return detail.empty() ? std::string(entity.value("origin")) : detail;
}

std::string group_detail(const Scene& scene, const Node& group) {
    if (group.link.empty())
        return {};
    const std::size_t copies = scene.hierarchy().copies(group.link).size();
    if (const std::string* source = group.find(instance_source_key))
        return copies > 1 ? fmt::format("{} ×{}", *source, copies) : *source;
    return copies > 1 ? fmt::format("linked ×{}", copies) : "";
}

/// The rarest of the first few, which tends to be the one that shows rather than the caulk behind it.
std::string telling_texture(const Brush& brush) {
    std::vector<Name> names;
    for (const Face& face : brush.faces().first(std::min<std::size_t>(brush.faces().size(), 32)))
        names.push_back(face.surface->texture);
    const auto uses = [&](Name name) { return std::count(names.begin(), names.end(), name); };
    const auto rarest =
        std::min_element(names.begin(), names.end(), [&](Name a, Name b) { return uses(a) < uses(b); });
    return rarest == names.end() ? "" : rarest->text();
}

OutlineText primitive_text(const Object& object) {
    if (const Patch* patch = object.patch())
        return {"Patch", patch->surface->texture.text()};
    if (const Brush* brush = object.brush())
        return {"Brush", telling_texture(*brush)};
    return {"Unreadable text"};
}

} // namespace

bool Outline::update(const Scene& scene) {
    if (scene.state() == state_ && !rows_.empty())
        return false;
    const MapState before = std::exchange(state_, scene.state());
    bool relist = rows_.empty();
    diff(before.document, state_.document, [&](ObjectId, const Object* old, const Object* now) {
        relist = relist || !old || !now || old->placement != now->placement || old->kind() != now->kind() ||
                 (now->node() && !words_.empty());
    });
    if (relist) {
        find_matches();
        list_rows(scene);
    }
    find_holders();
    return true;
}

void Outline::search(const Scene& scene, std::string_view words) {
    state_ = scene.state();
    words_.clear();
    for (const std::string_view word : split(words))
        words_.push_back('*' + std::string(word) + '*');
    toggled_.clear();
    find_matches();
    find_holders();
    list_rows(scene);
}

bool Outline::matches(const Node& node) const {
    return std::all_of(words_.begin(), words_.end(), [&](const std::string& word) {
        if (node.kind == Kind::group)
            return matches_wildcard(word, node.name);
        return std::any_of(node.pairs.begin(), node.pairs.end(), [&](const Pair& pair) {
            return !pair.bookkeeping && matches_wildcard(word, pair.value);
        });
    });
}

void Outline::find_matches() {
    found_.clear();
    round_found_.clear();
    if (words_.empty())
        return;
    const Document& document = state_.document;
    document.for_each([&](ObjectId id, const Object& object) {
        if (!object.node() || object.kind() == Kind::layer || !matches(*object.node()))
            return;
        found_.insert(id);
        for (ObjectId group = object.placement.group; group != no_object && !round_found_.contains(group);
             group = document.at(group).placement.group) {
            found_.insert(group);
            round_found_.insert(group);
        }
    });
}

void Outline::find_holders() {
    const Document& document = state_.document;
    holders_ = state_.selection.objects;
    for (const FaceId& face : state_.selection.faces)
        holders_.insert(face.brush);
    holding_layers_.clear();
    for (ObjectId id : holders_.ids()) {
        const Object& body = document.at(id);
        holding_layers_.insert({Type::layer, body.placement.layer});
        if (!body.node() && parent_of(document, body) == body.placement.layer)
            holding_layers_.insert({Type::loose, body.placement.layer});
        while ((id = parent_of(document, document.at(id))) != no_object && !holders_.contains(id))
            holders_.insert(id);
    }
}

bool Outline::holds_selection(const OutlineRow& row) const {
    const bool of_layer = row.type == Type::layer || row.type == Type::loose;
    return of_layer ? holding_layers_.contains({row.type, row.id}) : holders_.contains(row.id);
}

std::vector<OutlineRow> Outline::children(const Hierarchy& hierarchy, const OutlineRow& row) const {
    const auto& [nodes, primitives] = hierarchy.children(row.id);
    const bool narrowed = !words_.empty() && (row.type == Type::layer || round_found_.contains(row.id));
    const auto depth = static_cast<std::uint16_t>(std::min(row.depth + 1, 1000));
    std::vector<OutlineRow> rows;
    if (row.type == Type::layer && !narrowed && !primitives.empty())
        rows.push_back({Type::loose, row.id, depth, true});
    for (const Kind kind : {Kind::group, Kind::entity}) {
        for (const ObjectId id : row.type == Type::loose ? std::span<const ObjectId>{} : nodes) {
            if (const Object& object = state_.document.at(id);
                object.kind() == kind && (!narrowed || found_.contains(id)))
                rows.push_back(
                    {kind == Kind::group ? Type::group : Type::entity, id, depth, object.members != 0});
        }
    }
    if (row.type != Type::layer && !narrowed) {
        for (const ObjectId id : primitives)
            rows.push_back({Type::primitive, id, depth});
    }
    return rows;
}

void Outline::list_rows(const Scene& scene) {
    const Hierarchy& hierarchy = scene.hierarchy();
    std::vector<OutlineRow> pending;
    const auto add_layer = [&](ObjectId id) {
        const auto& [nodes, primitives] = hierarchy.children(id);
        pending.push_back({Type::layer, id, 0, !nodes.empty() || !primitives.empty()});
    };
    add_layer(no_object); // Listed last, where its many rows push no other layer out of sight.
    std::for_each(hierarchy.layers().rbegin(), hierarchy.layers().rend(), add_layer);

    rows_.clear();
    while (!pending.empty()) {
        OutlineRow& row = rows_.emplace_back(pending.back());
        pending.pop_back();
        const Key key{row.type, row.id};
        row.expanded = row.expandable &&
                       (words_.empty() ? expanded_.contains(key)
                                       : toggled_.contains(key) !=
                                             (row.type == Type::layer || round_found_.contains(row.id)));
        if (row.expanded) {
            const std::vector<OutlineRow> inside = children(hierarchy, row);
            pending.insert(pending.end(), inside.rbegin(), inside.rend());
        }
    }
}

void Outline::expand(const Scene& scene, const OutlineRow& row, bool expanded) {
    if (row.expanded == expanded || !row.expandable)
        return;
    std::set<Key>& keys = words_.empty() ? expanded_ : toggled_;
    if (keys.erase({row.type, row.id}) == 0)
        keys.insert({row.type, row.id});
    list_rows(scene);
}

std::optional<std::size_t> Outline::reveal_selection(const Scene& scene, ObjectId open_group) {
    const std::size_t count = expanded_.size();
    if (const auto first = holding_layers_.begin(); first != holding_layers_.end())
        expanded_.insert(*first);
    for (ObjectId id = open_group; id != no_object; id = state_.document.at(id).placement.group)
        expanded_.insert({Type::group, id});
    if (expanded_.size() != count)
        list_rows(scene);

    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < rows_.size() && !holders_.empty(); ++index) {
        if (found && rows_[index].depth <= rows_[*found].depth)
            break;
        if (holds_selection(rows_[index]))
            found = index;
    }
    return found;
}

OutlineText Outline::text(const Scene& scene, const LinkRules& rules, const OutlineRow& row) const {
    const Document& document = state_.document;
    switch (row.type) {
    case Type::layer:
        return {std::string(layer_name(document, row.id))};
    case Type::loose:
        return {"World brushes", std::to_string(scene.hierarchy().children(row.id).primitives.size())};
    case Type::group:
        return {document.node(row.id)->name, group_detail(scene, *document.node(row.id))};
    case Type::entity:
        return {std::string(document.node(row.id)->classname()),
                entity_detail(rules, *document.node(row.id))};
    case Type::primitive:
        break;
    }
    return primitive_text(document.at(row.id));
}

} // namespace bw
