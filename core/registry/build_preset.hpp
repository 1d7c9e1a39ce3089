// The <preset> elements of a build module in a profile.
#pragma once
#include <bw/result.hpp>

#include <array>
#include <vector>

namespace tinyxml2 {
class XMLElement;
}

namespace bw {

/// The values of these three are build.h's.
enum class StepAction { run, copy, remove };
enum class StepPhase { before, build, after };
enum class PatternMeaning { progress, warning, error, leak, place };

/// As a profile spells them.
inline constexpr std::array<const char*, 3> action_names{"step", "copy", "delete"};
inline constexpr std::array<const char*, 3> phase_names{"before", "build", "after"};
inline constexpr std::array<const char*, 5> meaning_names{"progress", "warning", "error", "leak", "place"};

struct BuildStep {
    std::string name;
    StepAction action = StepAction::run;
    StepPhase phase = StepPhase::build;
    std::vector<std::string> arguments;   // The program and its arguments; from and to; or what to delete.
    std::vector<std::string> environment; // "NAME=value"
    std::string folder;
    double time_limit = 0; // In seconds; 0 for none.
    bool local = false;    // Not through the launcher.
    bool optional = false; // The build goes on if it fails.

    bool operator==(const BuildStep&) const = default;
};

struct OutputPattern {
    PatternMeaning meaning = PatternMeaning::error;
    std::string expression;

    bool operator==(const OutputPattern&) const = default;
};

struct BuildPreset {
    std::string name;
    std::string description;
    std::vector<BuildStep> steps; // Sorted by phase.
    std::vector<std::string> launcher;
    std::vector<OutputPattern> patterns;
    std::vector<std::pair<std::string, std::string>> settings;

    bool operator==(const BuildPreset&) const = default;
};

/// What a <use> holds for builds.
struct BuildRecipes {
    std::vector<BuildPreset> presets;
    std::vector<OutputPattern> patterns; // For all of the presets.
};

/// Keeps the order within each phase.
void sort_by_phase(std::vector<BuildStep>& steps);

Result<BuildRecipes> read_build_recipes(const tinyxml2::XMLElement& use);

/// Changes the <preset> children that differ between `before` and `after`, and no others.
void write_presets(tinyxml2::XMLElement& use, const std::vector<BuildPreset>& before,
                   const std::vector<BuildPreset>& after);

} // namespace bw
