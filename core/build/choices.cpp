#include "build/choices.hpp"

#include "build/variables.hpp"

#include <fmt/core.h>

#include <bw/kit/text.hpp>

#include <set>

namespace bw {
namespace {

void add_choices(const ActiveModule& module, const ModuleUse& use, const Path& file,
                 std::vector<BuildChoice>& choices) {
    std::vector<BuildPreset> presets = use.recipes.presets;
    const bw_build_traits& traits = *module.api<bw_build_api>().traits;
    for (const bw_own_preset& own : std::span(traits.presets, traits.preset_count))
        presets.push_back({own.name, own.description ? own.description : ""});

    std::set<std::string> names;
    for (BuildPreset& preset : presets) {
        if (!names.insert(lower(preset.name)).second)
            continue;
        Settings settings = use.settings;
        settings.values.insert(settings.values.end(), preset.settings.begin(), preset.settings.end());
        preset.patterns.insert(preset.patterns.end(), use.recipes.patterns.begin(),
                               use.recipes.patterns.end());
        choices.push_back({&module, std::move(preset), std::move(settings), file});
    }
}

/// Those that run on this machine, as written.
std::vector<std::string> local_programs(const BuildPreset& preset) {
    std::vector<std::string> programs;
    if (!preset.launcher.empty())
        programs.push_back(preset.launcher.front());
    for (const BuildStep& step : preset.steps) {
        if (step.action == StepAction::run && !step.optional && (step.local || preset.launcher.empty()))
            programs.push_back(step.arguments.front());
    }
    return programs;
}

} // namespace

std::vector<BuildChoice> build_choices(const Game& game, const Profile& profile) {
    std::vector<BuildChoice> choices;
    for (const ActiveModule* module : game.modules().of(BW_BUILD_INTERFACE)) {
        const auto use =
            std::find_if(profile.modules.begin(), profile.modules.end(), [&](const ModuleUse& listed) {
                return listed.enabled && iequals(listed.interface_name, BW_BUILD_INTERFACE) &&
                       iequals(listed.version, module->row.version);
            });
        const auto& api = module->api<bw_build_api>();
        if (use != profile.modules.end() && api.traits && api.build)
            add_choices(*module, *use, profile.file, choices);
    }
    return choices;
}

Result<BuildChoice> find_build_choice(const Game& game, const Profile& profile, std::string_view name) {
    std::string available;
    for (BuildChoice& choice : build_choices(game, profile)) {
        if (name.empty() || iequals(name, choice.preset.name) || iequals(name, choice.full_name()))
            return std::move(choice);
        available.append(available.empty() ? "" : ", ").append(choice.preset.name);
    }
    if (available.empty())
        return Error{"The profile has no build module with a preset.", to_utf8(profile.file)};
    return Error{fmt::format("There is no build preset called \"{}\". Available: {}.", name, available)};
}

std::string commands_text(const BuildChoice& choice) {
    const BuildPreset& preset = choice.preset;
    if (preset.steps.empty())
        return {};
    std::string text;
    for (const auto& [name, value] : choice.settings.values)
        text += fmt::format("set {} = {}\n", name, value);
    if (!preset.launcher.empty())
        text += fmt::format("through {}\n", join_words(preset.launcher));
    for (const BuildStep& step : preset.steps) {
        constexpr const char* verbs[] = {"run", "copy", "delete"};
        text += fmt::format("{} {}\n", verbs[static_cast<int>(step.action)], join_words(step.arguments));
        if (!step.folder.empty())
            text += fmt::format("    in {}\n", step.folder);
        if (!step.environment.empty())
            text += fmt::format("    with {}\n", join_words(step.environment));
        if (step.local && !preset.launcher.empty())
            text += "    on this machine\n";
    }
    return text;
}

std::vector<Error> missing_tools(const Game& game, const Profile& profile) {
    std::vector<Error> faults;
    for (const BuildChoice& choice : build_choices(game, profile)) {
        const Variables variables(profile, choice.settings);
        std::vector<std::string> missing;
        for (const std::string& written : local_programs(choice.preset)) {
            // A program whose name needs a map can be looked for only in a build.
            const Result<std::vector<std::string>> words = variables.expand(written);
            if (words && !words->empty() && !find_tool(profile, choice.settings, words->front()) &&
                std::count(missing.begin(), missing.end(), words->front()) == 0)
                missing.push_back(words->front());
        }
        if (!missing.empty())
            faults.push_back({fmt::format("The build preset \"{}\" needs tools that are not installed: {}.",
                                          choice.preset.name, join_words(missing)),
                              to_utf8(profile.file)});
    }
    return faults;
}

} // namespace bw
