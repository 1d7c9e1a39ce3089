#include "build/preset_form.hpp"

#include "registry/words.hpp"

#include <fmt/core.h>

#include <bw/build.h>
#include <bw/kit/text.hpp>

#include <set>

namespace bw {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

bool is_use_of(const ModuleUse& use, std::string_view module) {
    return use.enabled && iequals(use.interface_name, BW_BUILD_INTERFACE) && iequals(use.version, module);
}

PresetForm form_of(const std::string& module, const BuildPreset& preset) {
    PresetForm form{module, preset.name, preset.description, join_words(preset.launcher)};
    for (const auto& [name, value] : preset.settings)
        form.settings += fmt::format("{} = {}\n", name, value);
    for (const auto& [meaning, expression] : preset.patterns)
        form.patterns +=
            fmt::format("{} = {}\n", meaning_names.at(static_cast<std::size_t>(meaning)), expression);
    for (const BuildStep& step : preset.steps)
        form.steps.push_back({step, join_words(step.arguments), join_words(step.environment),
                              step.time_limit > 0 ? number_text(step.time_limit) : ""});
    return form;
}

Result<Pairs> read_pairs(std::string_view lines) {
    Pairs pairs;
    for (const std::string_view line : split(lines, "\n")) {
        const std::size_t equals = line.find('=');
        if (equals == 0 || equals == std::string_view::npos)
            return Error{fmt::format("\"{}\" is not a name, then =, then a value.", line)};
        pairs.emplace_back(trim(line.substr(0, equals)), trim(line.substr(equals + 1)));
    }
    return pairs;
}

Result<BuildStep> read_step(const StepForm& form) {
    BW_TRY(arguments, split_words(form.command));
    BW_TRY(environment, split_words(form.environment));
    BuildStep step = form.step;
    const std::size_t wanted = step.action == StepAction::copy ? 2 : 1;
    if (arguments.size() < wanted || arguments[0].empty() || arguments[wanted - 1].empty() ||
        (step.action != StepAction::run && arguments.size() > wanted)) {
        constexpr const char* needs[] = {"a program", "a file and its destination", "one file"};
        return Error{fmt::format("The step \"{}\" needs {}. Put a name with spaces in quotes.", form.command,
                                 needs[static_cast<int>(step.action)])};
    }
    for (const std::string& entry : environment) {
        if (entry.starts_with('=') || entry.find('=') == std::string::npos)
            return Error{fmt::format("\"{}\" is not of the form NAME=value.", entry)};
    }
    step.time_limit = trim(form.time_limit).empty() ? 0 : parse_number(trim(form.time_limit)).value_or(-1);
    if (step.time_limit < 0)
        return Error{fmt::format("The time limit \"{}\" is not a number of seconds.", form.time_limit)};
    step.arguments = arguments;
    step.environment = environment;
    return step;
}

Result<BuildPreset> read_preset(const PresetForm& form) {
    BW_TRY(launcher, split_words(form.launcher));
    BW_TRY(settings, read_pairs(form.settings));
    BW_TRY(patterns, read_pairs(form.patterns));
    BuildPreset preset{std::string(trim(form.name)), form.description, {}, launcher, {}, settings};
    if (preset.name.empty())
        return Error{"A preset needs a name."};
    if (!launcher.empty() && launcher.front().empty())
        return Error{"The launcher needs a program."};
    for (const auto& [name, expression] : patterns) {
        const auto* meaning = std::find(meaning_names.begin(), meaning_names.end(), lower(name));
        if (meaning == meaning_names.end() || expression.empty())
            return Error{"A pattern is progress, warning, error, leak or place, then =, then an expression."};
        preset.patterns.push_back({static_cast<PatternMeaning>(meaning - meaning_names.begin()), expression});
    }
    for (const StepForm& written : form.steps) {
        BW_TRY(step, read_step(written));
        preset.steps.push_back(std::move(step));
    }
    sort_by_phase(preset.steps);
    return preset;
}

} // namespace

std::vector<PresetForm> preset_forms(const Profile& profile, const std::vector<std::string>& modules) {
    std::vector<PresetForm> forms;
    for (const std::string& module : modules) {
        const auto use = std::find_if(profile.modules.begin(), profile.modules.end(),
                                      [&](const ModuleUse& listed) { return is_use_of(listed, module); });
        for (const BuildPreset& preset :
             use == profile.modules.end() ? std::vector<BuildPreset>{} : use->recipes.presets)
            forms.push_back(form_of(module, preset));
    }
    return forms;
}

Result<Profile> with_presets(Profile profile, const std::vector<std::string>& modules,
                             const std::vector<PresetForm>& forms) {
    for (const std::string& module : modules) {
        std::vector<BuildPreset> presets;
        std::set<std::string> names;
        for (const PresetForm& form : forms) {
            if (form.module != module)
                continue;
            BW_TRY(preset, in_file(read_preset(form), form.name));
            if (!names.insert(lower(preset.name)).second)
                return Error{fmt::format("Two presets are called \"{}\".", preset.name)};
            presets.push_back(std::move(preset));
        }
        for (ModuleUse& use : profile.modules) {
            if (is_use_of(use, module))
                use.recipes.presets = presets;
        }
    }
    return profile;
}

} // namespace bw
