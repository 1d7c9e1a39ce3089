#include "commands/builtin_commands.hpp"

namespace bw {

// Each is defined in the file of its name.
void add_file_commands(CommandTable& table);
void add_mesh_export_commands(CommandTable& table);
void add_edit_commands(CommandTable& table);
void add_select_commands(CommandTable& table);
void add_alignment_commands(CommandTable& table);
void add_group_commands(CommandTable& table);
void add_copy_commands(CommandTable& table);
void add_import_commands(CommandTable& table);
void add_layer_commands(CommandTable& table);
void add_visibility_commands(CommandTable& table);
void add_select_by_commands(CommandTable& table);
void add_transform_commands(CommandTable& table);
void add_shape_commands(CommandTable& table);
void add_reshape_commands(CommandTable& table);
void add_csg_commands(CommandTable& table);
void add_patch_commands(CommandTable& table);
void add_texture_commands(CommandTable& table);
void add_flag_commands(CommandTable& table);
void add_view_commands(CommandTable& table);
void add_entity_commands(CommandTable& table);
void add_link_commands(CommandTable& table);
void add_go_to_commands(CommandTable& table);
void add_problem_commands(CommandTable& table);
void add_build_commands(CommandTable& table);

void add_builtin_commands(CommandTable& table) {
    add_file_commands(table);
    add_mesh_export_commands(table);
    add_edit_commands(table);
    add_select_commands(table);
    add_alignment_commands(table); // Before moving objects, which wins an arrow key that both can use.
    add_group_commands(table);
    add_copy_commands(table);
    add_import_commands(table);
    add_layer_commands(table);
    add_visibility_commands(table);
    add_select_by_commands(table);
    add_transform_commands(table);
    add_shape_commands(table);
    add_reshape_commands(table);
    add_csg_commands(table);
    add_patch_commands(table);
    add_texture_commands(table);
    add_flag_commands(table);
    add_view_commands(table);
    add_entity_commands(table);
    add_link_commands(table);
    add_go_to_commands(table);
    add_problem_commands(table);
    add_build_commands(table);
}

} // namespace bw
