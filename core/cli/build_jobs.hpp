// The subcommands that compile and release maps.
#pragma once
#include "cli/console.hpp"

namespace bw::cli {

struct BuildOptions {
    std::vector<std::string> maps;
    std::string preset;
    std::string output;
    std::vector<double> region; // Two corners, or empty.
    unsigned at_once = 0;       // 0 for as many as suit the machine.
    bool force = false;
    bool verbose = false;
    bool list = false;
};

Status build_maps(Console& console, const BuildOptions& options);

struct PackageOptions {
    std::string map;
    std::string output; // Empty to list the files and write nothing.
    std::string compiled;
};

Status package_map(Console& console, const PackageOptions& options);

} // namespace bw::cli
