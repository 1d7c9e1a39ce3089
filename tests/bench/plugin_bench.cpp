// bench_plugin LARGE.map: what a native plugin takes, against the time to load that map.
#include "base/system.hpp"
#include "editor/editor.hpp"
#include "timing.hpp"

using namespace bw;
using namespace bw::bench;

static void time_plugin(const std::string& large_map) {
    Log log([](const Diagnostic&) {});
    const Installation installation = find_installation({BW_NATIVE_FOLDER});
    Profile profile = must(find_profile("nexuiz", installation.config_folders, log));
    profile.plugins = {{"native"}};
    Editor editor(must(Game::load(scan_modules(installation), std::move(profile), log)), log);

    std::vector<double> loads, reads, creations;
    for (int run = 0; run < 5; ++run) {
        OpenedMap map;
        loads.push_back(milliseconds([&] { map = must(open_map(editor.game(), large_map, log)); }));
        editor.adopt(std::move(map));
        reads.push_back(milliseconds([&] { must(editor.run("native.read")); }));
        creations.push_back(milliseconds([&] { must(editor.run("native.create")); }));
        editor.adopt({new_map(editor.game())});
    }
    const auto compare = [load = median(loads)](const char* job, double time) {
        row(fmt::format("A native plugin {} ({:.2f}x the {:.0f} ms to load)", job, time / load, load), time,
            "1.5x");
    };
    compare("creates 100,000 brushes", median(creations));
    compare("reads every face", median(reads));
}

int main(int argc, char** argv) {
    prepare_process();
    try {
        if (argc != 2)
            throw std::runtime_error("Usage: bench_plugin LARGE.map");
        time_plugin(argv[1]);
    } catch (const std::exception& exception) {
        fmt::print(stderr, "{}\n", exception.what());
        return 1;
    }
}
