// Loose files. The module's place in the profile decides which archives they beat.
#include <bw/filesystem.hpp>

static std::vector<std::string> choose_game_folder(bw::Host, bw::FolderItems) {
    return {""};
}

BW_MODULE("vfsstdio", bw::provide_folders<choose_game_folder>("stdio"));
