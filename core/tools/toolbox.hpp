#pragma once
#include "tools/clip_tool.hpp"
#include "tools/component_tool.hpp"
#include "tools/navigation.hpp"
#include "tools/select_tool.hpp"
#include "tools/transform_tools.hpp"

namespace bw {

/// Every tool, and which of them is in hand.
struct Toolbox {
    /// Adds the commands that choose and work the tools.
    Toolbox(Workspace& workspace, CommandTable& commands);
    Toolbox(const Toolbox&) = delete;

    /// Choosing the tool in hand puts it down.
    void choose(Tool& tool);

    ToolContext context;
    Navigation navigation{context};
    SelectTool select{context};
    ClipTool clip{context};
    ComponentTool vertices{context, Component::vertex};
    ComponentTool edges{context, Component::edge};
    ComponentTool faces{context, Component::face};
    RotateTool rotate{context};
    BoxTool scale{context, BoxTool::Job::scale};
    BoxTool shear{context, BoxTool::Job::shear};
    Tool* active = &select;
};

} // namespace bw
