#include "document/links.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

template <class Visit>
void for_each_entity(const Document& document, const ObjectSet& objects, const Visit& visit) {
    objects.for_each([&](ObjectId id) {
        if (const Node* entity = entity_in(document.find(id)))
            visit(id, *entity);
    });
}

} // namespace

bool matches_any(const std::vector<std::string>& wildcards, std::string_view text) {
    return std::any_of(wildcards.begin(), wildcards.end(),
                       [&](const std::string& wildcard) { return matches_wildcard(wildcard, text); });
}

std::string_view LinkRules::team_of(const Node& entity) const {
    const std::string_view team = team_key.empty() ? "" : entity.value(team_key);
    return parse_number(team) ? "" : team;
}

std::string LinkRules::identity(std::string_view name) const {
    return ignore_case ? lower(name) : std::string(name);
}

std::vector<Link> links_of(const Node& entity, const LinkRules& rules) {
    if (matches_any(rules.unlinked_classes, entity.classname()))
        return {};
    const bool is_list = matches_any(rules.list_classes, entity.classname());
    const auto own_keys = rules.class_link_keys.find(lower(entity.classname()));
    std::vector<Link> links;
    for (std::size_t index = 0; index < entity.pairs.size(); ++index) {
        const Pair& pair = entity.pairs[index];
        if (pair.bookkeeping || pair.value.empty() || iequals(pair.key, rules.name_key))
            continue;
        if (matches_any(rules.link_keys, pair.key) ||
            (own_keys != rules.class_link_keys.end() && matches_any(own_keys->second, pair.key)))
            links.push_back({index, pair.value});
        else if (is_list && !matches_any(rules.list_settings, pair.key))
            links.push_back({index, std::string_view(pair.key).substr(0, pair.key.find('#')), true});
    }
    return links;
}

void redirect(Node& entity, const Link& link, std::string_view name) {
    Pair& pair = entity.pairs[link.pair];
    if (link.in_key)
        pair.key.replace(0, link.name.size(), name);
    else
        pair.value = name;
}

std::span<const ObjectId> LinkIndex::find(const Table& table, std::string_view name) const {
    const auto found = table.find(rules_.identity(name));
    return found == table.end() ? std::span<const ObjectId>{} : found->second;
}

bool LinkIndex::in_use(std::string_view name) const {
    return !named(name).empty() || !mentioning(name).empty() || !team(name).empty();
}

void LinkIndex::enter(ObjectId id, const Node& entity, bool present) {
    const auto enter_in = [&](Table& table, std::string_view name) {
        if (name.empty())
            return;
        const auto row = table.try_emplace(rules_.identity(name)).first;
        std::vector<ObjectId>& ids = row->second;
        const auto place = std::lower_bound(ids.begin(), ids.end(), id);
        const bool listed = place != ids.end() && *place == id;
        if (present && !listed)
            ids.insert(place, id);
        else if (!present && listed)
            ids.erase(place);
        if (ids.empty())
            table.erase(row);
    };
    enter_in(named_, rules_.name_of(entity));
    enter_in(teams_, rules_.team_of(entity));
    const std::vector<Link> links = links_of(entity, rules_);
    for (const Link& link : links)
        enter_in(mentioning_, link.name);
    sources_.set(id, present && !links.empty());
}

void LinkIndex::update(const Document& document) {
    diff(document_, document, [&](ObjectId id, const Object* old, const Object* now) {
        if (const Node* entity = entity_in(old))
            enter(id, *entity, false);
        if (const Node* entity = entity_in(now))
            enter(id, *entity, true);
    });
    document_ = document;
}

std::string FreshNames::like(std::string_view name) {
    const std::size_t last_letter = name.find_last_not_of("0123456789");
    const std::string stem(last_letter == std::string_view::npos ? "t" : name.substr(0, last_letter + 1));
    std::uint64_t& number = last_number_[lower(stem)];
    while (true) {
        std::string fresh = stem + std::to_string(++number);
        if (!index_.in_use(fresh))
            return fresh;
    }
}

void rename_links(Edit& edit, const ObjectSet& objects, const LinkRules& rules, FreshNames& fresh) {
    std::unordered_map<std::string, std::string> names, teams; // From the old identity to the new name.
    const auto renamed = [&](auto& table, std::string_view old) -> const std::string& {
        const auto [row, added] = table.try_emplace(rules.identity(old));
        if (added)
            row->second = fresh.like(old);
        return row->second;
    };
    for_each_entity(edit.document(), objects, [&](ObjectId, const Node& entity) {
        if (const std::string_view name = rules.name_of(entity); !name.empty())
            renamed(names, name);
    });
    for_each_entity(edit.document(), objects, [&](ObjectId id, const Node& entity) {
        Node changed = entity;
        if (const std::string_view name = rules.name_of(entity); !name.empty())
            changed.set(rules.name_key, renamed(names, name));
        if (const std::string_view team = rules.team_of(entity); !team.empty())
            changed.set(rules.team_key, renamed(teams, team));
        for (const Link& link : links_of(entity, rules)) {
            if (const auto name = names.find(rules.identity(link.name)); name != names.end())
                redirect(changed, link, name->second);
        }
        if (changed.pairs != entity.pairs)
            edit.replace(id, share(std::move(changed)));
    });
}

void rename_links(Edit& edit, const ObjectSet& objects, const LinkRules& rules) {
    bool has_name = false;
    for_each_entity(edit.document(), objects, [&](ObjectId, const Node& entity) {
        has_name |= !rules.name_of(entity).empty() || !rules.team_of(entity).empty();
    });
    if (!has_name)
        return;
    LinkIndex index(rules);
    index.update(edit.document());
    FreshNames fresh(index);
    rename_links(edit, objects, rules, fresh);
}

} // namespace bw
