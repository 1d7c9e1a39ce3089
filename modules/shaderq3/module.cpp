// Quake 3's shader scripts, which Wolfenstein, Elite Force and DarkPlaces share.
#include "meaning.hpp"

#include <bw/kit/path.hpp>
#include <bw/settings.hpp>

namespace bw::q3 {
namespace {

constexpr std::string_view script_folder = "scripts/";
constexpr bw_surface_flag surface_flags[] = {{"detail", 0x8000000, true}};
constexpr bw_shader_traits traits{"textures/", surface_flags, std::size(surface_flags), false};

struct ScriptFile {
    std::vector<Shader> shaders;
    std::vector<Error> problems;
};

/// The engine reads them all, whatever shaderlist.txt says.
bool is_script(std::string_view path) {
    return iequals(folder_of(path), script_folder) && iequals(extension_of(path), "shader");
}

ScriptFile read_script(Host host, const std::string& path) {
    const Result<std::string> text = host.read_file(path);
    if (!text)
        return {.problems = {text.error()}};
    ScriptFile file;
    file.problems = parse_script(*text, [&](const Definition& definition) {
        file.shaders.emplace_back(interpret(definition)).file = path;
    });
    for (Error& problem : file.problems)
        problem.file = path;
    return file;
}

Status read_scripts(Host host, const bw_shader_sink& sink) {
    std::vector<std::string> paths = host.list_files(script_folder);
    std::erase_if(paths, [](const std::string& path) { return !is_script(path); });
    if (choice_setting(host, "duplicates", {"first", "last"}) == "last")
        std::reverse(paths.begin(), paths.end());

    std::vector<ScriptFile> files(paths.size());
    host.parallel_for(paths.size(),
                      [&](std::size_t index) { files[index] = read_script(host, paths[index]); });
    for (const ScriptFile& file : files) {
        for (const Error& problem : file.problems)
            host.warn(problem);
        for (const Shader& shader : file.shaders)
            send(sink, shader);
    }
    return {};
}

Shader describe(std::string_view name, const bw_surface_bits&) {
    // A brace marks a masked texture from a WAD, for a Quake map opened with no profile of its own.
    return {.name = std::string(name),
            .images = {std::string(name)},
            .alpha_test = file_name(name).starts_with('{') ? 0.5F : 0};
}

} // namespace
} // namespace bw::q3

constexpr bw_setting settings[] = {
    {"quake3", bw::choice_parameter("duplicates", "Of two shaders with one name",
                                    "Whether the file listed first or last wins", "first last", "first")}};

BW_MODULE_WITH_SETTINGS(
    "shaderq3", settings,
    bw::provide_shader<bw::q3::traits, bw::q3::describe, bw::q3::read_scripts, bw::q3::is_script>("quake3"));
