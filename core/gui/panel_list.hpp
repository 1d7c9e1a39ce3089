#pragma once
#include <optional>
#include <string>
#include <vector>

class wxWindow;

namespace bw::gui {

class Context;
class Panel;

enum class DockPlace { side, bottom };

/// Gives a tab, and the command `window.ID` that shows and hides it.
struct PanelInfo {
    std::string id;
    std::string title;
    std::string keys; // As in CommandInfo.
    std::optional<std::string> trenchbroom_keys;
    DockPlace place = DockPlace::side; // A side tab shows icons/panel-ID.svg.
    Panel* (*make)(wxWindow* parent, Context& context);
};

/// In the order of their tabs. The first of each dock is in front at the first start.
const std::vector<PanelInfo>& panel_list();

} // namespace bw::gui
