#include "scene/entity_reach.hpp"

#include "document/entity_pose.hpp"
#include "scene/link_rules.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

// Under the inverse-square law, compilers light a surface at distance d to brightness * scale / d², of 255.
constexpr double inverse_square_scale = 7500, bright_level = 255, dim_level = 48;

std::optional<double> number_in(const Node& entity, std::string_view key) {
    return parse_number(trim(entity.value(key)));
}

double brightness_of(const Node& entity, const Profile& profile) {
    for (const std::string& key : rule_words(profile, "light-keys", "light _light")) {
        // Half-Life writes a colour before the brightness.
        const std::vector<std::string_view> words = split(entity.value(key));
        if (const std::optional<double> number = words.empty() ? std::nullopt : parse_number(words.back()))
            return std::abs(*number);
    }
    return parse_number(profile.rules.get("light-default")).value_or(300);
}

/// The lip that `rule`, a list of class=lip, gives the entity's class. Nothing if it is not listed.
std::optional<double> listed_lip(const Node& entity, std::string_view rule) {
    for (const std::string_view entry : split(rule)) {
        const std::vector<std::string_view> parts = split(entry, "=");
        if (!parts.empty() && matches_wildcard(parts.front(), entity.classname()))
            return parse_number(parts.back()).value_or(0);
    }
    return std::nullopt;
}

} // namespace

std::optional<std::array<double, 2>> light_radii(const Node& entity, const Profile& profile) {
    if (!matches_any(rule_words(profile, "light-classes", "light light_*"), entity.classname()))
        return std::nullopt;
    const double brightness = std::min(brightness_of(entity, profile), world_limit);
    const bool inverse_square = profile.rules.get("light-falloff") == "inverse-square";
    const bool linear_flag = std::fmod(number_in(entity, "spawnflags").value_or(0), 2) != 0;
    if (inverse_square && !linear_flag)
        return {{std::sqrt(brightness * inverse_square_scale / bright_level),
                 std::sqrt(brightness * inverse_square_scale / dim_level)}};
    const double fade = number_in(entity, inverse_square ? "fade" : "wait").value_or(1);
    const double reach = std::min(fade > 0 ? brightness / fade : brightness, world_limit);
    return {{reach / 2, reach}};
}

std::optional<Vec3> travel_of(const Node& entity, const Bounds& box, const EntityClass* definition,
                              const Profile& profile) {
    const auto sliding =
        listed_lip(entity, profile.rules.get("sliding-classes", "func_door=8 func_button=4"));
    const auto lift = listed_lip(entity, profile.rules.get("lift-classes", "func_plat=8"));
    if ((!sliding && !lift) || box.empty())
        return std::nullopt;
    const KeyDefinition* defined = definition ? definition->find_key("lip") : nullptr;
    const std::optional<double> usual = defined ? parse_number(defined->default_value) : std::nullopt;
    const double lip = number_in(entity, "lip").value_or(usual.value_or(sliding ? *sliding : *lift));

    Vec3 travel(0, 0, lip - box.size().z);
    if (sliding) {
        const Vec3 direction = orientation_of(entity).value_or(Mat3(1))[0];
        travel = direction * (dot(abs(direction), box.size()) - lip);
    } else if (const double height = number_in(entity, "height").value_or(0); height != 0) {
        travel.z = -height;
    }
    return tidy(clamp(travel, -world_limit, world_limit));
}

} // namespace bw
