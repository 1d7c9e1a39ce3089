#include "base/system.hpp"
#include "base/version.hpp"
#include "gui/app.hpp"

#include <CLI/CLI.hpp>

int main(int argc, char** argv) {
    bw::prepare_process();

    bw::gui::Startup startup;
    std::string profile;
    std::vector<bw::Path> module_folders;
    CLI::App options("Brushwork, a level editor for the Quake family of games.", "brushwork");
    options.set_version_flag("--version", std::string("Brushwork ") + bw::product_version());
    options.add_option("--profile", profile, "A profile's name, or an .xgc file; else the editor asks");
    options.add_option("--module-dir", module_folders, "Also use the libraries in this folder")
        ->allow_extra_args(false)
        ->check(CLI::ExistingDirectory);
    options.add_option("--script", startup.script, "A Lua file to run once the map is open")
        ->check(CLI::ExistingFile);
    options.add_option("map", startup.map, "A map on disk, or among the game's files");
    try {
        options.parse(argc, argv);
    } catch (const CLI::ParseError& failure) {
        return options.exit(failure) == 0 ? 0 : 2;
    }

    startup.catalog = bw::gui::start_scanning(module_folders);
    if (profile.empty() && startup.preferences.flag(bw::gui::load_last_profile_key, false)) {
        const std::string last = startup.preferences.text(bw::gui::last_profile_key);
        if (std::error_code ignored; exists(bw::to_path(last), ignored))
            profile = last;
    }
    if (!profile.empty())
        startup.launch = start_launch(startup.catalog, {profile, startup.map}, startup.preferences,
                                      startup.messages.log());
    return run_app(argv[0], startup);
}
