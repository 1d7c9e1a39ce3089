// Drawing where jump pads throw and where trains run, and making chains for trains.
#include "bobtoolz.hpp"

#include <unordered_map>

namespace bw::bobtoolz {
namespace {

constexpr std::string_view spline_class = "info_train_spline_main",
                           control_class = "info_train_spline_control";
constexpr Color path_color{255, 96, 64, 255}, side_color{255, 200, 80, 200},
    control_color{110, 190, 255, 220};

using Strokes = std::vector<Stroke>;

/// Lines that follow the map.
struct Plot {
    std::function<Result<Strokes>(const Editor&)> trace; // Empty if the lines stay as they are.
    Strokes strokes;
    std::optional<std::uint64_t> revision;
};

std::shared_ptr<Plot> add_plot(Editor editor) {
    auto plot = std::make_shared<Plot>();
    editor.add_overlay([plot, editor](Overlay& overlay) -> Status {
        if (plot->trace && plot->revision != editor.state().revision) {
            plot->revision = editor.state().revision;
            BW_TRY(strokes, plot->trace(editor));
            plot->strokes = std::move(strokes);
        }
        draw_strokes(overlay, plot->strokes);
        return {};
    });
    return plot;
}

/// Where the point entities are, by name.
class Places {
public:
    Places(const Editor& editor, const std::vector<Entity>& entities) {
        const std::string_view key = name_key(editor);
        for (const Entity& entity : entities) {
            const std::optional<Vec3> origin = entity.origin();
            if (origin && !entity.value(key).empty() &&
                Bounds{Vec3(-world_limit), Vec3(world_limit)}.contains(*origin))
                origins_.emplace(lower(entity.value(key)), *origin);
        }
    }

    std::optional<Vec3> find(std::string_view name) const {
        const auto found = origins_.find(lower(name));
        return found == origins_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::unordered_map<std::string, Vec3> origins_;
};

struct JumpArgs {
    int points = 32;
    double length = 2;
    double gravity = -800;
    bool live = true;
    bool bounds = false;
};

/// As the game aims a pad: the flight from the pad's middle peaks at the target.
void trace_jump(const Bounds& pad, const Vec3& peak, const JumpArgs& args, Strokes& strokes) {
    const Vec3 climb = peak - pad.center();
    const double rise_time = std::sqrt(2 * climb.z / -args.gravity);
    const Vec3 velocity(Vec2(climb) / rise_time, -args.gravity * rise_time);
    const auto add_arc = [&](const Vec3& start, Color color, double width) {
        Stroke& arc = strokes.emplace_back(Stroke{{}, color, width});
        for (int step = 0; step <= args.points; ++step) {
            const double time = rise_time * args.length * step / args.points;
            arc.points.push_back(start + velocity * time + Vec3(0, 0, args.gravity * time * time / 2));
        }
    };
    add_arc(pad.center(), path_color, 2);
    for (int corner = 0; args.bounds && corner < 4; ++corner)
        add_arc({Vec2(pad.corner(corner)), pad.center().z}, side_color, 1);
}

/// Of the pads in `chosen`, or of all if it is empty.
Result<Strokes> trace_jumps(const Editor& editor, const std::unordered_set<Id>& chosen,
                            const JumpArgs& args) {
    BW_TRY(entities, all_entities(editor));
    const Places places(editor, entities);
    Strokes strokes;
    for (const Entity& entity : entities) {
        if (!iequals(entity.classname(), "trigger_push") || !(chosen.empty() || chosen.contains(entity.id)))
            continue;
        BW_TRY(members, editor.describe(editor.find({.kinds = primitive_kinds, .entity = entity.id})));
        Bounds pad;
        for (const Object& member : members)
            pad.add(member.bounds);
        const std::optional<Vec3> peak = places.find(entity.value("target"));
        if (peak && !pad.empty() && peak->z > pad.center().z)
            trace_jump(pad, *peak, args, strokes);
    }
    return strokes;
}

Status plot_jumps(const Editor& editor, const JumpArgs& args, Plot& plot) {
    const std::vector<Id> pads =
        editor.find({.kinds = entity_kind, .selected = true, .classname = "trigger_push"});
    const auto trace = [chosen = std::unordered_set<Id>(pads.begin(), pads.end()), args](const Editor& now) {
        return trace_jumps(now, chosen, args);
    };
    BW_TRY(strokes, trace(editor));
    if (strokes.empty())
        return Error{"Found no trigger_push with a target above it."};
    plot = {.strokes = std::move(strokes)};
    if (args.live)
        plot.trace = trace;
    return {};
}

Result<Strokes> trace_splines(const Editor& editor) {
    constexpr int steps = 32, most_controls = 16;
    BW_TRY(entities, all_entities(editor));
    const Places places(editor, entities);
    Strokes strokes;
    for (const Entity& entity : entities) {
        if (!iequals(entity.classname(), spline_class))
            continue;
        const std::optional<Vec3> start = entity.origin(), end = places.find(entity.value("target"));
        if (!start || !end)
            continue;
        std::vector<Vec3> points{*start};
        for (int number = 1; number <= most_controls; ++number) {
            const std::string key = number == 1 ? "control" : fmt::format("control{}", number);
            if (const std::optional<Vec3> control = places.find(entity.value(key)))
                points.push_back(*control);
        }
        points.push_back(*end);
        strokes.push_back({bezier_points(points, steps), path_color, 2});
        if (points.size() > 2)
            strokes.push_back({points, control_color});
    }
    return strokes;
}

struct ChainArgs {
    std::string name = "spline";
    int count = 4;
    Vec3 by{256, 0, 0};
    std::optional<Vec3> at;
    bool controls = true;
};

Status make_chain(Edit& edit, const ChainArgs& args) {
    BW_TRY(names, FreshNames::of(edit, name_key(edit)));
    BW_TRY(selection, selection_bounds(edit));
    const bw_editor_state state = edit.state();
    const Vec3 middle = selection.empty() ? to_vec3(state.active_view.position) : selection.center();
    const Vec3 start = args.at.value_or(round(middle / state.grid) * state.grid);

    std::vector<Entity> chain;
    const auto add_link = [&](std::string_view classname, const std::string& stem, double place) {
        const std::string name = names.next(stem);
        chain.emplace_back(classname).set("origin", start + args.by * place);
        chain.back().set(name_key(edit), name);
        return name;
    };
    const auto count = static_cast<std::size_t>(args.count);
    for (std::size_t index = 0; index < count; ++index) {
        const std::string name = add_link(spline_class, args.name, static_cast<double>(index));
        if (index > 0)
            chain[index - 1].set("target", name);
    }
    for (std::size_t index = 0; args.controls && index + 1 < count; ++index) {
        const std::string name =
            add_link(control_class, args.name + "_control", static_cast<double>(index) + 0.5);
        chain[index].set("control", name);
    }
    BW_TRY(ids, edit.add(chain));
    return edit.select(ids);
}

} // namespace

void add_jump_plotter(Editor editor) {
    const std::shared_ptr<Plot> plot = add_plot(editor);
    editor.add_command(
        {.id = "bobtoolz.plot_jumps",
         .title = "Plot Jumps...",
         .help = "Draw the flight from the selected jump pads, or from all.",
         .section = plot_section},
        [plot](Session& session, const JumpArgs& args) { return plot_jumps(session, args, *plot); },
        option(&JumpArgs::points, "points", "Along each arc, after its start").within(1, 200),
        option(&JumpArgs::length, "length", "1 ends at the target, 2 at the pad's height").within(1, 10),
        option(&JumpArgs::gravity, "gravity", "In units a second squared").within(-10000, -1),
        option(&JumpArgs::live, "live", "Follow changes to the map"),
        option(&JumpArgs::bounds, "bounds", "Add the arcs from the pad's corners"));
    editor.add_command({.id = "bobtoolz.hide_jumps",
                        .title = "Hide Jumps",
                        .help = "Stop drawing the flights from jump pads.",
                        .section = plot_section,
                        .enabled = [plot] { return plot->trace || !plot->strokes.empty(); }},
                       [plot](Session&) {
                           *plot = {};
                           return Status{};
                       });
    on_opening(editor, [plot] { *plot = {}; });
}

void add_splines(Editor editor) {
    const std::shared_ptr<Plot> plot = add_plot(editor);
    editor.add_command({.id = "bobtoolz.plot_splines",
                        .title = "Plot Splines",
                        .help = "Switch the curves that trains follow.",
                        .section = plot_section,
                        .checked = [plot] { return plot->trace != nullptr; }},
                       [plot](Session&) {
                           *plot = plot->trace ? Plot{} : Plot{trace_splines};
                           return Status{};
                       });
    editor.add_command({.id = "bobtoolz.chain",
                        .title = "Spline Chain...",
                        .help = "Add a row of linked spline points.",
                        .section = builder_section},
                       make_chain, option(&ChainArgs::name, "name", "What their names start with"),
                       option(&ChainArgs::count, "count", "Of points").within(2, 1024),
                       option(&ChainArgs::by, "by", "From each to the next"),
                       option(&ChainArgs::at, "at", "The first. Else at the selection, or the active view"),
                       option(&ChainArgs::controls, "controls", "Add a control point to each stretch"));
}

} // namespace bw::bobtoolz
