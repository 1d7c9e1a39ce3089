// The project files of other editors, as plain keys and values.
#pragma once
#include "registry/profile.hpp"

namespace bw {

/// An entry of a project's build menu. It is a shell's command line, so show it before running it.
struct BuildCommand {
    std::string name;
    std::string line; // `&&` separates its steps. Its placeholders are those of the project's own format.
};

struct ProjectKey {
    std::string name; // In lower case.
    std::string value;
    std::uint32_t line = 0;
};

struct Project {
    bool is_game_file = false; // Radiant's .game, whose keys differ from those of the other formats.
    std::vector<ProjectKey> keys;
    std::vector<BuildCommand> builds;
    Path pack; // For a .game: the folder of its definitions and build menu, if there is one.
};

/// What tells it from the other projects of its file.
std::string game_of(const Project& project);

/// Reads a .qe4, .qpr, .proj or .game, whatever its extension. Only some .qe4 files hold several projects.
Result<std::vector<Project>> read_projects(const Path& file, Log& log);

} // namespace bw
