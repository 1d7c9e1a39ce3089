#include "assets/profile_check.hpp"

#include <fmt/core.h>

#include <bw/kit/path.hpp>

#include <set>

namespace bw {
namespace {

void check_folders(const Profile& profile, Log& log) {
    for (const auto& [what, path] : {std::pair("base path", profile.base_path),
                                     {"map source path", profile.map_source_path},
                                     {"prefab path", profile.prefab_path}}) {
        const bool is_base = std::string_view(what) == "base path";
        if (Status found = path.empty() ? Status() : check_path(profile, is_base ? "" : path); !found) {
            found.error().message = fmt::format("The {}: {}", what, found.error().message);
            // Nothing needs the other two until something is saved there.
            log.report({is_base ? Severity::warning : Severity::note, found.error()});
        }
    }
    if (!profile.data_paths.empty() && !is_installed(profile))
        log.warn({"None of the data paths exists. Install the game, or set the base path to the folder that "
                  "holds it.",
                  to_utf8(profile.file)});
}

void check_palettes(const Game& game, Log& log) {
    std::set<std::string> palettes;
    for (const ModuleUse& use : game.profile().modules) {
        if (const std::string_view own = use.settings.get("palette"); use.enabled && !own.empty())
            palettes.emplace(own);
    }
    if (const std::string_view usual = game.profile().rules.get("palette");
        palettes.empty() && !usual.empty())
        palettes.emplace(usual);
    bool missing = false;
    for (const std::string& palette : palettes) {
        if (game.files().read(palette))
            continue;
        missing = true;
        log.warn(
            {fmt::format("The palette {} is missing, so textures lack their colours. Add the game folder "
                         "that holds it, or name another file in the image module's \"palette\" setting.",
                         palette),
             to_utf8(game.profile().file)});
    }
    // One image of each format shows what else its module lacks.
    std::set<std::string> tried;
    for (const Material& material : missing ? std::vector<Material>() : game.materials().list()) {
        if (!game.files().exists(material.image) || !tried.insert(lower(extension_of(material.image))).second)
            continue;
        if (const Result<Image> image = game.materials().image(material); !image)
            log.warn(image.error());
    }
}

} // namespace

void check_game(const Game& game, Log& log) {
    const Profile& profile = game.profile();
    check_folders(profile, log);
    check_palettes(game, log);
    if (game.entity_classes()->all().empty() && !profile.data_paths.empty())
        log.warn(
            {"There are no entity definitions. Enable an entity module, and name the game's .def, .fgd or "
             ".ent files in its \"files\" setting.",
             to_utf8(profile.file)});
}

} // namespace bw
