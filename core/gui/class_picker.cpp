#include "gui/class_picker.hpp"

#include "gui/fuzzy.hpp"
#include "gui/picker.hpp"

#include <bw/kit/text.hpp>

namespace bw::gui {

bool can_be_created(const EntityClass& definition) {
    return !iequals(definition.name, "worldspawn");
}

std::string summary_of(const EntityClass& definition) {
    const std::string_view text = trim(definition.description);
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    return std::string(line.substr(0, std::min(line.find(". "), line.size()) + 1));
}

std::optional<std::string> pick_class(Context& context) {
    const std::shared_ptr<const EntityClasses> classes = context.editor().game().entity_classes();
    PickerSpec spec{.title = "Entity Class", .hint = "A class's name"};
    for (const EntityClass& each : classes->all()) {
        if (can_be_created(each))
            spec.items.push_back({{each.name, summary_of(each), each.brush ? "brush" : "point"}, each.name});
    }
    spec.from_typed = [&](std::string_view typed) -> std::optional<Pickable> {
        const bool is_new =
            split(typed).size() == 1 &&
            std::none_of(classes->all().begin(), classes->all().end(),
                         [&](const EntityClass& each) { return fuzzy_score(typed, each.name).has_value(); });
        const std::string name(trim(typed));
        return is_new ? std::optional(Pickable{{name, "Not defined by the game"}, name}) : std::nullopt;
    };
    return pick(context.window(), std::move(spec));
}

} // namespace bw::gui
