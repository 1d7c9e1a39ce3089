// Making, opening and dissolving groups, and what linked ones share.
#include "commands/selecting.hpp"
#include "commands/transfer.hpp"
#include "document/layers.hpp"
#include "document/linked_groups.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

struct GroupArgs {
    std::string name = "Group";
    std::optional<int> id;
    std::string key;
    bool on = true;
};

bool has_open_group(const Workspace& workspace) {
    return workspace.options.open_group != no_object;
}

/// The one that `args` names, or else the selected ones.
Result<std::vector<ObjectId>> chosen_groups(const Workspace& workspace, const GroupArgs& args = {}) {
    if (args.id) {
        const auto id = static_cast<ObjectId>(*args.id);
        if (const Node* node = workspace.document().node(id); !node || node->kind != Kind::group)
            return Error{fmt::format("Object {} is not a group.", id)};
        return std::vector{id};
    }
    std::vector<ObjectId> groups = selected_groups(workspace);
    if (groups.empty())
        return Error{"Select a group first."};
    return groups;
}

void move_units(Edit& edit, const Workspace& workspace, const ObjectSet& units, ObjectId group,
                ObjectId layer) {
    const Hierarchy& hierarchy = workspace.scene().hierarchy();
    units.for_each([&](ObjectId id) { move_into(edit, hierarchy, id, group, layer); });
}

Status create(Edit& edit, const Workspace& workspace, const GroupArgs& args) {
    BW_CHECK(check_format_holds(workspace, BW_MAP_GROUPS, "groups"));
    BW_CHECK(check_name(args.name));
    const ObjectSet units = selected_units(workspace);
    const ObjectId layer = workspace.document().at(units.ids().front()).placement.layer;
    const ObjectId group = add_group(edit, workspace, args.name);
    edit.place(group, {.group = workspace.options.open_group, .layer = layer});
    move_units(edit, workspace, units, group, layer);
    bodies_for(workspace, units).for_each([&](ObjectId id) { edit.selection().objects.insert(id); });
    return {};
}

Status ungroup(Edit& edit, const Workspace& workspace) {
    BW_TRY(groups, chosen_groups(workspace));
    const Hierarchy& hierarchy = workspace.scene().hierarchy();
    for (const ObjectId group : groups) {
        const Placement outer = workspace.document().at(group).placement;
        for (const auto* members :
             {&hierarchy.children(group).nodes, &hierarchy.children(group).primitives}) {
            for (const ObjectId id : *members)
                move_into(edit, hierarchy, id, outer.group, outer.layer);
        }
    }
    return {};
}

Status add_to_group(Edit& edit, const Workspace& workspace, const GroupArgs& args) {
    BW_TRY(groups, chosen_groups(workspace, args));
    if (groups.size() > 1)
        return Error{"Select one group, with what is to join it."};
    const Document& document = workspace.document();
    ObjectSet units = selected_units(workspace);
    units.erase(groups.front());
    for (ObjectId id = groups.front(); id != no_object; id = document.at(id).placement.group) {
        if (units.contains(id))
            return Error{"A group cannot go into one that it holds."};
    }
    move_units(edit, workspace, units, groups.front(), document.at(groups.front()).placement.layer);
    return {};
}

Status take_out(Edit& edit, const Workspace& workspace) {
    const Placement outer = workspace.document().at(workspace.options.open_group).placement;
    move_units(edit, workspace, selected_units(workspace), outer.group, outer.layer);
    return {};
}

Status rename(Edit& edit, const Workspace& workspace, const GroupArgs& args) {
    BW_CHECK(check_name(args.name));
    BW_TRY(groups, chosen_groups(workspace, args));
    for (const ObjectId id : groups) {
        Node group = *edit.document().node(id);
        if (std::exchange(group.name, args.name) != args.name)
            edit.replace(id, share(std::move(group)));
    }
    return {};
}

/// Opens `open`, and selects what `group` holds.
void change_open_group(Workspace& workspace, ObjectId open, ObjectId group) {
    workspace.options.open_group = open;
    ObjectSet ids;
    if (group != no_object)
        ids.insert(group);
    Edit edit = workspace.history().edit();
    select(edit, workspace, bodies_for(workspace, ids), SelectMode::replace);
    workspace.commit(std::move(edit), {});
}

Status open(Workspace& workspace, const GroupArgs& args) {
    BW_TRY(groups, chosen_groups(workspace, args));
    change_open_group(workspace, groups.front(), no_object);
    return {};
}

Status close(Workspace& workspace) {
    const ObjectId group = workspace.options.open_group;
    change_open_group(workspace, workspace.document().at(group).placement.group, group);
    return {};
}

Status unlink(Edit& edit, const Workspace& workspace) {
    BW_TRY(groups, chosen_groups(workspace));
    for (const ObjectId id : groups) {
        Node group = *edit.document().node(id);
        if (std::exchange(group.link, {}).empty())
            continue;
        group.transform = {};
        group.erase(instance_source_key);
        edit.replace(id, share(std::move(group)));
    }
    return edit.document() == workspace.document() ? Error{"No selected group is linked."} : Status();
}

Status select_copies(Edit& edit, const Workspace& workspace) {
    BW_TRY(groups, chosen_groups(workspace));
    ObjectSet copies;
    for (const ObjectId group : groups) {
        if (copies.contains(group))
            continue;
        for (const ObjectId id : workspace.scene().hierarchy().copies(workspace.document().node(group)->link))
            copies.insert(id);
    }
    select(edit, workspace, bodies_for(workspace, copies), SelectMode::add);
    return {};
}

Status protect(Edit& edit, const Workspace& workspace, const GroupArgs& args) {
    if (!check_name(args.key) || args.key.find(';') != std::string::npos || iequals(args.key, "classname"))
        return Error{fmt::format("The key '{}' cannot be protected.", args.key)};
    selected_with_holders(workspace).for_each([&](ObjectId id) {
        if (workspace.document().at(id).kind() != Kind::entity)
            return;
        Node entity = *workspace.document().node(id);
        std::vector<std::string> keys = protected_keys(entity);
        const bool was_on =
            std::erase_if(keys, [&](const std::string& key) { return iequals(key, args.key); }) != 0;
        if (was_on == args.on)
            return;
        if (args.on)
            keys.push_back(args.key);
        set_protected_keys(entity, keys);
        edit.replace(id, share(std::move(entity)));
    });
    return {};
}

CommandInfo info(const char* id, const char* title, const char* help, int section,
                 Needs needs = Needs::objects) {
    return {.id = id,
            .title = title,
            .help = help,
            .menu = "Selection/Group",
            .section = section,
            .needs = needs};
}

void add_opening_commands(CommandTable& table, const Field<GroupArgs>& id) {
    table.add<open>(info("group.open", "Open Group", "Edit the members of the selected group one by one.", 6,
                         Needs::nothing),
                    id);
    table.add<close>({.id = "group.close",
                      .title = "Close Group",
                      .help = "Make the open group one object again, and select it.",
                      .menu = "Selection/Group",
                      .section = 6,
                      .enabled = has_open_group});
    table.add_alias({.id = "group.leave",
                     .title = "Leave Group",
                     .help = "Close the open group, once nothing is selected.",
                     .keys = "Esc",
                     .enabled =
                         [](const Workspace& workspace) {
                             return has_open_group(workspace) && workspace.selection().empty();
                         }},
                    "group.close");
    table.add<take_out>({.id = "group.take_out",
                         .title = "Take out of Group",
                         .help = "Move the selection out of the open group.",
                         .menu = "Selection/Group",
                         .section = 6,
                         .needs = Needs::objects,
                         .enabled = has_open_group});
}

} // namespace

void add_group_commands(CommandTable& table) {
    const auto id = option(&GroupArgs::id, "id", "The group; else the selected one").within(0, 2e9);
    table.add<create>({.id = "group.create",
                       .title = "Group",
                       .help = "Make the selection one object.",
                       .menu = "Selection/Group",
                       .section = 5,
                       .icon = "group",
                       .keys = "Ctrl+Shift+G",
                       .trenchbroom_keys = "Ctrl+G",
                       .needs = Needs::objects},
                      option(&GroupArgs::name, "name", "For the outliner"));
    table.add<ungroup>({.id = "group.ungroup",
                        .title = "Ungroup",
                        .help = "Dissolve the selected groups. Groups inside them stay.",
                        .menu = "Selection/Group",
                        .section = 5,
                        .icon = "ungroup",
                        .keys = "Ctrl+Alt+G",
                        .trenchbroom_keys = "Ctrl+Shift+G",
                        .needs = Needs::objects});
    table.add<add_to_group>(
        info("group.add", "Add to Group", "Move the rest of the selection into the selected group.", 5), id);
    table.add<rename>(info("group.rename", "Rename Group...", "Name the selected groups.", 5, Needs::nothing),
                      required(&GroupArgs::name, "name", "The new name"), id);
    add_opening_commands(table, id);
    table.add<select_copies>(info("group.select_linked", "Select Linked Copies",
                                  "Add the other copies of the selected groups to the selection.", 8));
    table.add<unlink>(
        info("group.unlink", "Unlink", "Part the selected groups from their copies and their files.", 8));
    table.add<protect>(
        info("group.protect", "Protect Key...",
             "Keep a key of the selected entities from being shared with linked copies.", 8, Needs::entities),
        required(&GroupArgs::key, "key", "The key"), option(&GroupArgs::on, "on", "False shares it again"));
}

} // namespace bw
