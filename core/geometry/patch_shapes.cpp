#include "geometry/patch_shapes.hpp"

#include "geometry/patch_editing.hpp"

#include <algorithm>
#include <map>

namespace bw {
namespace {

using Curve = std::vector<Vec3>;

template <class Position>
Patch grid_of(std::size_t width, std::size_t height, const Position& position) {
    Patch patch;
    patch.width = static_cast<std::uint32_t>(width);
    patch.height = static_cast<std::uint32_t>(height);
    for (std::size_t column = 0; column < width; ++column) {
        for (std::size_t row = 0; row < height; ++row)
            patch.points.push_back({tidy(position(column, row))});
    }
    return patch;
}

/// `place` runs from -1 to 1: rightward, upward and towards the flat view along `axis`.
Vec3 in_box(const Bounds& box, int axis, const Vec3& place) {
    const Vec3 world = axis == 2   ? place
                       : axis == 1 ? Vec3(place.x, -place.z, place.y)
                                   : Vec3(place.z, place.x, place.y);
    return mix(box.min, box.max, (world + 1.0) / 2.0);
}

/// Runs straight from `far` to `rim`. Where `rim` is a patch's first row, it faces as that patch's
/// continuation would.
Patch strip(const Curve& far, const Curve& rim, const SurfaceRef& surface) {
    Patch patch = grid_of(rim.size(), 3, [&](std::size_t column, std::size_t row) {
        return mix(far[column], rim[column], static_cast<double>(row) / 2);
    });
    patch.surface = surface;
    return patch;
}

/// Of the control polygon, closed by its chord.
Vec3 enclosed_area(const Curve& curve) {
    Vec3 sum(0);
    for (std::size_t i = 1; i + 1 < curve.size(); ++i)
        sum += cross(curve[i] - curve[0], curve[i + 1] - curve[0]) / 2.0;
    return sum;
}

bool is_closed(const Curve& curve) {
    return distance(curve.front(), curve.back()) < weld_epsilon;
}

Vec3 middle_of(const Curve& curve) {
    const std::size_t count = curve.size() - (is_closed(curve) ? 1 : 0);
    Vec3 sum(0);
    for (std::size_t i = 0; i < count; ++i)
        sum += curve[i];
    return sum / static_cast<double>(count);
}

/// The directions in which the curve leaves its two ends. It must not be collapsed.
std::array<Vec3, 2> end_directions(const Curve& curve) {
    const auto leaving = [](auto point, auto end) {
        const Vec3 start = *point;
        while (point + 1 != end && distance(*point, start) < weld_epsilon)
            ++point;
        return normalize(*point - start);
    };
    return {leaving(curve.begin(), curve.end()), leaving(curve.rbegin(), curve.rend())};
}

/// Where the tangents at the curve's ends meet.
Result<Vec3> outer_corner(const Curve& curve) {
    const auto [from_start, from_end] = end_directions(curve);
    const Vec3 across = cross(from_start, from_end);
    const double reach = dot(cross(curve.back() - curve.front(), from_end), across) / dot(across, across);
    if (!(length(across) > 0.01 && reach > 0))
        return Error{"That cap does not fit this curve: a bevel turns by less than a half circle, and an end "
                     "cap is two bevels."};
    return curve.front() + from_start * reach;
}

/// The two parts of a curve, parted at the joint that lies furthest from its chord.
Result<std::array<Curve, 2>> halves_of(const Curve& curve) {
    if (curve.size() < 5)
        return Error{"An inverted end cap needs a curve of at least five control points."};
    const auto height = [&](std::size_t i) {
        return length(cross(curve[i] - curve.front(), curve.back() - curve.front()));
    };
    std::ptrdiff_t top = 2;
    for (std::ptrdiff_t joint = 4; joint + 2 < std::ssize(curve); joint += 2)
        top = height(joint) > height(top) ? joint : top;
    return std::array{Curve(curve.begin(), curve.begin() + top + 1), Curve(curve.begin() + top, curve.end())};
}

/// From the first row towards the next that lies elsewhere.
Vec3 inward_direction(const Patch& patch) {
    const Vec3 start = middle_of(row_points(patch, 0));
    for (std::size_t row = 1; row < patch.height; ++row) {
        if (const Vec3 step = middle_of(row_points(patch, row)) - start; length(step) > weld_epsilon)
            return step;
    }
    return Vec3(0);
}

CapKind fitting_cap(const Curve& rim, const Vec3& inward) {
    if (is_closed(rim))
        return CapKind::cylinder;
    const bool hollow = dot(enclosed_area(rim), inward) < 0; // The visible side is inside the curve.
    const auto [from_start, from_end] = end_directions(rim);
    if (rim.size() > 3 && (dot(from_start, from_end) > 0.7 || !outer_corner(rim)))
        return hollow ? CapKind::inverted_end_cap : CapKind::end_cap;
    return hollow ? CapKind::inverted_bevel : CapKind::bevel;
}

/// The point that every line across the cap runs to.
Result<Vec3> cap_focus(const Curve& rim, CapKind kind) {
    if (kind == CapKind::cylinder)
        return middle_of(rim);
    if (kind == CapKind::end_cap)
        return (rim.front() + rim.back()) / 2.0;
    BW_TRY(corner, outer_corner(rim));
    return kind == CapKind::bevel ? rim.front() + rim.back() - corner : corner;
}

Status cap_first_row(const Patch& patch, CapKind kind, std::vector<Patch>& caps) {
    const Curve rim = row_points(patch, 0);
    const Vec3 inward = inward_direction(patch);
    if (kind == CapKind::automatic)
        kind = fitting_cap(rim, inward);
    if (is_closed(rim) != (kind == CapKind::cylinder))
        return Error{"A closed curve takes a cylinder cap, and an open one any of the others."};
    std::vector<Curve> parts{rim};
    if (kind == CapKind::inverted_end_cap) {
        BW_TRY(halves, halves_of(rim));
        parts.assign(halves.begin(), halves.end());
    }
    for (const Curve& part : parts) {
        BW_TRY(focus, cap_focus(part, kind));
        Patch cap = strip(Curve(part.size(), focus), part, patch.surface);
        // A tube seen from inside is closed for someone inside it. Any other cap faces away from the patch.
        const bool backward = kind != CapKind::cylinder && dot(patch_area_vector(cap), inward) > 0;
        caps.push_back(backward ? inverted(std::move(cap)) : std::move(cap));
    }
    return {};
}

/// Whether the first and the last row are one, as at a cylinder's seam.
bool rows_close(const Patch& patch) {
    return coincide(row_points(patch, 0), row_points(patch, patch.height - 1));
}

/// How much there is to cap at the first and the last row. A closed curve counts for more than any open one.
std::pair<bool, double> need_for_caps(const Patch& patch) {
    std::pair<bool, double> need{false, 0};
    for (const Curve& rim : {row_points(patch, 0), row_points(patch, patch.height - 1)}) {
        if (const double area = length(enclosed_area(rim)); area > weld_epsilon && !rows_close(patch))
            need = {need.first || is_closed(rim), need.second + area};
    }
    return need;
}

/// The move that takes a control point one unit forward from each cell of the net round it.
class Mitre {
public:
    void add(const Vec3& normal) {
        spread_ += outerProduct(normal, normal);
        sum_ += normal;
        ++count_;
    }

    bool empty() const { return count_ == 0; }

    /// Least squares, damped so that cells which are nearly level with each other cause no sideways slide.
    Vec3 offset() const {
        const Mat3 damped = inverse(spread_ + Mat3(0.01 * std::max(count_, 1)));
        Vec3 offset(0);
        for (int round = 0; round < 8; ++round)
            offset += damped * (sum_ - spread_ * offset);
        return offset;
    }

private:
    Mat3 spread_{0};
    Vec3 sum_{0};
    int count_ = 0;
};

/// Coincident control points move as one, so that seams and tips stay closed.
Patch moved_back(Patch patch, double thickness) {
    std::map<std::array<double, 3>, Mitre> mitres;
    const auto mitre_at = [&](const ControlPoint& point) -> Mitre& {
        const Vec3 place = snapped(point.position, weld_epsilon);
        return mitres[{place.x, place.y, place.z}];
    };
    for (std::size_t column = 0; column + 1 < patch.width; ++column) {
        for (std::size_t row = 0; row + 1 < patch.height; ++row) {
            const Vec3 area = cell_area_vector(patch, column, row);
            for (std::size_t corner = 0; corner < 4 && length(area) > direction_epsilon; ++corner)
                mitre_at(patch.at(column + corner % 2, row + corner / 2)).add(normalize(area));
        }
    }
    const Vec3 whole = patch_area_vector(patch);
    for (ControlPoint& point : patch.points) {
        if (mitre_at(point).empty() &&
            length(whole) > direction_epsilon) // An inverted cap's net has no area.
            mitre_at(point).add(normalize(whole));
        const Vec3 moved = point.position - mitre_at(point).offset() * thickness;
        point.position = {rounded(moved.x), rounded(moved.y), rounded(moved.z)};
    }
    return patch;
}

/// Whether a row of `back` runs against the same row of `front`.
bool rows_reverse(const Patch& front, const Patch& back) {
    for (std::size_t row = 0; row < front.height; ++row) {
        double agreement = 0;
        for (std::size_t column = 1; column < front.width; ++column)
            agreement += dot(front.at(column, row).position - front.at(column - 1, row).position,
                             back.at(column, row).position - back.at(column - 1, row).position);
        if (agreement < -weld_epsilon)
            return true;
    }
    return false;
}

} // namespace

Patch patch_in_box(PatchShape shape, const Bounds& box, int axis) {
    // Anticlockwise, so that the outside is the visible side.
    std::vector<Vec2> outline{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}};
    if (shape == PatchShape::bevel)
        outline = {{1, -1}, {1, 1}, {-1, 1}};
    if (shape == PatchShape::end_cap)
        outline = {{1, -1}, {1, 1}, {0, 1}, {-1, 1}, {-1, -1}};
    std::vector<Vec2> rings{{1, -1}, {1, 0}, {1, 1}}; // Radius and height.
    if (shape == PatchShape::cone)
        rings = {{1, -1}, {0.5, 0}, {0, 1}};
    if (shape == PatchShape::sphere)
        rings = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}};
    return grid_of(outline.size(), rings.size(), [&](std::size_t column, std::size_t row) {
        return in_box(box, axis, {outline[column] * rings[row].x, rings[row].y});
    });
}

Patch plane_in_box(const Bounds& box, int axis, std::uint32_t columns, std::uint32_t rows) {
    return grid_of(columns, rows, [&](std::size_t column, std::size_t row) {
        return in_box(box, axis, {Vec2(column, row) / Vec2(columns - 1, rows - 1) * 2.0 - 1.0, 0});
    });
}

std::vector<Patch> patches_on_polygon(std::span<const Vec3> polygon) {
    std::vector<Patch> patches;
    for (std::size_t i = 1; i + 1 < polygon.size(); i += 2) {
        const Vec3& last = polygon[(i + 2) % polygon.size()];
        patches.push_back(grid_of(3, 3, [&](std::size_t column, std::size_t row) {
            const Vec2 place = Vec2(column, row) / 2.0;
            return mix(mix(polygon[0], polygon[i], place.y), mix(last, polygon[i + 1], place.y), place.x);
        }));
    }
    return patches;
}

Result<std::vector<Patch>> caps_for(const Patch& patch, CapKind kind) {
    const Patch sideways = turned(patch);
    const Patch& upright = need_for_caps(sideways) > need_for_caps(patch) ? sideways : patch;
    if (need_for_caps(upright).second == 0)
        return Error{"The patch has no open, curved end to cap."};
    std::vector<Patch> caps;
    for (const Patch& end : {upright, turned(turned(upright))}) {
        if (length(enclosed_area(row_points(end, 0))) > weld_epsilon)
            BW_CHECK(cap_first_row(end, kind, caps));
    }
    return caps;
}

Result<std::vector<Patch>> shell_for(const Patch& patch, double thickness) {
    Patch front = patch, back = moved_back(patch, thickness);
    std::vector<Patch> shell{inverted(back)};
    for (int border = 0; border < 4; ++border, front = turned(front), back = turned(back)) {
        if (rows_reverse(front, back))
            return Error{"The patch curves too tightly for that thickness."};
        if (const Curve rim = row_points(front, 0); !is_collapsed(rim) && !rows_close(front))
            shell.push_back(strip(row_points(back, 0), rim, patch.surface));
    }
    return shell;
}

} // namespace bw
