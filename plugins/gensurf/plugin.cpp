// GenSurf's commands, and the tool that drags fixed points.
#include "height_field.hpp"
#include "recipe_fields.hpp"
#include "terrain.hpp"

#include <cmath>
#include <tuple>

namespace bw::gensurf {
namespace {

using namespace plugin;

Status generate(Edit& edit, const Recipe& recipe) {
    Terrain terrain{recipe, Entity()};
    BW_TRY(selected, first_terrain(edit, edit.selected(entity_kind)));
    if (selected && recipe.replace) {
        terrain.entity = *selected;
        BW_TRY(before, read_recipe(*selected));
        if (before.orientation == recipe.orientation)
            terrain.recipe.pins = before.pins;
    }
    return build(edit, std::move(terrain));
}

Result<Terrain> selected_terrain(const Editor& editor) {
    return read_terrain(editor, editor.selected(entity_kind));
}

/// The vertex nearest to a point of the world, in the terrain's frame and at the point's height.
Result<Vec3> vertex_near(const Terrain& terrain, const Vec3& world) {
    const Vec3 point = terrain.frame().from_world(world);
    const std::optional<Vec2> vertex = nearest_vertex(terrain.recipe, Vec2(point));
    if (!vertex)
        return Error{"The point lies outside the terrain."};
    return Vec3(*vertex, std::round(point.z));
}

/// Returns the pin that the vertex had.
std::optional<Pin> unpin(Recipe& recipe, const Vec3& vertex) {
    std::optional<Pin> freed;
    std::erase_if(recipe.pins, [&](const Pin& pin) {
        const bool here = nearest_vertex(recipe, Vec2(pin.at)) == Vec2(vertex);
        if (here)
            freed = pin;
        return here;
    });
    return freed;
}

Status pin_point(Edit& edit, const Pin& asked) {
    BW_TRY(terrain, selected_terrain(edit));
    BW_TRY(vertex, vertex_near(terrain, asked.at));
    unpin(terrain.recipe, vertex);
    terrain.recipe.pins.push_back({vertex, asked.radius, asked.rate});
    return build(edit, std::move(terrain));
}

Status free_point(Edit& edit, const Pin& asked) {
    BW_TRY(terrain, selected_terrain(edit));
    BW_TRY(vertex, vertex_near(terrain, asked.at));
    if (!unpin(terrain.recipe, vertex))
        return Error{"The vertex nearest to that point is not fixed."};
    return build(edit, std::move(terrain));
}

Status free_all(Edit& edit) {
    BW_TRY(terrain, selected_terrain(edit));
    terrain.recipe.pins.clear();
    return build(edit, std::move(terrain));
}

/// How far along the line through `point` the ray passes nearest. 0 if the ray runs along the line.
double passing(const Ray& ray, const Vec3& point, const Vec3& along) {
    const Vec3 across = along - ray.direction * dot(along, ray.direction);
    return dot(across, along) < 0.01 ? 0 : dot(ray.origin - point, across) / dot(across, along);
}

class PinTool {
public:
    Result<bool> input(Session& session, const Input& input) {
        if (input.presses(BW_BUTTON_LEFT))
            return press(session, input);
        if (input.type == BW_INPUT_CANCEL)
            return std::exchange(drag_, std::nullopt).has_value();
        const bool drops = input.type == BW_INPUT_RELEASE && input.button == BW_BUTTON_LEFT;
        if (!drag_ || !(drops || input.type == BW_INPUT_MOVE))
            return false;

        const Drag drag = drops ? *std::exchange(drag_, std::nullopt) : *drag_;
        const double grid = std::max(session.state().grid, 1.0);
        Terrain terrain = drag.terrain;
        terrain.recipe.pins.back().at.z +=
            std::round((drag.height_under(input.ray) - drag.start) / grid) * grid;
        if (!drops)
            session.preview();
        BW_CHECK(build(session, std::move(terrain)));
        return true;
    }

    Status draw(const Editor& editor, Overlay& overlay) {
        if (const std::uint64_t now = editor.state().revision; std::exchange(revision_, now) != now) {
            marks_.clear();
            if (const Result<Terrain> terrain = selected_terrain(editor)) {
                for (const Pin& pin : terrain->recipe.pins)
                    marks_.push_back(terrain->frame().to_world(pin.at));
            }
        }
        for (const Vec3& mark : marks_)
            overlay.handle(mark, {255, 210, 60, 255}, 6);
        return {};
    }

private:
    struct Drag {
        Terrain terrain; // Its last pin is the one in hand.
        Vec3 grabbed;
        double start = 0;

        double height_under(const Ray& ray) const {
            return passing(ray, grabbed, axis_vector(terrain.frame().axes.z));
        }
    };

    Result<bool> press(Session& session, const Input& input) {
        const std::optional<Hit> hit = pick_terrain(session, input.ray);
        if (!hit)
            return false;
        BW_TRY(objects, session.describe({&hit->id, 1}));
        BW_TRY(terrain, read_terrain(session, {&objects[0].placement.entity, 1}));
        BW_TRY(vertex, vertex_near(terrain, hit->point));
        const std::optional<Pin> before = unpin(terrain.recipe, vertex);
        if (input.ctrl) {
            if (before)
                BW_CHECK(build(session, std::move(terrain)));
            return true;
        }
        // A new pin is shaped as the last one was.
        Pin pin = before.value_or(terrain.recipe.pins.empty() ? Pin{} : terrain.recipe.pins.back());
        pin.at = before ? before->at : vertex;
        terrain.recipe.pins.push_back(pin);
        drag_ = Drag{std::move(terrain), hit->point};
        drag_->start = drag_->height_under(input.ray);
        return true;
    }

    /// Looks through other things, such as the terrain's own hints.
    static std::optional<Hit> pick_terrain(const Editor& editor, const Ray& ray) {
        constexpr std::size_t most_in_the_way = 32;
        for (std::vector<Id> ignored; ignored.size() < most_in_the_way;) {
            const std::optional<Hit> hit = editor.pick(ray, primitive_kinds, ignored);
            if (!hit)
                break;
            const Result<std::vector<Object>> objects = editor.describe({&hit->id, 1});
            if (!objects)
                break;
            if (const auto owner = first_terrain(editor, {&objects->front().placement.entity, 1});
                owner && *owner)
                return hit;
            ignored.push_back(hit->id);
        }
        return std::nullopt;
    }

    std::optional<Drag> drag_;
    std::optional<std::uint64_t> revision_; // That `marks_` are of.
    std::vector<Vec3> marks_;
};

struct GenSurf {
    static constexpr const char* title = "GenSurf";
    static constexpr const char* description = "Generates terrain as brushes or patches.";

    PinTool tool;

    Status activate(Editor editor) {
        std::apply(
            [&](const auto&... each) {
                editor.add_command({.id = "gensurf.generate",
                                    .title = "Generate Terrain...",
                                    .help = "Make terrain from waves, a fractal or a height map."},
                                   generate, each.field...);
            },
            recipe_fields());

        editor.add_tool(
            {.id = "gensurf.tool",
             .title = "Fixed Point Tool",
             .help = "Pin a terrain's vertices, and drag them up and down.",
             .section = 1},
            {.hint = "Drag on a terrain to pin a vertex and set its height. Ctrl+click frees it.",
             .input = [this](Session& session, const Input& input) { return tool.input(session, input); },
             .draw = [this, editor](Overlay& overlay) { return tool.draw(editor, overlay); }});

        const auto on_terrain = [](const char* id, const char* name, const char* help) {
            return Action{.id = id, .title = name, .help = help, .section = 1, .needs = BW_NEEDS_OBJECTS};
        };
        editor.add_command(
            on_terrain("gensurf.pin", "Pin Point...", "Hold a vertex of the selected terrain at a height."),
            pin_point, required(&Pin::at, "at", "The nearest vertex takes this point's height"),
            option(&Pin::radius, "radius", "Within which other vertices follow").within(0, world_limit),
            option(&Pin::rate, "rate", "0 falls off as a cosine; more makes a peak, and less a plateau")
                .within(-max_pin_rate, max_pin_rate));
        editor.add_command(
            on_terrain("gensurf.free", "Free Point...", "Let a fixed point of the selected terrain go."),
            free_point, required(&Pin::at, "at", "A point near the vertex, at any height"));
        editor.add_command(on_terrain("gensurf.free_all", "Free All Points",
                                      "Let every fixed point of the selected terrain go."),
                           free_all);
        return {};
    }
};

} // namespace
} // namespace bw::gensurf

BW_MODULE("gensurf", bw::provide_plugin<bw::gensurf::GenSurf>("gensurf"));
