// Comparing and merging maps, by hand or as git's drivers.
#pragma once
#include "cli/console.hpp"

namespace bw::cli {

/// `files` are the two maps, or the seven or nine words that git gives an external diff.
Status print_diff(Console& console, const std::vector<std::string>& files);
/// `files` are the base, ours and theirs.
Status merge_maps(Console& console, const std::vector<std::string>& files, const std::string& output);

} // namespace bw::cli
