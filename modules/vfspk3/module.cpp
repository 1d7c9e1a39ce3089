// The zip archives of Quake 3 and its descendants.
#include "zip.hpp"

using namespace bw;

static std::vector<std::string> choose(Host host, FolderItems items) {
    const bool folders = choice_setting(host, "folders", {"false", "true"}) == "true";
    const std::vector<std::string_view> skipped = split(host.setting("skip"));
    std::vector<std::string> names;
    for (const bw_folder_item& item : items) {
        const std::string_view name = view(item.name);
        const auto matches = [&](std::string_view pattern) { return matches_wildcard(pattern, name); };
        if ((item.is_folder ? folders && iends_with(name, ".pk3dir") : iends_with(name, ".pk3")) &&
            std::none_of(skipped.begin(), skipped.end(), matches))
            names.emplace_back(name);
    }
    sort_winner_first(names, choice_setting(host, "sort", {"upper", "lower", "bytes"}),
                      host.setting("late-prefix"));
    return names;
}

static bool recognizes(std::string_view name) {
    return iends_with(name, ".pk3") || iends_with(name, ".zip") || iends_with(name, ".pk4");
}

BW_MODULE("vfspk3", provide_archives<choose, recognizes, zip::open>("pk3"));
