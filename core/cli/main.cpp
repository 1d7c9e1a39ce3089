// brushwork-cli's grammar.
#include "base/system.hpp"
#include "base/version.hpp"
#include "build/module_job.hpp"
#include "cli/build_jobs.hpp"
#include "cli/command_reference.hpp"
#include "cli/game_jobs.hpp"
#include "cli/import_job.hpp"
#include "cli/map_jobs.hpp"
#include "cli/module_rules.hpp"
#include "cli/team_jobs.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

using namespace bw;
using namespace bw::cli;

namespace {

constexpr std::uint32_t max_picture_side = 8192;

struct Grammar {
    CLI::App app{"Brushwork's level editor, without its window.", "brushwork-cli"};
    Console console;
    std::function<Status()> chosen;
    std::string path;
    bool markdown = false;
    bool lua = false;
    bool in_process = false;
    MapJob job;
    BuildOptions building;
    ImportJob import_job;
    PackageOptions packaging;
    std::vector<std::string> versions;

    CLI::App* add(CLI::App& parent, const char* name, const char* help, std::function<Status()> action) {
        return parent.add_subcommand(name, help)->callback([this, action = std::move(action)] {
            chosen = action;
        });
    }

    CLI::App* add_map_job(const char* name, const char* help, Status (*action)(Console&, const MapJob&)) {
        return add(app, name, help, [this, action] { return action(console, job); });
    }

    /// The words after a script's `--` are not ours to read. Returns how many come before.
    int take_script_arguments(int argc, char** argv) {
        char** const end = argv + argc;
        char** const script =
            std::find_if(argv, end, [](std::string_view word) { return word.starts_with("--script"); });
        char** const dashes = std::find(script, end, std::string_view("--"));
        if (dashes != end)
            job.script_arguments.assign(dashes + 1, end);
        return static_cast<int>(dashes - argv);
    }

    void add_global_options() {
        app.fallthrough()->require_subcommand(1);
        app.set_version_flag("--version", std::string("Brushwork ") + product_version());
        app.add_option("--profile", console.profile_name, "A profile's name, or the path of an .xgc")
            ->capture_default_str();
        app.add_option("--module-dir", console.module_folders, "Also use the libraries in this folder")
            ->allow_extra_args(false);
        app.add_flag("--json", console.json, "Print results as JSON");
        app.footer(
            "Exit status: 0 done; 1 the job failed or found errors; 2 wrong usage or an unusable profile.");
    }

    void add_game_jobs() {
        CLI::App& modules = *add(app, "modules", "List the installed modules and plugins", [this] {
            return path.empty() ? list_modules(console) : verify_library(console, path, in_process);
        });
        CLI::Option* verify =
            modules.add_option("--verify", path, "Check a library against the rules of its interfaces")
                ->option_text("FILE");
        modules.add_flag("--in-process", in_process, "With no child process, for a debugger")->needs(verify);

        CLI::App& profile = *app.add_subcommand("profile", "Game profiles")->require_subcommand(1);
        add(profile, "list", "List the profiles", [this] { return cli::list_profiles(console); });
        add(profile, "check", "Load a profile, and report what is wrong with it", [this] {
            return check_profile(console);
        })->add_option("PROFILE", console.profile_name, "In place of --profile");
        CLI::App& importing = *add(profile, "import", "Make a profile from a .qe4, .qpr, .proj or .game file",
                                   [this] { return import_project(console, import_job); });
        importing.add_option("FILE", import_job.file)->required();
        importing.add_option("-o,--output", import_job.output, "The new .xgc")->required();
        importing.add_option("--game", import_job.game,
                             "Which project, if the file holds several; else the first");

        CLI::App& vfs =
            *app.add_subcommand("vfs", "The game's files, as its engine sees them")->require_subcommand(1);
        add(vfs, "ls", "List files", [this] {
            return list_files(console, path);
        })->add_option("PREFIX", path, "The start of their paths");
        add(vfs, "cat", "Print a file", [this] { return print_file(console, path); })
            ->add_option("PATH", path)
            ->required();
        add(vfs, "which", "Tell where a file comes from", [this] { return print_sources(console, path); })
            ->add_option("PATH", path)
            ->required();

        add(app, "materials", "List shaders and textures", [this] { return list_materials(console); });
        add(app, "entities", "List entity classes", [this] {
            return list_entity_classes(console, path);
        })->add_option("FILE", path, "A definition file, in place of the profile's");
        CLI::App& commands = *add(app, "commands", "List the commands that `run` takes", [this] {
            return lua ? annotate_commands(console) : list_commands(console, markdown);
        });
        commands.add_flag("--lua", lua, "As annotations for the Lua language server")
            ->excludes(commands.add_flag("--markdown", markdown, "As the manual's reference page"));
    }

    void add_build_jobs() {
        CLI::App& build =
            *add(app, "build", "Compile maps", [this] { return build_maps(console, building); });
        build.add_option("MAP", building.maps, "Files on disk, or the game's");
        build.add_option("--preset", building.preset, "Else the profile's first");
        build.add_option("-o,--output", building.output, "A folder; else each map's own");
        build.add_option("-j,--jobs", building.at_once, "How many maps to build at once")
            ->check(CLI::Range(1U, 256U).description(""));
        build.add_option("--region", building.region, "Build only this box, sealed")
            ->delimiter(',')
            ->expected(6)
            ->allow_extra_args(false)
            ->check(CLI::Range(-world_limit, world_limit).description(""))
            ->option_text("X,Y,Z,X,Y,Z");
        build.add_flag("--force", building.force, "Run every stage, changed or not");
        build.add_flag("-v,--verbose", building.verbose, "Pass on all that the tools print");
        build.add_flag("--list", building.list, "List the presets instead");

        CLI::App& package = *add(app, "package", "Put a compiled map and what it needs into an archive",
                                 [this] { return package_map(console, packaging); });
        package.add_option("MAP", packaging.map, "Its source")->required();
        package.add_option("-o,--output", packaging.output, "A .pk3 or .pak; else the files are only listed");
        package.add_option("--bsp", packaging.compiled,
                           "The compiled map; else the one beside the source, or the game's");
    }

    void add_team_jobs() {
        add(app, "diff", "List the objects that differ between two maps",
            [this] { return print_diff(console, versions); })
            ->add_option("MAPS", versions, "The earlier and the later; or what git gives an external diff")
            ->required();
        CLI::App& merge = *add(app, "merge", "Join two sets of changes to a map",
                               [this] { return merge_maps(console, versions, job.output); });
        merge.add_option("MAPS", versions, "BASE OURS THEIRS")->expected(3)->required();
        merge.add_option("-o,--output", job.output, "It may be OURS")->required();
    }

    void add_output_options(CLI::App& command) {
        command.add_option("--format", job.format,
                           "A map module's name; else the map's own, or as the extension says");
        command.add_flag("--rewrite", job.rewrite, "Spell every object afresh instead of keeping its text");
        command.add_flag("--allow-loss", job.allow_loss, "Go on if the format cannot hold everything");
    }

    void add_map_jobs() {
        constexpr const char* map_help = "A file on disk, or one of the game's";
        add_map_job("info", "Count what a map holds", print_info)
            ->add_option("MAP", job.map, map_help)
            ->required();

        add_map_job("check", "List a map's problems", check_map)
            ->add_option("MAP", job.map, map_help)
            ->required();

        CLI::App& conversion = *add_map_job("convert", "Write a map again, in any format", convert);
        conversion.add_option("IN", job.map, map_help)->required();
        conversion.add_option("OUT", job.output)->required();
        add_output_options(conversion);

        CLI::App& run = *add_map_job("run", "Run editor commands on a map", run_commands);
        run.add_option("MAP", job.map, "Without it, a new map");
        const auto add_step = [&](const char* name, bool script, const char* help) {
            const auto add_text = [this, script](const std::string& text) {
                job.steps.push_back({text, script});
            };
            run.add_option_function<std::string>(name, add_text, help)->trigger_on_parse();
        };
        add_step("-c,--command", false, "\"COMMAND key=value ...\"; may be repeated");
        add_step("--script", true,
                 "A Lua file, run in order with the commands; words after -- are its arguments");
        run.add_option("-o,--output", job.output, "Where to write the result");
        add_output_options(run);

        CLI::App& picture = *add_map_job("render", "Draw a map into a PNG file", render);
        picture.add_option("MAP", job.map, map_help)->required();
        picture.add_option("-o,--output", job.output)->required();
        picture.add_option("--view", job.view)
            ->transform(CLI::IsMember({"3d", "top", "front", "side"}, CLI::ignore_case))
            ->capture_default_str();
        picture
            .add_option("--camera", job.camera, "Else at the first player start. Positive pitch looks down")
            ->delimiter(',')
            ->expected(5)
            ->allow_extra_args(false)
            ->check(CLI::Range(-world_limit, world_limit).description(""))
            ->option_text("X,Y,Z,PITCH,YAW");
        picture.add_option("--size", job.size, "In pixels; else 960x540")
            ->delimiter('x')
            ->expected(2)
            ->allow_extra_args(false)
            ->check(CLI::Range(1U, max_picture_side).description(""))
            ->option_text("WxH");
    }
};

} // namespace

int main(int argc, char** argv) {
    prepare_process();
    if (argc == 3 && argv[1] == worker_argument)
        return serve_as_worker(to_path(argv[2]));
    Grammar grammar;
    grammar.add_global_options();
    grammar.add_game_jobs();
    grammar.add_map_jobs();
    grammar.add_build_jobs();
    grammar.add_team_jobs();
    try {
        grammar.app.parse(grammar.take_script_arguments(argc, argv), argv);
        return grammar.console.finish(grammar.chosen());
    } catch (const CLI::ParseError& error) {
        return grammar.app.exit(error) == 0 ? done : unusable;
    } catch (const std::exception& exception) {
        return grammar.console.finish(Error{exception.what()});
    }
}
