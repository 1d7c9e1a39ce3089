#include "document/linked_groups.hpp"

#include "document/copy_objects.hpp"
#include "document/counterparts.hpp"
#include "document/transform_objects.hpp"

#include <bw/kit/text.hpp>

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include <unordered_set>

namespace bw {
namespace {

using Climbed = std::unordered_map<ObjectId, std::size_t>; // From a group to how many lie round it.

/// Adds `group` and those round it.
void climb(const Document& document, ObjectId group, Climbed& climbed) {
    std::vector<ObjectId> path;
    for (; group != no_object && !climbed.contains(group); group = document.at(group).placement.group)
        path.push_back(group);
    for (std::size_t depth = group == no_object ? 0 : climbed[group] + 1; !path.empty(); path.pop_back())
        climbed[path.back()] = depth++;
}

bool same_contents(const Object& object, const Record& record) {
    if (const Brush* brush = object.brush()) {
        const std::span<const Face> faces = static_cast<const Brush&>(record).faces();
        return std::equal(faces.begin(), faces.end(), brush->faces().begin(), brush->faces().end());
    }
    if (const Patch* patch = object.patch()) {
        const auto& other = static_cast<const Patch&>(record);
        return patch->width == other.width && patch->points == other.points &&
               patch->surface == other.surface;
    }
    const Node &node = *object.node(), &other = static_cast<const Node&>(record);
    return node.pairs == other.pairs && node.name == other.name && node.link == other.link &&
           node.transform == other.transform;
}

/// Gives `entity` what `own`, the entity that it replaces, does not share. `own` is null for a new one.
void keep_individual_keys(Node& entity, const Node* own) {
    std::vector<std::string> keys = protected_keys(entity);
    entity.erase(protected_keys_key);
    if (!own)
        return;
    for (std::string& key : protected_keys(*own))
        keys.push_back(std::move(key));
    for (const std::string& key : keys) {
        if (const std::string* value = own->find(key))
            entity.set(key, *value);
        else if (!iequals(key, "classname"))
            entity.erase(key);
    }
    std::copy_if(own->pairs.begin(), own->pairs.end(), std::back_inserter(entity.pairs),
                 [](const Pair& pair) { return pair.bookkeeping; });
}

} // namespace

std::string fresh_link() {
    return '{' + to_string(boost::uuids::random_generator()()) + '}';
}

std::vector<std::string> protected_keys(const Node& entity) {
    const std::vector<std::string_view> keys = split(entity.value(protected_keys_key), ";");
    return {keys.begin(), keys.end()};
}

void set_protected_keys(Node& entity, const std::vector<std::string>& keys) {
    std::string list;
    for (const std::string& key : keys)
        list += (list.empty() ? "" : ";") + key;
    entity.erase(protected_keys_key);
    if (!list.empty())
        entity.pairs.push_back({std::string(protected_keys_key), list, true});
}

std::vector<ObjectId> edited_linked_groups(const Document& before, const Document& after) {
    Climbed left, entered;
    diff(before, after, [&](ObjectId, const Object* old, const Object* now) {
        const bool only_layer = old && now && old->record == now->record &&
                                old->placement.group == now->placement.group &&
                                old->placement.entity == now->placement.entity;
        if (old && !only_layer)
            climb(before, old->placement.group, left);
        if (now && !only_layer)
            climb(after, now->placement.group, entered);
    });
    for (const auto& [id, depth] : left) {
        if (after.find(id))
            climb(after, id, entered);
    }

    std::vector<ObjectId> groups;
    for (const auto& [id, depth] : entered) {
        const Node *old = before.node(id), *now = after.node(id);
        if (old && !now->link.empty() && old->link == now->link && old->transform == now->transform)
            groups.push_back(id);
    }
    std::sort(groups.begin(), groups.end(),
              [&](ObjectId a, ObjectId b) { return std::tie(entered[b], a) < std::tie(entered[a], b); });
    return groups;
}

/// Brings one target up to date.
class GroupMirror::Copy {
public:
    Copy(GroupMirror& mirror, const Members& old, const Members& source, ObjectId source_group,
         ObjectId target)
        : mirror_(mirror), edit_(mirror.edit_), rules_(mirror.rules_), before_(old.document), source_(source),
          target_(target), members_(mirror.members(target)) {
        const Transform &from = edit_.document().node(source_group)->transform,
                        &to = edit_.document().node(target)->transform;
        transform_ = from == to ? Transform{} : to * from.inverse();
        counterparts_ = find_counterparts(old, source, {edit_.document(), members_}, transform_.inverse());
        placed_[source_group] = target;
    }

    Status update() {
        names_ = translations(rules_.name_key);
        teams_ = translations(rules_.team_key);
        std::unordered_set<ObjectId> kept;
        for (const ObjectId id : source_.ids) {
            BW_TRY(copy, update_member(id, source_.document.at(id)));
            kept.insert(placed_[id] = copy);
        }
        for (auto id = members_.rbegin(); id != members_.rend(); ++id) {
            if (!kept.contains(*id) && edit_.document().at(*id).members == 0)
                edit_.remove(*id);
        }
        return {};
    }

private:
    using Translations = std::unordered_map<std::string, std::string>;

    const Node* counterpart_node(ObjectId id) const {
        const auto found = counterparts_.find(id);
        return found == counterparts_.end() ? nullptr : edit_.document().node(found->second.id);
    }

    /// From the names that the source's entities bear under `key` to the target's own.
    Translations translations(const std::string& key) {
        enum Round { unchanged, renamed, unknown }; // In the order of their claim to the target's names.
        Translations table;
        std::unordered_set<std::string> taken;
        for (const Round round : {unchanged, renamed, unknown}) {
            for (const ObjectId id : source_.ids) {
                const Node* entity = source_.document.node(id);
                const std::string_view name = entity ? entity->value(key) : "";
                const bool is_side = key == rules_.team_key && parse_number(name);
                if (name.empty() || is_side || table.contains(rules_.identity(name)))
                    continue;
                const std::string_view old = before_.node(id) ? before_.node(id)->value(key) : "";
                std::string own(counterpart_node(id) ? counterpart_node(id)->value(key) : "");
                if (!own.empty() && own == old)
                    own = name; // Copies that share a name go on sharing it.
                if (round == unknown)
                    table[rules_.identity(name)] = mirror_.fresh_.like(name);
                else if (!own.empty() && (round == renamed || old == name) && taken.insert(own).second)
                    table[rules_.identity(name)] = own;
            }
        }
        return table;
    }

    void translate_names(Node& entity) const {
        const auto translate = [&](const Translations& table, const std::string& key) {
            if (const auto found = table.find(rules_.identity(entity.value(key))); found != table.end())
                entity.set(key, found->second);
        };
        for (const Link& link : links_of(entity, rules_)) {
            if (const auto found = names_.find(rules_.identity(link.name)); found != names_.end())
                redirect(entity, link, found->second);
        }
        translate(names_, rules_.name_key);
        translate(teams_, rules_.team_key);
    }

    /// Null if the object would become invalid.
    Ref<Record> record_for(ObjectId id, Object object) {
        object.record = record_for_copy(object);
        Ref<Record> record =
            transform_ == Transform{} ? object.record : transformed_record(object, transform_, true, pool_);
        if (!object.node())
            return record;
        Node node = static_cast<const Node&>(*record);
        translate_names(node);
        keep_individual_keys(node, counterpart_node(id));
        return share(std::move(node));
    }

    /// Its names can change while it does not.
    bool has_names(const Object& object) const {
        const Node* node = object.node();
        return node && (!rules_.name_of(*node).empty() || !rules_.team_of(*node).empty() ||
                        !links_of(*node, rules_).empty());
    }

    Result<ObjectId> update_member(ObjectId id, const Object& object) {
        const auto& [entity, group, layer] = object.placement;
        const Placement placement{placed_.contains(entity) ? placed_[entity] : entity, placed_.at(group),
                                  edit_.document().at(target_).placement.layer};
        const auto found = counterparts_.find(id);
        ObjectId copy = found == counterparts_.end() ? no_object : found->second.id;
        if (copy == no_object || !found->second.in_step || before_.at(id).record != object.record ||
            has_names(object)) {
            const Ref<Record> record = record_for(id, object);
            if (!record)
                return Error{
                    "That would take a brush or patch of a linked copy out of the world, or leave it "
                    "no volume."};
            if (copy == no_object)
                copy = edit_.add(record, {placement.entity});
            else if (!same_contents(edit_.document().at(copy), *record))
                edit_.replace(copy, record);
        }
        if (edit_.document().at(copy).placement != placement) {
            edit_.place(copy, placement);
            mirror_.arrived_[parent_of(edit_.document(), edit_.document().at(copy))].push_back(copy);
        }
        return copy;
    }

    GroupMirror& mirror_;
    Edit& edit_;
    const LinkRules& rules_;
    const Document& before_;
    const Members& source_;
    ObjectId target_;
    std::vector<ObjectId> members_; // The target's, as they were.
    Transform transform_;
    std::unordered_map<ObjectId, Counterpart> counterparts_;
    std::unordered_map<ObjectId, ObjectId> placed_; // From the source's objects to the target's, so far.
    Translations names_, teams_;
    SurfacePool pool_;
};

GroupMirror::GroupMirror(Edit& edit, const Document& before, const Hierarchy& hierarchy,
                         const LinkIndex& names)
    : edit_(edit), before_(before), hierarchy_(hierarchy), rules_(names.rules()), fresh_(names) {
    diff(before, edit.document(), [&](ObjectId id, const Object* old, const Object* now) {
        if (now && (!old || old->placement != now->placement))
            arrived_[parent_of(edit.document(), *now)].push_back(id);
    });
}

std::vector<ObjectId> GroupMirror::members(ObjectId group) const {
    const Document& document = edit_.document();
    std::vector<ObjectId> found;
    for (std::vector pending{group}; !pending.empty();) {
        const ObjectId parent = pending.back();
        pending.pop_back();
        const auto& [nodes, primitives] = hierarchy_.children(parent);
        std::vector<ObjectId> children = nodes;
        children.insert(children.end(), primitives.begin(), primitives.end());
        if (const auto arrived = arrived_.find(parent); arrived != arrived_.end())
            children.insert(children.end(), arrived->second.begin(), arrived->second.end());
        std::sort(children.begin(), children.end());
        children.erase(std::unique(children.begin(), children.end()), children.end());
        for (const ObjectId id : children) {
            const Object* object = document.find(id);
            if (!object || object->kind() == Kind::opaque || parent_of(document, *object) != parent)
                continue;
            found.push_back(id);
            if (object->members != 0)
                pending.push_back(id);
        }
    }
    return found;
}

Status GroupMirror::mirror(ObjectId source, std::span<const ObjectId> targets) {
    const Document now = edit_.document();
    const std::vector<ObjectId> old_ids = hierarchy_.descendants(source), ids = members(source);
    const Members old_members{before_, old_ids}, new_members{now, ids};
    const auto is_flat = [&](ObjectId group) {
        return !(std::abs(determinant(now.node(group)->transform.linear)) > noise_epsilon);
    };
    for (const ObjectId target : targets) {
        if (target == source || !edit_.document().find(target))
            continue;
        if (lies_in_group(now, now.at(source), target) || lies_in_group(now, now.at(target), source))
            return Error{"A linked group cannot hold a copy of itself."};
        if (is_flat(source) || is_flat(target))
            return Error{.message = "A linked group's transform is flat, so its copies cannot follow each "
                                    "other. Unlink it.",
                         .line = now.line_of(is_flat(source) ? source : target)};
        BW_CHECK(Copy(*this, old_members, new_members, source, target).update());
    }
    return {};
}

} // namespace bw
