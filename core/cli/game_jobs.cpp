#include "cli/game_jobs.hpp"

#include "assets/profile_check.hpp"
#include "build/choices.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace bw::cli {

namespace json = boost::json;
using Rows = std::vector<std::vector<std::string>>;

Status list_modules(Console& console) {
    // The table is shown even for an unusable profile: it is what one needs to mend it.
    const ModuleTable& table = console.module_table();
    const Result<Profile> profile = console.profile();
    const Result<ActiveModules> active =
        profile ? console.usage(activate(table, *profile, console.log())) : profile.error();

    json::array list;
    Rows rows;
    for (const ModuleRow& row : table.rows) {
        const bool used =
            active && std::any_of(active->all.begin(), active->all.end(), [&](const ActiveModule& module) {
                return module.row.interface_name == row.interface_name && module.row.version == row.version;
            });
        list.push_back({{"file", json_text(to_utf8(row.file))},
                        {"guid", json_text(row.guid)},
                        {"interface", json_text(row.interface_name)},
                        {"version", json_text(row.version)},
                        {"revision", row.revision},
                        {"active", used}});
        rows.push_back({row.interface_name, row.version, used ? "active" : "-", to_utf8(row.file)});
    }
    std::stable_sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a[0] < b[0]; });
    for (const RejectedFile& rejected : table.rejected) {
        list.push_back({{"file", json_text(to_utf8(rejected.file))}, {"error", json_text(rejected.reason)}});
        rows.push_back({"-", "-", "skipped", to_utf8(rejected.file)});
    }
    console.print(list, table_text(rows));
    return active ? Status{} : active.error();
}

Status list_profiles(Console& console) {
    json::array list;
    Rows rows;
    for (const Path& file : bw::list_profiles(console.installation().config_folders)) {
        const Result<Profile> profile = read_profile(file, console.log());
        if (!profile) {
            console.log().warn(profile.error());
            continue;
        }
        list.push_back({{"name", json_text(profile->name)},
                        {"comment", json_text(profile->comment)},
                        {"file", json_text(to_utf8(file))},
                        {"installed", is_installed(*profile)}});
        rows.push_back({profile->name, is_installed(*profile) ? "installed" : "-", profile->comment});
    }
    console.print(list, table_text(rows));
    return {};
}

Status check_profile(Console& console) {
    BW_TRY(game, console.game());
    check_game(*game, console.log());
    const Profile& profile = game->profile();
    for (const Error& missing : missing_tools(*game, profile))
        console.log().warn(missing);
    const std::size_t modules = game->modules().all.size(), files = game->files().list().size(),
                      materials = game->materials().list().size(),
                      classes = game->entity_classes()->all().size();
    console.print({{"name", json_text(profile.name)},
                   {"file", json_text(to_utf8(profile.file))},
                   {"installed", is_installed(profile)},
                   {"modules", modules},
                   {"files", files},
                   {"materials", materials},
                   {"entity_classes", classes}},
                  fmt::format("{} is usable: {} modules, {} files, {} materials, {} entity classes.\n",
                              profile.name, modules, files, materials, classes));
    return {};
}

Status list_files(Console& console, const std::string& prefix) {
    BW_TRY(game, console.game());
    std::vector<std::string> paths = game->files().list(prefix);
    std::sort(paths.begin(), paths.end());
    std::string lines;
    for (const std::string& path : paths)
        lines += path + "\n";
    console.print(json_texts(paths), lines);
    return {};
}

Status print_file(Console& console, const std::string& path) {
    BW_TRY(game, console.game());
    BW_TRY(bytes, game->files().read(path));
    console.print(bytes);
    return {};
}

Status print_sources(Console& console, const std::string& path) {
    BW_TRY(game, console.game());
    const std::optional<FileSources> sources = game->files().which(path);
    if (!sources)
        return Error{"The game has no such file.", path};
    std::string text = sources->source + "\n";
    for (const std::string& source : sources->shadowed)
        text += "  hides the copy in " + source + "\n";
    console.print({{"source", json_text(sources->source)}, {"shadowed", json_texts(sources->shadowed)}},
                  text);
    return {};
}

Status list_materials(Console& console) {
    BW_TRY(game, console.game());
    json::array list;
    Rows rows;
    for (const Material& material : game->materials().list()) {
        list.push_back({{"name", json_text(material.name)},
                        {"scripted", material.scripted},
                        {"image", json_text(material.image)}});
        rows.push_back({material.name, material.scripted ? "script" : "image"});
    }
    console.print(list, table_text(rows));
    return {};
}

Status list_entity_classes(Console& console, const std::string& file) {
    BW_TRY(game, console.game());
    std::error_code ignored;
    const std::string path = exists(to_path(file), ignored) ? to_utf8(absolute(to_path(file))) : file;
    BW_TRY(classes, file.empty() ? *game->entity_classes() : read_entity_file(game->source(), path));
    json::array list;
    Rows rows;
    for (const EntityClass& definition : classes.all()) {
        const char* kind = definition.brush ? "brush" : "point";
        list.push_back({{"classname", json_text(definition.name)}, {"kind", kind}});
        rows.push_back({definition.name, kind});
    }
    console.print(list, table_text(rows));
    return {};
}

} // namespace bw::cli
