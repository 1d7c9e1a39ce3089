// How textures lie on the selected faces, brushes and patches.
#include "commands/skins.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

enum class Direction { left, right, up, down };
enum class Side { left, right, top, bottom, center };

struct NumberArgs {
    std::optional<double> shift_s, shift_t, scale_s, scale_t, rotation;
    bool relative = false;
};

struct StepArgs {
    Direction direction = Direction::left;
    std::optional<double> by;
    double degrees = 0;
};

struct FitArgs {
    Vec2 repeats{1};
    bool nearest = false;
    bool proportional = false;
};

struct PlaceArgs {
    Side side = Side::center;
    int axis = 0;
    bool backward = false;
    bool to_face = false;
};

Status adjust(Edit& edit, const Workspace& workspace, const std::function<void(Skin&)>& change) {
    change_skins(edit, workspace, selected_skins(workspace), [&](Skin& skin) {
        if (skin.has_shape())
            change(skin);
    });
    return {};
}

constexpr double least_scale = 1e-4;

Status set(Edit& edit, const Workspace& workspace, const NumberArgs& args) {
    for (const std::optional<double>& scale : {args.scale_s, args.scale_t}) {
        if (!args.relative && scale && std::abs(*scale) < least_scale)
            return Error{"A texture's scale cannot be 0. A negative one mirrors it."};
    }
    const auto updated = [&](double old, const std::optional<double>& given) {
        return !given ? old : args.relative ? tidy(old + *given) : *given;
    };
    const auto updated_scale = [&](double old, const std::optional<double>& given) {
        const double scale = updated(old, given);
        return given && std::abs(scale) < least_scale ? -old : scale; // Steps over 0.
    };
    return adjust(edit, workspace, [&](Skin& skin) {
        const auto [shift, scale, rotation] = numbers_of(skin);
        set_numbers(skin, {{updated(shift.x, args.shift_s), updated(shift.y, args.shift_t)},
                           {updated_scale(scale.x, args.scale_s), updated_scale(scale.y, args.scale_t)},
                           updated(rotation, args.rotation)});
    });
}

/// Textures show only in the camera, so that is the screen which directions refer to.
std::array<Vec2, 2> camera_steps(const Workspace& workspace, const Skin& skin) {
    const View& camera = workspace.camera();
    return screen_steps(skin, camera.position, camera.right(), camera.up());
}

Vec2 screen_vector(Direction direction) {
    constexpr Vec2 vectors[] = {{-1, 0}, {1, 0}, {0, 1}, {0, -1}};
    return vectors[static_cast<int>(direction)];
}

Status nudge(Edit& edit, const Workspace& workspace, const StepArgs& args) {
    const Vec2 move = screen_vector(args.direction) * args.by.value_or(workspace.options.grid);
    return adjust(edit, workspace, [&](Skin& skin) {
        const auto [rightward, upward] = camera_steps(workspace, skin);
        shift_texture(skin, -(rightward * move.x + upward * move.y));
    });
}

Status stretch(Edit& edit, const Workspace& workspace, const StepArgs& args) {
    const Vec2 growth =
        screen_vector(args.direction) * args.by.value_or(default_texture_scale(workspace) / 4);
    return adjust(edit, workspace, [&](Skin& skin) {
        const auto [rightward, upward] = camera_steps(workspace, skin);
        TextureNumbers numbers = numbers_of(skin);
        const Vec2 size = abs(numbers.scale) + abs(rightward) * growth.x + abs(upward) * growth.y;
        if (std::min(size.x, size.y) < least_scale)
            return;
        numbers.scale = sign(numbers.scale) * Vec2(tidy(size.x), tidy(size.y));
        set_numbers_about_middle(skin, numbers);
    });
}

Status turn(Edit& edit, const Workspace& workspace, const StepArgs& args) {
    return adjust(edit, workspace, [&](Skin& skin) {
        const auto [rightward, upward] = camera_steps(workspace, skin);
        TextureNumbers numbers = numbers_of(skin);
        // A growing rotation turns anticlockwise where the image, before any negative scale, is not mirrored.
        const double handedness =
            (rightward.y * upward.x - rightward.x * upward.y) * numbers.scale.x * numbers.scale.y;
        numbers.rotation += handedness > 0 ? args.degrees : -args.degrees;
        set_numbers_about_middle(skin, numbers);
    });
}

Status fit(Edit& edit, const Workspace& workspace, const FitArgs& args) {
    const auto usable = [](double repeats) {
        return repeats == 0 || (repeats >= 1.0 / 4096 && repeats <= 4096);
    };
    if (!usable(args.repeats.x) || !usable(args.repeats.y))
        return Error{"Each of 'repeats' is from 1/4096 to 4096, or 0 to leave that direction alone."};
    return adjust(edit, workspace, [&](Skin& skin) {
        for (const int axis : {0, 1}) {
            if (args.repeats[axis] == 0)
                continue;
            const double repeats = args.nearest ? nearest_fit(skin, axis) : args.repeats[axis];
            fit_texture(skin, axis, repeats);
            if (args.proportional && args.repeats[1 - axis] == 0) {
                TextureNumbers numbers = numbers_of(skin);
                numbers.scale[1 - axis] = std::copysign(numbers.scale[axis], numbers.scale[1 - axis]);
                set_numbers(skin, numbers);
                justify_texture(skin, 1 - axis, 0);
            }
        }
    });
}

Status justify(Edit& edit, const Workspace& workspace, const PlaceArgs& args) {
    return adjust(edit, workspace, [&](Skin& skin) {
        if (args.side != Side::center)
            return justify_texture(skin, static_cast<int>(args.side) / 2, static_cast<int>(args.side) % 2);
        for (const int axis : {0, 1})
            justify_texture(skin, axis, 0.5);
    });
}

Status align(Edit& edit, const Workspace& workspace, const PlaceArgs& args) {
    return adjust(edit, workspace, [&](Skin& skin) { align_to_next_edge(skin, args.backward); });
}

Status flip(Edit& edit, const Workspace& workspace, const PlaceArgs& args) {
    return adjust(edit, workspace, [&](Skin& skin) { flip_texture(skin, args.axis); });
}

Status reset(Edit& edit, const Workspace& workspace, const PlaceArgs& args) {
    const double scale = default_texture_scale(workspace);
    return adjust(edit, workspace, [&](Skin& skin) { reset_texture(skin, scale, args.to_face); });
}

struct Preset {
    std::string id, title, line, keys;
    std::optional<std::string> trenchbroom_keys;
};

void add_presets(CommandTable& table, const char* menu, int section, const std::vector<Preset>& presets) {
    for (const Preset& preset : presets)
        table.add_alias({.id = "texture." + preset.id,
                         .title = preset.title,
                         .menu = menu,
                         .section = section,
                         .keys = preset.keys,
                         .trenchbroom_keys = preset.trenchbroom_keys},
                        "texture." + preset.line);
}

void add_all_presets(CommandTable& table) {
    add_presets(table, "Texture", 2,
                {{"fit_once", "Fit Texture Once", "fit", "Ctrl+F Shift+B"},
                 {"fit_nearest", "Fit Nearest Repeats", "fit nearest=true", "Ctrl+Shift+F"},
                 {"flip_s", "Flip Texture Across", "flip axis=s"},
                 {"flip_t", "Flip Texture Down", "flip axis=t"}});
    for (const std::string side : {"Left", "Right", "Top", "Bottom", "Center"})
        add_presets(table, "Texture/Justify", 3,
                    {{"justify_" + lower(side), "Justify " + side, "justify side=" + side}});
    for (const std::string key : {"Left", "Right", "Up", "Down"})
        add_presets(
            table, "Texture/Step", 3,
            {{"nudge_" + lower(key), "Nudge Texture " + key, "nudge direction=" + key, "Shift+" + key, key}});
    add_presets(table, "Texture/Step", 4,
                {{"wider", "Widen Texture", "stretch direction=right", "Ctrl+Right"},
                 {"narrower", "Narrow Texture", "stretch direction=left", "Ctrl+Left"},
                 {"taller", "Heighten Texture", "stretch direction=up", "Ctrl+Up"},
                 {"shorter", "Shorten Texture", "stretch direction=down", "Ctrl+Down"}});
    add_presets(table, "Texture/Step", 5,
                {{"turn_left", "Turn Texture Anticlockwise", "turn degrees=15", "Shift+PageUp", "PageUp"},
                 {"turn_right", "Turn Texture Clockwise", "turn degrees=-15", "Shift+PageDown", "PageDown"}});
}

} // namespace

void add_alignment_commands(CommandTable& table) {
    const auto info = [](const char* id, const char* title, const char* help, const char* menu = "Texture") {
        return skin_command({.id = id, .title = title, .help = help, .menu = menu, .section = 2});
    };
    table.add<set>(info("texture.set", "Set Texture Numbers...",
                        "Set shift, scale or rotation. What is left out stays."),
                   option(&NumberArgs::shift_s, "shift_s", "Across, in texels"),
                   option(&NumberArgs::shift_t, "shift_t", "Down, in texels"),
                   option(&NumberArgs::scale_s, "scale_s", "Units to a texel, across").within(-1e4, 1e4),
                   option(&NumberArgs::scale_t, "scale_t", "Units to a texel, down").within(-1e4, 1e4),
                   option(&NumberArgs::rotation, "rotation", "In degrees"),
                   option(&NumberArgs::relative, "relative", "Add the numbers to each surface's own"));
    table.add<fit>(
        info("texture.fit", "Fit Texture...", "Stretch the texture until it covers each surface exactly."),
        option(&FitArgs::repeats, "repeats",
               "Across and down; 0.25 is a quarter of a sheet, and 0 leaves that direction alone"),
        option(&FitArgs::nearest, "nearest", "The whole number, or 1/n, nearest to the present look"),
        option(&FitArgs::proportional, "proportional", "A direction of 0 takes the other's scale"));
    table.add<align>(
        info("texture.align", "Align to Next Edge", "Turn the texture to run along the face's next edge."),
        option(&PlaceArgs::backward, "backward", "The edge before instead"));
    table.add<reset>(
        info("texture.reset", "Reset Texture", "Lay the texture as on a new face, and naturalize patches."),
        option(&PlaceArgs::to_face, "to_face", "Without stretching on slopes, where the format allows"));
    table.add<justify>(
        info("texture.justify", "Justify Texture...",
             "Slide a side of the image to that side of each surface.", ""),
        choice(&PlaceArgs::side, "side", "Of the image", {"left", "right", "top", "bottom", "center"}));
    table.add<flip>(info("texture.flip", "Flip Texture...", "Mirror the texture in place.", ""),
                    choice(&PlaceArgs::axis, "axis", "Across or down the image", {"s", "t"}));

    const auto direction = [](const char* help) {
        return choice(&StepArgs::direction, "direction", help, {"left", "right", "up", "down"});
    };
    table.add<nudge>(
        info("texture.nudge", "Nudge Texture...", "Slide the texture, as the camera sees it.", ""),
        direction("On the screen"), option(&StepArgs::by, "by", "In texels; else the grid's size"));
    table.add<stretch>(info("texture.stretch", "Stretch Texture...",
                            "Scale the texture about its middle, as the camera sees it.", ""),
                       direction("Narrower, wider, taller or shorter"),
                       option(&StepArgs::by, "by", "Added to the scale; else a quarter of the default scale")
                           .within(0, 1e4));
    table.add<turn>(
        info("texture.turn", "Turn Texture...", "Turn the texture about each surface's middle.", ""),
        required(&StepArgs::degrees, "degrees", "Anticlockwise, as the camera sees it"));
    add_all_presets(table);
}

} // namespace bw
