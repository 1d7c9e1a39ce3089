// Entities that name each other: a trigger's `target` is a door's `targetname`.
#pragma once
#include "document/edit.hpp"

#include <map>
#include <span>
#include <unordered_map>

namespace bw {

/// How one game links entities. scene/link_rules.hpp fills it in.
struct LinkRules {
    std::string name_key;
    std::vector<std::string> link_keys; // Wildcards.
    /// Further link keys of single classes, by the class's name in lower case.
    std::map<std::string, std::vector<std::string>, std::less<>> class_link_keys;
    /// Classes whose own keys are names, with a delay as the value. Repeats end in `#1`, `#2` ...
    std::vector<std::string> list_classes;
    std::vector<std::string> list_settings;    // Wildcards for the keys of those classes that are not names.
    std::vector<std::string> unlinked_classes; // Their link keys name something else, such as a script.
    std::string team_key;                      // Equal values join movers. Empty if the game has none.
    bool ignore_case = false;

    /// The spelling under which two names are the same to the game.
    std::string identity(std::string_view name) const;
    /// Empty if the entity has none.
    std::string_view name_of(const Node& entity) const { return entity.value(name_key); }
    /// Empty also for a number, which some games use for the side that a player is on.
    std::string_view team_of(const Node& entity) const;
};

bool matches_any(const std::vector<std::string>& wildcards, std::string_view text);

/// Null unless there is an object and it is an entity.
inline const Node* entity_in(const Object* object) {
    return object && object->kind() == Kind::entity ? object->node() : nullptr;
}

/// One entity's mention of a name.
struct Link {
    std::size_t pair;      // An index into Node::pairs.
    std::string_view name; // Part of that pair.
    bool in_key = false;
};

std::vector<Link> links_of(const Node& entity, const LinkRules& rules);

/// Makes `link`, which `links_of` gave for this entity or its original, mention `name`.
void redirect(Node& entity, const Link& link, std::string_view name);

/// [one thread] Who bears and who mentions each name. It follows a document by its differences.
class LinkIndex {
public:
    explicit LinkIndex(LinkRules rules) : rules_(std::move(rules)) {}

    void update(const Document& document);

    const LinkRules& rules() const { return rules_; }
    /// Each is in the order of ids, and valid until the next update.
    std::span<const ObjectId> named(std::string_view name) const { return find(named_, name); }
    std::span<const ObjectId> mentioning(std::string_view name) const { return find(mentioning_, name); }
    std::span<const ObjectId> team(std::string_view name) const { return find(teams_, name); }
    /// The entities that mention any name.
    const ObjectSet& sources() const { return sources_; }

    bool in_use(std::string_view name) const;

private:
    using Table = std::unordered_map<std::string, std::vector<ObjectId>>;

    std::span<const ObjectId> find(const Table& table, std::string_view name) const;
    void enter(ObjectId id, const Node& entity, bool present);

    LinkRules rules_;
    Document document_;
    Table named_, mentioning_, teams_;
    ObjectSet sources_;
};

/// Hands out names that nothing in the index, which outlives it, bears or mentions.
class FreshNames {
public:
    explicit FreshNames(const LinkIndex& index) : index_(index) {}

    /// "door" and "door7" both give the first free one of "door1", "door2" ...
    std::string like(std::string_view name);

private:
    const LinkIndex& index_;
    std::unordered_map<std::string, std::uint64_t> last_number_; // By stem.
};

/// Gives the entities among `objects` fresh names and teams. Mentions inside the set follow, and those of
/// other entities' names stay. Use one `fresh` for all the copies that one edit makes.
void rename_links(Edit& edit, const ObjectSet& objects, const LinkRules& rules, FreshNames& fresh);
/// The same for one copy. It walks the map if the set has a name.
void rename_links(Edit& edit, const ObjectSet& objects, const LinkRules& rules);

} // namespace bw
