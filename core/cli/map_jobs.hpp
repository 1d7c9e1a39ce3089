// The subcommands that work on a map.
#pragma once
#include "cli/console.hpp"

namespace bw::cli {

struct RunStep {
    std::string text; // A command line, or a script's path.
    bool script = false;
};

/// What the subcommands' own options said. Each reads its own.
struct MapJob {
    std::string map;
    std::string output;
    std::string format;
    bool rewrite = false;
    bool allow_loss = false;
    std::vector<RunStep> steps;
    std::vector<std::string> script_arguments;
    std::string view = "3d";
    std::vector<double> camera; // X, Y, Z, pitch and yaw, or nothing.
    std::vector<std::uint32_t> size{960, 540};
};

Status print_info(Console& console, const MapJob& job);
/// Fails, after printing them, if there are errors among the problems.
Status check_map(Console& console, const MapJob& job);
Status convert(Console& console, const MapJob& job);
Status run_commands(Console& console, const MapJob& job);
Status render(Console& console, const MapJob& job);

} // namespace bw::cli
