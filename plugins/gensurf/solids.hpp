// The brushes and patches that stand for a height field.
#pragma once
#include "height_field.hpp"

#include <bw/kit/plugin_objects.hpp>

namespace bw::gensurf {

/// A prism under each triangle, all down to one flat back. The recipe names all its textures and its scale.
std::vector<plugin::Brush> terrain_brushes(const Recipe& recipe, const HeightField& field,
                                           const Frame& frame);

/// One smooth surface through every vertex. `image_size` is that of the recipe's texture.
std::vector<plugin::Patch> terrain_patches(const Recipe& recipe, const HeightField& field, const Frame& frame,
                                           const Vec2& image_size);

/// Boxes round blocks of the brushes, whose `hint` faces keep the slopes from splitting the space beyond.
std::vector<plugin::Brush> hint_brushes(const HeightField& field, const Frame& frame, const std::string& hint,
                                        const std::string& skip);

} // namespace bw::gensurf
