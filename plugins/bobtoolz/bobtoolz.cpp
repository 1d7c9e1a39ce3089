#include "bobtoolz.hpp"

#include <bw/settings.hpp>

namespace bw::bobtoolz {

std::string_view name_key(const Editor& editor) {
    return editor.rule("name-key", "targetname");
}

Result<std::vector<Entity>> all_entities(const Editor& editor) {
    return editor.entities(editor.find({.kinds = entity_kind}));
}

Result<FreshNames> FreshNames::of(const Editor& editor, std::string_view key) {
    BW_TRY(entities, all_entities(editor));
    FreshNames names;
    for (const Entity& entity : entities)
        names.taken_.insert(lower(entity.value(key)));
    return names;
}

std::string FreshNames::next(std::string_view stem) {
    if (stem != stem_) {
        stem_ = stem;
        number_ = 0;
    }
    for (;;) {
        if (std::string name = fmt::format("{}_{}", stem, ++number_); taken_.insert(lower(name)).second)
            return name;
    }
}

Result<Bounds> selection_bounds(const Editor& editor) {
    BW_TRY(objects, editor.describe(editor.selected(primitive_kinds | entity_kind)));
    Bounds bounds;
    for (const Object& object : objects)
        bounds.add(object.bounds);
    return bounds;
}

std::vector<Vec3> bezier_points(std::span<const Vec3> controls, int steps) {
    std::vector<Vec3> points, blend;
    for (int step = 0; step <= steps; ++step) {
        blend.assign(controls.begin(), controls.end());
        for (; blend.size() > 1; blend.pop_back()) {
            for (std::size_t index = 0; index + 1 < blend.size(); ++index)
                blend[index] = mix(blend[index], blend[index + 1], static_cast<double>(step) / steps);
        }
        points.push_back(blend.at(0));
    }
    return points;
}

void draw_strokes(Overlay& overlay, std::span<const Stroke> strokes) {
    for (const Stroke& stroke : strokes)
        overlay.line(stroke.points, stroke.color, stroke.width);
}

void on_opening(Editor editor, std::function<void()> forget) {
    editor.add_listener([forget = std::move(forget)](std::uint32_t event, std::string_view) {
        if (event == BW_EVENT_OPENED)
            forget();
        return Status{};
    });
}

namespace {

constexpr bw_setting settings[] = {
    {"bobtoolz",
     text_parameter(
         "leave-out", "Leave out",
         "Parts that do not suit the game: builders pit brushes patches planter jumps splines vis")}};

struct BobToolz {
    static constexpr const char* title = "BobToolz";
    static constexpr const char* description =
        "Builders, a planter, plotters and repairs for brushes and patches.";

    static Status activate(Editor editor) {
        using Part = std::pair<std::string_view, void (*)(Editor)>;
        constexpr Part parts[] = {{"builders", add_builders},      {"pit", add_pit},
                                  {"brushes", add_brush_commands}, {"patches", add_patch_commands},
                                  {"planter", add_planter},        {"jumps", add_jump_plotter},
                                  {"splines", add_splines},        {"vis", add_vis_viewer}};
        const std::vector<std::string_view> left_out = split(editor.host().setting("leave-out"));
        for (const auto& [name, add] : parts) {
            if (std::find(left_out.begin(), left_out.end(), name) == left_out.end())
                add(editor);
        }
        return {};
    }
};

} // namespace
} // namespace bw::bobtoolz

BW_MODULE_WITH_SETTINGS("bobtoolz", bw::bobtoolz::settings,
                        bw::provide_plugin<bw::bobtoolz::BobToolz>("bobtoolz"));
