#pragma once
#include "assets/game.hpp"
#include "document/links.hpp"

namespace bw {

/// From the profile's rules, and the keys that the definitions mark as links.
LinkRules link_rules(const Game& game);

/// The space-separated words of one of the profile's rules.
std::vector<std::string> rule_words(const Profile& profile, std::string_view rule, std::string_view fallback);

} // namespace bw
