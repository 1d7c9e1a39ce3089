#include "scene/link_rules.hpp"

#include <bw/kit/text.hpp>

namespace bw {

std::vector<std::string> rule_words(const Profile& profile, std::string_view rule,
                                    std::string_view fallback) {
    const std::vector<std::string_view> words = split(profile.rules.get(rule, fallback));
    return {words.begin(), words.end()};
}

LinkRules link_rules(const Game& game) {
    const Profile& profile = game.profile();
    LinkRules rules{
        .name_key = std::string(profile.rules.get("name-key", "targetname")),
        .link_keys = rule_words(profile, "link-keys", "target target? killtarget"),
        .list_classes = rule_words(profile, "link-list-classes", "multi_manager"),
        .list_settings =
            rule_words(profile, "link-list-settings", "classname origin angle angles spawnflags wait _*"),
        .unlinked_classes = rule_words(profile, "unlinked-classes", "ai_trigger target_script_trigger"),
        .team_key = std::string(profile.rules.get("team-key", "team")),
        .ignore_case = profile.rules.get("link-case", "exact") == "ignore",
    };
    const std::shared_ptr<const EntityClasses> classes = game.entity_classes();
    for (const EntityClass& definition : classes->all()) {
        for (const KeyDefinition& key : definition.keys) {
            if (key.type == KeyType::link_target)
                rules.class_link_keys[lower(definition.name)].push_back(key.key);
        }
    }
    return rules;
}

} // namespace bw
