// The mapper's preferences: typed values that take effect when they are set.
#pragma once
#include "commands/parameter.hpp"
#include "registry/module_about.hpp"
#include "registry/profile.hpp"

#include <functional>

namespace bw {

class Editor;

struct Preference {
    std::string page; // "Editor/Camera"
    std::string label;
    Parameter parameter; // Its name is the key in the settings file.
    std::function<Value()> get;
    std::function<void(const Value&)> set; // Takes a checked value.
};

/// Each is bound to `value`, which must outlive it, and whose present value is the default.
Preference flag_preference(std::string page, std::string label, std::string key, std::string help,
                           bool& value);
Preference number_preference(std::string page, std::string label, std::string key, std::string help,
                             double& value, double least, double most);

/// `choices` names an enumeration's members, in order.
Preference choice_preference(std::string page, std::string label, std::string key, std::string help,
                             const std::vector<std::string>& choices, const std::function<int()>& get,
                             const std::function<void(int)>& set);

/// Those that need no window. Call it while the editor still has its defaults.
std::vector<Preference> editor_preferences(Editor& editor);

/// Sets the preferences and the editor's bindings. A value that does not fit is a warning.
void restore_preferences(const std::vector<Preference>& preferences, Editor& editor, const Settings& stored);
/// Stores those that differ from what `stored` gives. Commands change some of them too.
void record_preferences(const std::vector<Preference>& preferences, const Editor& editor, Settings& stored);

/// Checks the declaration, since a library wrote it.
Result<Parameter> parameter_of(const DeclaredSetting& setting);

} // namespace bw
