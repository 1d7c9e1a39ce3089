#include "registry/profile_import.hpp"

#include "registry/preset_import.hpp"
#include "registry/profile_editing.hpp"

#include <fmt/core.h>

#include <bw/build.h>
#include <bw/entity.h>
#include <bw/filesystem.h>
#include <bw/image.h>
#include <bw/kit/path.hpp>
#include <bw/map.h>
#include <bw/model.h>
#include <bw/shader.h>

#include <map>
#include <set>

namespace bw {
namespace {

#if defined(_WIN32)
constexpr std::string_view platform = "_win32";
#elif defined(__APPLE__)
constexpr std::string_view platform = "_macos";
#else
constexpr std::string_view platform = "_linux";
#endif

struct Template {
    std::string_view spelling; // Nothing ends it: "$TEMPLATEapppathq3map2".
    const char* variable;
    const char* ending;
};

constexpr Template templates[] = {{"$TEMPLATEenginepath", "ENGINEPATH", "/"},
                                  {"$TEMPLATEuserhomepath", "USERHOMEPATH", "/"},
                                  {"$TEMPLATEtoolspath", "TOOLSPATH", "/"},
                                  {"$TEMPLATEapppath", "APPPATH", "/"},
                                  {"$TEMPLATEexecpath", "EXECPATH", "/"},
                                  {"$TEMPLATEbasedir", "BASEDIR", ""},
                                  {"$TEMPLATEq3map2", "Q3MAP2", ""},
                                  {"$TEMPLATE", "TEMPLATE", ""},
                                  {"__QEPROJPATH", "QEPROJPATH", ""},
                                  {"__QERPATH", "QERPATH", ""},
                                  {"__Q2PATH", "Q2PATH", ""}};

std::string without_end_slash(std::string_view path) {
    return std::string(path.substr(0, path.find_last_not_of("/\\") + 1));
}

class Importer {
public:
    Importer(const Path& file, Project project, const ModuleTable& table, Log& log)
        : file_(file), project_(std::move(project)), table_(table), log_(log) {
        const Path folder = file.parent_path();
        variables_["QEPROJPATH"] = to_utf8(folder.parent_path());
        // Radiant keeps a project in ENGINEPATH/BASEDIR/scripts.
        if (iequals(to_utf8(folder.filename()), "scripts")) {
            variables_["BASEDIR"] = to_utf8(folder.parent_path().filename());
            for (const char* name : {"ENGINEPATH", "USERHOMEPATH", "TOOLSPATH"})
                variables_[name] = to_utf8(folder.parent_path().parent_path());
        }
    }

    /// By the names in each shipped profile's `project-names` rule.
    Result<Profile> find_example(const Path& shipped) {
        Log quiet([](const Diagnostic&) {});
        std::vector<Profile> examples;
        for (const Path& file : list_profiles({shipped})) {
            if (Result<Profile> example = read_profile(file, quiet))
                examples.push_back(std::move(*example));
        }
        const std::string folder = without_end_slash(path_of(take("basepath")));
        for (const std::string& clue :
             {std::string(file_name(folder)), take("basegame"), take("game"), take("name"), peek("gamename"),
              take("type"), to_utf8(file_.stem())}) {
            for (const Profile& example : examples) {
                for (const std::string_view name : split(example.rules.get("project-names"))) {
                    if (matches_wildcard(name, clue))
                        return example;
                }
            }
        }
        return find_profile("generic", {shipped}, quiet);
    }

    ImportedProfile carry_over(const Profile& example) {
        profile_ = {.file = file_,
                    .name = to_utf8(file_.stem()),
                    .modules = example.modules,
                    .plugins = example.plugins,
                    .rules = example.rules};
        // These say where the example's game lies, and this may be another.
        for (const char* rule : {"project-names", "install-folders", "steam-folders", "home-folders"})
            profile_.rules.erase(rule);
        if (project_.is_game_file)
            carry_game_file();
        else
            carry_project();
        if (profile_.comment.empty())
            profile_.comment = profile_.name;
        if (take("brush_primit") == "1") {
            use(BW_MAP_INTERFACE, "quake3bp", "brush_primit");
            move_module(profile_, table_, BW_MAP_INTERFACE, "quake3bp", 0);
        }
        check_paths();

        for (const ProjectKey& key : project_.keys) {
            if (!taken_.contains(key.name) && !key.value.empty())
                not_carried_.push_back(fmt::format("{} = {}", key.name, key.value));
        }
        carry_builds();
        return {example, profile_, project_.builds, not_carried_};
    }

private:
    /// They go before the example's own presets.
    void carry_builds() {
        std::vector<BuildPreset> presets;
        for (BuildCommand& build : project_.builds) {
            build.line = expanded(build.line, false);
            if (Result<BuildPreset> preset = to_preset(build))
                presets.push_back(std::move(*preset));
            else
                not_carried_.push_back(fmt::format("Build command \"{}\", as {}: {}", build.name,
                                                   preset.error().message, build.line));
        }
        if (presets.empty())
            return;
        // A stage that is run alone goes on from the last one's files.
        module_settings(profile_, BW_BUILD_INTERFACE, "all").set("aids", ".prt .srf .lin .pts");
        for (ModuleUse& use : profile_.modules) {
            if (use.interface_name == BW_BUILD_INTERFACE && use.version == "all") {
                use.enabled = true;
                use.recipes.presets.insert(use.recipes.presets.begin(), presets.begin(), presets.end());
            }
        }
    }

    std::string peek(std::string_view name) const {
        const auto named = [&](const ProjectKey& key) { return key.name == name; };
        const auto key = std::find_if(project_.keys.rbegin(), project_.keys.rend(), named);
        return key == project_.keys.rend() ? std::string() : key->value;
    }

    /// Marks the key as carried over.
    std::string take(const std::string& name) {
        taken_.insert(name);
        return peek(name);
    }

    std::string take_for_platform(const std::string& name) {
        const std::string own = take(name + std::string(platform));
        return own.empty() ? take(name) : own;
    }

    std::string expanded(std::string_view text, bool warn) {
        std::string out;
        while (!text.empty()) {
            const Template* found =
                std::find_if(std::begin(templates), std::end(templates),
                             [&](const Template& each) { return text.starts_with(each.spelling); });
            if (found == std::end(templates)) {
                out += text.front();
                text.remove_prefix(1);
                continue;
            }
            text.remove_prefix(found->spelling.size());
            const auto known = variables_.find(found->variable);
            out += known == variables_.end() ? fmt::format("${{{}}}", found->variable) : known->second;
            out += found->ending;
            if (known == variables_.end() && warn && warned_.insert(found->variable).second)
                log_.warn({fmt::format("{0} cannot be resolved, so it became ${{{1}}}. Set the environment "
                                       "variable {1}, or edit the path.",
                                       found->spelling, found->variable),
                           to_utf8(file_)});
        }
        return out;
    }

    /// A relative path starts at the project's folder. Any other stays as it is written.
    std::string path_of(const std::string& value) {
        std::string path = without_end_slash(expanded(value, true));
        if (path.empty() || !is_relative_path(path))
            return path;
        return to_utf8((file_.parent_path() / to_path(with_forward_slashes(path))).lexically_normal());
    }

    void use(const char* interface_name, std::string_view version, std::string_view key) {
        if (!table_.find(interface_name, version) ||
            !enable_module(profile_, table_, interface_name, version, true))
            not_carried_.push_back(fmt::format("{} = {}: there is no such {}", key, version, interface_name));
    }

    void add_definitions(const std::string& files) {
        const std::string extension = lower(extension_of(files));
        const std::string module = table_.find(BW_ENTITY_INTERFACE, extension) ? extension : "def";
        use(BW_ENTITY_INTERFACE, module, "entitypath");
        module_settings(profile_, BW_ENTITY_INTERFACE, module).set("files", files);
        definitions_.push_back(files);
    }

    void carry_project() {
        take("version");
        profile_.comment = take("game");
        const std::string data = path_of(take("basepath")), folder = take("moddir");
        if (!data.empty()) {
            profile_.base_path = folder.empty() ? without_end_slash(folder_of(data)) : data;
            profile_.data_paths = {folder.empty() ? data : folder};
        }
        for (const std::string& mod : {path_of(take("modpath")), take("gamename")}) {
            if (!mod.empty() && !iequals(mod, file_name(data)))
                profile_.mod_paths.push_back(mod);
        }
        if (peek("remotebasepath") == peek("basepath"))
            take("remotebasepath");
        profile_.executable = take("game_exec");
        profile_.map_source_path = path_of(take("mapspath"));
        if (const std::string files = path_of(take("entitypath")); !files.empty())
            add_definitions(files);
    }

    void carry_game_file() {
        profile_.comment = take("name");
        profile_.base_path = path_of(take_for_platform("enginepath"));
        profile_.executable = take_for_platform("engine");
        // GtkRadiant 1.6 leaves out the folder of Quake 3.
        const std::string folder = peek("basegame").empty() ? "baseq3" : peek("basegame");
        if (const std::string home = take("prefix"); !home.empty())
            profile_.data_paths.push_back(fmt::format("~/{}/{}", home, folder));
        profile_.data_paths.push_back(folder);
        profile_.map_source_path = profile_.data_paths.front() + "/maps";

        for (const auto& [key, interface_name] : {std::pair("archivetypes", BW_FILESYSTEM_INTERFACE),
                                                  {"texturetypes", BW_IMAGE_INTERFACE},
                                                  {"modeltypes", BW_MODEL_INTERFACE},
                                                  {"shaders", BW_SHADER_INTERFACE},
                                                  {"brushtypes", BW_MAP_INTERFACE},
                                                  {"entityclasstype", BW_ENTITY_INTERFACE}}) {
            const std::string versions = lower(take(key));
            for (const std::string_view version : split(versions))
                use(interface_name, version == "xml" ? "ent" : version, key);
        }
        if (const std::string scale = take("default_scale"); !scale.empty())
            profile_.rules.set("default-texture-scale", scale);
        if (const std::string skipped = take("forbidden_paths"); !skipped.empty())
            module_settings(profile_, BW_FILESYSTEM_INTERFACE, "pk3").set("skip", skipped);
        if (!project_.pack.empty()) {
            const std::string kinds = lower(peek("entityclasstype"));
            for (const std::string_view kind : split(kinds))
                add_definitions(
                    fmt::format("{}/{}/*.{}", to_utf8(project_.pack), folder, kind == "xml" ? "ent" : kind));
        }
    }

    void check_paths() {
        std::vector<std::string> paths{profile_.base_path, profile_.map_source_path};
        paths.insert(paths.end(), profile_.mod_paths.begin(), profile_.mod_paths.end());
        paths.insert(paths.end(), profile_.data_paths.begin(), profile_.data_paths.end());
        for (const std::string& files : definitions_)
            paths.emplace_back(folder_of(files));
        std::set<std::string> said;
        for (const std::string& path : paths) {
            // Templates have had their warning, and an engine makes its home folder when it first runs.
            const bool judged =
                !path.empty() && !path.starts_with('~') && path.find("${") == std::string::npos;
            const Status found = judged ? check_path(profile_, path) : Status();
            if (!found && said.insert(found.error().message).second)
                log_.warn(found.error());
        }
        if (profile_.data_paths.empty())
            log_.warn({"The project names no game folder. Add a data path to the profile.", to_utf8(file_)});
    }

    Path file_;
    Project project_;
    const ModuleTable& table_;
    Log& log_;
    std::map<std::string, std::string> variables_;
    std::set<std::string> taken_;
    std::set<std::string> warned_;
    Profile profile_;
    std::vector<std::string> definitions_;
    std::vector<std::string> not_carried_;
};

} // namespace

Result<ImportedProfile> import_profile(const Path& file, std::string_view game,
                                       const Installation& installation, const ModuleTable& table, Log& log) {
    std::error_code ignored;
    const Path whole = absolute(file, ignored).lexically_normal();
    BW_TRY(projects, read_projects(whole, log));
    const Project* chosen = nullptr;
    std::string others;
    for (const Project& project : projects) {
        if (!chosen && (game.empty() || iequals(game, game_of(project))))
            chosen = &project;
        else
            others += (others.empty() ? "" : ", ") + game_of(project);
    }
    if (!chosen)
        return Error{fmt::format("The file has no project for \"{}\". It has: {}.", game, others),
                     to_utf8(whole)};

    Importer importer(whole, *chosen, table, log);
    BW_TRY(example, importer.find_example(installation.shipped_profiles()));
    ImportedProfile imported = importer.carry_over(example);
    if (!others.empty())
        imported.not_carried.push_back("The file's other games, each of which can be imported alone: " +
                                       others);
    return imported;
}

} // namespace bw
