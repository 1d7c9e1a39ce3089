// Hiding, filters and the region. None of them changes what is saved.
#include "commands/builtin_commands.hpp"
#include "commands/selecting.hpp"
#include "scene/filters.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

struct FilterArgs {
    std::string name;
    std::optional<bool> on;
};

struct RegionArgs {
    std::optional<Vec3> min, max;
};

Status hide(Edit& edit, const Workspace& workspace) {
    selected_bodies(workspace).for_each([&](ObjectId id) { edit.hidden().insert(id); });
    return {};
}

Status isolate(Edit& edit, const Workspace& workspace) {
    const ObjectSet kept = selected_bodies(workspace);
    workspace.document().for_each([&](ObjectId id, const Object& object) {
        if (workspace.document().is_body(id, object) && !kept.contains(id))
            edit.hidden().insert(id);
    });
    return {};
}

Status show_all(Edit& edit, const Workspace&) {
    edit.hidden().clear();
    return {};
}

Status set_filters(Workspace& workspace, FilterMask filters) {
    workspace.options.filters = filters;
    workspace.drop_unselectable();
    return {};
}

Status switch_filter(Workspace& workspace, FilterMask bit, std::optional<bool> on = std::nullopt) {
    const FilterMask before = workspace.options.filters;
    return set_filters(workspace, on.value_or((before & bit) == 0) ? before | bit : before & ~bit);
}

Status filter(Workspace& workspace, const FilterArgs& args) {
    std::string titles;
    for (FilterMask bit = 1; const Filter& known : read_filters(workspace.game().profile())) {
        if (iequals(known.title, args.name))
            return switch_filter(workspace, bit, args.on);
        titles += (titles.empty() ? "" : ", ") + known.title;
        bit <<= 1;
    }
    return Error{fmt::format("The profile has no filter '{}'. It has: {}.", args.name, titles)};
}

Status filters_off(Workspace& workspace) {
    return set_filters(workspace, 0);
}

Status set_region(Workspace& workspace, const RegionArgs& args) {
    if (args.min.has_value() != args.max.has_value())
        return Error{"Give both corners of the region, or neither."};
    const Bounds box = args.min ? Bounds{min(*args.min, *args.max), max(*args.min, *args.max)}
                                : workspace.scene().selection().bounds;
    if (box.empty())
        return Error{"Select what the region is to enclose first."};
    workspace.options.region = box;
    workspace.drop_unselectable();
    return {};
}

Status region_off(Workspace& workspace) {
    workspace.options.region.reset();
    return {};
}

} // namespace

void add_visibility_commands(CommandTable& table) {
    table.add<hide>({.id = "view.hide",
                     .title = "Hide Selection",
                     .help = "Hide the selected objects for now.",
                     .menu = "View",
                     .section = 3,
                     .keys = "H",
                     .trenchbroom_keys = "Ctrl+Alt+I",
                     .needs = Needs::objects});
    table.add<isolate>({.id = "view.isolate",
                        .title = "Isolate Selection",
                        .help = "Hide all but the selected objects.",
                        .menu = "View",
                        .section = 3,
                        .keys = "Alt+H",
                        .trenchbroom_keys = "Ctrl+I",
                        .needs = Needs::objects});
    table.add<show_all>(
        {.id = "view.show_hidden",
         .title = "Show Hidden",
         .help = "Show what was hidden. Layers, filters and the region stay as they are.",
         .menu = "View",
         .section = 3,
         .keys = "Shift+H",
         .trenchbroom_keys = "Ctrl+Shift+I",
         .enabled = [](const Workspace& workspace) { return !workspace.state().hidden.empty(); }});
    table.add<set_region>({.id = "region.set",
                           .title = "Region from Selection",
                           .help = "Show only what reaches into the box round the selection.",
                           .menu = "View",
                           .section = 4,
                           .keys = "Ctrl+Shift+R",
                           .trenchbroom_keys = ""},
                          option(&RegionArgs::min, "min", "One corner of another box"),
                          option(&RegionArgs::max, "max", "Its opposite corner"));
    table.add<region_off>(
        {.id = "region.off",
         .title = "Region Off",
         .help = "Show the whole map again.",
         .menu = "View",
         .section = 4,
         .enabled = [](const Workspace& workspace) { return workspace.options.region.has_value(); }});
    table.add<filter>(
        {.id = "view.filter", .title = "Filter...", .help = "Switch one of the profile's filters."},
        required(&FilterArgs::name, "name", "Its title"),
        option(&FilterArgs::on, "on", "True hides its objects; else the other way from now"));
    table.add<filters_off>({.id = "view.filters_off",
                            .title = "All Filters Off",
                            .help = "Show what the filters hide.",
                            .menu = "View/Filters",
                            .section = 5});
}

void add_filter_switches(CommandTable& table, const Game& game) {
    for (FilterMask bit = 1; const Filter& known : read_filters(game.profile(), &game.source().log)) {
        std::string id = "filter." + lower(known.title);
        std::replace_if(id.begin(), id.end(), is_space, '_');
        while (table.find(id))
            id += '_';
        table.add(
            {.info = {.id = id,
                      .title = "Hide " + known.title,
                      .help = fmt::format("Switch the profile's filter '{}'.", known.title),
                      .menu = "View/Filters",
                      .section = 6,
                      .checked =
                          [bit](const Workspace& workspace) {
                              return (workspace.options.filters & bit) != 0;
                          }},
             .act = [bit](Workspace& workspace, const Arguments&) { return switch_filter(workspace, bit); }});
        bit <<= 1;
    }
}

} // namespace bw
