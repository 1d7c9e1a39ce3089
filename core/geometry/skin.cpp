#include "geometry/skin.hpp"

#include "geometry/patch_editing.hpp"

#include <algorithm>

namespace bw {
namespace {

/// Texel coordinates over a flat sheet whose x runs right and y down: s = dot(rows[0], place) + shift.x.
struct FlatMap {
    std::array<Vec2, 2> rows;
    Vec2 shift;

    double determinant() const { return rows[0].x * rows[1].y - rows[0].y * rows[1].x; }
    bool collapsed() const { return !(std::abs(determinant()) > noise_epsilon * noise_epsilon); }
};

/// From 0 up to 360.
double one_turn(double degrees) {
    const double turn = rounded(std::fmod(degrees, 360));
    return turn < 0 ? rounded(turn + 360) : turn == 360 ? 0 : turn;
}

Vec2 usable_scale(const Vec2& scale) {
    return mix(scale, Vec2(1), equal(scale, Vec2(0)));
}

TextureNumbers numbers_of(const FlatMap& map) {
    TextureNumbers numbers{{rounded(map.shift.x, 1e4), rounded(map.shift.y, 1e4)}};
    for (const int axis : {0, 1}) {
        if (const double density = length(map.rows[axis]); density > noise_epsilon)
            numbers.scale[axis] = rounded(1 / density);
    }
    // Either scale can carry a mirroring. Take the one that leaves the smaller rotation.
    if (map.determinant() < 0)
        numbers.scale[map.rows[0].x < 0 ? 0 : 1] *= -1;
    const Vec2 along = numbers.scale.x < 0 ? -map.rows[0] : map.rows[0];
    numbers.rotation = one_turn(rounded(glm::degrees(std::atan2(-along.y, along.x)), 1e4));
    return numbers;
}

FlatMap with_numbers(FlatMap map, const TextureNumbers& numbers) {
    const TextureNumbers old = numbers_of(map);
    const Vec2 turn = cos_sin(numbers.rotation - old.rotation), scale = usable_scale(numbers.scale);
    for (const int axis : {0, 1}) {
        Vec2& row = map.rows[axis];
        row = {row.x * turn.x + row.y * turn.y, row.y * turn.x - row.x * turn.y};
        if (scale[axis] != old.scale[axis])
            row *= std::copysign(1 / length(row), old.scale[axis]) / scale[axis];
        if (numbers.shift[axis] != old.shift[axis])
            map.shift[axis] = numbers.shift[axis];
    }
    return map;
}

/// The standard axes, tipped into the plane. On a face along the grid they are the standard axes.
std::array<Vec3, 2> face_axes(const Vec3& normal) {
    const auto [u, v] = standard_axes(normal);
    const Vec3 level = dominant_axis(normal) == 2 ? cross(v, normal) : cross(Vec3(0, 0, 1), normal);
    const Vec3 right = normalize(dot(level, u) < 0 ? -level : level), down = cross(right, normal);
    return {right, dot(down, v) < 0 ? -down : down};
}

TextureMap map_of(const Skin& skin) {
    return texture_map(skin.surface, skin.plane, skin.image_size);
}

/// A matrix in its face's axes, or the average over a patch that is rolled flat.
FlatMap flat_map(const Skin& skin) {
    if (!skin.patch) {
        const auto [right, down] = face_axes(skin.plane.normal);
        const auto [s, t] = map_of(skin);
        return {
            {Vec2(dot(Vec3(s), right), dot(Vec3(s), down)), Vec2(dot(Vec3(t), right), dot(Vec3(t), down))},
            {s.w, t.w}};
    }
    const Patch& patch = *skin.patch;
    const auto texel = [&](bool right, bool top) {
        return patch.at(right ? patch.width - 1 : 0, top ? patch.height - 1 : 0).uv * skin.image_size;
    };
    const Vec2 extent = max(patch_extent(patch), Vec2(weld_epsilon)) * 2.0;
    const Vec2 rising = texel(true, true) - texel(false, false),
               falling = texel(true, false) - texel(false, true);
    const Vec2 right = (falling + rising) / extent.x, down = (falling - rising) / extent.y;
    return {{Vec2(right.x, down.x), Vec2(right.y, down.y)}, texel(false, true)};
}

void set_face_map(Skin& skin, const FlatMap& map) {
    const auto [right, down] = face_axes(skin.plane.normal);
    set_map(skin, {{right * map.rows[0].x + down * map.rows[0].y, map.shift.x},
                   {right * map.rows[1].x + down * map.rows[1].y, map.shift.y}});
}

void set_flat_numbers(Skin& skin, const TextureNumbers& numbers) {
    if (flat_map(skin).collapsed())
        reset_texture(skin, 1, true);
    const FlatMap before = flat_map(skin);
    if (before.collapsed())
        return;
    const FlatMap after = with_numbers(before, numbers);
    if (!skin.patch)
        return set_face_map(skin, after);
    const glm::dmat2 change = transpose(inverse(glm::dmat2(before.rows[0], before.rows[1])) *
                                        glm::dmat2(after.rows[0], after.rows[1]));
    for (ControlPoint& point : skin.patch->points)
        point.uv = rounded_uv((change * (point.uv * skin.image_size - before.shift) + after.shift) /
                              skin.image_size);
}

/// The texel coordinate along `axis` becomes coordinate * factor + offset. Every projection can do that
/// exactly.
void stretch(Skin& skin, int axis, double factor, double offset) {
    if (factor == 1 && std::abs(offset) < noise_epsilon)
        return;
    Surface& surface = skin.surface;
    const double repeats = offset / skin.image_size[axis];
    if (skin.patch) {
        for (ControlPoint& point : skin.patch->points)
            point.uv[axis] = rounded_uv(point.uv * factor + repeats)[axis];
    } else if (surface.projection == Projection::matrix) {
        Vec3& row = axis == 0 ? surface.u : surface.v;
        if (factor != 1)
            row = {rounded(row.x * factor, 1e12), rounded(row.y * factor, 1e12), row.z * factor};
        row.z = rounded(row.z + repeats, 1e9);
    } else {
        if (factor != 1)
            surface.scale[axis] = tidy(usable_scale(surface.scale)[axis] / factor);
        surface.shift[axis] = rounded(surface.shift[axis] * factor + offset);
    }
}

/// Takes whole repeats out of a face's shift, which leaves its look alone.
void reduce_shift(Skin& skin, int axis) {
    if (skin.patch)
        return;
    const double size = skin.image_size[axis], shift = map_of(skin).at(Vec3(0))[axis];
    stretch(skin, axis, 1, -std::floor(rounded(shift / size)) * size);
}

struct TexelBox {
    Vec2 low, high;

    Vec2 middle() const { return (low + high) / 2.0; }
};

TexelBox texel_box(const Skin& skin) {
    Bounds box;
    for (const Vec2& texel : texel_outline(skin))
        box.add(Vec3(texel, 0));
    return {box.min, box.max};
}

/// A texel coordinate that belongs to the same point of the skin however the texture is turned.
Vec2 middle_texel(const Skin& skin) {
    return skin.patch ? skin.patch->at(skin.patch->width / 2, skin.patch->height / 2).uv * skin.image_size
                      : map_of(skin).at(skin.brush->face_center(skin.face));
}

/// The further rotation, from 0 up to 360, after which only s changes along `direction`, and grows.
double turn_towards(const Skin& skin, const Vec3& direction) {
    const TextureMap map = map_of(skin);
    const Vec2 scale = numbers_of(skin).scale;
    const Vec2 heading = (map.at(direction) - map.at(Vec3(0))) * scale * glm::sign(scale.x);
    return one_turn(-glm::degrees(std::atan2(heading.y, heading.x)));
}

/// Through `origin`, with the two steps of position and texture from there.
std::optional<Facet> facet_from(const ControlPoint& origin, const ControlPoint& a, const ControlPoint& b,
                                const Vec2& image_size) {
    const Vec3 area = cross(a.position, b.position);
    if (!(length(area) > 0.01 * length(a.position) * length(b.position)))
        return std::nullopt;
    const Vec3 normal = normalize(area);
    const Mat3 solve = transpose(inverse(Mat3(a.position, b.position, normal)));
    const auto row = [&](int axis) {
        const Vec3 gradient = solve * Vec3(a.uv[axis], b.uv[axis], 0);
        return Vec4(gradient, origin.uv[axis] - dot(gradient, origin.position)) * image_size[axis];
    };
    return Facet{{normal, dot(normal, origin.position)}, {row(0), row(1)}};
}

ControlPoint step_between(const ControlPoint& from, const ControlPoint& to) {
    return {to.position - from.position, to.uv - from.uv};
}

/// A step along a piece's border as it leaves `start`. A texture that is rolled over a curve runs slower at
/// the ends than in the middle; what continues it should have its average rate.
ControlPoint leaving_step(const ControlPoint& start, const ControlPoint& handle, const ControlPoint& end) {
    const ControlPoint tangent = step_between(start, handle), chord = step_between(start, end);
    const double bend = length(cross(Vec3(tangent.uv, 0), Vec3(chord.uv, 0)));
    if (length(tangent.position) < weld_epsilon || bend > 1e-3 * length(tangent.uv) * length(chord.uv))
        return tangent;
    const double extent = distances_along({start.position, handle.position, end.position}).back();
    return {normalize(tangent.position) * extent, chord.uv};
}

/// Touches the patch at a corner of a piece. The piece lies in the direction of `inward`, which holds 1 or
/// -1.
std::optional<Facet> corner_facet(const Skin& skin, const glm::ivec2& corner, const glm::ivec2& inward) {
    const auto at = [&](int across, int up) -> const ControlPoint& {
        return skin.patch->at(corner.x + across * inward.x, corner.y + up * inward.y);
    };
    const auto facing_front = [&](const ControlPoint& across, const ControlPoint& up) {
        return inward.x == inward.y ? facet_from(at(0, 0), across, up, skin.image_size)
                                    : facet_from(at(0, 0), up, across, skin.image_size);
    };
    const std::optional<Facet> tangent =
        facing_front(leaving_step(at(0, 0), at(1, 0), at(2, 0)), leaving_step(at(0, 0), at(0, 1), at(0, 2)));
    // On a cap, both borders may leave along one line.
    return tangent ? tangent
                   : facing_front(step_between(at(0, 0), at(2, 0)), step_between(at(0, 0), at(0, 2)));
}

} // namespace

std::vector<Vec3> Skin::points() const {
    if (!patch)
        return brush->polygon(face);
    std::vector<Vec3> positions;
    for (const ControlPoint& point : patch->points)
        positions.push_back(point.position);
    return positions;
}

Skin face_skin(const Brush& brush, std::uint32_t face, const Vec2& image_size) {
    return {*brush.faces()[face].surface, image_size, &brush, face, brush.faces()[face].plane()};
}

Skin patch_skin(const Patch& patch, const Vec2& image_size) {
    return {.surface = *patch.surface, .image_size = image_size, .patch = patch};
}

std::optional<Facet> nearest_facet(const Skin& skin, const std::function<double(const Vec3&)>& remoteness) {
    if (!skin.patch)
        return Facet{skin.plane, map_of(skin)};
    const Patch& patch = *skin.patch;
    std::optional<Facet> nearest;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t column = 1; column < patch.width; column += 2) {
        for (std::size_t row = 1; row < patch.height; row += 2) {
            for (const glm::ivec2 inward : {glm::ivec2(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
                const glm::ivec2 corner = glm::ivec2(column, row) - inward;
                // A little way in, to tell apart the pieces that share the corner.
                const double cost = remoteness(
                    mix(patch.at(corner.x, corner.y).position, patch.at(column, row).position, 0.01));
                if (const auto facet = cost < least ? corner_facet(skin, corner, inward) : std::nullopt) {
                    nearest = facet;
                    least = cost;
                }
            }
        }
    }
    return nearest;
}

TextureNumbers numbers_of(const Skin& skin) {
    if (skin.patch || skin.surface.projection == Projection::matrix)
        return skin.has_shape() ? numbers_of(flat_map(skin)) : TextureNumbers{};
    return stored_numbers(skin.surface);
}

TextureNumbers stored_numbers(const Surface& surface) {
    return {surface.shift, usable_scale(surface.scale), surface.rotation};
}

void set_numbers(Skin& skin, const TextureNumbers& numbers) {
    Surface& surface = skin.surface;
    const TextureNumbers old = numbers_of(skin);
    if (numbers == old)
        return;
    if (skin.patch || surface.projection == Projection::matrix)
        return set_flat_numbers(skin, numbers);
    if (const Vec3 pivot = cross(surface.v, surface.u);
        surface.projection == Projection::axes && numbers.rotation != old.rotation && pivot != Vec3(0)) {
        const Transform turn =
            Transform::rotation(normalize(pivot), numbers.rotation - old.rotation, Vec3(0));
        surface.u = turn(surface.u);
        surface.v = turn(surface.v);
    }
    surface.shift = numbers.shift;
    surface.scale = usable_scale(numbers.scale);
    surface.rotation = numbers.rotation;
}

void set_map(Skin& skin, const TextureMap& map) {
    if (skin.patch) {
        for (ControlPoint& point : skin.patch->points)
            point.uv = rounded_uv(map.at(point.position) / skin.image_size);
    } else {
        skin.surface = with_texture_map(skin.surface, map, skin.plane, skin.image_size,
                                        skin.brush->face_center(skin.face));
    }
}

void set_texture(Skin& skin, Name texture, const Vec2& image_size) {
    if (!skin.patch && skin.surface.projection == Projection::matrix) {
        for (const int axis : {0, 1})
            stretch(skin, axis, skin.image_size[axis] / image_size[axis], 0);
    }
    skin.surface.texture = texture;
    skin.image_size = image_size;
}

void reset_texture(Skin& skin, double scale, bool along_face) {
    if (skin.patch) {
        skin.patch = naturalized(std::move(*skin.patch), skin.image_size * scale);
        return;
    }
    const Surface old = skin.surface;
    skin.surface = fresh_surface(old.texture, old.projection, skin.plane, skin.image_size, scale);
    skin.surface.extra = old.extra;
    skin.surface.flags = old.flags;
    if (along_face && old.projection != Projection::standard)
        set_face_map(skin, {{Vec2(1 / scale, 0), Vec2(0, 1 / scale)}, Vec2(0)});
}

std::vector<Vec2> texel_outline(const Skin& skin) {
    std::vector<Vec2> outline;
    if (!skin.patch) {
        const TextureMap map = map_of(skin);
        for (const Vec3& corner : skin.points())
            outline.push_back(map.at(corner));
        return outline;
    }
    Patch patch = *skin.patch;
    for (int border = 0; border < 4; ++border, patch = turned(patch)) {
        const PatchMesh mesh = tessellate(patch);
        for (std::size_t column = 0; column + 1 < mesh.width; ++column)
            outline.push_back(mesh.points[column * mesh.height].uv * skin.image_size);
    }
    return outline;
}

void shift_texture(Skin& skin, const Vec2& texels) {
    for (const int axis : {0, 1})
        stretch(skin, axis, 1, texels[axis]);
}

void set_numbers_about_middle(Skin& skin, const TextureNumbers& numbers) {
    const Vec2 middle = middle_texel(skin);
    set_numbers(skin, {numbers.shift, numbers.scale, one_turn(numbers.rotation)});
    shift_texture(skin, middle - middle_texel(skin));
    for (const int axis : {0, 1})
        reduce_shift(skin, axis);
}

void fit_texture(Skin& skin, int axis, double repeats) {
    TexelBox box = texel_box(skin);
    if (box.high[axis] - box.low[axis] < on_plane_epsilon) {
        reset_texture(skin, 1, true);
        box = texel_box(skin);
    }
    const double span = box.high[axis] - box.low[axis], wanted = repeats * skin.image_size[axis];
    if (span < on_plane_epsilon)
        return;
    const double size = skin.image_size[axis], middle = box.middle()[axis];
    const double start =
        repeats < 1 ? std::floor((middle - std::floor(middle / size) * size) / wanted) * wanted : 0;
    const double factor = tidy(wanted / span);
    stretch(skin, axis, factor, start - box.low[axis] * factor);
    reduce_shift(skin, axis);
}

double nearest_fit(const Skin& skin, int axis) {
    const TexelBox box = texel_box(skin);
    const double repeats = (box.high - box.low)[axis] / skin.image_size[axis];
    return repeats >= 1 ? std::round(repeats) : repeats > direction_epsilon ? 1 / std::round(1 / repeats) : 1;
}

void justify_texture(Skin& skin, int axis, double place) {
    const TexelBox box = texel_box(skin);
    stretch(skin, axis, 1, place * skin.image_size[axis] - mix(box.low, box.high, place)[axis]);
    reduce_shift(skin, axis);
}

void flip_texture(Skin& skin, int axis) {
    stretch(skin, axis, -1, texel_box(skin).middle()[axis] * 2);
    reduce_shift(skin, axis);
}

void align_to_edge(Skin& skin, std::size_t edge) {
    const std::vector<Vec3> corners = skin.points();
    const Vec3 along = normalize(corners[(edge + 1) % corners.size()] - corners[edge]);
    TextureNumbers numbers = numbers_of(skin);
    numbers.rotation = one_turn(numbers.rotation + turn_towards(skin, along));
    set_numbers(skin, numbers);
    if (skin.surface.projection != Projection::standard) { // These can also shed the stretch of a slope.
        const TextureMap map = map_of(skin);
        const Vec3 down = cross(along, skin.plane.normal);
        const auto row = [](const Vec3& axis, const Vec4& old, double scale) {
            return Vec4(axis / std::copysign(scale, dot(axis, Vec3(old))), 0);
        };
        set_map(skin, {row(along, map.s, numbers.scale.x), row(down, map.t, numbers.scale.y)});
    }
    shift_texture(skin, -map_of(skin).at(corners[edge]));
    for (const int axis : {0, 1})
        reduce_shift(skin, axis);
}

void align_to_next_edge(Skin& skin, bool backward) {
    constexpr double least_turn = 0.01;
    const double sign = backward ? -1 : 1;
    if (skin.patch) {
        TextureNumbers numbers = numbers_of(skin);
        const double quarter = std::ceil((numbers.rotation * sign + least_turn) / 90);
        return set_numbers(skin, {Vec2(0), numbers.scale, one_turn(quarter * 90 * sign)});
    }
    const std::vector<Vec3> corners = skin.points();
    std::vector<double> turns;
    for (std::size_t i = 0; i < corners.size(); ++i)
        turns.push_back(
            one_turn(turn_towards(skin, corners[(i + 1) % corners.size()] - corners[i]) * sign - least_turn));
    align_to_edge(skin,
                  static_cast<std::size_t>(std::min_element(turns.begin(), turns.end()) - turns.begin()));
}

std::array<Vec2, 2> screen_steps(const Skin& skin, const Vec3& eye, const Vec3& right, const Vec3& up) {
    const std::array<Vec2, 2> upright{Vec2(1, 0), Vec2(0, -1)};
    const std::optional<Facet> facet =
        nearest_facet(skin, [&](const Vec3& point) { return distance(point, eye); });
    if (!facet)
        return upright;
    const Vec3 normal = facet->plane.height_of(eye) < 0 ? -facet->plane.normal : facet->plane.normal;
    const Vec3 s = facet->map.s, t = facet->map.t;
    const double handedness = dot(cross(s, t), normal); // Negative where the image is not mirrored.
    if (std::abs(handedness) < noise_epsilon)
        return upright;
    // The ways over the face in which only s, and only t, grow.
    const std::array ways{normalize(cross(t, normal) / handedness), normalize(cross(normal, s) / handedness)};

    // Whichever lies best along a side of the screen settles both: the other may point straight at the eye.
    std::array<Vec2, 2> steps = upright;
    double best = 0;
    for (const int side : {0, 1}) {
        for (const int axis : {0, 1}) {
            const double agreement = dot(ways[axis], side == 0 ? right : up);
            if (std::abs(agreement) <= best + direction_epsilon)
                continue;
            best = std::abs(agreement);
            steps[side] = Vec2(axis_vector(axis)) * std::copysign(1.0, agreement);
            const Vec2 anticlockwise = Vec2(-steps[side].y, steps[side].x) * std::copysign(1.0, handedness);
            steps[1 - side] = side == 0 ? anticlockwise : -anticlockwise;
        }
    }
    return steps;
}

Vec2 snapped_shift(std::span<const Vec2> corners, const Vec2& image_size, const Vec2& shift, double reach) {
    Vec2 result = round(shift);
    for (const int axis : {0, 1}) {
        double nearest = reach;
        for (const Vec2& corner : corners) {
            const double gap = std::remainder(corner[axis] + shift[axis], image_size[axis]);
            if (std::abs(gap) < nearest) {
                nearest = std::abs(gap);
                result[axis] = rounded(shift[axis] - gap);
            }
        }
    }
    return result;
}

} // namespace bw
