// What tells the mapper where a view is looking.
#pragma once
#include "render/palette.hpp"
#include "render/raster.hpp"

namespace bw::render {

class Painter;

/// A flat view's background, grid and origin.
void draw_grid(Raster& raster, const View& view, const Frame& frame);

/// The title, the axes, and a flat view's rulers.
void draw_decorations(Painter& painter, const View& view, const Palette& palette);

} // namespace bw::render
