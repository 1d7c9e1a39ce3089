#pragma once
#include "gui/context.hpp"

namespace bw::gui {

/// Asks for a class by searching. A name that is not defined may be typed too.
std::optional<std::string> pick_class(Context& context);

/// Up to the first line break or full stop.
std::string summary_of(const EntityClass& definition);

/// Whether the mapper can make one: the world is there already.
bool can_be_created(const EntityClass& definition);

} // namespace bw::gui
