#include "geometry/patch_editing.hpp"

#include <algorithm>

namespace bw {
namespace {

/// a * wa + b * wb + c * wc
ControlPoint weighted(const ControlPoint& a, double wa, const ControlPoint& b, double wb,
                      const ControlPoint& c = {}, double wc = 0) {
    const Vec2 uv = a.uv * wa + b.uv * wb + c.uv * wc;
    return {tidy(a.position * wa + b.position * wb + c.position * wc), {tidy(uv.x), tidy(uv.y)}};
}

ControlPoint halfway(const ControlPoint& a, const ControlPoint& b) {
    return weighted(a, 0.5, b, 0.5);
}

/// The middle control point of the one piece that runs through the ends and the joint of two.
ControlPoint joined_handle(const Patch& patch, std::size_t first, std::size_t row) {
    return weighted(patch.at(first, row), -0.5, patch.at(first + 4, row), -0.5, patch.at(first + 2, row), 2);
}

double half_piece_length(const Vec3& end, const Vec3& handle, const Vec3& far_end) {
    constexpr int steps = 16;
    double sum = 0;
    for (int step = 0; step < steps; ++step) {
        const double t = (step + 0.5) / steps / 2;
        sum += length(mix(handle - end, far_end - handle, t));
    }
    return sum / steps;
}

/// `distances_along` the columns, each piece measured in the row where it is longest.
std::vector<double> column_distances(const Patch& patch) {
    std::vector<double> distances(patch.width);
    for (std::size_t first = 0; first + 2 < patch.width; first += 2) {
        std::vector<double> longest(3);
        for (std::size_t row = 0; row < patch.height; ++row) {
            const std::vector<double> here =
                distances_along({patch.at(first, row).position, patch.at(first + 1, row).position,
                                 patch.at(first + 2, row).position});
            if (here[2] > longest[2])
                longest = here;
        }
        distances[first + 1] = distances[first] + longest[1];
        distances[first + 2] = distances[first] + longest[2];
    }
    return distances;
}

} // namespace

Patch transposed(const Patch& patch) {
    Patch result = patch;
    std::swap(result.width, result.height);
    for (std::size_t column = 0; column < patch.width; ++column) {
        for (std::size_t row = 0; row < patch.height; ++row)
            result.at(row, column) = patch.at(column, row);
    }
    return result;
}

Patch inverted(Patch patch) {
    for (auto column = patch.points.begin(); column != patch.points.end(); column += patch.height)
        std::reverse(column, column + patch.height);
    return patch;
}

Patch turned(const Patch& patch) {
    return inverted(transposed(patch));
}

Patch with_piece_split(const Patch& patch, std::uint32_t piece) {
    const std::size_t first = std::size_t{piece} * 2;
    Patch result = patch;
    result.width += 2;
    result.points.insert(result.points.begin() + std::ptrdiff_t(first + 1) * patch.height,
                         std::size_t{2} * patch.height, {});
    for (std::size_t row = 0; row < patch.height; ++row) {
        const ControlPoint& handle = patch.at(first + 1, row);
        result.at(first + 1, row) = halfway(patch.at(first, row), handle);
        result.at(first + 3, row) = halfway(handle, patch.at(first + 2, row));
        result.at(first + 2, row) = halfway(result.at(first + 1, row), result.at(first + 3, row));
    }
    return result;
}

std::uint32_t longest_piece(const Patch& patch) {
    const std::vector<double> distances = column_distances(patch);
    const auto span = [&](std::size_t piece) { return distances[piece * 2 + 2] - distances[piece * 2]; };
    std::uint32_t best = 0;
    for (std::uint32_t piece = 1; piece < column_pieces(patch); ++piece) {
        if (span(piece) > span(best) + weld_epsilon)
            best = piece;
    }
    return best;
}

Patch with_pieces_joined(const Patch& patch, std::uint32_t piece) {
    const std::size_t first = std::size_t{piece} * 2;
    Patch result = patch;
    result.width -= 2;
    const auto gone = result.points.begin() + std::ptrdiff_t(first + 1) * patch.height;
    result.points.erase(gone, gone + std::ptrdiff_t{2} * patch.height);
    for (std::size_t row = 0; row < patch.height; ++row)
        result.at(first + 1, row) = joined_handle(patch, first, row);
    return result;
}

std::uint32_t easiest_join(const Patch& patch) {
    std::vector<double> changes(column_pieces(patch) - 1);
    for (std::size_t piece = 0; piece < changes.size(); ++piece) {
        const std::size_t first = piece * 2;
        for (std::size_t row = 0; row < patch.height; ++row) {
            const ControlPoint handle = joined_handle(patch, first, row);
            changes[piece] +=
                distance(halfway(patch.at(first, row), handle).position, patch.at(first + 1, row).position) +
                distance(halfway(patch.at(first + 4, row), handle).position,
                         patch.at(first + 3, row).position);
        }
    }
    return static_cast<std::uint32_t>(std::min_element(changes.begin(), changes.end()) - changes.begin());
}

Patch redispersed(Patch patch) {
    for (std::size_t column = 1; column < patch.width; column += 2) {
        for (std::size_t row = 0; row < patch.height; ++row)
            patch.at(column, row) = halfway(patch.at(column - 1, row), patch.at(column + 1, row));
    }
    return patch;
}

Patch smoothed(Patch patch) {
    const Patch columns = transposed(patch);
    const std::size_t last = patch.width - 1;
    const bool closed = patch.width > 3 && coincide(row_points(columns, 0), row_points(columns, last));
    for (std::size_t row = 0; row < patch.height; ++row) {
        for (std::size_t column = 2; column < last; column += 2)
            patch.at(column, row) = halfway(patch.at(column - 1, row), patch.at(column + 1, row));
        if (closed)
            patch.at(0, row).position = patch.at(last, row).position =
                halfway(patch.at(1, row), patch.at(last - 1, row)).position;
    }
    return patch;
}

std::vector<Vec3> row_points(const Patch& patch, std::size_t row) {
    std::vector<Vec3> points(patch.width);
    for (std::size_t column = 0; column < patch.width; ++column)
        points[column] = patch.at(column, row).position;
    return points;
}

bool coincide(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const Vec3& p, const Vec3& q) { return distance(p, q) < weld_epsilon; });
}

bool is_collapsed(const std::vector<Vec3>& curve) {
    return coincide(curve, std::vector(curve.size(), curve.front()));
}

std::vector<double> distances_along(const std::vector<Vec3>& curve) {
    std::vector<double> distances(curve.size());
    for (std::size_t first = 0; first + 2 < curve.size(); first += 2) {
        const double near = half_piece_length(curve[first], curve[first + 1], curve[first + 2]);
        const double whole = near + half_piece_length(curve[first + 2], curve[first + 1], curve[first]);
        distances[first + 1] = distances[first] + 2 * near - whole / 2;
        distances[first + 2] = distances[first] + whole;
    }
    return distances;
}

Vec2 patch_extent(const Patch& patch) {
    return {column_distances(patch).back(), column_distances(transposed(patch)).back()};
}

Vec3 patch_area_vector(Patch patch) {
    const Vec3 origin = patch.points.front().position;
    Vec3 sum(0);
    for (int border = 0; border < 4; ++border, patch = turned(patch)) {
        for (std::size_t first = 0; first + 2 < patch.width; first += 2) {
            const Vec3 a = patch.at(first, 0).position - origin, b = patch.at(first + 2, 0).position - origin;
            sum += cross(a, b) + 2.0 * cross(a - b, patch.at(first + 1, 0).position - origin);
        }
    }
    return sum / 6.0;
}

Vec3 cell_area_vector(const Patch& patch, std::size_t column, std::size_t row) {
    return cross(patch.at(column + 1, row + 1).position - patch.at(column, row).position,
                 patch.at(column, row + 1).position - patch.at(column + 1, row).position) /
           2.0;
}

Patch naturalized(Patch patch, const Vec2& repeat_size) {
    const std::vector<double> across = column_distances(patch), up = column_distances(transposed(patch));
    for (std::size_t column = 0; column < patch.width; ++column) {
        for (std::size_t row = 0; row < patch.height; ++row)
            patch.at(column, row).uv = rounded_uv(Vec2(across[column], up.back() - up[row]) / repeat_size);
    }
    return patch;
}

Vec2 rounded_uv(const Vec2& uv) {
    return {rounded(uv.x, 1e8), rounded(uv.y, 1e8)};
}

} // namespace bw
