#include "registry/build_preset.hpp"
#include "registry/xml_file.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

using tinyxml2::XMLElement;

void set_if_given(XMLElement& element, const char* name, const std::string& value) {
    if (value.empty())
        element.DeleteAttribute(name);
    else
        element.SetAttribute(name, value.c_str());
}

void add_pair(XMLElement& parent, const char* kind, const std::string& name, const std::string& value) {
    XMLElement& element = add_element(parent, kind);
    element.SetAttribute("name", name.c_str());
    element.SetAttribute("value", value.c_str());
}

void write_command(XMLElement& element, const std::vector<std::string>& words) {
    element.SetAttribute("run", words.front().c_str());
    for (auto word = words.begin() + 1; word != words.end(); ++word)
        add_element(element, "arg").SetText(word->c_str());
}

void add_step(XMLElement& preset, const BuildStep& step) {
    XMLElement& element = add_element(preset, action_names.at(static_cast<std::size_t>(step.action)));
    set_if_given(element, "name", step.name);
    if (step.action == StepAction::run)
        write_command(element, step.arguments);
    else
        element.SetAttribute(step.action == StepAction::copy ? "from" : "path",
                             step.arguments.front().c_str());
    if (step.action == StepAction::copy)
        element.SetAttribute("to", step.arguments.back().c_str());
    if (step.phase != StepPhase::build)
        element.SetAttribute("phase", phase_names.at(static_cast<std::size_t>(step.phase)));
    set_if_given(element, "folder", step.folder);
    set_if_given(element, "time-limit", step.time_limit > 0 ? number_text(step.time_limit) : "");
    set_if_given(element, "local", step.local ? "true" : "");
    set_if_given(element, "optional", step.optional ? "true" : "");
    for (const std::string& entry : step.environment)
        add_pair(element, "env", entry.substr(0, entry.find('=')), entry.substr(entry.find('=') + 1));
}

/// Comments and unknown elements that lie directly in it stay.
void rewrite(XMLElement& element, const BuildPreset& preset) {
    for (const char* kind : {"set", "launcher", "pattern", "step", "copy", "delete"}) {
        for (XMLElement* child : children_to_edit(element, kind))
            remove_element(*child);
    }
    element.SetAttribute("name", preset.name.c_str());
    set_if_given(element, "description", preset.description);
    for (const auto& [name, value] : preset.settings)
        add_pair(element, "set", name, value);
    if (!preset.launcher.empty())
        write_command(add_element(element, "launcher"), preset.launcher);
    for (const auto& [meaning, expression] : preset.patterns) {
        XMLElement& pattern = add_element(element, "pattern");
        pattern.SetAttribute("means", meaning_names.at(static_cast<std::size_t>(meaning)));
        pattern.SetAttribute("match", expression.c_str());
    }
    for (const BuildStep& step : preset.steps)
        add_step(element, step);
}

} // namespace

void write_presets(XMLElement& use, const std::vector<BuildPreset>& before,
                   const std::vector<BuildPreset>& after) {
    if (before == after)
        return;
    const auto lists = [](const std::vector<BuildPreset>& presets, const std::string& name) {
        return std::any_of(presets.begin(), presets.end(),
                           [&](const BuildPreset& preset) { return preset.name == name; });
    };
    for (XMLElement* element : children_to_edit(use, "preset")) {
        if (const std::string name = attribute_text(*element, "name");
            lists(before, name) && !lists(after, name))
            remove_element(*element);
    }
    const std::vector<XMLElement*> present = children_to_edit(use, "preset");
    std::vector<XMLElement*> listed;
    for (const BuildPreset& preset : after) {
        const auto found = std::find_if(present.begin(), present.end(), [&](const XMLElement* element) {
            return attribute_text(*element, "name") == preset.name;
        });
        XMLElement* element =
            listed.emplace_back(found != present.end() ? *found : &add_element(use, "preset"));
        if (found == present.end() || std::find(before.begin(), before.end(), preset) == before.end())
            rewrite(*element, preset);
    }
    put_in_order(listed);
}

} // namespace bw
