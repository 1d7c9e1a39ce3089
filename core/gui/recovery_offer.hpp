#pragma once
#include "editor/recovery.hpp"

namespace bw::gui {

/// Asks about each piece of work that a crash left behind, until the mapper takes one up.
std::optional<WorkCopy> offer_recovery();

} // namespace bw::gui
