#include "geometry/patch.hpp"

#include <algorithm>

namespace bw {
namespace {

/// A place along one side of a patch: the first control point of its piece, and how far through that.
struct Sample {
    std::size_t first;
    double t;
};

ControlPoint on_curve(const ControlPoint& a, const ControlPoint& b, const ControlPoint& c, double t) {
    const double wa = (1 - t) * (1 - t), wb = 2 * t * (1 - t), wc = t * t;
    return {a.position * wa + b.position * wb + c.position * wc, a.uv * wa + b.uv * wb + c.uv * wc};
}

/// `point(along, across)` is a control point. Every curve across a piece gets the steps of the most bent one.
template <class Point>
std::vector<Sample> samples(std::size_t length, std::size_t breadth, double tolerance, const Point& point) {
    std::vector<Sample> result;
    for (std::size_t first = 0; first + 2 < length; first += 2) {
        double bend = 0;
        for (std::size_t across = 0; across < breadth; ++across) {
            const Vec3 middle = (point(first, across).position + point(first + 2, across).position) * 0.5;
            bend = std::max(bend, distance(middle, point(first + 1, across).position) / 2);
        }
        const int steps = static_cast<int>(std::clamp(std::ceil(std::sqrt(bend / tolerance)), 1.0, 8.0));
        for (int step = first == 0 ? 0 : 1; step <= steps; ++step)
            result.push_back({first, static_cast<double>(step) / steps});
    }
    return result;
}

} // namespace

bool Patch::valid() const {
    const auto fits = [](std::uint32_t side) { return side >= 3 && side <= max_patch_side && side % 2 == 1; };
    return fits(width) && fits(height) && points.size() == std::size_t{width} * height &&
           Bounds{Vec3(-world_limit), Vec3(world_limit)}.contains(bounds());
}

Bounds Patch::bounds() const {
    Bounds box;
    for (const ControlPoint& point : points)
        box.add(point.position);
    return box;
}

std::vector<std::uint32_t> PatchMesh::triangles() const {
    std::vector<std::uint32_t> indices;
    for (std::uint32_t column = 0; column + 1 < width; ++column) {
        for (std::uint32_t row = 0; row + 1 < height; ++row) {
            const std::uint32_t here = column * height + row, beside = here + height;
            indices.insert(indices.end(), {here, here + 1, beside, beside, here + 1, beside + 1});
        }
    }
    return indices;
}

PatchMesh tessellate(const Patch& patch, double tolerance) {
    if (!patch.valid())
        return {};
    const std::vector<Sample> columns =
        samples(patch.width, patch.height, tolerance,
                [&](std::size_t column, std::size_t row) { return patch.at(column, row); });
    const std::vector<Sample> rows =
        samples(patch.height, patch.width, tolerance,
                [&](std::size_t row, std::size_t column) { return patch.at(column, row); });

    PatchMesh mesh{static_cast<std::uint32_t>(columns.size()), static_cast<std::uint32_t>(rows.size())};
    mesh.points.reserve(columns.size() * rows.size());
    std::vector<ControlPoint> curve(patch.height);
    for (const auto& [first, t] : columns) {
        for (std::size_t row = 0; row < patch.height; ++row)
            curve[row] =
                on_curve(patch.at(first, row), patch.at(first + 1, row), patch.at(first + 2, row), t);
        for (const Sample& row : rows)
            mesh.points.push_back(
                on_curve(curve[row.first], curve[row.first + 1], curve[row.first + 2], row.t));
    }
    return mesh;
}

Patch transformed(Patch patch, const Transform& transform) {
    for (ControlPoint& point : patch.points)
        point.position = transform(point.position);
    if (transform.mirrors()) {
        for (auto column = patch.points.begin(); column != patch.points.end(); column += patch.height)
            std::reverse(column, column + patch.height);
    }
    return patch;
}

} // namespace bw
