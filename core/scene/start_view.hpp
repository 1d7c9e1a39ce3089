#pragma once
#include "scene/scene.hpp"

namespace bw {

/// The classnames that the profile counts as player starts, the usual one first.
std::vector<std::string_view> player_start_classes(const Profile& profile);

/// How far above a start's origin the player's eyes are.
double eye_height(const Profile& profile);

/// Null if the map has none.
const Node* first_player_start(const Document& document, const Profile& profile);

/// Puts a camera at the first player start's eyes, or else where it sees the whole map. Frames a flat view.
void show_start(View& view, const Scene& scene, const Profile& profile);

} // namespace bw
