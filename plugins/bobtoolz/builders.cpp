// Commands that build something in the box round each selected brush, and remove that brush.
#include "bobtoolz.hpp"

#include <numbers>

namespace bw::bobtoolz {
namespace {

using Outline = std::vector<Vec2>; // Anticlockwise from above.
using Texture = std::optional<std::string>;
using Made = std::vector<Id>;

constexpr double pi = std::numbers::pi;

/// `build` adds objects in the place of one brush, and lists them. They become the selection.
Status replace_each_brush(Edit& edit, const std::function<Status(const Brush&, Made&)>& build) {
    const std::vector<Id> ids = edit.selected(brush_kind);
    BW_TRY(sources, edit.brushes(ids));
    Made made;
    for (const Brush& source : sources) {
        if (!source.valid)
            return Error{"A selected brush is invalid."};
        BW_CHECK(build(source, made));
    }
    BW_CHECK(edit.remove(ids));
    return edit.select(made);
}

Status add_pieces(Edit& edit, const std::vector<Brush>& pieces, const Placement& placement, Made& made) {
    BW_TRY(ids, edit.add(pieces, placement));
    made.insert(made.end(), ids.begin(), ids.end());
    return {};
}

/// In the source's group and layer, but not in its entity.
Placement beside(const Brush& source) {
    return {no_id, source.placement.group, source.placement.layer};
}

/// `texture`, or else an upright copy of the texture and flags of the source's top.
Surface surface_for(const Brush& source, const Texture& texture = {}) {
    if (texture)
        return {*texture};
    const auto lower_face = [](const Face& a, const Face& b) {
        return a.plane().normal.z < b.plane().normal.z;
    };
    const Surface& top = std::max_element(source.faces.begin(), source.faces.end(), lower_face)->surface;
    const bw_surface& old = top.numbers;
    return {top.texture,
            {.contents = old.contents, .flags = old.flags, .value = old.value, .has_flags = old.has_flags}};
}

Result<Brush> solid(const Edit& edit, std::span<const Vec3> corners, const Surface& surface) {
    std::optional<Brush> brush = edit.hull(corners, surface);
    if (!brush)
        return Error{"The brush is too small for so many pieces."};
    return std::move(*brush);
}

Result<Brush> prism(const Edit& edit, const Outline& outline, double bottom, double top,
                    const Surface& surface) {
    std::vector<Vec3> corners;
    for (const Vec2& point : outline)
        corners.insert(corners.end(), {Vec3(point, bottom), Vec3(point, top)});
    return solid(edit, corners, surface);
}

enum class PolygonShape { solid, ring, inverse };

struct PolygonArgs {
    int sides = 8;
    PolygonShape shape = PolygonShape::solid;
    double border = 16;
    bool align_top = false;
};

Vec2 edge_from(const Outline& outline, std::size_t index) {
    return outline[(index + 1) % outline.size()] - outline[index % outline.size()];
}

Vec2 to_left(const Vec2& direction) {
    return {-direction.y, direction.x};
}

/// Regular in a square box, and as large as fits about the middle.
Outline polygon_in(const Bounds& box, int sides, bool align_top) {
    Outline outline;
    double reach = 0;
    for (int index = 0; index < sides; ++index) {
        const double angle = pi / 2 + 2 * pi * (index + (align_top ? 0.5 : 0)) / sides;
        const Vec2 corner = outline.emplace_back(std::cos(angle), std::sin(angle));
        reach = std::max({reach, std::abs(corner.x), std::abs(corner.y)});
    }
    for (Vec2& corner : outline)
        corner = Vec2(box.center()) + corner / reach * Vec2(box.size()) / 2.0;
    return outline;
}

/// On whole units, or on the coarsest finer grid that keeps every corner a corner.
Result<Outline> snapped(const Outline& exact, const Bounds& box) {
    for (const double grid : {1.0, 1.0 / 8, 1.0 / 64}) {
        Outline outline = exact;
        for (Vec2& corner : outline) {
            // From the middle, with ties going outward, so that the two halves stay alike.
            const Vec2 cells = round((corner - Vec2(box.center())) / grid * (1 + noise_epsilon));
            corner = clamp(Vec2(box.center()) + cells * grid, Vec2(box.min), Vec2(box.max));
        }
        bool convex = true;
        for (std::size_t index = 0; index < outline.size(); ++index)
            convex = convex && dot(to_left(edge_from(outline, index)), edge_from(outline, index + 1)) > 0;
        if (convex)
            return outline;
    }
    return Error{"The brush is too small for so many sides."};
}

/// With every edge moved inward by `width`.
Result<Outline> inset(const Outline& outer, double width) {
    Outline inner;
    for (std::size_t index = 0; index < outer.size(); ++index) {
        const Vec2 before = normalize(to_left(edge_from(outer, index + outer.size() - 1)));
        const Vec2 after = normalize(to_left(edge_from(outer, index)));
        inner.push_back(outer[index] + (before + after) * width / (1 + dot(before, after)));
    }
    for (std::size_t index = 0; index < outer.size(); ++index) {
        if (dot(edge_from(inner, index), edge_from(outer, index)) <= on_plane_epsilon)
            return Error{"The border is too wide for the brush."};
    }
    return inner;
}

/// The box without the polygon: one piece behind each edge, unless the edge lies on the box.
std::vector<Brush> surround(const Bounds& box, const Outline& outline, const Surface& surface) {
    const Vec2 middle(box.center());
    std::vector<Brush> pieces;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        Brush piece = make_box(box, surface);
        const auto keep_left_of = [&](const Vec2& from, const Vec2& to) {
            piece.faces.push_back(
                {{Vec3(from, box.min.z), Vec3(from, box.max.z), Vec3(to, box.max.z)}, surface});
        };
        const Vec2 first = outline[index], second = outline[(index + 1) % outline.size()];
        keep_left_of(middle, first);
        keep_left_of(second, first);
        keep_left_of(second, middle);
        if (piece.rebuild()) {
            drop_idle_faces(piece);
            pieces.push_back(std::move(piece));
        }
    }
    return pieces;
}

Result<std::vector<Brush>> polygon_pieces(const Edit& edit, const Brush& source, const PolygonArgs& args) {
    const Bounds& box = source.bounds;
    const Surface surface = surface_for(source);
    const Outline exact = polygon_in(box, args.sides, args.align_top);
    BW_TRY(outer, snapped(exact, box));
    if (args.shape == PolygonShape::inverse)
        return surround(box, outer, surface);

    std::vector<Outline> plans;
    if (args.shape == PolygonShape::ring) {
        BW_TRY(hole, inset(exact, args.border));
        BW_TRY(inner, snapped(hole, box));
        for (std::size_t index = 0; index < outer.size(); ++index) {
            const std::size_t next = (index + 1) % outer.size();
            plans.push_back({outer[index], outer[next], inner[next], inner[index]});
        }
    } else {
        plans.push_back(outer);
    }
    std::vector<Brush> pieces;
    for (const Outline& plan : plans) {
        BW_TRY(piece, prism(edit, plan, box.min.z, box.max.z, surface));
        pieces.push_back(std::move(piece));
    }
    return pieces;
}

Status build_polygon(Edit& edit, const PolygonArgs& args) {
    return replace_each_brush(edit, [&](const Brush& source, Made& made) -> Status {
        BW_TRY(pieces, polygon_pieces(edit, source, args));
        if (pieces.empty())
            return Error{"The polygon fills the whole brush, so it has no inverse."};
        return add_pieces(edit, pieces, source.placement, made);
    });
}

enum class Compass { north, east, south, west };
enum class StairStyle { block, wedge, corner_left, corner_right };

struct StairArgs {
    double step = 8;
    Compass direction = Compass::north;
    StairStyle style = StairStyle::block;
    bool detail = false;
    Texture texture, riser;
};

/// `across` runs from 0 on the climber's left to 1, and `ahead` from 0 at the foot. Whole units from the
/// box's corner.
Vec2 stair_point(const Bounds& box, Compass direction, double across, double ahead) {
    const Vec2 shares[] = {
        {across, ahead}, {ahead, 1 - across}, {1 - across, 1 - ahead}, {1 - ahead, across}};
    const Vec2 share = shares[static_cast<int>(direction)];
    Vec2 point;
    for (const int axis : {0, 1})
        point[axis] =
            share[axis] > 1 - direction_epsilon
                ? box.max[axis]
                : std::min(box.min[axis] + std::round(box.size()[axis] * share[axis]), box.max[axis]);
    return point;
}

/// The step's plan from above, starting with the two ends of its riser. `from` and `to` are shares of the
/// climb.
Outline step_plan(const Bounds& box, const StairArgs& args, double from, double to) {
    const auto at = [&](double across, double ahead) {
        return stair_point(box, args.direction, args.style == StairStyle::corner_right ? 1 - across : across,
                           ahead);
    };
    if (args.style == StairStyle::block || args.style == StairStyle::wedge) {
        const double back = args.style == StairStyle::block ? 1 : to;
        return {at(0, from), at(1, from), at(1, back), at(0, back)};
    }
    const auto on_wall = [&](double share) {
        const Vec2 ray(std::cos(share * pi / 2), std::sin(share * pi / 2));
        const Vec2 end = ray / std::max(ray.x, ray.y);
        return at(end.x, end.y);
    };
    Outline plan{at(0, 0), on_wall(from), on_wall(to)};
    if (from < 0.5 && to > 0.5)
        plan.insert(plan.begin() + 2, at(1, 1));
    return plan;
}

Result<Brush> make_step(const Edit& edit, const Brush& source, const StairArgs& args, int index, int count) {
    const Bounds& box = source.bounds;
    const Outline plan = step_plan(box, args, 1.0 * index / count, (index + 1.0) / count);
    const bool winds = args.style >= StairStyle::corner_left;
    const double bottom = box.min.z + (winds ? 0 : index * args.step);
    const double top = index + 1 == count ? box.max.z : box.min.z + (index + 1) * args.step;
    std::vector<Vec3> corners;
    for (std::size_t corner = 0; corner < plan.size(); ++corner) {
        corners.emplace_back(plan[corner], top);
        if (corner < 2 || args.style != StairStyle::wedge)
            corners.emplace_back(plan[corner], bottom);
    }
    BW_TRY(step, solid(edit, corners, surface_for(source, args.texture)));
    for (Face& face : step.faces) {
        const auto on_face = [plane = face.plane()](const Vec3& point) {
            return std::abs(plane.height_of(point)) < weld_epsilon;
        };
        if (args.riser && std::all_of(corners.begin(), corners.begin() + 4, on_face))
            face.surface = {*args.riser};
    }
    return std::move(step);
}

Status build_stairs(Edit& edit, const StairArgs& args) {
    constexpr double most_steps = 1024;
    BW_CHECK(replace_each_brush(edit, [&](const Brush& source, Made& made) -> Status {
        const double height = source.bounds.size().z, count = std::round(height / args.step);
        if (count < 1 || std::abs(count * args.step - height) > weld_epsilon)
            return Error{
                fmt::format("Steps of {} do not divide the brush's height of {}.", args.step, height)};
        if (count > most_steps)
            return Error{fmt::format("A flight has at most {} steps.", most_steps)};
        std::vector<Brush> steps;
        for (int index = 0; index < count; ++index) {
            BW_TRY(step, make_step(edit, source, args, index, static_cast<int>(count)));
            steps.push_back(std::move(step));
        }
        return add_pieces(edit, steps, source.placement, made);
    }));
    return args.detail ? edit.run("brush.detail") : Status{};
}

/// Bits for the two axes of a texture.
enum class Fit { none, width, height, both };

struct DoorArgs {
    std::optional<int> axis;
    Texture texture, trim;
    Fit fit = Fit::both, fit_trim = Fit::none;
};

/// The face's map, stretched along the chosen axes until one image covers it.
TextureMap fitted(const Face& face, Fit fit, const bw_texture_info& image) {
    Bounds texels;
    for (const Vec3& corner : face.polygon)
        texels.add(Vec3(face.map.at(corner), 0));
    const auto stretch = [&](const Vec4& row, int axis, double size) {
        return static_cast<int>(fit) >> axis & 1
                   ? (row - Vec4(0, 0, 0, texels.min[axis])) * size / texels.size()[axis]
                   : row;
    };
    return {stretch(face.map.s, 0, image.width), stretch(face.map.t, 1, image.height)};
}

/// `thin` is the axis that the door's front looks along.
Result<Id> add_leaf(Edit& edit, const Brush& source, const DoorArgs& args, const Bounds& box, int thin,
                    Id door) {
    const auto is_front = [&](const Face& face) { return dominant_axis(face.plane().normal) == thin; };
    Brush leaf = make_box(box, surface_for(source, args.trim ? args.trim : args.texture));
    for (Face& face : leaf.faces) {
        if (is_front(face))
            face.surface = surface_for(source, args.texture);
    }
    BW_TRY(id, edit.add(leaf, Placement{door}));
    BW_TRY(written, edit.brush(id)); // Now with the game's own mapping, for the axes that are not fitted.
    for (Face& face : written.faces) {
        if (const Fit fit = is_front(face) ? args.fit : args.fit_trim; fit != Fit::none)
            face.new_map = fitted(face, fit, edit.texture(face.surface.texture));
    }
    BW_CHECK(edit.replace(written));
    return id;
}

Status build_doors(Edit& edit, const DoorArgs& args) {
    constexpr const char* angles[3][2] = {{"180", "0"}, {"270", "90"}, {"-2", "-1"}};
    const std::string_view team_key = edit.rule("team-key", "team");
    BW_TRY(teams, FreshNames::of(edit, team_key));
    return replace_each_brush(edit, [&](const Brush& source, Made& made) -> Status {
        const Vec3 size = source.bounds.size();
        const int axis = args.axis.value_or(size.x >= size.y ? 0 : 1);
        const int one = (axis + 1) % 3, other = (axis + 2) % 3;
        const int thin = size[one] < size[other] ? one : other;
        const std::string team = teams.next("door");
        for (const int side : {0, 1}) {
            Entity door("func_door");
            door.set("angle", angles[axis][side]);
            door.set(team_key, team);
            BW_TRY(id, edit.add(door, beside(source)));
            Bounds half = source.bounds;
            (side == 0 ? half.max : half.min)[axis] = source.bounds.center()[axis];
            BW_TRY(leaf, add_leaf(edit, source, args, half, thin, id));
            made.push_back(leaf);
        }
        return {};
    });
}

Status build_pit(Edit& edit) {
    constexpr double least_depth = 196;
    BW_TRY(names, FreshNames::of(edit, name_key(edit)));
    return replace_each_brush(edit, [&](const Brush& source, Made& made) -> Status {
        const Bounds& pit = source.bounds;
        if (pit.size().z < least_depth)
            return Error{fmt::format("A pit must be at least {} units deep.", least_depth)};
        const auto layer = [&](double bottom, double depth) {
            return Bounds{{pit.min.x, pit.min.y, bottom}, {pit.max.x, pit.max.y, bottom + depth}};
        };
        const auto add_trigger = [&](const Entity& trigger, const Bounds& box) -> Status {
            BW_TRY(id, edit.add(trigger, beside(source)));
            return add_pieces(edit, {make_box(box, {"common/trigger"})}, Placement{id}, made);
        };
        const auto add_fired = [&](Entity target, std::string_view stem, const Bounds& box) -> Status {
            const std::string name = names.next(stem);
            target.set(name_key(edit), name);
            target.set("origin", round(box.center()));
            BW_TRY(id, edit.add(target, beside(source)));
            made.push_back(id);
            Entity trigger("trigger_multiple");
            trigger.set("target", name);
            return add_trigger(trigger, box);
        };
        Entity scream("target_speaker"), hurt("trigger_hurt");
        scream.set("noise", "*falling1.wav");
        scream.set("spawnflags", "8"); // It comes from the player who falls.
        hurt.set("dmg", "9999");
        BW_CHECK(add_fired(scream, "pit_scream", layer(pit.max.z - 64, 32)));
        BW_CHECK(add_fired(Entity("target_remove_powerups"), "pit_powerups", layer(pit.min.z + 64, 32)));
        BW_CHECK(add_trigger(hurt, layer(pit.min.z, 64)));
        return add_pieces(edit, {make_box(pit, {"common/nodrop"})}, beside(source), made);
    });
}

Action builder(const char* id, const char* title, const char* help) {
    return {.id = id, .title = title, .help = help, .section = builder_section, .needs = BW_NEEDS_BRUSHES};
}

} // namespace

void add_builders(Editor editor) {
    editor.add_command(
        builder("bobtoolz.polygon", "Polygon...", "Turn each selected brush into a prism, a ring or a hole."),
        build_polygon, option(&PolygonArgs::sides, "sides", "Of the polygon").within(3, 64),
        choice(&PolygonArgs::shape, "shape", "The polygon, its border, or the rest of the brush",
               "solid ring inverse"),
        option(&PolygonArgs::border, "border", "Width of a ring").within(1, 4096),
        option(&PolygonArgs::align_top, "align_top", "Put an edge to the north, not a corner"));

    editor.add_command(
        builder("bobtoolz.stairs", "Stairs...", "Fill each selected brush with a flight of steps."),
        build_stairs,
        option(&StairArgs::step, "step", "Height of a step. It must divide the brush's").within(1, 1024),
        choice(&StairArgs::direction, "direction", "Of the climb, at its foot", "north east south west"),
        choice(&StairArgs::style, "style", "Solid, sloped underneath, or winding through a right angle",
               "block wedge corner_left corner_right"),
        option(&StairArgs::detail, "detail", "Make the steps detail"),
        option(&StairArgs::texture, "texture", "Empty for the brush's own").as(BW_TYPE_TEXTURE),
        option(&StairArgs::riser, "riser", "For the front of each step").as(BW_TYPE_TEXTURE));

    constexpr const char* fits = "none width height both";
    editor.add_command(
        builder("bobtoolz.doors", "Doors...", "Turn each selected brush into two doors that slide apart."),
        build_doors, choice(&DoorArgs::axis, "axis", "To slide along. Else the longer level side", "x y z"),
        option(&DoorArgs::texture, "texture", "For front and back. Empty for the brush's own")
            .as(BW_TYPE_TEXTURE),
        choice(&DoorArgs::fit, "fit", "Stretch the texture over each half", fits),
        option(&DoorArgs::trim, "trim", "For the edges").as(BW_TYPE_TEXTURE),
        choice(&DoorArgs::fit_trim, "fit_trim", "Stretch the trim over each edge", fits));
}

void add_pit(Editor editor) {
    editor.add_command(
        builder("bobtoolz.pit", "Death Pit", "Turn each selected brush into a pit that kills."), build_pit);
}

} // namespace bw::bobtoolz
