// Making a profile from another editor's project file.
#pragma once
#include "registry/module_table.hpp"
#include "registry/project_file.hpp"

namespace bw {

struct ImportedProfile {
    Profile example; // The shipped profile of the most similar game: `profile` is an edit of it.
    Profile profile;
    std::vector<BuildCommand> builds;
    std::vector<std::string> not_carried; // Each names a setting, or one of `builds`.
};

/// `game` picks one project of a file that holds several; empty takes the first. Templates and paths that do
/// not resolve are warnings. Nothing in the file is run.
Result<ImportedProfile> import_profile(const Path& file, std::string_view game,
                                       const Installation& installation, const ModuleTable& table, Log& log);

} // namespace bw
