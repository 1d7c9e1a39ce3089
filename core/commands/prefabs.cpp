#include "commands/prefabs.hpp"

#include "io/map_format.hpp"

#include <bw/kit/path.hpp>

namespace bw {

namespace fs = std::filesystem;

Result<Path> prefab_folder(const Profile& profile) {
    if (profile.prefab_path.empty())
        return Error{"The profile has no <prefab-path>.", to_utf8(profile.file)};
    return profile.resolve(profile.prefab_path);
}

std::vector<std::string> list_prefabs(const Game& game) {
    std::vector<std::string> names;
    const Result<Path> folder = prefab_folder(game.profile());
    if (!folder)
        return names;
    const std::vector<MapFormat> formats = map_formats(game);
    std::error_code failure, ignored;
    for (fs::recursive_directory_iterator entry(*folder, fs::directory_options::skip_permission_denied,
                                                failure);
         !failure && entry != fs::end(entry); entry.increment(failure)) {
        std::string name = with_forward_slashes(to_utf8(entry->path().lexically_relative(*folder)));
        if (entry->is_regular_file(ignored) &&
            std::any_of(formats.begin(), formats.end(),
                        [&](const MapFormat& format) { return format.has_extension_of(name); }))
            names.push_back(std::move(name));
    }
    std::sort(names.begin(), names.end());
    return names;
}

} // namespace bw
