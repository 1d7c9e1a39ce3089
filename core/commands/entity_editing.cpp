#include "commands/entity_editing.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

std::vector<ObjectId> entities_of(const Document& document, std::span<const ObjectId> ids) {
    std::vector<ObjectId> entities;
    ObjectSet listed;
    for (const ObjectId id : ids) {
        const ObjectId entity = entity_of(document, id);
        if (!listed.contains(entity))
            entities.push_back(entity);
        listed.insert(entity);
    }
    return entities;
}

} // namespace

std::vector<ObjectId> selected_entities(const Workspace& workspace) {
    std::vector<ObjectId> bodies = workspace.selection_order();
    for (const FaceId& face : workspace.selection().faces)
        bodies.push_back(face.brush);
    std::vector<ObjectId> entities = entities_of(workspace.document(), bodies);
    std::erase(entities, workspace.document().world());
    return entities;
}

Result<std::vector<ObjectId>> entities_meant(const Workspace& workspace, const std::vector<ObjectId>& ids) {
    for (const ObjectId id : ids) {
        const Object* object = workspace.document().find(id);
        if (!object || (object->kind() > Kind::patch && !entity_in(object)))
            return Error{fmt::format("Object {} is neither an entity nor part of one.", id)};
    }
    return ids.empty() ? selected_entities(workspace) : entities_of(workspace.document(), ids);
}

Status check_storable(const Workspace& workspace, std::string_view key, std::string_view value) {
    if (trim(key).empty())
        return Error{"A key needs a name."};
    if (!workspace.format().writable())
        return {};
    // Only the map module knows its limits, so it is asked to write a map that holds just this key.
    Node entity = make_entity("changed"); // Messages name an entity by its class.
    entity.set(key, value);
    Edit trial;
    trial.set_format(workspace.document().format());
    trial.world();
    trial.add(share(std::move(entity)));
    Log quiet([](const Diagnostic&) {});
    BW_TRY(bytes, map_bytes(workspace.game(), std::move(trial).finish().document, quiet));

    BW_TRY(read, read_map(workspace.game(), bytes, "", quiet));
    bool reserved = false;
    read.for_each([&](ObjectId, const Object& object) {
        for (const Pair& pair : object.node() ? std::span(object.node()->pairs) : std::span<const Pair>{})
            reserved |= pair.bookkeeping && pair.key == key;
    });
    if (reserved)
        return Error{fmt::format("The map format keeps its layers and groups in the key '{}'.", key)};
    return {};
}

void remove_links(Edit& edit, ObjectId id, const LinkRules& rules,
                  const std::function<bool(const Link&)>& doomed) {
    const Node& original = *edit.document().node(id);
    std::vector<bool> goes(original.pairs.size());
    for (const Link& link : links_of(original, rules))
        goes[link.pair] = doomed(link);
    change_keys(edit, id, [&](Node& entity) {
        entity.pairs.clear();
        for (std::size_t pair = 0; pair < goes.size(); ++pair) {
            if (!goes[pair])
                entity.pairs.push_back(original.pairs[pair]);
        }
    });
}

void follow_renaming(Edit& edit, const Workspace& workspace, std::span<const ObjectId> renamed) {
    const LinkIndex& index = workspace.entities().links();
    const LinkRules& rules = index.rules();
    const auto identity_in = [&](const Document& document, ObjectId id) {
        return rules.identity(rules.name_of(*document.node(id)));
    };
    std::map<std::string, std::string> new_names; // By the old identity.
    for (const ObjectId id : renamed)
        new_names.emplace(identity_in(workspace.document(), id), rules.name_of(*edit.document().node(id)));
    for (const ObjectId id : renamed)
        new_names.erase(identity_in(edit.document(), id));
    new_names.erase("");
    for (const auto& renaming : new_names) {
        const std::string &old = renaming.first, &name = renaming.second;
        const std::span<const ObjectId> bearers = index.named(old);
        if (std::any_of(bearers.begin(), bearers.end(),
                        [&](ObjectId id) { return identity_in(edit.document(), id) == old; }))
            continue;
        for (const ObjectId id : index.mentioning(old)) {
            change_keys(edit, id, [&](Node& entity) {
                for (const Link& link : links_of(*edit.document().node(id), rules)) {
                    if (rules.identity(link.name) == old)
                        redirect(entity, link, name);
                }
            });
        }
    }
}

std::uint32_t flag_bits(std::string_view value) {
    const double number = std::clamp(parse_number(trim(value)).value_or(0), -0x1p62, 0x1p62);
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

Node new_entity(const Workspace& workspace, std::string_view classname) {
    const EntityClass* definition = workspace.scene().classes().find(classname);
    Node entity = make_entity(definition ? definition->name : classname);
    if (!definition)
        return entity;
    const bool with_defaults = workspace.game().profile().rules.get("new-entity-keys") == "defaults";
    for (const KeyDefinition& key : definition->keys) {
        std::uint32_t bits = 0;
        for (const KeyOption& flag : key.options)
            bits |= flag.on_by_default ? flag_bits(flag.value) : 0;
        if (bits != 0)
            entity.set(key.key, std::to_string(bits));
        else if (with_defaults && key.type != KeyType::flags && !key.default_value.empty())
            entity.set(key.key, key.default_value);
    }
    return entity;
}

ObjectId add_point_entity(Edit& edit, const Workspace& workspace, std::string_view classname,
                          const Vec3& origin) {
    Node entity = new_entity(workspace, classname);
    entity.set("origin", vector_text(tidy(origin)));
    edit.world(); // Compilers take the first entity for the world.
    return edit.add(share(std::move(entity)), workspace.new_placement(edit, Kind::entity));
}

} // namespace bw
