#include "solids.hpp"

#include <cmath>

namespace bw::gensurf {
namespace {

using namespace plugin;

constexpr double thickness = 32;      // Behind the deepest vertex.
constexpr double hint_clearance = 16; // Beyond the highest vertex of a block.
constexpr int hints_a_side = 8;
constexpr std::size_t patch_span = 16; // Intervals between control points. The games stop at 30.

double back_of(const HeightField& field, const Frame& frame) {
    double deepest = std::numeric_limits<double>::infinity();
    for (const Vec3& point : field.points)
        deepest = std::min(deepest, point.z * frame.facing);
    return (deepest - thickness) * frame.facing;
}

Surface surface_for(const Recipe& recipe, const std::string& texture) {
    return {texture, {.shift = {recipe.shift.x, recipe.shift.y}, .scale = {recipe.scale.x, recipe.scale.y}}};
}

using Line = std::vector<Vec3>;

/// The control points of a curve through `points` with no kink: two quadratic pieces from each to the next.
Line smoothed(const Line& points) {
    const auto handle = [&](std::size_t index) {
        const std::size_t before = index - (index > 0), after = index + (index + 1 < points.size());
        return (points[after] - points[before]) / (4.0 * static_cast<double>(after - before));
    };
    Line controls{points[0]};
    for (std::size_t index = 1; index < points.size(); ++index) {
        const Vec3 leaving = points[index - 1] + handle(index - 1), arriving = points[index] - handle(index);
        controls.insert(controls.end(), {leaving, (leaving + arriving) / 2.0, arriving, points[index]});
    }
    return controls;
}

/// By row, then by column. Rows are in the order that makes a patch face outward.
std::vector<Line> control_net(const HeightField& field, const Frame& frame) {
    std::vector<Line> net;
    for (int column = 0; column <= field.columns; ++column) {
        const auto first = field.points.begin() + field.index(column, 0);
        const Line controls = smoothed(Line(first, first + field.rows + 1));
        net.resize(controls.size());
        for (std::size_t row = 0; row < controls.size(); ++row)
            net[row].push_back(controls[row]);
    }
    std::transform(net.begin(), net.end(), net.begin(), smoothed);
    if (frame.mirrored())
        std::reverse(net.begin(), net.end());
    return net;
}

} // namespace

std::vector<Brush> terrain_brushes(const Recipe& recipe, const HeightField& field, const Frame& frame) {
    const Surface gentle = surface_for(recipe, recipe.texture), other{recipe.other_texture};
    const Surface steep = recipe.steep_texture.empty() ? gentle : surface_for(recipe, recipe.steep_texture);
    const double back = back_of(field, frame);
    const double steep_below = std::cos(glm::radians(recipe.steep_angle)) - direction_epsilon;
    std::vector<Brush> brushes;
    for (Triangle triangle : triangulate(field, recipe.decimate)) {
        if (!frame.mirrored())
            std::swap(triangle[1], triangle[2]); // Faces run clockwise.
        PlanePoints front, rear;
        for (const int corner : {0, 1, 2}) {
            const Vec3& point = field.points[triangle[corner]];
            front[corner] = frame.to_world(point);
            rear[corner] = frame.to_world({point.x, point.y, back});
        }
        const bool is_steep = dot(normalize(outward_cross(front)), frame.outward()) < steep_below;
        std::vector<Face>& faces = brushes.emplace_back().faces;
        faces.reserve(5);
        faces.push_back({front, is_steep ? steep : gentle});
        faces.push_back({{rear[2], rear[1], rear[0]}, other});
        for (const int corner : {0, 1, 2})
            faces.push_back({{front[(corner + 1) % 3], front[corner], rear[corner]}, other});
    }
    return brushes;
}

std::vector<Patch> terrain_patches(const Recipe& recipe, const HeightField& field, const Frame& frame,
                                   const Vec2& image_size) {
    const auto control_point = [&](const Vec3& point) {
        const Vec3 world = frame.to_world(point);
        const Vec2 texel = Vec2(world[frame.axes.x], -world[frame.axes.y]) / recipe.scale + recipe.shift;
        return ControlPoint{world, texel / image_size};
    };
    const auto side = [](std::size_t left) {
        return static_cast<std::uint32_t>(std::min(left, patch_span + 1));
    };
    const std::vector<Line> net = control_net(field, frame);
    std::vector<Patch> patches;
    for (std::size_t left = 0; left + 1 < net[0].size(); left += patch_span) {
        for (std::size_t top = 0; top + 1 < net.size(); top += patch_span) {
            Patch& patch = patches.emplace_back(side(net[0].size() - left), side(net.size() - top),
                                                Surface{recipe.texture});
            for (std::size_t column = 0; column < patch.width; ++column) {
                for (std::size_t row = 0; row < patch.height; ++row)
                    patch.at(column, row) = control_point(net[top + row][left + column]);
            }
        }
    }
    return patches;
}

std::vector<Brush> hint_brushes(const HeightField& field, const Frame& frame, const std::string& hint,
                                const std::string& skip) {
    const glm::ivec2 cells(field.columns, field.rows), block = (cells + hints_a_side - 1) / hints_a_side;
    const double back = back_of(field, frame);
    std::vector<Brush> brushes;
    for (int left = 0; left < cells.x; left += block.x) {
        for (int top = 0; top < cells.y; top += block.y) {
            Bounds box;
            for (int column = left; column <= std::min(left + block.x, cells.x); ++column) {
                for (int row = top; row <= std::min(top + block.y, cells.y); ++row) {
                    const Vec3& point = field.at(column, row);
                    box.add(frame.to_world(point) + frame.outward() * hint_clearance);
                    box.add(frame.to_world({point.x, point.y, back}));
                }
            }
            Brush& brush = brushes.emplace_back(make_box(box, {skip}));
            brush.faces[2 * frame.axes.z + (frame.facing > 0)].surface.texture = hint;
        }
    }
    return brushes;
}

} // namespace bw::gensurf
