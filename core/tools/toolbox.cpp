#include "tools/toolbox.hpp"

namespace bw {
namespace {

void add_action(CommandTable& commands, CommandInfo info, std::function<Status()> action) {
    commands.add({.info = std::move(info),
                  .act = [action = std::move(action)](Workspace&, const Arguments&) { return action(); }});
}

void add_tool_choices(Toolbox& tools, CommandTable& commands) {
    const auto add = [&](Tool& tool, const std::string& name, const char* title, const char* help,
                         const char* keys, const char* trenchbroom_keys) {
        add_action(commands,
                   {.id = "tool." + name,
                    .title = title,
                    .help = help,
                    .menu = "Tools",
                    .icon = "tool-" + name,
                    .keys = keys,
                    .trenchbroom_keys = trenchbroom_keys,
                    .checked = [&](const Workspace&) { return tools.active == &tool; }},
                   [&] {
                       tools.choose(tool);
                       return Status{};
                   });
    };
    add(tools.select, "select", "Select and Draw", "Select, draw, move and resize.", "Q", "");
    add(tools.clip, "clip", "Clipper", "Cut brushes along a plane.", "X", "C");
    add(tools.vertices, "vertex", "Vertices", "Drag corners and control points.", "V", "V");
    add(tools.edges, "edge", "Edges", "Drag and chamfer edges.", "E", "E");
    add(tools.faces, "face", "Faces", "Drag faces by their corners.", "Shift+F", "Shift+F");
    add(tools.rotate, "rotate", "Rotate", "Turn the selection with rings.", "R", "R");
    add(tools.scale, "scale", "Scale", "Stretch the selection with handles.", "Shift+R", "T");
    add(tools.shear, "shear", "Shear", "Slant the selection with handles.", "G", "G");
}

void add_tool_actions(Toolbox& tools, CommandTable& commands) {
    const auto clipping = [&](const char* id, const char* title, const char* help, const char* keys) {
        return CommandInfo{
            .id = id,
            .title = title,
            .help = help,
            .menu = "Tools",
            .section = 1,
            .keys = keys,
            .needs = Needs::brushes,
            .enabled = [&](const Workspace&) { return tools.active == &tools.clip && tools.clip.ready(); }};
    };
    add_action(commands, clipping("tool.clip_cut", "Cut", "Cut along the clipper's plane.", "Enter"),
               [&] { return tools.clip.apply(false); });
    add_action(commands, clipping("tool.clip_split", "Split", "Cut, and keep both sides.", "Shift+Enter"),
               [&] { return tools.clip.apply(true); });
    add_action(commands,
               clipping("tool.clip_flip", "Flip Kept Side", "Keep the clipper's other side.", "Ctrl+Enter"),
               [&] {
                   tools.clip.flip();
                   return Status{};
               });

    const auto picked = [&] {
        const auto* tool = dynamic_cast<const ComponentTool*>(tools.active);
        return tool ? tool->picked_corners() : std::vector<Vec3>{};
    };
    add_action(commands,
               {.id = "tool.remove_picked",
                .title = "Remove Picked Corners",
                .help = "Take the picked corners off their brushes.",
                .menu = "Tools",
                .section = 2,
                .keys = "Backspace Delete",
                .enabled = [picked](const Workspace&) { return !picked().empty(); }},
               [&, picked] { return tools.context.attempt("vertex.remove", {{"points", picked()}}); });
    add_action(
        commands,
        {.id = "tool.chamfer_picked",
         .title = "Chamfer Picked Edges",
         .help = "Bevel the picked edges by the grid's size.",
         .menu = "Tools",
         .section = 2,
         .keys = "Ctrl+B",
         .enabled = [&,
                     picked](const Workspace&) { return tools.active == &tools.edges && !picked().empty(); }},
        [&, picked] { return tools.context.attempt("brush.chamfer", {{"edges", picked()}}); });
    add_action(commands,
               {.id = "view.trackpad",
                .title = "Trackpad Navigation",
                .help = "Switch whether scrolling pans and turns; a pinch or Ctrl then zooms.",
                .menu = "View",
                .section = 8,
                .checked = [&](const Workspace&) { return tools.navigation.settings.trackpad; }},
               [&] {
                   tools.navigation.settings.trackpad = !tools.navigation.settings.trackpad;
                   return Status{};
               });
}

} // namespace

Toolbox::Toolbox(Workspace& workspace, CommandTable& commands) : context{workspace, commands} {
    add_tool_choices(*this, commands);
    add_tool_actions(*this, commands);
}

void Toolbox::choose(Tool& tool) {
    active->clear();
    active = active == &tool ? &select : &tool;
}

} // namespace bw
