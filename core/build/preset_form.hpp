// Presets as the lines of text that a mapper edits, and the way back into the profile.
#pragma once
#include "registry/profile.hpp"

namespace bw {

struct StepForm {
    BuildStep step;          // But for the members below.
    std::string command;     // Words, as `split_words` reads them.
    std::string environment; // Likewise.
    std::string time_limit;
};

struct PresetForm {
    std::string module; // The version name of its build module.
    std::string name;
    std::string description;
    std::string launcher; // Words.
    std::string settings; // "name = value", a line each.
    std::string patterns; // "meaning = expression", a line each.
    std::vector<StepForm> steps;
};

/// The presets that the profile has for these build modules.
std::vector<PresetForm> preset_forms(const Profile& profile, const std::vector<std::string>& modules);

/// `profile`, with `forms` as all the presets of these modules. Fails with the first fault in a form.
Result<Profile> with_presets(Profile profile, const std::vector<std::string>& modules,
                             const std::vector<PresetForm>& forms);

} // namespace bw
