// What the compilers are told about a surface: its flags, and whether its brush is detail.
#include "commands/skins.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

struct FlagArgs {
    std::string set, clear;
    std::optional<double> contents, flags, value;
};

struct Bits {
    std::uint32_t contents = 0, flags = 0;
};

Result<Bits> named_bits(const std::vector<SurfaceFlag>& known, std::string_view names) {
    Bits bits;
    for (const std::string_view name : split(names, " ,")) {
        const auto flag = std::find_if(known.begin(), known.end(),
                                       [&](const SurfaceFlag& other) { return iequals(other.name, name); });
        if (flag == known.end()) {
            std::string listed;
            for (const SurfaceFlag& other : known)
                listed += (listed.empty() ? "" : ", ") + other.name;
            return Error{fmt::format("This game has no flag '{}'. It has {}.", name,
                                     listed.empty() ? "none" : listed)};
        }
        (flag->contents ? bits.contents : bits.flags) |= flag->bit;
    }
    return bits;
}

/// A number that does not change keeps its spelling, signed or not.
std::int64_t with_bits(std::int64_t old, std::uint32_t set, std::uint32_t clear) {
    const auto bits = static_cast<std::uint32_t>(old), changed = (bits & ~clear) | set;
    return changed == bits ? old : static_cast<std::int32_t>(changed);
}

void change_flags(Edit& edit, const Workspace& workspace, std::span<const FaceId> ids,
                  const std::function<void(FaceFlags&)>& change) {
    const FlagResolver resolver(workspace.game().materials());
    change_skins(edit, workspace, ids, [&](Skin& skin) {
        FaceFlags flags = resolver.in_effect(skin.surface);
        change(flags);
        resolver.set(skin.surface, flags);
    });
}

Status set_flags(Edit& edit, const Workspace& workspace, const FlagArgs& args) {
    if (!workspace.format().has(BW_MAP_FACE_FLAGS))
        return Error{fmt::format("Faces of a {} map have no flags.", workspace.format().title())};
    const std::vector<SurfaceFlag> known = workspace.game().materials().surface_flags();
    BW_TRY(set, named_bits(known, args.set));
    BW_TRY(clear, named_bits(known, args.clear));
    const auto given = [](const std::optional<double>& number, std::int64_t old) {
        return number ? static_cast<std::int64_t>(*number) : old;
    };
    change_flags(edit, workspace, selected_skins(workspace), [&](FaceFlags& flags) {
        flags = {with_bits(given(args.contents, flags.contents), set.contents, clear.contents),
                 with_bits(given(args.flags, flags.flags), set.flags, clear.flags),
                 args.value.value_or(flags.value)};
    });
    return {};
}

/// Those that are selected, or have a selected face.
std::vector<ObjectId> touched_brushes(const Workspace& workspace) {
    std::vector<ObjectId> ids;
    for (const FaceId id : selected_skins(workspace)) {
        if (workspace.document().brush(id.brush) && (ids.empty() || ids.back() != id.brush))
            ids.push_back(id.brush);
    }
    return ids;
}

std::string_view detail_class(const Workspace& workspace) {
    return workspace.game().profile().rules.get("detail-class", "func_detail");
}

void set_detail_bit(Edit& edit, const Workspace& workspace, const std::vector<ObjectId>& brushes,
                    bool detail) {
    const std::uint32_t bit =
        parse_number<std::uint32_t>(workspace.game().profile().rules.get("detail-contents"))
            .value_or(1U << 27);
    std::vector<FaceId> faces;
    for (const ObjectId id : brushes)
        append_skins(workspace.document(), id, faces);
    change_flags(edit, workspace, faces, [&](FaceFlags& flags) {
        flags.contents = with_bits(flags.contents, detail ? bit : 0, bit);
    });
}

Status make_detail(Edit& edit, const Workspace& workspace) {
    const std::vector<ObjectId> brushes = touched_brushes(workspace);
    if (workspace.format().has(BW_MAP_FACE_FLAGS)) {
        set_detail_bit(edit, workspace, brushes, true);
        return {};
    }
    std::map<std::pair<ObjectId, ObjectId>, ObjectId> entities; // An entity lies in one group and one layer.
    for (const ObjectId id : brushes) {
        const auto [entity, group, layer] = workspace.document().at(id).placement;
        if (entity != workspace.document().world())
            continue;
        const auto [entry, fresh] = entities.try_emplace({group, layer});
        if (fresh)
            entry->second = edit.add(share(make_entity(detail_class(workspace))), {no_object, group, layer});
        edit.place(id, {entry->second, group, layer});
    }
    if (entities.empty())
        return Error{"Only brushes of the world can become detail, and none is selected."};
    return {};
}

Status make_structural(Edit& edit, const Workspace& workspace) {
    const std::vector<ObjectId> brushes = touched_brushes(workspace);
    if (workspace.format().has(BW_MAP_FACE_FLAGS))
        set_detail_bit(edit, workspace, brushes, false);
    for (const ObjectId id : brushes) {
        const auto [entity, group, layer] = workspace.document().at(id).placement;
        // By its start, since there are kinds of detail: func_detail_wall.
        if (istarts_with(workspace.document().node(entity)->classname(), detail_class(workspace)))
            edit.place(id, {edit.world(), group, layer});
    }
    return {};
}

} // namespace

void add_flag_commands(CommandTable& table) {
    const auto number = [](std::optional<double> FlagArgs::* member, const char* name, const char* help) {
        return option(member, name, help).within(INT32_MIN, UINT32_MAX);
    };
    table.add<set_flags>(skin_command({.id = "texture.flags",
                                       .title = "Set Surface Flags...",
                                       .help = "Change the selected surfaces' flags, contents and value.",
                                       .menu = "Texture",
                                       .section = 6}),
                         option(&FlagArgs::set, "set", "The game's names of bits to switch on"),
                         option(&FlagArgs::clear, "clear", "Those to switch off"),
                         number(&FlagArgs::contents, "contents", "All content bits, as a number"),
                         number(&FlagArgs::flags, "flags", "All surface bits, as a number"),
                         number(&FlagArgs::value, "value", "Such as a light's brightness"));
    table.add<make_detail>(
        skin_command({.id = "brush.detail",
                      .title = "Make Detail",
                      .help = "Keep the selected brushes from sealing the map or blocking visibility.",
                      .menu = "Brush",
                      .section = 8,
                      .keys = "Alt+D Ctrl+M"}));
    table.add<make_structural>(
        skin_command({.id = "brush.structural",
                      .title = "Make Structural",
                      .help = "Let the selected brushes seal the map and block visibility.",
                      .menu = "Brush",
                      .section = 8,
                      .keys = "Alt+Shift+D Ctrl+Shift+M"}));
}

} // namespace bw
