#include "build/launch.hpp"

#include "base/process.hpp"
#include "base/system.hpp"
#include "build/variables.hpp"
#include "build/workshop.hpp"

#include <fmt/core.h>

namespace bw {

namespace fs = std::filesystem;

static std::string_view launch_arguments(const Profile& profile) {
    return profile.rules.get("launch-arguments", "-basedir ${base} -game ${mod} +map ${name}");
}

Result<Path> find_game_program(const Profile& profile) {
    if (profile.executable.empty())
        return Error{"The profile names no executable, so there is no game to run.", to_utf8(profile.file)};
    return find_tool(profile, {}, profile.executable);
}

std::string launch_text(const Profile& profile) {
    return fmt::format("run {} {}\n", join_words({profile.executable}), launch_arguments(profile));
}

Status launch_game(const Profile& profile, const BuildReport& built) {
    BW_TRY(program, find_game_program(profile));
    // The engines read their command line as console commands.
    if (built.name.find_first_of(" ;+\"$\t\r\n") != std::string::npos)
        return Error{
            "The game cannot be given a map whose name holds a space, ; + \" or $. Save it under another."};
    Variables variables(profile, {});
    variables.set("name", built.name);
    BW_TRY(arguments, variables.expand_line(launch_arguments(profile)));
    arguments.insert(arguments.begin(), to_utf8(program));

    std::error_code ignored;
    if (const std::optional<Path> folder = play_folder(profile);
        folder && !fs::equivalent(*folder, built.output_folder, ignored)) {
        for (const Path& output : built.outputs)
            BW_CHECK(copy_into_place(output, *folder / output.lexically_relative(built.output_folder), {}));
    }
    const Path log = user_state_folder() / "game.log";
    fs::create_directories(log.parent_path(), ignored);
    fs::remove(log, ignored);
    const Result<Path> base = profile.resolve(".");
    return start_process({.arguments = arguments,
                          .folder = base && fs::is_directory(*base, ignored) ? *base : program.parent_path(),
                          .output_file = log});
}

} // namespace bw
