#include "gui/panel_list.hpp"

namespace bw::gui {

// Each is defined in the file of its panel.
Panel* make_texture_panel(wxWindow* parent, Context& context);
Panel* make_surface_panel(wxWindow* parent, Context& context);
Panel* make_build_panel(wxWindow* parent, Context& context);
Panel* make_console_panel(wxWindow* parent, Context& context);
Panel* make_lua_panel(wxWindow* parent, Context& context);
Panel* make_class_panel(wxWindow* parent, Context& context);
Panel* make_entity_panel(wxWindow* parent, Context& context);
Panel* make_problem_panel(wxWindow* parent, Context& context);
Panel* make_history_panel(wxWindow* parent, Context& context);
Panel* make_outliner_panel(wxWindow* parent, Context& context);
Panel* make_prefab_panel(wxWindow* parent, Context& context);
Panel* make_files_panel(wxWindow* parent, Context& context);

const std::vector<PanelInfo>& panel_list() {
    static const std::vector<PanelInfo> panels{
        {.id = "textures",
         .title = "Textures",
         .keys = "T",
         .trenchbroom_keys = "Ctrl+3",
         .make = make_texture_panel},
        {.id = "surface",
         .title = "Surface",
         .keys = "S",
         .trenchbroom_keys = "Ctrl+4",
         .make = make_surface_panel},
        {.id = "entity",
         .title = "Entity",
         .keys = "N",
         .trenchbroom_keys = "Ctrl+2",
         .make = make_entity_panel},
        {.id = "classes", .title = "Classes", .make = make_class_panel},
        {.id = "outliner",
         .title = "Outliner",
         .keys = "L",
         .trenchbroom_keys = "Ctrl+1",
         .make = make_outliner_panel},
        {.id = "prefabs", .title = "Prefabs", .make = make_prefab_panel},
        {.id = "history", .title = "History", .make = make_history_panel},
        {.id = "files", .title = "Game Files", .make = make_files_panel},

        {.id = "console",
         .title = "Console",
         .keys = "O",
         .place = DockPlace::bottom,
         .make = make_console_panel},
        {.id = "build", .title = "Build", .place = DockPlace::bottom, .make = make_build_panel},
        {.id = "problems", .title = "Problems", .place = DockPlace::bottom, .make = make_problem_panel},
        {.id = "lua",
         .title = "Lua",
         .keys = "Ctrl+Alt+L",
         .place = DockPlace::bottom,
         .make = make_lua_panel},
    };
    return panels;
}

} // namespace bw::gui
