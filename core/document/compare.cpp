#include "document/compare.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

Bounds primitive_bounds(const Object& object) {
    return object.brush() ? object.brush()->bounds() : object.patch() ? object.patch()->bounds() : Bounds{};
}

std::string values_text(const std::vector<const Pair*>& pairs) {
    std::string text;
    for (const Pair* pair : pairs)
        text += fmt::format("{}\"{}\"", text.empty() ? "" : ", ", pair->value);
    return text;
}

void add_key_details(const Node& before, const Node& after, std::vector<std::string>& details) {
    const KeyValues old = key_values(before), now = key_values(after);
    for (const auto& [key, pairs] : old) {
        if (!now.contains(key))
            details.push_back(fmt::format("\"{}\" {} is removed", key, values_text(pairs)));
        else if (values_hash(old, key) != values_hash(now, key))
            details.push_back(
                fmt::format("\"{}\" {} is now {}", key, values_text(pairs), values_text(now.at(key))));
    }
    for (const auto& [key, pairs] : now) {
        if (!old.contains(key))
            details.push_back(fmt::format("\"{}\" {} is added", key, values_text(pairs)));
    }
    if (before.name != after.name)
        details.push_back(fmt::format("was named \"{}\"", before.name));
}

} // namespace

KeyValues key_values(const Node& node) {
    KeyValues values;
    for (const Pair& pair : node.pairs) {
        if (!pair.bookkeeping)
            values[lower(pair.key)].push_back(&pair);
    }
    return values;
}

Hash values_hash(const KeyValues& values, const std::string& key) {
    Hash hash = 0;
    if (const auto entry = values.find(key); entry != values.end()) {
        for (const Pair* pair : entry->second)
            hash = mixed(hash, value_hash(pair->value));
    }
    return hash;
}

std::vector<Change> compare(const Version& before, const Version& after) {
    const Matching matching = match(before, after);
    std::vector<Change> changes;
    before.document.for_each([&](ObjectId id, const Object& object) {
        const ObjectId partner = matching.later(id);
        if (partner == no_object || before.prints[id].whole != after.prints[partner].whole ||
            !matching.same_placement(object.placement, after.document.at(partner).placement))
            changes.push_back({id, partner});
    });
    after.document.for_each([&](ObjectId id, const Object&) {
        if (matching.earlier(id) == no_object)
            changes.push_back({no_object, id});
    });
    return changes;
}

std::string object_name(const Document& document, ObjectId id) {
    const Object& object = document.at(id);
    if (const Node* node = object.node()) {
        if (node->kind != Kind::entity)
            return fmt::format("{} \"{}\"", node->kind == Kind::layer ? "layer" : "group", node->name);
        const std::string name(node->classname());
        if (const std::string* given = node->find("targetname"))
            return fmt::format("{} \"{}\"", name, *given);
        return node->find("origin") ? fmt::format("{} at {}", name, node->value("origin")) : name;
    }
    std::string name = object.brush() ? "brush" : object.patch() ? "patch" : "unreadable text";
    if (const Bounds box = primitive_bounds(object); !box.empty())
        name += " at " + vector_text(snapped(box.center(), 1));
    const ObjectId entity = object.placement.entity;
    return entity == no_object || entity == document.world() ? name
                                                             : name + " of " + object_name(document, entity);
}

std::vector<std::string> change_details(const Version& before, const Version& after, const Change& change) {
    const Object &old = before.document.at(change.before), &now = after.document.at(change.after);
    const Fingerprint &old_print = before.prints[change.before], &new_print = after.prints[change.after];
    if (old_print.whole == new_print.whole)
        return {"is in another entity, group or layer"};
    std::vector<std::string> details;
    if (old.node()) {
        add_key_details(*old.node(), *now.node(), details);
    } else if (old_print.place != new_print.place) {
        const bool moved = old_print.form == new_print.form && !primitive_bounds(old).empty();
        details.push_back(moved ? "moved by " +
                                      vector_text(tidy(primitive_bounds(now).min - primitive_bounds(old).min))
                                : "reshaped");
    }
    if (!old.node() && old_print.skin != new_print.skin)
        details.emplace_back("retextured");
    if (details.empty())
        details.emplace_back(old.node() ? "has other settings" : "has other textures, alignment or flags");
    return details;
}

} // namespace bw
