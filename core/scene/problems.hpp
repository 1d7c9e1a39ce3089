// What is wrong with a map.
#pragma once
#include "assets/game.hpp"
#include "document/document.hpp"

namespace bw {

/// The worst first.
enum class Rule {
    unreadable,
    invalid_brush,
    invalid_patch,
    leak, // Not the Checker's: see leak_check.hpp.
    no_player_start,
    missing_texture,
    missing_model,
    unknown_class,
    dangling_link,
    buried_entity,
    duplicate_brush,
    tiny_brush,
    off_grid
};

struct RuleInfo {
    const char* name;  // "invalid-brush"
    const char* title; // "Invalid brushes"
    Severity severity;
    const char* fix; // What the fix does. Null if there is none.
};

/// In the order of Rule.
std::span<const RuleInfo> problem_rules();

inline const RuleInfo& info_of(Rule rule) {
    return problem_rules()[static_cast<std::size_t>(rule)];
}

struct Problem {
    Rule rule;
    std::string message;
    ObjectId object = no_object; // The first that has it. None for a problem of the whole map.
    ObjectSet sharing;           // All that have it, if it is one name that many may use. Else empty.

    bool operator==(const Problem&) const = default;
};

/// By rule, then by object.
using Problems = std::vector<Problem>;

/// [one thread at a time] Looks again only at what changed since the last document, and at its neighbours.
class Checker {
public:
    /// `game` outlives it.
    explicit Checker(const Game& game);
    ~Checker();

    /// The same list as last time if no problem came or went.
    std::shared_ptr<const Problems> check(const Document& document);

private:
    struct State;
    const Game& game_;
    std::unique_ptr<State> state_;
};

/// Whether textures and models can be judged: the profile names some game data.
bool has_game_data(const Profile& profile);

} // namespace bw
