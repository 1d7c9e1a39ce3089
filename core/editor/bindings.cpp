#include "editor/bindings.hpp"

#include "editor/editor.hpp"
#include "tools/controls.hpp"

#include <bw/kit/text.hpp>

namespace bw {
namespace {

/// The situations in which a binding works. Two conflict only if they share one.
enum Scope : unsigned { in_flat_view = 1, in_camera = 2, while_looking = 4 };

struct Scoped {
    Binding binding;
    unsigned scopes;
};

std::vector<Scoped> keyboard_bindings(const Editor& editor) {
    std::vector<Scoped> all;
    for (const Command& command : editor.commands().all())
        all.push_back({{command.info.id, command.step_title(), command.info.menu,
                        std::string(editor.usual_keys_of(command))},
                       in_flat_view | in_camera});
    const Controls controls = editor.options.controls;
    const unsigned free = controls == Controls::radiant ? in_flat_view | in_camera : in_camera;
    for (const FlyingKey& key : flying_keys())
        all.push_back({{.id = key.id,
                        .title = key.title,
                        .group = key.free_in == controls ? "Camera" : "Camera, while looking",
                        .usual = key.keys,
                        .held = true},
                       while_looking | (key.free_in == controls ? free : 0)});
    return all;
}

std::vector<Scoped> mouse_bindings(const Editor& editor) {
    constexpr std::pair<const char*, unsigned> places[] = {
        {"Any view", in_flat_view | in_camera}, {"2D views", in_flat_view}, {"Camera", in_camera}};
    std::vector<Scoped> all;
    for (const MouseGesture& gesture : mouse_gestures(editor.options.controls)) {
        const auto& [group, scopes] = places[static_cast<int>(gesture.where)];
        all.push_back(
            {{gesture.id, gesture.title, group, gesture.usual(editor.interaction().settings())}, scopes});
    }
    return all;
}

} // namespace

std::vector<Binding> list_bindings(const Editor& editor, Device device) {
    std::vector<Scoped> all = device == Device::mouse ? mouse_bindings(editor) : keyboard_bindings(editor);
    std::map<std::string, std::vector<Scoped*>> by_key;
    for (Scoped& each : all) {
        Binding& binding = each.binding;
        for (const std::string_view key :
             bound_to(editor.interaction().settings(), editor.options.controls, binding.id, binding.usual)) {
            binding.bound.append(binding.bound.empty() ? "" : " ").append(key);
            by_key[std::string(key)].push_back(&each);
        }
    }
    for (const auto& entry : by_key) {
        const auto by_design = [&](const Scoped* each) {
            return is_among(split(each->binding.usual), entry.first);
        };
        for (Scoped* one : entry.second) {
            for (const Scoped* other : entry.second) {
                if (one != other && (one->scopes & other->scopes) != 0 &&
                    !(by_design(one) && by_design(other)))
                    one->binding.conflicts.push_back(entry.first + " is also " + other->binding.title);
            }
        }
    }
    std::vector<Binding> bindings;
    bindings.reserve(all.size());
    for (Scoped& each : all)
        bindings.push_back(std::move(each.binding));
    return bindings;
}

void rebind(Editor& editor, const Binding& binding, const std::string& bound) {
    auto& rebound = editor.interaction().settings().rebound;
    const std::string key = binding_key(editor.options.controls, binding.id);
    if (split(bound) == split(binding.usual))
        rebound.erase(key);
    else
        rebound[key] = bound;
}

} // namespace bw
