// The subcommands that tell of the installation and the game.
#pragma once
#include "cli/console.hpp"

namespace bw::cli {

Status list_modules(Console& console);
Status list_profiles(Console& console);
Status check_profile(Console& console);
Status list_files(Console& console, const std::string& prefix);
Status print_file(Console& console, const std::string& path);
Status print_sources(Console& console, const std::string& path);
Status list_materials(Console& console);
/// Of `file`, or of the profile if that is empty.
Status list_entity_classes(Console& console, const std::string& file);

} // namespace bw::cli
