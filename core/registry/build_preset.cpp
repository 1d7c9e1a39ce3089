#include "registry/build_preset.hpp"

#include "registry/library_xml.hpp"

#include <fmt/core.h>

#include <bw/kit/text.hpp>

namespace bw {
namespace {

using tinyxml2::XMLElement;

Error fault(const XMLElement& element, std::string_view what) {
    return {.message = fmt::format("<{}> {}", element.Name(), what),
            .line = static_cast<std::uint32_t>(element.GetLineNum())};
}

Result<std::string> needed(const XMLElement& element, const char* name) {
    std::string value = attribute_text(element, name);
    if (value.empty())
        return fault(element, fmt::format("needs the attribute \"{}\".", name));
    return value;
}

template <class Enum, std::size_t Count>
Result<Enum> one_of(const XMLElement& element, const char* name,
                    const std::array<const char*, Count>& names) {
    const std::string value = attribute_text(element, name);
    std::string known;
    for (std::size_t index = 0; index < Count; ++index) {
        if (iequals(value, names[index]))
            return static_cast<Enum>(index);
        known.append(known.empty() ? "" : ", ").append(names[index]);
    }
    return fault(element, fmt::format(R"(has {}="{}", which must be one of: {}.)", name, value, known));
}

/// The program that the element's `run` names, then its <arg> elements.
Result<std::vector<std::string>> read_command(const XMLElement& element) {
    BW_TRY(program, needed(element, "run"));
    std::vector<std::string> arguments{std::move(program)};
    for (const XMLElement* argument : child_elements(element, "arg"))
        arguments.emplace_back(argument->GetText() ? argument->GetText() : "");
    return arguments;
}

Result<std::vector<std::string>> read_operands(const XMLElement& element, StepAction action) {
    if (action == StepAction::run)
        return read_command(element);
    BW_TRY(first, needed(element, action == StepAction::copy ? "from" : "path"));
    if (action == StepAction::remove)
        return std::vector{first};
    BW_TRY(second, needed(element, "to"));
    return std::vector{first, second};
}

Result<BuildStep> read_step(const XMLElement& element, StepAction action) {
    BW_TRY(arguments, read_operands(element, action));
    BuildStep step{.name = attribute_text(element, "name"),
                   .action = action,
                   .arguments = std::move(arguments),
                   .folder = attribute_text(element, "folder"),
                   .local = element.BoolAttribute("local"),
                   .optional = element.BoolAttribute("optional")};
    if (element.Attribute("phase")) {
        BW_TRY(phase, one_of<StepPhase>(element, "phase", phase_names));
        step.phase = phase;
    }
    if (const char* written = element.Attribute("time-limit")) {
        step.time_limit = parse_number(trim(written)).value_or(-1);
        if (step.time_limit < 0)
            return fault(element, fmt::format("has a time limit of \"{}\". Give it in seconds.", written));
    }
    for (const XMLElement* variable : child_elements(element, "env")) {
        BW_TRY(name, needed(*variable, "name"));
        step.environment.push_back(name + "=" + attribute_text(*variable, "value"));
    }
    return step;
}

Result<std::vector<OutputPattern>> read_patterns(const XMLElement& parent) {
    std::vector<OutputPattern> patterns;
    for (const XMLElement* element : child_elements(parent, "pattern")) {
        BW_TRY(meaning, one_of<PatternMeaning>(*element, "means", meaning_names));
        BW_TRY(expression, needed(*element, "match"));
        patterns.push_back({meaning, std::move(expression)});
    }
    return patterns;
}

Result<BuildPreset> read_preset(const XMLElement& element) {
    BW_TRY(name, needed(element, "name"));
    BW_TRY(patterns, read_patterns(element));
    BuildPreset preset{
        .name = name, .description = attribute_text(element, "description"), .patterns = patterns};
    for (const XMLElement* child : child_elements(element)) {
        const std::string_view kind = child->Name();
        if (kind == "set") {
            BW_TRY(setting, needed(*child, "name"));
            preset.settings.emplace_back(setting, attribute_text(*child, "value"));
        } else if (kind == "launcher") {
            BW_TRY(launcher, read_command(*child));
            preset.launcher = launcher;
        } else if (const auto* found = std::find(action_names.begin(), action_names.end(), kind);
                   found != action_names.end()) {
            BW_TRY(step, read_step(*child, static_cast<StepAction>(found - action_names.begin())));
            preset.steps.push_back(std::move(step));
        }
    }
    sort_by_phase(preset.steps);
    return preset;
}

} // namespace

void sort_by_phase(std::vector<BuildStep>& steps) {
    std::vector<BuildStep> sorted;
    for (const StepPhase phase : {StepPhase::before, StepPhase::build, StepPhase::after})
        std::copy_if(steps.begin(), steps.end(), std::back_inserter(sorted),
                     [&](const BuildStep& step) { return step.phase == phase; });
    steps = std::move(sorted);
}

Result<BuildRecipes> read_build_recipes(const XMLElement& use) {
    BW_TRY(patterns, read_patterns(use));
    BuildRecipes recipes{.patterns = std::move(patterns)};
    for (const XMLElement* element : child_elements(use, "preset")) {
        BW_TRY(preset, read_preset(*element));
        recipes.presets.push_back(std::move(preset));
    }
    return recipes;
}

} // namespace bw
