// What the engine could not load, and what the compiler passes over.
#pragma once
#include "output.hpp"

namespace bw::compiler {

/// Fails with the first limit that is passed. A `roomy` engine has none for models, entities, areas and fogs.
Status check_limits(const Output& output, const Space& space, bool roomy);

/// One warning for each key, however often it occurs.
void warn_of_unsupported(const Source& source, Dialect dialect, BuildJob job);

} // namespace bw::compiler
