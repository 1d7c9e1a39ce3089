// Layers, and their switches.
#include "commands/selecting.hpp"
#include "commands/transfer.hpp"
#include "document/layers.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

struct LayerArgs {
    std::string layer;
    std::string name;
    std::optional<Vec3> color;
    std::optional<bool> on;
    SelectMode mode = SelectMode::replace;
};

/// no_object is the default layer.
Result<ObjectId> chosen_layer(const Workspace& workspace, std::string_view name) {
    if (name.empty())
        return workspace.options.layer;
    const Document& document = workspace.document();
    for (const ObjectId id : workspace.scene().hierarchy().layers()) {
        if (name == "#" + std::to_string(id))
            return id;
    }
    if (iequals(name, layer_name(document, no_object)))
        return no_object;
    for (const ObjectId id : workspace.scene().hierarchy().layers()) {
        if (iequals(name, layer_name(document, id)))
            return id;
    }
    return Error{fmt::format("The map has no layer '{}'.", name)};
}

/// `layer` may keep its own.
Status check_layer_name(const Workspace& workspace, std::string_view name,
                        std::optional<ObjectId> layer = {}) {
    BW_CHECK(check_name(name));
    if (const Result<ObjectId> other = chosen_layer(workspace, name); other && *other != layer)
        return Error{fmt::format("The map has a layer '{}' already.", name)};
    return {};
}

/// Calls `change` on a copy of the layer's node, and keeps that if it returns true.
template <class Change>
Status change_layer(Edit& edit, const Workspace& workspace, const LayerArgs& args, const Change& change) {
    BW_CHECK(check_format_holds(workspace, BW_MAP_LAYERS, "layers"));
    BW_TRY(layer, chosen_layer(workspace, args.layer));
    const ObjectId id = layer == no_object ? edit.world() : layer;
    if (Node node = *edit.document().node(id); change(node))
        edit.replace(id, share(std::move(node)));
    return {};
}

Status add(Workspace& workspace, const LayerArgs& args) {
    BW_CHECK(check_format_holds(workspace, BW_MAP_LAYERS, "layers"));
    BW_CHECK(check_layer_name(workspace, args.name));
    Node layer(Kind::layer);
    layer.name = args.name;
    Edit edit = workspace.history().edit();
    workspace.options.layer = edit.add(share(std::move(layer)));
    workspace.commit(std::move(edit), "Add Layer");
    return {};
}

Status rename(Edit& edit, const Workspace& workspace, const LayerArgs& args) {
    BW_TRY(layer, chosen_layer(workspace, args.layer));
    if (layer == no_object)
        return Error{"The default layer cannot be renamed."};
    BW_CHECK(check_layer_name(workspace, args.name, layer));
    return change_layer(edit, workspace, args,
                        [&](Node& node) { return std::exchange(node.name, args.name) != args.name; });
}

Status remove(Edit& edit, const Workspace& workspace, const LayerArgs& args) {
    BW_TRY(layer, chosen_layer(workspace, args.layer));
    if (layer == no_object)
        return Error{"The default layer cannot be removed."};
    dissolve_layer(edit, layer);
    return {};
}

Status set_color(Edit& edit, const Workspace& workspace, const LayerArgs& args) {
    if (args.color && *args.color != clamp(*args.color, 0.0, 255.0))
        return Error{"A colour is three numbers from 0 to 255."};
    const auto color = args.color ? std::optional(glm::u8vec3(round(*args.color))) : std::nullopt;
    return change_layer(edit, workspace, args,
                        [&](Node& node) { return std::exchange(node.color, color) != color; });
}

template <bool Node::* Switch>
Status set_switch(Edit& edit, const Workspace& workspace, const LayerArgs& args) {
    return change_layer(edit, workspace, args, [&](Node& node) {
        const bool on = args.on.value_or(!(node.*Switch));
        return std::exchange(node.*Switch, on) != on;
    });
}

template <bool Node::* Switch>
void add_switch(CommandTable& table, CommandInfo info, const Field<LayerArgs>& layer) {
    info.checked = [](const Workspace& workspace) {
        const Node* node = layer_node(workspace.document(), workspace.options.layer);
        return node && node->*Switch;
    };
    table.add<set_switch<Switch>>(std::move(info), layer,
                                  option(&LayerArgs::on, "on", "True or false; else the other way from now"));
}

Status make_current(Workspace& workspace, const LayerArgs& args) {
    BW_TRY(layer, chosen_layer(workspace, args.layer));
    workspace.options.layer = layer;
    return {};
}

Status move_selection(Edit& edit, const Workspace& workspace, const LayerArgs& args) {
    if (workspace.options.open_group != no_object)
        return Error{"A group lies in one layer. Close it first."};
    BW_TRY(layer, chosen_layer(workspace, args.layer));
    const Hierarchy& hierarchy = workspace.scene().hierarchy();
    selected_units(workspace).for_each(
        [&](ObjectId id) { move_into(edit, hierarchy, id, no_object, layer); });
    return {};
}

Status select_layer(Edit& edit, const Workspace& workspace, const LayerArgs& args) {
    BW_TRY(layer, chosen_layer(workspace, args.layer));
    ObjectSet members;
    workspace.document().for_each(
        [&](ObjectId id, const Object& object) { members.set(id, object.placement.layer == layer); });
    select(edit, workspace, bodies_among(workspace.document(), members), args.mode);
    return {};
}

} // namespace

void add_layer_commands(CommandTable& table) {
    const auto layer =
        option(&LayerArgs::layer, "layer", "Its name, or # and its id; else the current layer");
    const auto name = required(&LayerArgs::name, "name", "Unlike any other layer's");
    const auto info = [](const char* id, const char* title, const char* help, int section,
                         Needs needs = Needs::nothing) {
        return CommandInfo{.id = id,
                           .title = title,
                           .help = help,
                           .menu = "View/Layers",
                           .section = section,
                           .needs = needs};
    };
    table.add<add>(info("layer.add", "Add Layer...", "Add a layer, and make it the current one.", 5), name);
    table.add<make_current>(
        info("layer.current", "Set Current Layer...", "Choose the layer that new objects go into.", 5),
        layer);
    table.add<rename>(info("layer.rename", "Rename Layer...", "Rename a layer.", 5), name, layer);
    table.add<set_color>(info("layer.color", "Layer Colour...", "Give a layer a colour in the outliner.", 5),
                         option(&LayerArgs::color, "color", "Red, green and blue, to 255; else none"), layer);
    table.add<remove>(
        info("layer.remove", "Remove Layer", "Remove a layer. What it holds goes to the default one.", 5),
        layer);
    table.add<move_selection>(info("layer.move_selection", "Move Selection to Layer",
                                   "Put the selection, with whole brush entities, in a layer.", 6,
                                   Needs::objects),
                              layer);
    table.add<select_layer>(info("layer.select", "Select Layer's Objects", "Select what a layer holds.", 6),
                            layer, select_mode(&LayerArgs::mode));
    add_switch<&Node::hidden>(table, info("layer.hide", "Hide Layer", "Hide or show a layer.", 7), layer);
    add_switch<&Node::locked>(
        table, info("layer.lock", "Lock Layer", "Keep a layer's objects from being selected.", 7), layer);
    add_switch<&Node::omitted>(
        table, info("layer.omit", "Leave Layer out of Builds", "Keep a layer's objects out of the game.", 7),
        layer);
}

} // namespace bw
