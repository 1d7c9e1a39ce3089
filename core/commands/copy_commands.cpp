// Duplicates, arrays and the clipboard.
#include "commands/selecting.hpp"
#include "commands/transfer.hpp"
#include "document/copy_objects.hpp"
#include "document/linked_groups.hpp"
#include "document/transform_objects.hpp"

#include <fmt/core.h>

namespace bw {
namespace {

constexpr std::size_t max_array_objects = 1'000'000;

struct CopyArgs {
    int count = 1;
    Vec3 by{0};
    double degrees = 0;
    int axis = 2;
    std::optional<Vec3> about;
    bool fresh_names = true;
    bool linked = false;
};

struct DuplicateArgs {
    Vec3 by{0};
    bool fresh_names = false;
};

struct PasteArgs {
    bool at_pointer = false;
    Vec3 by{0};
    Names names = Names::unique;
};

/// Gives each selected group a link, unless it has one.
Status link_groups(Edit& edit, const Workspace& workspace) {
    BW_CHECK(check_format_holds(workspace, BW_MAP_TEXT, "linked groups"));
    const std::vector<ObjectId> groups = selected_groups(workspace);
    if (groups.size() != selected_units(workspace).size())
        return Error{"Only groups can be linked. Group the selection first."};
    for (const ObjectId id : groups) {
        if (Node group = *edit.document().node(id); group.link.empty()) {
            group.link = fresh_link();
            group.transform = {};
            edit.replace(id, share(std::move(group)));
        }
    }
    return {};
}

/// Selects the copies.
Status make_copies(Edit& edit, const Workspace& workspace, const CopyArgs& args) {
    const ObjectSet objects = selected_with_holders(workspace);
    if (args.count > 1 && objects.size() * args.count > max_array_objects)
        return Error{fmt::format("That would add more than {} objects.", max_array_objects)};
    if (args.linked)
        BW_CHECK(link_groups(edit, workspace));
    const Document original = edit.document();
    const Bounds& box = workspace.scene().selection().bounds;
    const Vec3 pivot =
        args.about.value_or(box.empty() ? Vec3(0) : snapped(box.center(), workspace.options.grid));
    const LinkIndex* names = args.fresh_names ? &workspace.links_in(original) : nullptr;
    std::optional<FreshNames> fresh;
    if (names)
        fresh.emplace(*names);

    edit.selection() = {};
    for (int step = 1; step <= args.count; ++step) {
        const ObjectSet copies = copy_objects(edit, original, objects);
        if (fresh)
            rename_links(edit, copies, names->rules(), *fresh);
        const ObjectSet bodies = bodies_among(edit.document(), copies);
        const Transform transform = Transform::translation(args.by * static_cast<double>(step)) *
                                    Transform::rotation(axis_vector(args.axis), args.degrees * step, pivot);
        BW_CHECK(transform_objects(edit, bodies, transform, args.linked || workspace.options.texture_lock));
        bodies.for_each([&](ObjectId id) { edit.selection().objects.insert(id); });
    }
    return {};
}

Status duplicate(Edit& edit, const Workspace& workspace, const DuplicateArgs& args) {
    return make_copies(edit, workspace, {.by = args.by, .fresh_names = args.fresh_names});
}

Status duplicate_linked(Edit& edit, const Workspace& workspace, const DuplicateArgs& args) {
    return make_copies(edit, workspace, {.by = args.by, .linked = true});
}

Status array(Edit& edit, const Workspace& workspace, const CopyArgs& args) {
    BW_CHECK(make_copies(edit, workspace, args));
    workspace.selection().objects.for_each([&](ObjectId id) { edit.selection().objects.insert(id); });
    return {};
}

Status write_clipboard(const Workspace& workspace) {
    BW_TRY(map, selection_as_map(workspace, "clipboard.map"));
    BW_TRY(format, find_map_format(workspace.game(), map.format()));
    if (!format.has(BW_MAP_TEXT))
        return Error{"The clipboard holds text, and this profile has no map format that is."};
    BW_TRY(text, map_bytes(workspace.game(), map, workspace.log()));
    workspace.clipboard.write(text);
    return {};
}

Status copy(Workspace& workspace) {
    return write_clipboard(workspace);
}

Status cut(Edit& edit, const Workspace& workspace) {
    BW_CHECK(write_clipboard(workspace));
    selected_bodies(workspace).for_each([&](ObjectId id) { edit.remove(id); });
    return {};
}

Status paste(Edit& edit, const Workspace& workspace, const PasteArgs& args) {
    // Brushes outside any entity are a fault in a file, but usual here. So only errors are passed on.
    Log log([&](const Diagnostic& diagnostic) {
        if (diagnostic.severity == Severity::error)
            workspace.log().warn(diagnostic.what);
    });
    BW_TRY(map, read_map(workspace.game(), workspace.clipboard.read(), "clipboard", log));
    BW_TRY(bodies, merge_map(edit, workspace, map, "clipboard", {args.names}));
    const Vec3 offset =
        args.at_pointer ? offset_to_pointer(workspace, workspace.scene().bounds_of(edit.document(), bodies))
                        : Vec3(0);
    edit.selection() = {bodies};
    return transform_objects(edit, bodies, Transform::translation(offset + args.by), true);
}

void add_clipboard_commands(CommandTable& table) {
    table.add<cut>({.id = "edit.cut",
                    .title = "Cut",
                    .help = "Move the selection to the clipboard, as .map text.",
                    .menu = "Edit",
                    .section = 1,
                    .keys = "Ctrl+X",
                    .needs = Needs::objects});
    table.add<copy>({.id = "edit.copy",
                     .title = "Copy",
                     .help = "Put the selection on the clipboard, as .map text.",
                     .menu = "Edit",
                     .section = 1,
                     .keys = "Ctrl+C",
                     .needs = Needs::objects});
    table.add<paste>(
        {.id = "edit.paste",
         .title = "Paste",
         .help = "Add the clipboard's map, entities or brushes where they were, in this map's format.",
         .menu = "Edit",
         .section = 1,
         .keys = "Ctrl+V",
         .trenchbroom_keys = "Ctrl+Alt+V"},
        option(&PasteArgs::at_pointer, "at_pointer", "Put them at the pointer instead"),
        option(&PasteArgs::by, "by", "A further offset"), names_choice(&PasteArgs::names));
    table.add_alias({.id = "edit.paste_here",
                     .title = "Paste at Pointer",
                     .help = "Paste at the pointer, or in the middle of the active view.",
                     .menu = "Edit",
                     .section = 1,
                     .keys = "Alt+V",
                     .trenchbroom_keys = "Ctrl+V"},
                    "edit.paste at_pointer=true");
}

} // namespace

void add_copy_commands(CommandTable& table) {
    add_clipboard_commands(table);
    const auto by = option(&DuplicateArgs::by, "by", "The copy's offset");
    const char* const fresh_help = "Give each copy link names of its own";
    table.add<duplicate>({.id = "selection.duplicate",
                          .title = "Duplicate",
                          .help = "Copy the selection in place, with the same link names.",
                          .menu = "Edit",
                          .section = 2,
                          .icon = "duplicate",
                          .keys = "Space",
                          .trenchbroom_keys = "Ctrl+D",
                          .needs = Needs::objects},
                         by, option(&DuplicateArgs::fresh_names, "fresh_names", fresh_help));
    table.add_alias({.id = "selection.duplicate_fresh",
                     .title = "Duplicate with Fresh Names",
                     .help = "Copy the selection in place. Links inside the copy stay inside it.",
                     .menu = "Edit",
                     .section = 2,
                     .keys = "Shift+Space"},
                    "selection.duplicate fresh_names=true");
    table.add<duplicate_linked>({.id = "group.duplicate_linked",
                                 .title = "Linked Duplicate",
                                 .help = "Copy the selected groups so that an edit to one copy reaches all.",
                                 .menu = "Selection/Group",
                                 .section = 7,
                                 .keys = "Ctrl+Shift+D",
                                 .needs = Needs::objects},
                                by);
    table.add<array>(
        {.id = "selection.array",
         .title = "Array...",
         .help = "Repeat the selection along a line, round a circle or up a spiral.",
         .menu = "Edit",
         .section = 2,
         .needs = Needs::objects},
        required(&CopyArgs::count, "count", "How many copies to add").within(1, 100'000),
        option(&CopyArgs::by, "by", "The offset from each to the next"),
        option(&CopyArgs::degrees, "degrees", "The turn from each to the next"),
        axis_choice(&CopyArgs::axis, "The axis to turn about"),
        option(&CopyArgs::about, "about", "The point to turn about; else the selection's middle"),
        option(&CopyArgs::fresh_names, "fresh_names", fresh_help),
        option(&CopyArgs::linked, "linked", "Make linked copies of the selected groups"));
}

} // namespace bw
