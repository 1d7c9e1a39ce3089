// Where an entity stands and how it is turned, as its keys say.
#pragma once
#include "document/node.hpp"

namespace bw {

/// The world's origin if the key is missing. Like the games, it takes as many numbers as it can read.
Vec3 origin_of(const Node& entity);

/// Turns +X to where the entity looks. Nothing if it has no `angle`, `angles` or `mangle`.
std::optional<Mat3> orientation_of(const Node& entity);

/// From its model's axes to the world: `modelscale`, then the orientation, then the origin.
Transform model_transform(const Node& entity);

/// Pitch (down is positive), yaw and roll in degrees, as in an `angles` value.
Mat3 rotation_from_angles(const Vec3& angles);
Vec3 angles_from_rotation(const Mat3& rotation);

/// Moves the origin, and turns the angles unless `transform` leaves them as they are. A brush entity's keys
/// change only if it has them.
Node transformed(Node entity, const Transform& transform, bool has_brushes);

} // namespace bw
