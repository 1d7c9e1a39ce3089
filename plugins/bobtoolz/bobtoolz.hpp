// The parts of the plugin, and what they share.
#pragma once
#include <bw/kit/plugin.hpp>

#include <fmt/core.h>

#include <unordered_set>

namespace bw::bobtoolz {

using namespace plugin;

/// The order of the menu.
enum Section { builder_section, brush_section, patch_section, planter_section, plot_section };

void add_builders(Editor editor);
void add_pit(Editor editor);
void add_brush_commands(Editor editor);
void add_patch_commands(Editor editor);
void add_planter(Editor editor);
void add_jump_plotter(Editor editor);
void add_splines(Editor editor);
void add_vis_viewer(Editor editor);

inline bool same_point(const Vec3& a, const Vec3& b) {
    return distance(a, b) < weld_epsilon;
}

/// Returns how many went.
inline std::size_t drop_idle_faces(Brush& brush) {
    return std::erase_if(brush.faces, [](const Face& face) { return face.polygon.empty(); });
}

std::string_view name_key(const Editor& editor);
Result<std::vector<Entity>> all_entities(const Editor& editor);

/// Hands out values for a key that no entity has yet.
class FreshNames {
public:
    static Result<FreshNames> of(const Editor& editor, std::string_view key);

    /// "door" gives "door_1", then "door_2".
    std::string next(std::string_view stem);

private:
    std::unordered_set<std::string> taken_; // In lower case.
    std::string stem_;
    int number_ = 0; // The last that `stem_` got.
};

/// Of the selected brushes, patches and point entities.
Result<Bounds> selection_bounds(const Editor& editor);

/// `steps` + 1 points of the Bézier curve with these control points.
std::vector<Vec3> bezier_points(std::span<const Vec3> controls, int steps);

/// A line that is worked out once and drawn in every picture.
struct Stroke {
    std::vector<Vec3> points;
    Color color;
    double width = 1;
};

void draw_strokes(Overlay& overlay, std::span<const Stroke> strokes);

/// Calls `forget` when another map is opened.
void on_opening(Editor editor, std::function<void()> forget);

} // namespace bw::bobtoolz
