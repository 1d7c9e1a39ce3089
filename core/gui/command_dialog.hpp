#pragma once
#include "gui/context.hpp"

namespace bw::gui {

/// Asks for the command's parameters, showing an edit's outcome in the views meanwhile, and runs it. The
/// fields start from `given`, or else from the last time.
void ask_and_run(Context& context, const Command& command, const Arguments& given);

} // namespace bw::gui
