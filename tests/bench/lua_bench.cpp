// bench_lua LARGE.map: what Lua scripts take, against the time to load that map.
#include "base/system.hpp"
#include "commands/builtin_commands.hpp"
#include "editor/editor.hpp"
#include "timing.hpp"

using namespace bw;
using namespace bw::bench;

static void time_scripts(const std::string& large_map) {
    Log log([](const Diagnostic&) {});
    const Installation installation = find_installation();
    Profile profile = must(find_profile("nexuiz", installation.config_folders, log));
    profile.plugins = {{"autocaulk"}};
    Editor editor(must(Game::load(scan_modules(installation), std::move(profile), log)), log);
    const auto script = [&](const char* name) {
        return milliseconds([&] { must(run_script(editor.extensions(), Path(BW_SCRIPT_FOLDER) / name)); });
    };

    std::vector<double> loads, reads, creations;
    for (int run = 0; run < 5; ++run) {
        OpenedMap map;
        loads.push_back(milliseconds([&] { map = must(open_map(editor.game(), large_map, log)); }));
        editor.adopt(std::move(map));
        reads.push_back(script("read_faces.lua"));
        creations.push_back(script("make_brushes.lua"));
        must(editor.run("file.new discard=true"));
    }
    const double load = median(loads);
    for (const auto& [job, time] :
         {std::pair{"creates 100,000 brushes", median(creations)}, {"reads every face", median(reads)}})
        row(fmt::format("A Lua script {} ({:.2f}x the {:.0f} ms to load)", job, time / load, load), time,
            "3x");

    must(editor.run("file.open path=maps/dieselpower.map"));
    row("`autocaulk` on all of `dieselpower`", milliseconds([&] { must(editor.run("autocaulk.run")); }), "");

    Workspace bare(editor.shared_game(), log);
    CommandTable commands;
    add_builtin_commands(commands);
    Interaction interaction(bare, commands);
    Extensions extensions(bare, commands, interaction);
    std::optional<Scripts> scripts;
    row("Start a Lua plugin (`autocaulk`)", milliseconds([&] { scripts.emplace(extensions, commands); }),
        "2 ms");
}

int main(int argc, char** argv) {
    prepare_process();
    try {
        if (argc != 2)
            throw std::runtime_error("Usage: bench_lua LARGE.map");
        time_scripts(argv[1]);
    } catch (const std::exception& exception) {
        fmt::print(stderr, "{}\n", exception.what());
        return 1;
    }
}
