// A terrain in the map: a brush entity that keeps its recipe in its keys, so that it can be made again.
#pragma once
#include "recipe.hpp"

#include <bw/kit/plugin.hpp>

namespace bw::gensurf {

struct Terrain {
    Recipe recipe;
    plugin::Entity entity; // It has no id until it is built.
    Vec3 moved{0};         // By the mapper, from where its recipe puts it.

    Frame frame() const { return Frame(recipe.orientation, moved); }
};

/// The first of the entities that is a terrain's.
Result<std::optional<plugin::Entity>> first_terrain(const plugin::Editor& editor, plugin::Ids entities);
/// Fails if there is none, or if it no longer has the size that it was made with.
Result<Terrain> read_terrain(const plugin::Editor& editor, plugin::Ids entities);

/// Makes its brushes or patches, in the place of any that it has, and selects them.
Status build(plugin::Edit& edit, Terrain terrain);

} // namespace bw::gensurf
