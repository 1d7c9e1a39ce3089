#include "assets/entity_classes.hpp"

#include "assets/model_expression.hpp"

#include <bw/kit/path.hpp>

namespace bw {
namespace {

bool sorts_before(std::string_view a, std::string_view b) {
    return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(),
                                        [](char x, char y) { return lower(x) < lower(y); });
}

/// Null for an expression that is empty or malformed.
std::shared_ptr<const ModelExpression> expression_of(const EntityClass& definition) {
    if (definition.parsed_model || definition.model.empty())
        return definition.parsed_model;
    auto parsed = parse_model_expression(definition.model);
    return parsed ? *parsed : nullptr;
}

} // namespace

const KeyDefinition* EntityClass::find_key(std::string_view key) const {
    const auto found = std::find_if(keys.begin(), keys.end(),
                                    [&](const KeyDefinition& known) { return iequals(known.key, key); });
    return found == keys.end() ? nullptr : &*found;
}

std::optional<ModelChoice> model_of(const EntityClass* definition, const KeyLookup& value_of) {
    ModelChoice choice;
    if (const auto expression = definition ? expression_of(*definition) : nullptr) {
        choice = evaluate(*expression, [&](std::string_view key) {
            const std::string_view value = value_of(key);
            const KeyDefinition* known = value.empty() ? definition->find_key(key) : nullptr;
            // Default flags are for new entities: in the game, one without the key has none set.
            return known && known->type != KeyType::flags ? std::string_view(known->default_value) : value;
        });
    }
    if (choice.path.empty())
        choice = {std::string(value_of("model"))};
    if (choice.path.starts_with(':'))
        choice.path.erase(0, 1);
    // "*3" is one of the compiled map's own brush models.
    if (choice.path.empty() || choice.path.starts_with('*'))
        return std::nullopt;
    choice.path = with_forward_slashes(choice.path);
    return choice;
}

EntityClasses::EntityClasses(std::vector<EntityClass> classes, std::vector<std::string> files)
    : classes_(std::move(classes)), files_(std::move(files)) {
    std::stable_sort(classes_.begin(), classes_.end(),
                     [](const EntityClass& a, const EntityClass& b) { return sorts_before(a.name, b.name); });
    for (EntityClass& definition : classes_)
        definition.parsed_model = expression_of(definition);
}

const EntityClass* EntityClasses::find(std::string_view name) const {
    const auto found = std::partition_point(classes_.begin(), classes_.end(), [&](const EntityClass& known) {
        return sorts_before(known.name, name);
    });
    return found != classes_.end() && iequals(found->name, name) ? &*found : nullptr;
}

} // namespace bw
