// Which clusters can see which.
#pragma once
#include "space.hpp"

namespace bw::compiler {

/// Fills the visibility of `bsp`. Fails if the job is cancelled.
Status find_visibility(Bsp& bsp, const Space& space, Host host, BuildJob job);

} // namespace bw::compiler
