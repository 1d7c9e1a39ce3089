// Making entities, and changing their keys.
#include "commands/declare.hpp"
#include "commands/entity_editing.hpp"
#include "document/transform_objects.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

/// How far before the camera a new entity goes when no surface is in sight.
constexpr double arms_length = 128;

struct CreateArgs {
    std::string classname;
    std::optional<Vec3> at;
    Vec3 normal{0};
};

struct KeyArgs {
    std::vector<ObjectId> ids;
    std::string classname;
    std::string key;
    std::string value;
    std::string to;
    std::optional<int> repeat;
    bool follow = true;
};

struct FlagArgs {
    std::vector<ObjectId> ids;
    std::string key = "spawnflags";
    int bit = 0;
    bool on = true;
};

Status check_classname(const Workspace& workspace, std::string_view classname) {
    if (classname.empty() || split(classname).size() != 1)
        return Error{"A class's name is one word."};
    if (iequals(classname, "worldspawn"))
        return Error{"A map has only one worldspawn. Move to World returns brushes to it."};
    return check_storable(workspace, "classname", classname);
}

ObjectSet selected_primitives(const Workspace& workspace) {
    ObjectSet primitives;
    workspace.selection().objects.for_each(
        [&](ObjectId id) { primitives.set(id, !workspace.document().node(id)); });
    return primitives;
}

/// Its members take the entity's group and layer.
void move_into(Edit& edit, const ObjectSet& primitives, ObjectId entity) {
    Placement placement = edit.document().at(entity).placement;
    placement.entity = entity;
    primitives.for_each([&](ObjectId id) { edit.place(id, placement); });
}

/// In the middle of the active view: on the surface there, if the camera sees one.
CreateArgs in_sight(const Workspace& workspace, CreateArgs args) {
    const View& view = workspace.active_view();
    const double grid = workspace.options.grid;
    if (view.flat()) {
        Vec3 point = view.position;
        point[view.depth_axis()] = workspace.work_bounds().center()[view.depth_axis()];
        args.at = snapped(point, grid);
        return args;
    }
    const Ray ray = view.ray(view.size / 2.0);
    const auto is_surface = [&](ObjectId id) { return !workspace.document().node(id); };
    if (const std::optional<Hit> hit = workspace.scene().pick(ray, is_surface)) {
        const int axis = dominant_axis(hit->normal);
        args.at = snapped(hit->point, grid);
        (*args.at)[axis] -= dot(hit->normal, *args.at - hit->point) / hit->normal[axis];
        args.normal = hit->normal;
    } else {
        args.at = snapped(ray.at(arms_length), grid);
    }
    return args;
}

/// Lifts `box` along one axis, to a whole unit, until it rests on the surface through `point`.
Vec3 resting_origin(const Bounds& box, Vec3 point, const Vec3& normal) {
    if (normal == Vec3(0))
        return point;
    const int axis = dominant_axis(normal);
    const double lift = (dot(abs(normal), box.size()) / 2 - dot(normal, box.center())) / normal[axis];
    const double exact = tidy(point[axis] + lift);
    point[axis] = normal[axis] > 0 ? std::ceil(exact) : std::floor(exact);
    return point;
}

Status create_point_entity(Edit& edit, const Workspace& workspace, const CreateArgs& args) {
    const Object at_zero{share(make_entity(args.classname))};
    const Vec3 origin =
        resting_origin(body_bounds(at_zero, workspace.scene().classes()), *args.at, args.normal);
    if (!Bounds{Vec3(-world_limit), Vec3(world_limit)}.contains(origin))
        return Error{"That point is outside the world."};
    const ObjectId id = add_point_entity(edit, workspace, args.classname, origin);
    edit.selection() = {};
    edit.selection().objects.insert(id);
    return {};
}

void create_brush_entity(Edit& edit, const Workspace& workspace, const ObjectSet& primitives,
                         std::string_view classname) {
    Node fresh = new_entity(workspace, classname);
    Placement placement = edit.document().at(primitives.ids().front()).placement;
    const ObjectId owner = std::exchange(placement.entity, no_object);
    // All of one entity and nothing else: it keeps its keys, as a change of class would leave them.
    if (whole_holders(edit.document(), primitives).contains(owner) &&
        edit.document().at(owner).members == primitives.size())
        change_keys(edit, owner, [&](Node& entity) { entity.set("classname", fresh.classname()); });
    else
        move_into(edit, primitives, edit.add(share(std::move(fresh)), placement));
}

Status create(Edit& edit, const Workspace& workspace, const CreateArgs& args) {
    BW_CHECK(check_classname(workspace, args.classname));
    const EntityClass* definition = workspace.scene().classes().find(args.classname);
    const ObjectSet primitives = selected_primitives(workspace);
    if (definition ? !definition->brush : args.at || primitives.empty())
        return create_point_entity(edit, workspace, args.at ? args : in_sight(workspace, args));
    if (primitives.empty())
        return Error{fmt::format("A {} is made of brushes: select them first.", args.classname)};
    create_brush_entity(edit, workspace, primitives, args.classname);
    return {};
}

Status move_to_entity(Edit& edit, const Workspace& workspace, const KeyArgs& args) {
    BW_TRY(entities, entities_meant(workspace, args.ids));
    std::erase_if(entities, [&](ObjectId id) {
        return id == edit.document().world() || edit.document().at(id).members == 0;
    });
    if (entities.empty())
        return Error{"Select the brushes, and then a brush of the entity that is to take them."};
    move_into(edit, selected_primitives(workspace), entities.back());
    return {};
}

Status move_to_world(Edit& edit, const Workspace& workspace) {
    selected_primitives(workspace).for_each([&](ObjectId id) {
        Placement placement = edit.document().at(id).placement;
        placement.entity = edit.world();
        edit.place(id, placement);
    });
    return {};
}

Result<std::vector<ObjectId>> entities_or_world(Edit& edit, const Workspace& workspace,
                                                const std::vector<ObjectId>& ids) {
    BW_TRY(entities, entities_meant(workspace, ids));
    return entities.empty() ? std::vector{edit.world()} : std::move(entities);
}

/// The mapper's pairs with this key: the one that `repeat` counts to, or without it all of them.
std::vector<Pair*> pairs_meant(Node& entity, const KeyArgs& args) {
    std::vector<Pair*> pairs;
    int count = 0;
    for (Pair& pair : entity.pairs) {
        if (!pair.bookkeeping && iequals(pair.key, args.key) && (!args.repeat || ++count == *args.repeat))
            pairs.push_back(&pair);
    }
    return pairs;
}

Status set_key(Edit& edit, const Workspace& workspace, const KeyArgs& args) {
    BW_TRY(entities, entities_or_world(edit, workspace, args.ids));
    const bool is_class = iequals(args.key, "classname");
    BW_CHECK(is_class ? check_classname(workspace, args.value)
                      : check_storable(workspace, args.key, args.value));
    for (const ObjectId id : entities) {
        if (is_class && id == edit.document().world())
            return Error{"The world keeps its class. Select an entity."};
        change_keys(edit, id, [&](Node& entity) {
            if (const std::vector<Pair*> pairs = pairs_meant(entity, args); !pairs.empty())
                pairs.back()->value = args.value;
            else
                entity.pairs.push_back({args.key, args.value});
        });
    }
    if (args.follow && !args.value.empty() && iequals(args.key, workspace.entities().rules().name_key)) {
        std::erase(entities, edit.document().world());
        follow_renaming(edit, workspace, entities);
    }
    return {};
}

Status set_class(Edit& edit, const Workspace& workspace, const KeyArgs& args) {
    BW_TRY(entities, entities_meant(workspace, args.ids));
    const EntityClass* definition = workspace.scene().classes().find(args.classname);
    for (const ObjectId id : entities) {
        if (definition && definition->brush != (workspace.document().at(id).members != 0))
            return Error{fmt::format("A {} is {}, and this {} is not.", definition->name,
                                     definition->brush ? "made of brushes" : "a point",
                                     workspace.document().node(id)->classname())};
    }
    return set_key(
        edit, workspace,
        {.ids = entities, .key = "classname", .value = definition ? definition->name : args.classname});
}

Status check_key_may_go(const Document& document, const std::vector<ObjectId>& entities,
                        const KeyArgs& args) {
    if (iequals(args.key, "classname") && args.repeat.value_or(1) == 1)
        return Error{"Every entity needs its classname."};
    for (const ObjectId id : entities) {
        if (Node entity = *document.node(id); !pairs_meant(entity, args).empty())
            return {};
    }
    return Error{fmt::format("There is no key '{}'.", args.key)};
}

Status rename_key(Edit& edit, const Workspace& workspace, const KeyArgs& args) {
    BW_TRY(entities, entities_or_world(edit, workspace, args.ids));
    BW_CHECK(check_key_may_go(edit.document(), entities, args));
    BW_CHECK(check_storable(workspace, args.to, "1"));
    for (const ObjectId id : entities) {
        const Node& before = *edit.document().node(id);
        if (before.find(args.key) && before.find(args.to) && !iequals(args.key, args.to))
            return Error{fmt::format("The {} has a key '{}' already.", before.classname(), args.to)};
        change_keys(edit, id, [&](Node& entity) {
            for (Pair* pair : pairs_meant(entity, args))
                pair->key = args.to;
        });
    }
    return {};
}

Status remove_key(Edit& edit, const Workspace& workspace, const KeyArgs& args) {
    BW_TRY(entities, entities_or_world(edit, workspace, args.ids));
    BW_CHECK(check_key_may_go(edit.document(), entities, args));
    for (const ObjectId id : entities) {
        change_keys(edit, id, [&](Node& entity) {
            const std::vector<Pair*> doomed = pairs_meant(entity, args);
            std::erase_if(entity.pairs, [&](const Pair& pair) {
                return std::binary_search(doomed.begin(), doomed.end(), &pair);
            });
        });
    }
    return {};
}

Status set_flag(Edit& edit, const Workspace& workspace, const FlagArgs& args) {
    BW_TRY(entities, entities_or_world(edit, workspace, args.ids));
    BW_CHECK(check_storable(workspace, args.key, "1"));
    const std::uint32_t bit = std::uint32_t{1} << args.bit;
    for (const ObjectId id : entities) {
        change_keys(edit, id, [&](Node& entity) {
            const std::uint32_t before = flag_bits(entity.value(args.key));
            const std::uint32_t after = args.on ? before | bit : before & ~bit;
            if (after != before && after == 0)
                entity.erase(args.key);
            else if (after != before)
                entity.set(args.key, std::to_string(after));
        });
    }
    return {};
}

void add_key_commands(CommandTable& table) {
    constexpr const char* ids_help = "The entities; else those selected, or the world if there are none";
    const auto ids = option(&KeyArgs::ids, "ids", ids_help);
    const auto key = required(&KeyArgs::key, "key", "Its case is ignored");
    const auto repeat = [](const char* help) {
        return option(&KeyArgs::repeat, "repeat", help).within(1, 1e6);
    };
    const auto info = [](const char* id, const char* title, const char* help) {
        return CommandInfo{.id = id, .title = title, .help = help, .menu = "Entity", .section = 1};
    };
    table.add<set_key>(
        info("entity.set", "Set Key...", "Give a key a value. A new name is passed on to the links to it."),
        key, required(&KeyArgs::value, "value", "Backslashes are kept as they are"),
        repeat("Which of a repeated key, from 1; else the last. One more than there are adds a repeat"),
        option(&KeyArgs::follow, "follow", "Whether links follow a new name"), ids);
    const auto any_repeat = repeat("Which of a repeated key, from 1; else all");
    table.add<rename_key>(info("entity.rename_key", "Rename Key...", "Rename a key, keeping its value."), key,
                          required(&KeyArgs::to, "to", "The new name"), any_repeat, ids);
    table.add<remove_key>(info("entity.remove_key", "Remove Key...", "Remove a key."), key, any_repeat, ids);
    table.add<set_flag>(info("entity.flag", "Set Flag...", "Set or clear one flag, and leave the others."),
                        required(&FlagArgs::bit, "bit", "From 0 to 31").within(0, 31),
                        option(&FlagArgs::on, "on", "False clears it"),
                        option(&FlagArgs::key, "key", "The key that holds the flags"),
                        option(&FlagArgs::ids, "ids", ids_help));
}

} // namespace

void add_entity_commands(CommandTable& table) {
    table.add<create>(
        {.id = "entity.create",
         .title = "Create Entity...",
         .help = "Place a point entity, or make a brush entity of the selected brushes and patches.",
         .menu = "Entity"},
        required(&CreateArgs::classname, "class", "Its class").as(ParameterType::classname),
        option(&CreateArgs::at, "at", "Where a point entity goes; else in the middle of the active view"),
        option(&CreateArgs::normal, "normal", "Of a surface through 'at', for it to rest on"));
    table.add<set_class>({.id = "entity.set_class",
                          .title = "Change Class...",
                          .help = "Change the class of entities, keeping their keys.",
                          .menu = "Entity"},
                         required(&KeyArgs::classname, "class", "The new class").as(ParameterType::classname),
                         option(&KeyArgs::ids, "ids", "The entities; else those selected"));
    table.add<move_to_entity>({.id = "entity.add_brushes",
                               .title = "Move to Entity",
                               .help = "Move the selected brushes and patches into the brush entity that was "
                                       "selected last.",
                               .menu = "Entity",
                               .needs = Needs::objects},
                              option(&KeyArgs::ids, "to", "Another entity to take them"));
    table.add<move_to_world>({.id = "entity.to_world",
                              .title = "Move to World",
                              .help = "Take the selected brushes and patches out of their entities.",
                              .menu = "Entity",
                              .needs = Needs::entities,
                              .enabled = [](const Workspace& workspace) {
                                  return workspace.scene().selection().entity_primitives > 0;
                              }});
    add_key_commands(table);
}

} // namespace bw
