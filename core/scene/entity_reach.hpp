// How far a light shines and a door moves, by the profile's rules.
#pragma once
#include "assets/game.hpp"
#include "document/node.hpp"

namespace bw {

/// Where a light is still bright, and where it has faded. Nothing for another entity.
std::optional<std::array<double, 2>> light_radii(const Node& entity, const Profile& profile);

/// From where a door, button or lift is built to the other end of its move. Nothing for another entity.
/// `definition` may be null.
std::optional<Vec3> travel_of(const Node& entity, const Bounds& box, const EntityClass* definition,
                              const Profile& profile);

} // namespace bw
