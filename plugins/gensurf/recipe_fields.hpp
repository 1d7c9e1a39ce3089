// A recipe as the parameters of a command, and as the keys of an entity.
#pragma once
#include "recipe.hpp"

#include <bw/kit/plugin_arguments.hpp>

namespace bw::gensurf {

inline constexpr std::string_view key_prefix = "_gensurf_";

struct RecipeField {
    plugin::Field<Recipe> field;
    std::function<std::string(const Recipe&)> spell;
};

std::array<RecipeField, 28> recipe_fields();

/// Adds a key for each pin, and for each value that is not the default.
void append_recipe(plugin::Entity& entity, const Recipe& recipe);
Result<Recipe> read_recipe(const plugin::Entity& entity);

} // namespace bw::gensurf
