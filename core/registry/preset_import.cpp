#include "registry/preset_import.hpp"

#include "registry/words.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <bw/kit/path.hpp>

namespace bw {
namespace {

using Words = std::vector<std::string>;

constexpr std::pair<const char*, const char*> placeholders[] = {
    {"[MapFile]", "${map}"},
    {"[BspFile]", "${bsp}"},
    {"[MapName]", "${name}"},
    {"[GameName]", "${mod}"},
    {"[EnginePath]", "${base}/"},
    {"[UserEnginePath]", "${home}/"},
    {"[RadiantPath]", ""},
    {".[ExecutableType]", ""},
    {"[ExtraQ3map2Args]", ""},
    {"[ExtraResourcePaths]", "${data-paths:-fs_pakpath}"},
    {"[ExtraResoucePaths]", "${data-paths:-fs_pakpath}"}};

/// A first step with one of these goes on from an earlier build.
constexpr std::string_view later_stages[] = {"-vis",     "-light",   "-vlight",  "-onlyents", "-onlytextures",
                                             "-bsp2aas", "-minimap", "-convert", "-pk3",      "-exportents"};

/// The old editor's own folder is gone, so its tools are looked for like any other.
std::string program_name(std::string_view written) {
    const std::string_view name = file_name(written);
    return std::string(iends_with(name, ".exe") ? without_extension(name) : name);
}

/// Empty for a word that has no meaning here.
Result<std::string> translated(std::string word) {
    if (word.find_first_of("|<>;&`") != std::string::npos)
        return Error{"it needs a shell"};
    if (word.starts_with('!')) // The remote shell, or the tools' folder.
        word.erase(0, 1);
    if (word == "#") // The monitor's option.
        return std::string();
    if (word == "$" || word.starts_with("$."))
        return word == "$" ? "${map}" : "${stem}" + word.substr(1);
    for (const auto& [old, now] : placeholders)
        boost::replace_all(word, old, now);
    if (word.find('[') != std::string::npos)
        return Error{fmt::format("{} stands for nothing here", word)};
    return word;
}

Result<BuildStep> to_step(Words::const_iterator word, Words::const_iterator end) {
    BuildStep step;
    for (; word != end; ++word) {
        if (*word == "-connect" && word + 1 != end) {
            ++word;
            continue;
        }
        BW_TRY(argument, translated(*word));
        if (!argument.empty())
            step.arguments.push_back(step.arguments.empty() ? program_name(argument) : argument);
    }
    if (step.arguments.empty() || step.arguments.front().empty())
        return Error{"a step of it names no program"};
    return step;
}

} // namespace

Result<BuildPreset> to_preset(const BuildCommand& command) {
    Result<Words> words = split_words(boost::replace_all_copy(command.line, "@", "\""));
    if (!words)
        return Error{"a quote in it is not closed"};
    BuildPreset preset{std::string(trim(command.name).empty() ? "build" : trim(command.name))};
    for (auto first = words->cbegin();; ++first) {
        const auto last = std::find(first, words->cend(), "&&");
        BW_TRY(step, to_step(first, last));
        preset.steps.push_back(std::move(step));
        if (first = last; last == words->cend())
            break;
    }
    const Words opening = preset.steps.front().arguments;
    if (std::find_first_of(opening.begin(), opening.end(), std::begin(later_stages),
                           std::end(later_stages)) != opening.end()) {
        for (const std::string suffix : {".bsp", ".prt", ".srf"})
            preset.steps.push_back({.action = StepAction::copy,
                                    .phase = StepPhase::before,
                                    .arguments = {"${output}/${name}" + suffix, "${stem}" + suffix},
                                    .optional = suffix != ".bsp"});
        sort_by_phase(preset.steps);
    }
    return preset;
}

} // namespace bw
