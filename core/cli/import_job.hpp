#pragma once
#include "cli/console.hpp"

namespace bw::cli {

struct ImportJob {
    std::string file;
    std::string game;
    std::string output;
};

Status import_project(Console& console, const ImportJob& job);

} // namespace bw::cli
