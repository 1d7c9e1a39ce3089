#pragma once
#include "editor/editor.hpp"

namespace bw {

/// Adds the commands that show how the open map differs from a file, and the overlay that they switch on.
void add_comparison(Editor& editor);

} // namespace bw
