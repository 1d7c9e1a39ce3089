// A terrain's vertices, and the triangles between them.
#pragma once
#include "recipe.hpp"

#include <bw/result.hpp>

#include <functional>

namespace bw::gensurf {

/// In the terrain's frame. Every coordinate is whole, so neighbours meet exactly in any map format.
struct HeightField {
    int columns = 0, rows = 0; // Of cells.
    std::vector<Vec3> points;
    std::vector<bool> pinned;

    int index(int column, int row) const { return column * (rows + 1) + row; }
    glm::ivec2 place_of(int vertex) const { return {vertex / (rows + 1), vertex % (rows + 1)}; }
    const Vec3& at(int column, int row) const { return points[index(column, row)]; }
};

/// From 0 to 1, at a place whose coordinates run from 0 to 1 across the terrain.
using Brightness = std::function<double(const Vec2&)>;

/// `image` is called only for that waveform.
Result<HeightField> make_height_field(const Recipe& recipe, const Brightness& image);

/// Its x and y. Nothing for a point more than half a cell outside the terrain.
std::optional<Vec2> nearest_vertex(const Recipe& recipe, const Vec2& point);

/// Indices of points, counter-clockwise in x and y.
using Triangle = std::array<int, 3>;

/// They meet edge to edge. `decimate` is the least percentage of vertices to leave out; corners and pinned
/// ones always stay.
std::vector<Triangle> triangulate(const HeightField& field, int decimate);

} // namespace bw::gensurf
