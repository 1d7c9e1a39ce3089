// Wiring entities together, and the switches for what the views show of them.
#include "commands/entity_editing.hpp"
#include "commands/selecting.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

#include <set>

namespace bw {
namespace {

struct LinkArgs {
    std::vector<ObjectId> ids;
    std::string key;
};

/// "func_door" gives "door".
std::string_view name_stem(const Node& entity) {
    const std::string_view classname = entity.classname();
    return classname.substr(classname.find('_') + 1);
}

Status connect(Edit& edit, const Workspace& workspace, const LinkArgs& args) {
    BW_TRY(entities, entities_meant(workspace, args.ids));
    if (entities.size() < 2)
        return Error{"Select the entity that fires, and then the one that it fires."};
    const LinkIndex& index = workspace.entities().links();
    const LinkRules& rules = index.rules();
    const std::string key = !args.key.empty()         ? args.key
                            : rules.link_keys.empty() ? "target"
                                                      : rules.link_keys.front();
    BW_CHECK(check_storable(workspace, key, "1"));
    FreshNames fresh(index);
    for (std::size_t i = 1; i < entities.size(); ++i) {
        const ObjectId source = entities[i - 1], destination = entities[i];
        const std::string old_name(rules.name_of(*edit.document().node(destination)));
        std::string name(edit.document().node(source)->value(key));
        if (name.empty())
            name = old_name.empty() ? fresh.like(name_stem(*edit.document().node(destination))) : old_name;
        change_keys(edit, source, [&](Node& entity) { entity.set(key, name); });
        if (rules.identity(name) != rules.identity(old_name))
            change_keys(edit, destination, [&](Node& entity) { entity.set(rules.name_key, name); });
    }
    follow_renaming(edit, workspace, entities);
    return {};
}

Status disconnect(Edit& edit, const Workspace& workspace, const LinkArgs& args) {
    BW_TRY(entities, entities_meant(workspace, args.ids));
    const LinkRules& rules = workspace.entities().rules();
    std::set<std::string> names;
    for (const ObjectId id : entities)
        names.insert(rules.identity(rules.name_of(*workspace.document().node(id))));
    for (const ObjectId id : entities)
        remove_links(edit, id, rules, [&](const Link& link) {
            return entities.size() == 1 || names.contains(rules.identity(link.name));
        });
    if (edit.document() == workspace.document())
        return Error{entities.size() > 1 ? "These entities are not connected to each other."
                                         : "Select an entity that fires another, or both."};
    return {};
}

Status select_connected(Edit& edit, const Workspace& workspace) {
    const EntityIndex& index = workspace.entities();
    const LinkRules& rules = index.rules();
    ObjectSet reached;
    std::vector<ObjectId> pending;
    const auto reach = [&](std::span<const ObjectId> ids) {
        for (const ObjectId id : ids) {
            if (!reached.contains(id) && id != workspace.document().world())
                pending.push_back(id);
            reached.set(id, id != workspace.document().world());
        }
    };
    std::set<std::string> names{""}, teams{""}; // Those that were followed.
    const auto follow = [&](std::string_view name) {
        const auto bearers = index.links().named(name), mentions = index.links().mentioning(name);
        if (names.insert(rules.identity(name)).second && !bearers.empty() && !mentions.empty()) {
            reach(bearers);
            reach(mentions);
        }
    };
    for (reach(selected_entities(workspace)); !pending.empty();) {
        const Node& entity = *workspace.document().node(pending.back());
        pending.pop_back();
        follow(rules.name_of(entity));
        for (const Link& link : links_of(entity, rules))
            follow(link.name);
        if (teams.insert(rules.identity(rules.team_of(entity))).second)
            reach(index.links().team(rules.team_of(entity)));
    }
    select(edit, workspace, bodies_for(workspace, reached), SelectMode::add);
    return {};
}

void add_switch(CommandTable& table, CommandInfo info, bool Options::* member) {
    info.menu = "View/Entities";
    info.section = 5;
    info.checked = [member](const Workspace& workspace) { return workspace.options.*member; };
    table.add({.info = std::move(info), .act = [member](Workspace& workspace, const Arguments&) {
                   workspace.options.*member = !(workspace.options.*member);
                   return Status{};
               }});
}

} // namespace

void add_link_commands(CommandTable& table) {
    const auto ids = option(&LinkArgs::ids, "ids", "The entities, in order; else as they were selected");
    table.add<connect>({.id = "entity.connect",
                        .title = "Connect",
                        .help = "Make each selected entity fire the one that was selected after it.",
                        .menu = "Entity",
                        .section = 2,
                        .keys = "Ctrl+K",
                        .trenchbroom_keys = ""},
                       option(&LinkArgs::key, "key", "The link key; else the game's first"), ids);
    table.add_alias({.id = "entity.connect_kill",
                     .title = "Connect to Kill",
                     .help = "Make each selected entity remove the one that was selected after it.",
                     .menu = "Entity",
                     .section = 2,
                     .keys = "Shift+K",
                     .trenchbroom_keys = ""},
                    "entity.connect key=killtarget");
    table.add<disconnect>(
        {.id = "entity.disconnect",
         .title = "Disconnect",
         .help = "Remove the links among the selected entities, or all that one entity has.",
         .menu = "Entity",
         .section = 2},
        ids);
    table.add<select_connected>({.id = "select.connected",
                                 .title = "Select Connected",
                                 .help = "Add every entity that links or teams lead to from the selection.",
                                 .menu = "Entity",
                                 .section = 2,
                                 .keys = "Ctrl+Alt+K",
                                 .needs = Needs::entities});

    add_switch(table,
               {.id = "view.links",
                .title = "Links of the Selection",
                .help = "Switch the arrows to and from the selected entities."},
               &Options::show_links);
    add_switch(
        table,
        {.id = "view.all_links", .title = "All Links", .help = "Switch the arrows of all links in view."},
        &Options::show_all_links);
    add_switch(table,
               {.id = "view.light_radii",
                .title = "Light Radii",
                .help = "Switch the rings that show how far the selected lights reach."},
               &Options::show_light_radii);
    add_switch(table,
               {.id = "view.travel",
                .title = "Door Travel",
                .help = "Switch the ghost of where a selected door, button or lift moves to."},
               &Options::show_travel);
}

} // namespace bw
