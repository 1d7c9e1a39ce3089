// Groups that are copies of each other, each stored whole under its own transform.
#pragma once
#include "document/hierarchy.hpp"
#include "document/links.hpp"

#include <bw/result.hpp>

namespace bw {

/// On an instance, which is a linked group made from a file: the name of that file.
inline constexpr std::string_view instance_source_key = "_bw_source";

/// A Node::link that no other group of any map has.
std::string fresh_link();

/// The keys that the entity does not share with its counterparts in other copies.
std::vector<std::string> protected_keys(const Node& entity);
void set_protected_keys(Node& entity, const std::vector<std::string>& keys);

/// The linked groups whose contents differ between two snapshots, inner ones before outer ones. A group that
/// only moved as a whole is not among them. The cost follows the size of the change.
std::vector<ObjectId> edited_linked_groups(const Document& before, const Document& after);

/// [one thread] Carries one group's contents over to others, late in an edit that started from `before`.
/// Objects that need no change are left alone, and each copy keeps its own link names and protected keys.
class GroupMirror {
public:
    /// `hierarchy` is of `before`, and `names` of the edit so far. All outlive it.
    GroupMirror(Edit& edit, const Document& before, const Hierarchy& hierarchy, const LinkIndex& names);

    /// Makes each of `targets` hold what `source` holds, under its own transform.
    Status mirror(ObjectId source, std::span<const ObjectId> targets);

private:
    class Copy;

    /// Of the edit so far. Each comes after its parent.
    std::vector<ObjectId> members(ObjectId group) const;

    Edit& edit_;
    const Document& before_;
    const Hierarchy& hierarchy_;
    const LinkRules& rules_;
    FreshNames fresh_;
    std::unordered_map<ObjectId, std::vector<ObjectId>> arrived_; // By parent: what `hierarchy_` lacks.
};

} // namespace bw
