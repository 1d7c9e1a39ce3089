// Looking at libraries in child processes.
#pragma once
#include "registry/library_xml.hpp"
#include "registry/module_table.hpp"

namespace bw {

Result<LibraryStamp> stamp_of_library(const Path& file);

/// One answer for each file. Probes several at once, and gives each 3 seconds.
std::vector<ProbeAnswer> probe_libraries(const std::vector<Path>& files);

} // namespace bw
