#include "scene/start_view.hpp"

#include "document/entity_pose.hpp"

#include <bw/kit/text.hpp>

namespace bw {

std::vector<std::string_view> player_start_classes(const Profile& profile) {
    return split(profile.rules.get("player-starts", "info_player_start info_player_deathmatch"));
}

double eye_height(const Profile& profile) {
    return parse_number(profile.rules.get("eye-height")).value_or(26);
}

const Node* first_player_start(const Document& document, const Profile& profile) {
    const std::vector<std::string_view> classes = player_start_classes(profile);
    for (ObjectId id = 0; id < document.id_limit(); ++id) {
        const Node* node = document.node(id);
        if (node && std::any_of(classes.begin(), classes.end(),
                                [&](std::string_view name) { return iequals(name, node->classname()); }))
            return node;
    }
    return nullptr;
}

void show_start(View& view, const Scene& scene, const Profile& profile) {
    if (const Node* start = view.flat() ? nullptr : first_player_start(scene.document(), profile)) {
        const Vec3 angles = angles_from_rotation(orientation_of(*start).value_or(Mat3(1)));
        view.position = origin_of(*start) + Vec3(0, 0, eye_height(profile));
        view.pitch = angles.x;
        view.yaw = angles.y;
        return;
    }
    view.pitch = 35;
    view.yaw = 45;
    const Bounds box = scene.bounds();
    view.frame(box.empty() ? Bounds{Vec3(-256), Vec3(256)} : box);
}

} // namespace bw
