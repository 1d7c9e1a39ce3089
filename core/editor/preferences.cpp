#include "editor/preferences.hpp"

#include "commands/parameter_records.hpp"
#include "editor/editor.hpp"

namespace bw {
namespace {

constexpr std::string_view binding_prefix = "bindings/";

template <class Type>
Preference bound_preference(std::string page, std::string label, Parameter parameter, Type& value) {
    parameter.fallback = value;
    return {std::move(page), std::move(label), std::move(parameter), [&value] { return Value(value); },
            [&value](const Value& given) { value = std::get<Type>(given); }};
}

template <class Enum>
Preference enum_preference(const char* page, const char* label, const char* key, const char* help,
                           const std::vector<std::string>& choices, Enum& value) {
    return choice_preference(
        page, label, key, help, choices, [&value] { return static_cast<int>(value); },
        [&value](int index) { value = static_cast<Enum>(index); });
}

} // namespace

Preference flag_preference(std::string page, std::string label, std::string key, std::string help,
                           bool& value) {
    return bound_preference(std::move(page), std::move(label),
                            {std::move(key), std::move(help), ParameterType::flag}, value);
}

Preference number_preference(std::string page, std::string label, std::string key, std::string help,
                             double& value, double least, double most) {
    return bound_preference(std::move(page), std::move(label),
                            {.name = std::move(key),
                             .help = std::move(help),
                             .type = ParameterType::number,
                             .least = least,
                             .most = most},
                            value);
}

Preference choice_preference(std::string page, std::string label, std::string key, std::string help,
                             const std::vector<std::string>& choices, const std::function<int()>& get,
                             const std::function<void(int)>& set) {
    const auto name = [choices, get] { return Value(choices.at(get())); };
    return {std::move(page),
            std::move(label),
            {.name = std::move(key),
             .help = std::move(help),
             .type = ParameterType::choice,
             .fallback = name(),
             .choices = choices},
            name,
            [choices, set](const Value& given) {
                const auto chosen = std::find(choices.begin(), choices.end(), std::get<std::string>(given));
                set(static_cast<int>(chosen - choices.begin()));
            }};
}

std::vector<Preference> editor_preferences(Editor& editor) {
    InputSettings& input = editor.interaction().settings();
    return {
        enum_preference("User Input", "Controls", "window/controls",
                        "Whose shortcuts and gestures to start from. Each set keeps its own changes",
                        {"radiant", "trenchbroom"}, editor.options.controls),
        flag_preference("User Input/Mouse", "Two-button mouse", "mouse/two_buttons",
                        "The middle button's gestures move to the right one", input.two_buttons),
        flag_preference("User Input/Mouse", "Trackpad", "mouse/trackpad",
                        "Scrolling pans and turns; a pinch or Ctrl zooms", input.trackpad),
        flag_preference("User Input/Mouse", "Invert in the camera", "mouse/invert_look",
                        "Moving the mouse away looks down", input.invert_look),
        flag_preference("User Input/Mouse", "Invert the wheel", "mouse/invert_zoom",
                        "Rolling it away zooms out", input.invert_zoom),
        enum_preference("Editor/Rendering", "Colours", "views/theme", "Of the views", {"dark", "light"},
                        editor.theme),
        flag_preference("Editor/Rendering", "Show rulers and axes", "views/decorations",
                        "Also each view's title", editor.show_decorations),
        number_preference("Editor/Camera", "Flying speed", "camera/flying_speed",
                          "Units a second. Shift is three times as fast", input.flying_speed, 10, 10000),
        number_preference("Editor/Camera", "Turning speed", "camera/turning_speed",
                          "Degrees a second, by key", input.turning_speed, 10, 720),
        number_preference("Editor/Camera", "Mouse sensitivity", "camera/look_speed", "Degrees a pixel",
                          input.look_speed, 0.01, 2),
        number_preference("Editor/Camera", "Zoom step", "camera/zoom_step",
                          "The factor for one notch of the wheel", input.zoom_step, 1.01, 4),
        number_preference("Editor/Camera", "Field of view", "camera/field_of_view", "Degrees, across",
                          editor.camera().field_of_view, 30, 140),
        flag_preference("Editor/Camera", "Show the camera in the 2D views", "camera/show_in_flat_views",
                        "They are then updated whenever it moves", editor.show_camera),
        enum_preference("Editor/Texturing", "Quality", "textures/filter",
                        "How textures are filtered. Nearest shows each texel; automatic suits the driver",
                        {"automatic", "nearest", "bilinear", "trilinear", "anisotropic"},
                        editor.texture_filter),
        flag_preference("Editor/Texturing", "Texture lock", "textures/lock",
                        "Textures go along with their brushes", editor.options.texture_lock),
        flag_preference("Editor/Options", "Show the selection's size", "options/show_size", "In the 2D views",
                        input.show_size),
    };
}

void restore_preferences(const std::vector<Preference>& preferences, Editor& editor, const Settings& stored) {
    for (const Preference& preference : preferences) {
        const std::string* text = stored.find(preference.parameter.name);
        if (!text)
            continue;
        if (const Result<Value> value = parse_value(preference.parameter, *text))
            preference.set(*value);
        else
            editor.log().warn({"A preference is ignored: " + value.error().message});
    }
    for (const auto& [key, bound] : stored.values) {
        if (key.starts_with(binding_prefix))
            editor.interaction().settings().rebound[key.substr(binding_prefix.size())] = bound;
    }
}

void record_preferences(const std::vector<Preference>& preferences, const Editor& editor, Settings& stored) {
    for (const Preference& preference : preferences) {
        const Parameter& parameter = preference.parameter;
        const std::string text = value_text(preference.get());
        if (text != stored.get(parameter.name, parameter.fallback ? value_text(*parameter.fallback) : ""))
            stored.set(parameter.name, text);
    }
    const auto& rebound = editor.interaction().settings().rebound;
    std::erase_if(stored.values, [&](const auto& entry) {
        return entry.first.starts_with(binding_prefix) &&
               !rebound.contains(entry.first.substr(binding_prefix.size()));
    });
    for (const auto& [key, bound] : rebound)
        stored.set(std::string(binding_prefix) + key, bound);
}

Result<Parameter> parameter_of(const DeclaredSetting& setting) {
    return from_c(bw_parameter{setting.name.c_str(), setting.label.c_str(), setting.help.c_str(),
                               setting.type, setting.required,
                               setting.fallback ? setting.fallback->c_str() : nullptr,
                               setting.choices.c_str(), setting.least, setting.most});
}

} // namespace bw
