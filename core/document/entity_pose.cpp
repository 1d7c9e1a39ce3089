#include "document/entity_pose.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

// The `angle` values that mean straight up and straight down.
constexpr double angle_up = -1, angle_down = -2;

bool is_light(const Node& entity) {
    return istarts_with(entity.classname(), "light");
}

/// A light's `mangle` is yaw, pitch (up is positive), roll; any other is spelt like `angles`.
bool mangle_starts_with_yaw(const Node& entity) {
    return is_light(entity);
}

/// Quake's compilers read the `angle` of such a light as the width of its cone.
bool is_aimed_by_target(const Node& entity) {
    return is_light(entity) && !entity.value("target").empty() && !entity.find("angles") &&
           !entity.find("mangle");
}

bool is_level(const Vec3& angles) {
    return angles.x == 0 && angles.z == 0;
}

/// Half-Life's lights may have their pitch in a key of its own, where up is positive. Zero means that they do
/// not.
double own_pitch(const Node& entity) {
    return is_light(entity) ? parse_number(trim(entity.value("pitch"))).value_or(0) : 0;
}

void set_orientation(Node& entity, const Mat3& rotation, bool has_brushes) {
    Vec3 angles = angles_from_rotation(rotation);
    if (own_pitch(entity) != 0) {
        entity.set("pitch", number_text(-angles.x));
        angles = {0, angles.y, 0};
    }
    if (entity.find("angles")) {
        entity.set("angles", vector_text(angles));
    } else if (entity.find("mangle")) {
        entity.set("mangle", vector_text(mangle_starts_with_yaw(entity) ? Vec3(angles.y, -angles.x, angles.z)
                                                                        : angles));
    } else if (is_level(angles) || (has_brushes && angles.x == 0)) {
        entity.set("angle", number_text(angles.y));
    } else if (has_brushes && std::abs(angles.x) == 90) {
        entity.set("angle", number_text(angles.x < 0 ? angle_up : angle_down));
    } else {
        entity.erase("angle");
        entity.set("angles", vector_text(angles));
    }
}

/// `rotation` after `linear`, made a rotation again. A mirror keeps forward and up, and swaps the sides.
Mat3 turned(const Mat3& rotation, const Mat3& linear) {
    const Vec3 forward = normalize(linear * rotation[0]);
    const Vec3 left = normalize(cross(linear * rotation[2], forward));
    return {forward, left, cross(forward, left)};
}

bool same_direction(const Vec3& a, const Vec3& b) {
    return distance(a, b) < direction_epsilon;
}

} // namespace

Vec3 origin_of(const Node& entity) {
    const std::string_view text = entity.value("origin");
    if (const std::optional<Vec3> origin = parse_vector(text))
        return *origin;
    Vec3 origin(0);
    const std::vector<std::string_view> words = split(text);
    for (std::size_t axis = 0; axis < std::min<std::size_t>(3, words.size()); ++axis)
        origin[static_cast<int>(axis)] = parse_number(words[axis]).value_or(0);
    return origin;
}

Mat3 rotation_from_angles(const Vec3& angles) {
    const auto about = [](int axis, double degrees) {
        return Transform::rotation(axis_vector(axis), degrees, Vec3(0)).linear;
    };
    return about(2, angles.y) * about(1, angles.x) * about(0, angles.z);
}

Vec3 angles_from_rotation(const Mat3& rotation) {
    const Vec3 forward = rotation[0], left = rotation[1], up = rotation[2];
    const double level = std::hypot(forward.x, forward.y);
    const Vec3 radians =
        level > direction_epsilon
            ? Vec3(std::atan2(-forward.z, level), std::atan2(forward.y, forward.x), std::atan2(left.z, up.z))
            : Vec3(std::atan2(-forward.z, 0), std::atan2(-left.x, left.y), 0);
    const Vec3 degrees = glm::degrees(radians);
    const double yaw = rounded(degrees.y);
    return {rounded(degrees.x), yaw < 0 ? rounded(yaw + 360) : yaw, rounded(degrees.z)};
}

std::optional<Mat3> orientation_of(const Node& entity) {
    if (const double pitch = own_pitch(entity); pitch != 0) {
        const Vec3 level(0, parse_number(trim(entity.value("angle"))).value_or(0), 0);
        return rotation_from_angles({-pitch, parse_vector(entity.value("angles")).value_or(level).y, 0});
    }
    if (const std::optional<Vec3> angles = parse_vector(entity.value("angles")))
        return rotation_from_angles(*angles);
    if (const std::optional<Vec3> mangle = parse_vector(entity.value("mangle")))
        return rotation_from_angles(mangle_starts_with_yaw(entity) ? Vec3(-mangle->y, mangle->x, mangle->z)
                                                                   : *mangle);
    const std::optional<double> yaw = parse_number(trim(entity.value("angle")));
    if (!yaw)
        return std::nullopt;
    return rotation_from_angles(*yaw == angle_up     ? Vec3(-90, 0, 0)
                                : *yaw == angle_down ? Vec3(90, 0, 0)
                                                     : Vec3(0, *yaw, 0));
}

Transform model_transform(const Node& entity) {
    const double uniform = parse_number(trim(entity.value("modelscale"))).value_or(1);
    const Vec3 scale =
        parse_vector(entity.value("modelscale_vec")).value_or(Vec3(uniform == 0 ? 1 : uniform));
    return Transform{orientation_of(entity).value_or(Mat3(1)), origin_of(entity)} *
           Transform::scaling(scale, Vec3(0));
}

Node transformed(Node entity, const Transform& transform, bool has_brushes) {
    const Vec3 origin = origin_of(entity);
    // On a brush entity, "0 0 0" is how other editors spell "no origin".
    if ((!has_brushes || origin != Vec3(0)) && transform(origin) != origin)
        entity.set("origin", vector_text(transform(origin)));
    if (transform.is_translation() || is_aimed_by_target(entity))
        return entity;

    const std::optional<Mat3> known = orientation_of(entity);
    // A brush entity's zero `angles` is its resting pose: the brushes have turned already.
    if (has_brushes && (!known || (entity.find("angles") && *known == Mat3(1))))
        return entity;
    if (!known && is_light(entity)) // It shines all round, and an `angle` would be taken for a cone's width.
        return entity;
    const Mat3 before = known.value_or(Mat3(1)), after = turned(before, transform.linear);
    // Round a vertical `angle`, a turn changes nothing that the key can say.
    const bool only_aims = has_brushes || (entity.find("angle") && before[0].z != 0);
    if (!same_direction(before[0], after[0]) || (!only_aims && !same_direction(before[2], after[2])))
        set_orientation(entity, after, has_brushes);
    return entity;
}

} // namespace bw
